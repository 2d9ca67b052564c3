//! Reads and checks the crate's tables, so that bad data stops the build, and
//! leaves the result where `embedded()` includes it.

#[cfg(feature = "embedded")]
#[allow(dead_code, unused_imports, reason = "the build needs only a part of the library")]
#[path = "src/tables/mod.rs"]
mod tables;

#[cfg(feature = "embedded")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::path::{Path, PathBuf};

    // An added table's file may come or go, which only its folder shows.
    let is_whole = tables::SCHEMAS.iter().all(|schema| Path::new(schema.file).exists());
    if is_whole {
        for schema in tables::SCHEMAS {
            println!("cargo::rerun-if-changed={}", schema.file);
        }
    } else {
        println!("cargo::rerun-if-changed=.");
    }
    let folder = Path::new(".");
    match tables::load(folder) {
        Ok(loaded) => {
            let out = PathBuf::from(std::env::var("OUT_DIR")?);
            std::fs::write(out.join("catalog.bin"), loaded.data.catalog.to_bytes())?;
            std::fs::write(out.join("version.txt"), loaded.data.version)?;
            // The debug form of a list of texts is Rust.
            let files = Vec::from_iter(tables::Tables::read(folder)?.files());
            std::fs::write(out.join("files.rs"), format!("{files:?}"))?;
        }
        Err(diagnostics) => {
            for line in diagnostics.to_string().lines() {
                println!("cargo::error={line}");
            }
        }
    }
    Ok(())
}

#[cfg(not(feature = "embedded"))]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}
