//! `slidetab shorten`: fewer moves to the same board.

use std::ffi::OsString;

use serde::Serialize;
use slidetab::text::{Target, from_hexadecimal};
use slidetab::{Saving, Status};

use super::argument::not_an_option;
use super::failure::{Failure, note};
use super::puzzles::{GoalArgs, Spelling};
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
    /// A goal that the moves reach; the new ones may end on any board that meets it [default: their end]
    #[arg(long, value_name = "G", allow_hyphen_values = true, value_parser = not_an_option())]
    goal: Option<OsString>,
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
    given_length: u64,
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
    fn new(Saving { replaced, length, .. }: &Saving) -> Self {
        Self { first: replaced.start + 1, last: replaced.end, length: *length }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let start = args.spelling.one_board(&args.board, "the board")?;
    let given = read_moves(&args.moves, args.style.notation.get(), &start)?;
    let given = given.with_metric(args.spelling.rules.metric());
    let end = start.after(&given).map_err(Failure::usage)?;
    let goal = GoalArgs { goal: args.goal.clone(), spelling: args.spelling.clone() };
    let target = if args.goal.is_some() { goal.target()? } else { Target::Written(end.clone()) };
    let puzzle = goal.puzzle_of(&target, start)?;
    if !puzzle.is_goal(&end) && !puzzle.is_goal(&from_hexadecimal(end.clone())) {
        return Err(Failure::usage(format!("the moves end on {}, not the goal", end.as_written())));
    }
    let session = Session::new(&args.limits);
    let shortened =
        session.search(|solver| solver.shorten(&puzzle, &given)).map_err(Failure::usage)?;
    let (answer, given_length) = (&shortened.answer, given.len() as u64);
    let saved: Vec<Change> = shortened.savings.iter().map(Change::new).collect();
    if args.style.export.json {
        let record = Record { answer: args.style.record(&puzzle, answer), given_length, saved };
        session.print(|out| args.style.export.write(out, &record))?;
        session.flush()?;
    } else {
        session.print(|out| args.style.print(out, &puzzle, answer))?;
        session.flush()?;
        describe(
            &saved,
            given_length,
            answer.length().unwrap_or(0),
            !puzzle.rules().has_one_goal(),
        );
    }
    if matches!(answer.status, Status::Limit(_)) { Err(Failure::LIMIT) } else { Ok(()) }
}

fn describe(changes: &[Change], given: u64, left: u64, may_end_early: bool) {
    note(format_args!("saved {} of {}", given - left, moves(given)));
    for Change { first, last, length } in changes.iter().take(MOST_LISTED) {
        let outcome = match length {
            0 if may_end_early && *last as u64 == given => "not needed for the goal".into(),
            0 => "a loop".into(),
            _ => format!("{length} will do"),
        };
        note(format_args!("  moves {first} to {last}: {outcome}"));
    }
    if changes.len() > MOST_LISTED {
        note(format_args!("  and {} more; --json lists them all", changes.len() - MOST_LISTED));
    }
}
