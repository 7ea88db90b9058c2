//! How an answer is printed: as a line, as positions, or as JSON.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use slidetab::text::Notation;
use slidetab::{Answer, Move, Puzzle, Status};

use super::puzzles::reason;

#[derive(clap::Args, Clone, Copy)]
pub struct NotationArg {
    /// How moves are written
    #[arg(long, value_enum, value_name = "NAME", default_value_t = NotationName::Blank)]
    notation: NotationName,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum NotationName {
    /// U, D, L and R name the way that the blank goes
    Blank,
    /// U, D, L and R name the way that the tile goes
    Tile,
    /// The tiles that move
    Numbers,
}

impl NotationArg {
    pub fn get(self) -> Notation {
        match self.notation {
            NotationName::Blank => Notation::Blank,
            NotationName::Tile => Notation::Tile,
            NotationName::Numbers => Notation::Numbers,
        }
    }
}

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Output")]
pub struct Style {
    #[command(flatten)]
    pub notation: NotationArg,
    /// Draw each position of the solution
    #[arg(long, conflicts_with = "json")]
    pub steps: bool,
    /// Print one JSON object a board
    #[arg(long)]
    pub json: bool,
}

/// The fields of `solve --json`.
#[derive(Serialize)]
pub struct Record {
    board: String,
    goal: String,
    status: &'static str,
    length: Option<u64>,
    moves: Option<String>,
    optimal: Option<bool>,
    lower_bound: Option<u64>,
    reason: Option<String>,
    nodes: u64,
    seconds: f64,
}

impl Style {
    pub fn print(self, out: &mut dyn Write, puzzle: &Puzzle, answer: &Answer) -> io::Result<()> {
        if self.json {
            return json_line(out, &self.record(puzzle, answer));
        }
        let at_least = || moves(answer.lower_bound.unwrap_or(0));
        match answer.status {
            Status::Solved => {}
            Status::Unsolvable(why) => write!(out, "unsolvable: {}", reason(puzzle, why))?,
            Status::TooFar => write!(out, "too far: it needs at least {}", at_least())?,
            Status::Limit(limit) => {
                write!(out, "limit: {limit}; it needs at least {}", at_least())?
            }
            status => write!(out, "{}", status.name().replace('_', " "))?,
        }
        let Some(solution) = &answer.moves else { return writeln!(out) };
        let length = moves(solution.len() as u64);
        let heading = match answer.status {
            Status::Solved if answer.is_optimal() => length,
            Status::Solved => format!("{length} (not proven shortest; at least {})", at_least()),
            _ => format!("; a solution of {length}"),
        };
        self.print_solution(out, puzzle, &heading, solution)
    }

    pub fn print_solution(
        self,
        out: &mut dyn Write,
        puzzle: &Puzzle,
        heading: &str,
        solution: &[Move],
    ) -> io::Result<()> {
        let separator = if solution.is_empty() { "" } else { ": " };
        writeln!(
            out,
            "{heading}{separator}{}",
            self.notation.get().write(puzzle.start(), solution)
        )?;
        if self.steps { self.draw(out, puzzle, solution) } else { Ok(()) }
    }

    pub fn record(self, puzzle: &Puzzle, answer: &Answer) -> Record {
        let written = |moves: &Vec<Move>| self.notation.get().write(puzzle.start(), moves);
        Record {
            board: puzzle.start().to_string(),
            goal: puzzle.goal().to_string(),
            status: answer.status.name(),
            length: answer.length(),
            moves: answer.moves.as_ref().map(written),
            optimal: answer.moves.is_some().then(|| answer.is_optimal()),
            lower_bound: answer.lower_bound,
            reason: why(puzzle, answer.status),
            nodes: answer.nodes,
            seconds: seconds(answer.elapsed),
        }
    }

    fn draw(self, out: &mut dyn Write, puzzle: &Puzzle, solution: &[Move]) -> io::Result<()> {
        let mut board = puzzle.start().clone();
        writeln!(out, "\nstart\n{board:#}")?;
        for (number, &step) in (1u64..).zip(solution) {
            let name = self.notation.get().write(&board, &[step]);
            board.slide(step);
            writeln!(out, "\n{number}: {name}\n{board:#}")?;
        }
        Ok(())
    }
}

/// Writes a record as one line of JSON.
pub fn json_line(out: &mut dyn Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    writeln!(out)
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
