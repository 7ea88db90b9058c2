//! `slidetab shorten`: fewer moves to the same board.

use std::ffi::OsString;

use serde::Serialize;
use slidetab::{Move, Puzzle, Saving, Status};

use super::argument::not_an_option;
use super::failure::{Failure, note};
use super::puzzles::Spelling;
use super::report::{Style, moves};
use super::session::{Limits, Session};
use super::verify::read_moves;

/// More changes than this are only counted, unless they go out as JSON.
const MOST_LISTED: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// A board, or a file with one
    #[arg(allow_hyphen_values = true, value_parser = not_an_option())]
    board: OsString,
    /// The moves, a file with them, or - for standard input
    moves: OsString,
    #[command(flatten)]
    spelling: Spelling,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    limits: Limits,
}

/// The fields of `--json`: those of `solve`, and two more.
#[derive(Serialize)]
struct Record<R> {
    #[serde(flatten)]
    answer: R,
    given_length: usize,
    saved: Vec<Change>,
}

/// The given moves `first` to `last`, counted from 1, became `length` moves.
#[derive(Serialize)]
struct Change {
    first: usize,
    last: usize,
    length: usize,
}

impl Change {
    fn new(Saving { replaced, moves, .. }: &Saving) -> Self {
        Self { first: replaced.start + 1, last: replaced.end, length: moves.len() }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let start = args.spelling.one_board(&args.board, "the board")?;
    let given: Vec<Move> = read_moves(&args.moves, args.style.notation.get(), &start)?;
    let end = start.after(&given).map_err(Failure::usage)?;
    let session = Session::new(&args.limits);
    let shortened =
        session.search(|solver| solver.shorten(&start, &given)).map_err(Failure::usage)?;
    let (puzzle, answer) = (Puzzle::new(start, end).map_err(Failure::usage)?, &shortened.answer);
    let saved: Vec<Change> = shortened.savings.iter().map(Change::new).collect();
    if args.style.export.json {
        let record =
            Record { answer: args.style.record(&puzzle, answer), given_length: given.len(), saved };
        session.print(|out| args.style.export.write(out, &record))?;
        session.flush()?;
    } else {
        session.print(|out| args.style.print(out, &puzzle, answer))?;
        session.flush()?;
        describe(&saved, given.len() as u64, answer.length().unwrap_or(0));
    }
    if matches!(answer.status, Status::Limit(_)) { Err(Failure::LIMIT) } else { Ok(()) }
}

fn describe(changes: &[Change], given: u64, left: u64) {
    note(format_args!("saved {} of {}", given - left, moves(given)));
    for Change { first, last, length } in changes.iter().take(MOST_LISTED) {
        let outcome = if *length == 0 { "a loop".into() } else { format!("{length} will do") };
        note(format_args!("  moves {first} to {last}: {outcome}"));
    }
    if changes.len() > MOST_LISTED {
        note(format_args!("  and {} more; --json lists them all", changes.len() - MOST_LISTED));
    }
}
