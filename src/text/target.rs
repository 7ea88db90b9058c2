//! A goal as people give it: by its name, or written out.

use std::fmt;

use serde::Serialize;

use super::from_hexadecimal;
use crate::puzzle::{Board, BoardError, Goal, Puzzle};

/// The goal for boards that are yet to be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Target {
    /// A goal that takes the shape of each board.
    Named(Goal),
    /// This very board.
    Written(Board),
}

impl Target {
    /// A puzzle's goal: written out, unless it is one that many boards meet.
    pub fn of(puzzle: &Puzzle) -> Self {
        puzzle.groups().map_or_else(|| Self::Written(puzzle.goal().clone()), Self::Named)
    }

    /// The puzzle of `start`. Against a named goal, its letters count as the digits after 9.
    pub fn puzzle(&self, start: Board) -> Result<Puzzle, BoardError> {
        match self {
            Self::Named(goal) => Puzzle::with_goal(from_hexadecimal(start), *goal),
            Self::Written(goal) => Puzzle::new(start, goal.clone()),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(goal) => goal.fmt(f),
            Self::Written(board) => board.fmt(f),
        }
    }
}
