//! The tables that a server is built with.

use std::sync::{Arc, OnceLock};

use maeul_api::Problem;
use maeul_data::{Files, GameData};

/// The default is those that this binary embeds. They are decoded on first use, so that a function can
/// do so while it waits for the database.
#[derive(Clone, Default)]
pub struct BuiltIn {
    data: OnceLock<Arc<GameData>>,
    /// None for the embedded ones.
    files: Option<Arc<Files>>,
}

impl BuiltIn {
    /// Other tables than the embedded ones, with the files that they were read from.
    pub fn of(data: Arc<GameData>, files: Files) -> Self {
        Self { data: data.into(), files: Some(Arc::new(files)) }
    }

    pub fn version(&self) -> &str {
        self.data.get().map_or(maeul_data::EMBEDDED_VERSION, |data| &data.version)
    }

    pub fn data(&self) -> Result<&Arc<GameData>, Problem> {
        if let Some(data) = self.data.get() {
            return Ok(data);
        }
        let data = maeul_data::embedded()
            .map_err(|cause| Problem::unreadable("the game's tables cannot be loaded", cause))?;
        Ok(self.data.get_or_init(|| Arc::new(data)))
    }

    pub fn files(&self) -> Files {
        self.files.as_deref().cloned().unwrap_or_else(maeul_data::embedded_files)
    }
}
