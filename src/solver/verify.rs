//! Judges someone else's solution.

use serde::{Deserialize, Serialize};

use super::{Solver, Unfinished};
use crate::puzzle::{Board, IllegalMove, Move, Puzzle};

/// What [`Solver::verify`] makes of some moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// A move leaves the board.
    Illegal(IllegalMove),
    /// The moves are legal, but end on this board and not on the goal.
    Misses(Board),
    /// They reach the goal, and no fewer do.
    Shortest,
    /// They reach the goal, but this many would do.
    Longer(u64),
    /// They reach the goal; the budget ran out before it was known whether fewer would do.
    Undecided(Unfinished),
}

impl Solver {
    /// Whether `moves` are legal, reach the goal, and are a shortest solution.
    ///
    /// ```
    /// use slidetab::{Move::*, Puzzle, Solver, Verdict};
    ///
    /// let puzzle = Puzzle::new("1 2/0 3".parse()?, "1 2/3 0".parse()?)?;
    /// assert_eq!(Solver::in_memory().verify(&puzzle, &[Up, Down, Right]), Verdict::Longer(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self, puzzle: &Puzzle, moves: &[Move]) -> Verdict {
        match puzzle.start().after(moves) {
            Err(illegal) => Verdict::Illegal(illegal),
            Ok(board) if board != *puzzle.goal() => Verdict::Misses(board),
            Ok(_) if moves.is_empty() => Verdict::Shortest,
            Ok(_) => match self.distance_up_to(puzzle, moves.len() as u64 - 1) {
                Ok(Some(distance)) => Verdict::Longer(distance),
                Ok(None) => Verdict::Shortest,
                Err(unfinished) => Verdict::Undecided(unfinished),
            },
        }
    }
}
