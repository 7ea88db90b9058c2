//! `slidetab solvable`: whether each board can reach its goal, and why. Only a few boards with
//! walls and several blanks need a search.

use slidetab::Solvability;

use super::failure::Failure;
use super::puzzles::{PuzzleArgs, reason};
use super::session::{Limits, Session};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzles: PuzzleArgs,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let session = Session::new(&args.limits);
    args.puzzles.for_each_batch(|batch| {
        for puzzle in batch {
            let verdict = match puzzle.solvability() {
                Solvability::Undecided => session.search(|solver| solver.solvability(puzzle)),
                by_rule => Ok(by_rule),
            };
            session.print(|out| match verdict {
                Ok(no) if no.is_unsolvable() => writeln!(out, "No: {}", reason(puzzle, no)),
                Ok(yes) => writeln!(out, "Yes: {}", reason(puzzle, yes)),
                Err(why) => writeln!(out, "limit: no rule decides it, and {why}"),
            })?;
            session.end_board(verdict.is_err())?;
        }
        Ok(session.flush()?)
    })?;
    session.finish()
}
