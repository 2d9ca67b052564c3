//! `maeul data odds`: the page on which a studio discloses the game's odds.

mod page;

use std::{env, io::Write, path::PathBuf};

use anyhow::{Context, Result, ensure};

use super::{checked::Checked, deployment::Deployment, save};
use crate::{output::report_file, remote::client::Target};

#[derive(clap::Args)]
pub struct Args {
    /// The folder of tables [default: the active edition of --url or MAEUL_URL, or else data]
    dir: Option<PathBuf>,
    /// Where to write it
    #[arg(long, value_name = "FILE.html", value_parser = report_file)]
    out: PathBuf,
    #[command(flatten)]
    target: Option<Target>,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let (checked, source) = match (self.dir, self.target) {
            (None, Some(target)) => {
                let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
                runtime.block_on(active_edition(target))?
            }
            (dir, target) => {
                let has_flag = target.is_some() && env::var_os("MAEUL_URL").is_none();
                ensure!(!has_flag, "give a folder or --url, not both");
                let dir = dir.unwrap_or_else(|| "data".into());
                (Checked::of_folder(&dir)?, format!("the folder {}", dir.display()))
            }
        };
        let further = checked.tables.languages().into_keys();
        let languages: Vec<_> = ["ko".into(), "en".into()].into_iter().chain(further).collect();
        save(&self.out, page::page(&checked.loaded.data, &languages))?;
        writeln!(out, "Wrote {} from {source}, in {}.", self.out.display(), languages.join(", "))?;
        Ok(())
    }
}

async fn active_edition(target: Target) -> Result<(Checked, String)> {
    let deployment = Deployment::open(target).await?;
    let active = deployment.history.timeline.first();
    let active = active.context("the deployment lists no active edition")?;
    let checked = Checked::of_files(&deployment.files(active).await?)?;
    Ok((checked, format!("edition {} of {}", active.number, deployment.client.url())))
}
