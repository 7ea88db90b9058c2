//! `slidetab apply`: the board that some moves lead to.

use std::ffi::OsString;
use std::io::{self, Write};

use super::argument::{not_an_option, open};
use super::failure::Failure;
use super::puzzles::Spelling;
use super::report::NotationArg;

#[derive(clap::Args)]
pub struct Args {
    /// A board, or a file with one
    #[arg(allow_hyphen_values = true, value_parser = not_an_option())]
    board: OsString,
    /// The moves, a file with them, or - for standard input
    moves: OsString,
    /// Play the moves backwards: print the board from which they lead to BOARD
    #[arg(long)]
    invert: bool,
    #[command(flatten)]
    spelling: Spelling,
    #[command(flatten)]
    notation: NotationArg,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let board = args.spelling.one_board(&args.board, "the board")?;
    let (input, notation) = (open(&args.moves, "the moves")?, args.notation.get());
    let moves = match args.invert {
        true => notation.read_ending_on(&board, input.reader),
        false => notation.read(&board, input.reader),
    };
    let moves = moves.map_err(|error| Failure::reading(&input.name, &error))?;
    let moves = moves.with_metric(args.spelling.rules.metric());
    let result = if args.invert { board.before(&moves) } else { board.after(&moves) };
    Ok(writeln!(io::stdout(), "{}", result.map_err(Failure::usage)?.as_written())?)
}
