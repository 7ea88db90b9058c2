//! The command line: one file a subcommand, and the only code that prints.

mod check;
mod failure;
mod files;
mod generate;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Exact answers to sliding-tile puzzles, from precomputed tables
///
/// Without a command, answers "Happy A to B" task files, as `check` does.
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  slidetab tasks.in
  slidetab distance 0x0/101/011 001/10x/011
  slidetab solve '8 6 7/2 5 4/3 0 1'

Exit codes: 0 answered, 1 a file or table failed, 2 bad input or usage, 3 a limit was reached"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    check: check::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Answer each task of a "Happy A to B" task file with Yes or No
    #[command(after_help = "Example:\n  slidetab check --explain tasks.in")]
    Check(check::Args),
    /// Write a seeded task file, or seeded boards
    #[command(after_help = "Examples:
  slidetab generate --tasks 10 --seed 1 --answers tasks.out > tasks.in
  slidetab generate --size 4x4 --count 100 --seed 1")]
    Generate(generate::Args),
}

pub fn main() -> ExitCode {
    let command = match only_task_files() {
        Some(files) => Command::Check(check::Args::plain(files)),
        None => {
            let cli = Cli::parse();
            cli.command.unwrap_or(Command::Check(cli.check))
        }
    };
    let outcome = match command {
        Command::Check(args) => check::run(args),
        Command::Generate(args) => generate::run(&args),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}

/// The arguments, if they can be nothing but files: no subcommand has a dot or a slash.
///
/// Setting up the parser takes longer than answering a judge's file, so this case skips it.
fn only_task_files() -> Option<Vec<PathBuf>> {
    let as_file = |arg: std::ffi::OsString| {
        let bytes = arg.as_encoded_bytes();
        let is_file = !bytes.starts_with(b"-") && bytes.iter().any(|byte| b"./".contains(byte));
        is_file.then(|| arg.into())
    };
    std::env::args_os().skip(1).map(as_file).collect()
}

/// The short help of a subcommand, or of the whole command.
fn help(subcommand: Option<&str>) -> String {
    let mut command = Cli::command();
    command.build();
    match subcommand.and_then(|name| command.find_subcommand_mut(name)) {
        Some(subcommand) => subcommand.render_help().to_string(),
        None => command.render_help().to_string(),
    }
}
