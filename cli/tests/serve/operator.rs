//! Someone who runs `maeul` in a folder, against one server, and edits prices there.

use std::{
    fs,
    io::Write,
    path::Path,
    process::{Child, Stdio},
};

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::Workbook;
use serde_json::json;

use crate::{Running, maeul, reply};

pub struct Operator<'a> {
    pub folder: &'a Path,
    pub server: &'a Running,
}

/// The place of `Price` in the table of items.
const PRICE: usize = 6;

impl Operator<'_> {
    /// Runs a line as a shell would, with this typed in answer to any question.
    pub fn run(&self, line: &str, typed: &str) -> Result<String, String> {
        answer(self.start(line), typed)
    }

    pub fn start(&self, line: &str) -> Child {
        let quoted = line.split('"').enumerate();
        let words = quoted.flat_map(|(place, part)| match place % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        let mut command = maeul(self.folder);
        command.env("MAEUL_URL", &self.server.url).args(words.skip(1));
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        piped.spawn().unwrap()
    }

    /// `maeul data …`, with a reason and no question.
    pub fn change(&self, words: &str) -> Result<String, String> {
        self.run(&format!("maeul data {words} --yes --reason r"), "")
    }

    /// In a folder or a workbook. An item that is not there is added, and None removes it. The key
    /// of an added one ends in its TID.
    pub fn set_price(&self, source: &str, key: &str, price: Option<u32>) {
        let edit = |rows: &mut Vec<Vec<String>>| {
            let at = rows.iter().position(|row| row[1] == key).unwrap_or_else(|| {
                let tid = key.trim_start_matches(char::is_alphabetic);
                rows.push(
                    [tid, key, "새", "New", "🌾", "Material", "", ""].map(String::from).into(),
                );
                rows.len() - 1
            });
            match price {
                Some(price) => rows[at][PRICE] = price.to_string(),
                None => drop(rows.remove(at)),
            }
        };
        let path = self.folder.join(source);
        if path.is_dir() {
            let mut rows = rows_of(&fs::read_to_string(path.join("items.csv")).unwrap());
            edit(&mut rows);
            let lines = rows.iter().map(|row| row.join(",") + "\n");
            return fs::write(path.join("items.csv"), String::from_iter(lines)).unwrap();
        }
        let mut old: Xlsx<_> = calamine::open_workbook(&path).unwrap();
        let mut new = Workbook::new();
        for (name, cells) in old.worksheets() {
            let mut rows =
                cells.rows().map(|row| row.iter().map(Data::to_string).collect()).collect();
            if name == "ItemTable" {
                edit(&mut rows);
            }
            new.add_worksheet().set_name(name).unwrap().write_row_matrix(0, 0, rows).unwrap();
        }
        new.save(path).unwrap();
    }

    /// These items' prices in the active edition, and in each that is scheduled.
    pub async fn timeline<const N: usize>(&self, keys: [&str; N]) -> Vec<[Option<u32>; N]> {
        let mut timeline = Vec::new();
        for edition in
            reply(self.server.get("/admin/editions")).await["timeline"].as_array().unwrap()
        {
            let shown =
                reply(self.server.get(&format!("/admin/editions/{}", edition["number"]))).await;
            let rows = rows_of(shown["files"]["items.csv"].as_str().unwrap());
            timeline
                .push(keys.map(|key| rows.iter().find(|row| row[1] == key)?[PRICE].parse().ok()));
        }
        timeline
    }
}

/// Types this, and gives all that the program prints.
pub fn answer(mut child: Child, typed: &str) -> Result<String, String> {
    child.stdin.take().unwrap().write_all(typed.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}

fn rows_of(csv: &str) -> Vec<Vec<String>> {
    csv.lines().map(|line| line.split(',').map(String::from).collect()).collect()
}

pub async fn advance(server: &Running, millis: u64) {
    reply(server.post("/dev/clock", json!({"advanceMs": millis}))).await;
}
