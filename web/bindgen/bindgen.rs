//! `bindgen MODULE FOLDER` does the one job of the `wasm-bindgen` command that the page needs.
//!
//! Built from the same lock file as the module, it always has the matching version.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen MODULE FOLDER".into());
    };
    Ok(Bindgen::new()
        .input_path(module)
        .out_name("slidetab")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?)
}
