//! `slidetab completions` and `slidetab man`: made from the command line's own definition.

use std::path::{Path, PathBuf};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::failure::Failure;
use super::{Cli, files};

#[derive(clap::Args)]
pub struct ManArgs {
    /// Write a page for every command into this folder, rather than the main page to standard output
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub fn completions(shell: Shell) -> Result<(), Failure> {
    let script = if shell == Shell::Zsh { zsh_script() } else { script(shell, Cli::command()) };
    files::replace("-".as_ref(), |out| out.write_all(script.as_bytes()))
}

fn script(shell: Shell, mut command: Command) -> String {
    // `generate` panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "slidetab", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// clap's script would look for the subcommand after the task files, rather than in their place.
/// So it is made without them, and they are offered where no subcommand has been given.
fn zsh_script() -> String {
    let whole = Cli::command();
    let without_files = Command::new("slidetab")
        .version(env!("CARGO_PKG_VERSION"))
        .args(whole.get_arguments().filter(|arg| !arg.is_positional()))
        .subcommands(whole.get_subcommands());
    script(Shell::Zsh, without_files)
        .replacen(":: :_slidetab_commands", ":: :{_slidetab_commands; _files}", 1)
        .replacen("case $line[1] in\n", "case $line[1] in\n(*[./]*) _files && ret=0 ;;\n", 1)
}

pub fn man(args: &ManArgs) -> Result<(), Failure> {
    let Some(folder) = &args.folder else {
        return files::replace("-".as_ref(), |out| Man::new(Cli::command()).render(out));
    };
    std::fs::create_dir_all(folder).map_err(|error| Failure::io(folder.display(), error))?;
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    write_pages(&command, folder)
}

fn write_pages(command: &Command, folder: &Path) -> Result<(), Failure> {
    let page = Man::new(command.clone());
    files::replace(&folder.join(page.get_filename()), |out| page.render(out))?;
    command.get_subcommands().try_for_each(|subcommand| write_pages(subcommand, folder))
}
