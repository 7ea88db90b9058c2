//! `slidetab completions` and `slidetab man`: made from the command line's own definition.

use std::io::Write;
use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::Shell;

use super::failure::Failure;
use super::{Cli, files};

#[derive(clap::Args)]
pub struct ManArgs {
    /// Write a page for every command into this folder, rather than the main page to standard output
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub fn completions(shell: Shell) -> Result<(), Failure> {
    // `generate` panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "slidetab", &mut script);
    files::replace("-".as_ref(), |out| out.write_all(&script))
}

pub fn man(args: &ManArgs) -> Result<(), Failure> {
    let Some(folder) = &args.folder else {
        let mut out = files::output();
        clap_mangen::Man::new(Cli::command()).render(&mut out)?;
        return Ok(out.flush()?);
    };
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .map_err(|error| Failure::io(folder.display(), error))
}
