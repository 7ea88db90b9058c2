//! The command line: one file a subcommand, and the only code that prints.

mod apply;
mod argument;
mod check;
mod compare;
mod distance;
mod export;
mod failure;
mod files;
mod folder;
mod generate;
mod manual;
mod named;
mod overlap;
mod progress;
mod puzzles;
mod render;
mod report;
mod review;
mod rules;
mod seed;
mod session;
mod shorten;
mod signals;
mod solvable;
mod solve;
mod spreadsheet;
mod stress;
mod system;
mod tables;
mod task_format;
mod trace;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use failure::Failure;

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
    /// Answer each task of a task file with Yes or No, or check a program's answers
    #[command(after_help = "Examples:
  slidetab check --explain tasks.in
  slidetab check --strict tasks.in --expect program.out
  slidetab check --size 4x4 --tiles RGB tasks.in")]
    Check(check::Args),
    /// Test a program for task files, and print the smallest file that it fails
    ///
    /// It exits with 0 if the program passes, and with 1 on a wrong answer, a crash or a time-out.
    #[command(after_help = "Examples:
  slidetab stress -- ./solution > failing.in
  slidetab stress --seed 1 --time-limit 5 -- python3 solution.py")]
    Stress(stress::Args),
    /// Print the fewest moves from board A to board B, or `unreachable`
    #[command(after_help = "Examples:
  slidetab distance 0x0/101/011 001/10x/011
  slidetab distance boards.txt --csv --with first-moves,manhattan")]
    Distance(distance::Args),
    /// Print a shortest solution for each board
    #[command(after_help = "Examples:
  slidetab solve '8 6 7/2 5 4/3 0 1'
  slidetab solve 0x0/101/011 --goal 001/10x/011 --steps
  slidetab solve boards.txt --goal blank-first --json
  slidetab solve 123406758 --algorithm lc-bnb --heuristic misplaced --trace --tree tree.dot
  slidetab generate --size 20x20 | slidetab solve --fast")]
    Solve(solve::Args),
    /// Say whether each board can reach its goal, and why
    #[command(after_help = "Example:\n  slidetab solvable '1 2 3/4 5 6/8 7 0'")]
    Solvable(solvable::Args),
    /// Check that moves are legal, reach the goal and are shortest
    ///
    /// The proof that they are shortest gets 30 seconds, unless a limit is given.
    #[command(after_help = "Examples:
  slidetab verify '1 2 3/4 0 6/7 5 8' DR
  slidetab verify --batch answers.csv --csv > graded.csv")]
    Verify(verify::Args),
    /// Say what each move lost against the best, and which move was better
    ///
    /// A limit is for the whole review. What cannot be proven within it is marked as not exact.
    #[command(after_help = "Example:\n  slidetab review '1 2 3/4 0 6/7 5 8' DLRR")]
    Review(review::Args),
    /// Print the board that moves lead to
    #[command(after_help = "Example:\n  slidetab apply '1 2 3/4 5 6/7 8 0' L2U")]
    Apply(apply::Args),
    /// Make moves fewer, ending on the same board, and say where they were saved
    #[command(after_help = "Example:\n  slidetab shorten '1 2 3/4 0 6/7 5 8' LDRURDLULDRR")]
    Shorten(shorten::Args),
    /// Write seeded task files, a test suite, or boards
    #[command(after_help = "Examples:
  slidetab generate --tasks 10 --seed 1 --answers tasks.out > tasks.in
  slidetab generate --suite tests --files 20 --seed 1
  slidetab generate --size 4x4 --count 100 --seed 1
  slidetab generate --size 3x3 --distance 20..25 --count 30 --uniform --unique")]
    Generate(generate::Args),
    /// Run the textbook searches side by side, on given boards or by solution depth
    ///
    /// Each search of a board gets 2 seconds, unless a limit on time or nodes is given. One that
    /// runs out is marked in its row, and the command still exits with 0.
    #[command(after_help = "Examples:
  slidetab compare '8 6 7/2 5 4/3 0 1'
  slidetab compare boards.txt --algorithms astar,idastar --heuristics manhattan,tables --csv
  slidetab compare --size 3x3 --depths 2..24 --count 100 --seed 1 --chart cost.svg")]
    Compare(compare::Args),
    /// Draw a board, a solution or a worksheet as an SVG picture
    #[command(after_help = "Examples:
  slidetab render 0x0/101/011 -o board.svg
  slidetab render '4 1 3/7 2 6/5 8 0' --solve -o solution.svg
  slidetab render '1 2 3/4 0 6/7 5 8' --moves DR --animate -o moves.svg
  slidetab render '1 2 3/4 0 6/7 5 8' --moves DLRR --review -o review.svg
  slidetab render boards.txt -o worksheet.svg --key key.svg")]
    Render(render::Args),
    /// Look after the built-in table and the cache
    #[command(subcommand, after_help = "Example:\n  slidetab tables build 4x4")]
    Tables(tables::Command),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(slidetab completions bash)")]
    Completions {
        /// The shell that will load the script
        shell: clap_complete::Shell,
    },
    /// Write the manual pages
    #[command(after_help = "Example:\n  slidetab man ~/.local/share/man/man1")]
    Man(manual::ManArgs),
}

pub fn main() -> ExitCode {
    let code = parse().and_then(run).map_or_else(Failure::report, |()| ExitCode::SUCCESS);
    if code != ExitCode::SUCCESS {
        tables::suggest();
    }
    signals::pass_on();
    code
}

fn parse() -> Result<Command, Failure> {
    if let Some(files) = only_task_files() {
        overlap::check(&files, &[])?;
        return Ok(Command::Check(check::Args::plain(files)));
    }
    system::limit_arenas();
    let matches = Cli::command().try_get_matches_from(std::env::args_os().map(argument::shielded));
    let parsed = matches.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (cli, matches) = parsed.unwrap_or_else(|error| {
        let _ = error.print();
        if error.use_stderr() {
            tables::suggest();
        }
        std::process::exit(error.exit_code())
    });
    overlap::check_arguments(&matches)?;
    Ok(cli.command.unwrap_or(Command::Check(cli.check)))
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Check(args) => check::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Distance(args) => distance::run(args),
        Command::Solve(args) => solve::run(&args),
        Command::Solvable(args) => solvable::run(&args),
        Command::Verify(args) => verify::run(args),
        Command::Review(args) => review::run(&args),
        Command::Apply(args) => apply::run(&args),
        Command::Shorten(args) => shorten::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Tables(command) => tables::run(command),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man(args) => manual::man(&args),
    }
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

/// The short help of the subcommand that is running, or else of the whole command.
fn help() -> String {
    let mut command = Cli::command();
    command.build();
    match std::env::args_os().nth(1).and_then(|name| command.find_subcommand_mut(name)) {
        Some(subcommand) => subcommand.render_help().to_string(),
        None => command.render_help().to_string(),
    }
}
