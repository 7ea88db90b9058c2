//! `slidetab solvable`: whether each board can reach its goal, and why, without a search.

use std::io::Write;

use super::failure::Failure;
use super::files;
use super::puzzles::{PuzzleArgs, reason};

pub fn run(puzzles: &PuzzleArgs) -> Result<(), Failure> {
    let mut out = files::output();
    puzzles.for_each_batch("solvable", |batch| {
        for puzzle in batch {
            let solvability = puzzle.solvability();
            let verdict = if solvability.is_solvable() { "Yes" } else { "No" };
            writeln!(out, "{verdict}: {}", reason(puzzle, solvability))?;
        }
        Ok(out.flush()?)
    })
}
