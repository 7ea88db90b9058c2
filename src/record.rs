//! An answer written out: as a line for people, and as a flat record for programs.

use std::fmt;

use serde::Serialize;

use crate::answer::{Answer, Status};
use crate::puzzle::{Board, Puzzle, Solution};
use crate::text::{Notation, Target};

/// A puzzle and its answer in plain fields: what `slidetab solve --json` prints.
///
/// ```
/// use slidetab::{Goal, Puzzle, Record, Solver, text::Notation};
///
/// let puzzle = Puzzle::with_goal("1 2 3/4 0 6/7 5 8".parse()?, Goal::Standard)?;
/// let record = Record::new(&puzzle, &Solver::in_memory().solve(&puzzle), Notation::Numbers);
/// assert_eq!((record.status, record.moves.as_deref()), ("solved", Some("5 8")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Record<M = String> {
    /// The start.
    pub board: Board,
    /// The goal: a board, unless it is `rows` or `fringe`.
    pub goal: Target,
    /// See [`Status::name`].
    pub status: &'static str,
    /// The number of moves in the solution.
    pub length: Option<u64>,
    /// The solution.
    pub moves: Option<M>,
    /// Whether the solution is proven to be a shortest one.
    pub optimal: Option<bool>,
    /// No solution is shorter than this.
    pub lower_bound: Option<u64>,
    /// Why the puzzle is unsolvable, or which limit was reached.
    pub reason: Option<String>,
    /// The nodes generated.
    pub nodes: u64,
    /// The time taken, to the microsecond.
    pub seconds: f64,
}

impl Record {
    /// The record of `answer` to `puzzle`, with its moves in `notation`.
    pub fn new(puzzle: &Puzzle, answer: &Answer, notation: Notation) -> Self {
        Self::with_moves(puzzle, answer, |moves| notation.write(puzzle.start(), moves))
    }
}

impl<M> Record<M> {
    /// The record with its moves as `write` gives them, such as by [`Notation::display`].
    pub fn with_moves<'a>(
        puzzle: &Puzzle,
        answer: &'a Answer,
        write: impl FnOnce(&'a Solution) -> M,
    ) -> Self {
        Self {
            board: puzzle.start().clone(),
            goal: Target::of(puzzle),
            status: answer.status.name(),
            length: answer.length(),
            moves: answer.moves.as_ref().map(write),
            optimal: answer.moves.is_some().then(|| answer.is_optimal()),
            lower_bound: answer.lower_bound,
            reason: match answer.status {
                Status::Unsolvable(reason) => Some(reason.to_string()),
                Status::Limit(limit) => Some(limit.to_string()),
                Status::Unsupported(why) => Some(why.to_string()),
                _ => None,
            },
            nodes: answer.nodes,
            seconds: answer.elapsed.as_micros() as f64 / 1e6,
        }
    }
}

impl Answer {
    /// All that the answer says but its moves, such as `31 moves` or `too far: it needs …`.
    pub fn summary(&self) -> String {
        let at_least = || counted_moves(self.lower_bound.unwrap_or(0));
        let length = || counted_moves(self.length().unwrap_or(0));
        match self.status {
            Status::Solved if self.is_optimal() => length(),
            Status::Solved => {
                format!("{} (not proven shortest; at least {})", length(), at_least())
            }
            Status::Unsolvable(reason) => format!("unsolvable: {reason}"),
            Status::TooFar => format!("too far: it needs at least {}", at_least()),
            Status::NotInShard => "not in shard".into(),
            Status::Unsupported(why) => format!("unsupported: {why}"),
            Status::Limit(limit) => {
                let solution = self.moves.as_ref().map(|_| format!("; a solution of {}", length()));
                format!(
                    "limit: {limit}; it needs at least {}{}",
                    at_least(),
                    solution.unwrap_or_default()
                )
            }
        }
    }
}

/// `1 move`, `2 moves`.
pub(crate) fn counted_moves(count: u64) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary())?;
        let mut moves = self.moves.iter().filter(|moves| !moves.is_empty());
        moves.try_for_each(|moves| write!(f, ": {moves}"))
    }
}
