//! Makes the built-in table of "Happy A to B", with the library's own indexing code.

#[allow(dead_code, reason = "the build only writes table files")]
#[path = "src/tables/format.rs"]
mod format;

#[allow(dead_code, reason = "the build never looks a distance up")]
#[path = "src/binary"]
mod binary {
    pub mod bfs;
    pub mod layout;
    pub mod state;
}

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    for source in ["tables/format", "binary/bfs", "binary/layout", "binary/state"] {
        println!("cargo::rerun-if-changed=src/{source}.rs");
    }
    let (payload, histogram) = binary::bfs::all_pairs();
    let mut file = format::Header::new(binary::layout::SUBJECT, histogram, &payload).encode();
    file.extend(payload);
    let folder = env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?;
    Ok(fs::write(Path::new(&folder).join("binary.slidetab"), file)?)
}
