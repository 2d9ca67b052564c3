//! How the time to load grows with the rows: `cargo bench -p maeul-data`.

use std::{error::Error, fs, path::Path, time::Instant};

use maeul_data::tables::{Kind, Row, Table, Tables};

const ROUNDS: usize = 30;

fn main() -> Result<(), Box<dyn Error>> {
    let tables =
        Tables::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/released/tables"))?;
    let [one, ten] = [tempfile::tempdir()?, tempfile::tempdir()?];
    let rows = [write_copies(&tables, 1, one.path())?, write_copies(&tables, 10, ten.path())?];
    let mut best = [f64::MAX; 2];
    for _ in 0..ROUNDS {
        for (best, dir) in best.iter_mut().zip([&one, &ten]) {
            let start = Instant::now();
            maeul_data::load(dir.path())?;
            *best = best.min(start.elapsed().as_secs_f64() * 1000.0);
        }
    }
    for (rows, ms) in rows.iter().zip(best) {
        println!("{rows:>6} rows load in {ms:.2} ms");
    }
    let more = rows[1] as f64 / rows[0] as f64;
    println!("{more:.1} times the rows take {:.1} times as long", best[1] / best[0]);
    Ok(())
}

/// Writes several whole games side by side, each with keys and TIDs of its own.
fn write_copies(tables: &Tables, copies: u32, dir: &Path) -> Result<usize, Box<dyn Error>> {
    let mut total = 0;
    for table in tables.iter() {
        let file = table.schema().file;
        let is_single = ["settings.csv", "facilities.csv", "enchants.csv"].contains(&file);
        let mut grid = maeul_data::tables::Grid::new(file);
        grid.push(1, table.header().map(Ok))?;
        for copy in 0..if is_single { 1 } else { copies } {
            for row in table.rows() {
                total += 1;
                grid.push(total, renamed(table, row, copy).iter().map(|text| Ok(text.as_str())))?;
            }
        }
        fs::write(dir.join(file), Table::new(table.schema(), Ok(grid)).to_file()?)?;
    }
    Ok(total)
}

fn renamed(table: &Table, row: &Row, copy: u32) -> Vec<String> {
    let rename = |name: &str| match name.parse::<u32>() {
        Ok(tid) => (tid + copy * 10_000).to_string(),
        Err(_) => format!("{name}-{copy}"),
    };
    let cells = table.header().zip(row.texts()).enumerate().map(|(at, (column, text))| {
        let is_name = column.ends_with("TID") || matches!(row.kind(at), Kind::Key | Kind::Link(_));
        match is_name && copy > 0 {
            true => text.split_terminator('|').map(rename).collect::<Vec<_>>().join("|"),
            false => text.into(),
        }
    });
    cells.collect()
}
