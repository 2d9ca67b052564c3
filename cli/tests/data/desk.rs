//! A folder with a copy of the format-1 tables in `data`, to run the command in.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use maeul_rules::Catalog;
use tempfile::TempDir;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.copy_tables("data");
        desk
    }

    pub fn copy_tables(&self, to: &str) {
        fs::create_dir(self.path(to)).unwrap();
        for file in fs::read_dir(repository().join("tests/fixtures/format-1/tables")).unwrap() {
            let file = file.unwrap();
            fs::copy(file.path(), self.path(to).join(file.file_name())).unwrap();
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn rewrite(&self, table: &str, change: impl FnOnce(String) -> String) {
        let name = format!("data/{table}");
        fs::write(self.path(&name), change(self.text(&name))).unwrap();
    }

    #[track_caller]
    pub fn replace(&self, table: &str, from: &str, to: &str) {
        assert!(self.text(&format!("data/{table}")).contains(from), "{from} is not in {table}");
        self.rewrite(table, |text| text.replacen(from, to, 1));
    }

    /// Everything in a folder, with no bytes for a folder inside it.
    pub fn files(&self, dir: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.path(dir)).unwrap().map(Result::unwrap);
        let read = |entry: fs::DirEntry| {
            (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap_or_default())
        };
        entries.map(read).collect()
    }

    pub fn catalog(&self) -> Catalog {
        maeul_data::load(&self.path("data")).unwrap().data.catalog
    }

    /// What `maeul data …` prints, which must exit with 0.
    #[track_caller]
    pub fn ok(&self, args: &str) -> String {
        self.run(args, 0)
    }

    /// The same for one that must exit with 1.
    #[track_caller]
    pub fn fails(&self, args: &str) -> String {
        self.run(args, 1)
    }

    #[track_caller]
    pub fn run(&self, args: &str, code: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_maeul"));
        let output =
            command.current_dir(&self.0).arg("data").args(args.split(' ')).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{text}");
        text
    }
}

#[track_caller]
pub fn assert_says(output: &str, expected: &[&str]) {
    for part in expected {
        assert!(output.contains(part), "{part:?} is not in:\n{output}");
    }
}
