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
    let (session, mut outcome) = (Session::new(&args.limits), Ok(()));
    args.puzzles.for_each_batch("solvable", |batch| {
        for puzzle in batch {
            let by_rule = Some(puzzle.solvability()).filter(|it| *it != Solvability::Undecided);
            let line = match by_rule
                .map_or_else(|| session.search(|solver| solver.solvability(puzzle)), Ok)
            {
                Ok(verdict) if !verdict.is_unsolvable() => {
                    format!("Yes: {}", reason(puzzle, verdict))
                }
                Ok(verdict) => format!("No: {}", reason(puzzle, verdict)),
                Err(why) => {
                    outcome = Err(Failure::LIMIT);
                    format!("limit: no rule decides it, and {why}")
                }
            };
            session.print(|out| writeln!(out, "{line}"))?;
            if session.cancel.is_cancelled() {
                session.flush()?;
                return Err(Failure::LIMIT);
            }
        }
        Ok(session.flush()?)
    })?;
    outcome
}
