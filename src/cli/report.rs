//! How an answer is printed: as a line, as positions, or as a record.

use std::io::{self, Write};
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use slidetab::text::{Notation, Written};
use slidetab::{Answer, Puzzle, Record, Solution, Status};

use super::argument::one_of;
use super::export::Export;
use super::puzzles::reason;

#[derive(clap::Args, Clone, Copy)]
pub struct NotationArg {
    /// How moves are written
    #[arg(long, value_name = "NAME", value_parser = notation(), default_value_t)]
    notation: Notation,
}

fn notation() -> impl TypedValueParser<Value = Notation> {
    one_of([
        PossibleValue::new("blank").help("U, D, L and R name the way that the blank goes"),
        PossibleValue::new("tile").help("U, D, L and R name the way that the tile goes"),
        PossibleValue::new("numbers").help("The tiles that move"),
    ])
}

impl NotationArg {
    pub fn get(self) -> Notation {
        self.notation
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Style {
    #[command(flatten)]
    pub notation: NotationArg,
    /// Write a count after a letter that repeats, as in R2D3LU
    #[arg(long)]
    runs: bool,
    /// Draw each position of the solution
    #[arg(long, conflicts_with = "export")]
    pub steps: bool,
    #[command(flatten)]
    pub export: Export,
}

impl Style {
    /// A solution in the notation that was asked for.
    pub fn written<'a>(&self, puzzle: &'a Puzzle, solution: &'a Solution) -> Written<'a> {
        let written = self.notation.get().display(puzzle.start(), solution);
        if self.runs { written.with_counts() } else { written }
    }

    pub fn print(&self, out: &mut dyn Write, puzzle: &Puzzle, answer: &Answer) -> io::Result<()> {
        if self.export.is_given() {
            return self.export.write(out, &self.record(puzzle, answer));
        }
        match (answer.status, &answer.moves) {
            (Status::Unsolvable(why), _) => writeln!(out, "unsolvable: {}", reason(puzzle, why)),
            (_, Some(solution)) => self.print_solution(out, puzzle, &answer.summary(), solution),
            (_, None) => writeln!(out, "{answer}"),
        }
    }

    pub fn print_solution(
        &self,
        out: &mut dyn Write,
        puzzle: &Puzzle,
        heading: &str,
        solution: &Solution,
    ) -> io::Result<()> {
        let separator = if solution.is_empty() { "" } else { ": " };
        writeln!(out, "{heading}{separator}{}", self.written(puzzle, solution))?;
        if self.steps { self.draw(out, puzzle, solution) } else { Ok(()) }
    }

    pub fn record<'a>(&self, puzzle: &'a Puzzle, answer: &'a Answer) -> Record<Written<'a>> {
        let written = |moves| self.written(puzzle, moves);
        let mut record = Record::with_moves(puzzle, answer, written);
        record.reason = why(puzzle, answer.status);
        record
    }

    fn draw(&self, out: &mut dyn Write, puzzle: &Puzzle, solution: &Solution) -> io::Result<()> {
        let mut board = puzzle.start().clone();
        writeln!(out, "\nstart\n{:#}", board.as_written())?;
        for (number, next) in (1u64..).zip(solution) {
            let name = self.notation.get().write(&board, &Solution::from_iter([next]));
            board.slide(next);
            writeln!(out, "\n{number}: {name}\n{:#}", board.as_written())?;
        }
        Ok(())
    }
}

/// A time as records give it, to the microsecond.
pub fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

/// The `reason` field of a record.
pub fn why(puzzle: &Puzzle, status: Status) -> Option<String> {
    match status {
        Status::Unsolvable(solvability) => Some(reason(puzzle, solvability)),
        Status::Limit(limit) => Some(limit.to_string()),
        _ => None,
    }
}

/// `1 move`, `2 moves`.
pub fn moves(count: u64) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
