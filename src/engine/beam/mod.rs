//! Beam search: breadth-first, keeping only the boards with the best scores at each depth.
//!
//! It proves nothing, but its time is fixed by its width, and a wider beam gives shorter
//! solutions. The score need not be a lower bound, and matters more than the width.
//!
//! | file | job |
//! |---|---|
//! | `layers` | the search itself, for boards small enough to copy |
//! | `displacement`, `weights` | its score for distinct tiles |
//! | `energy` | its score for repeated tiles |
//! | `rolling`, `potential` | a beam that roughly sorts a board of any size |

mod displacement;
mod energy;
mod layers;
mod potential;
mod rolling;
mod weights;

pub(crate) use rolling::{BYTES_A_BOARD as ROLLING_BYTES, sort_roughly};

use crate::budget::{Limit, Meter};
use crate::puzzle::{Direction, Labels, Shape};
use displacement::Displacement;
use energy::Energy;

/// The score for distinct tiles has weights for the distances on a board with this side.
pub(crate) const MAX_SIDE: usize = 12;
/// Cells are numbered in a byte, and one number stands for what lies off the board.
pub(crate) const MAX_CELLS: usize = 255;

/// One search of a board of at most [`MAX_CELLS`].
pub(crate) struct Beam<'a> {
    pub labels: &'a Labels,
    pub width: usize,
    /// Only a solution of at most this many moves is wanted.
    pub longest: usize,
    /// The bytes that it may hold. It is narrower than `width` if need be.
    pub memory: u64,
    pub meter: &'a Meter<'a>,
}

/// How far a beam got.
pub(crate) enum Reached {
    Goal(Vec<Direction>),
    /// It stalled, or ran out of moves. These lead to the best board that it met.
    Near(Vec<Direction>),
}

impl Beam<'_> {
    /// How far it got, and the nodes that it generated. It uses the smallest nodes that hold the
    /// board, for copying them is much of the cost.
    pub fn run(&self) -> Result<(Reached, u64), Limit> {
        match self.labels.shape.cells() {
            ..32 => self.run_sized::<32>(),
            32..64 => self.run_sized::<64>(),
            64..128 => self.run_sized::<128>(),
            _ => self.run_sized::<256>(),
        }
    }

    fn run_sized<const CELLS: usize>(&self) -> Result<(Reached, u64), Limit> {
        match self.labels.is_distinct() {
            true => layers::search(self, &Displacement::<CELLS>::new(self.labels)),
            false => layers::search(self, &Energy::<CELLS>::new(self.labels)),
        }
    }
}

/// Whether the score for distinct tiles suits a shuffled board of `shape`.
pub(crate) fn suits(shape: Shape) -> bool {
    shape.rows().max(shape.cols()) <= MAX_SIDE
}

/// A score that is kept up move by move. Lower is better, and only differences matter.
trait Score {
    type Board: Copy;

    /// A board's rank is its score, less this percentage of the amount by which the best board
    /// with its blank's cell trails the best of all.
    const DIVERSITY: i32;

    fn start(&self) -> Self::Board;

    /// A number for the tile in `cell`. Equal tiles have the same.
    fn tile(board: &Self::Board, cell: u8) -> u8;

    /// That number for each cell of the goal.
    fn goal(&self) -> &[u8];

    /// What the score gains if the blank makes `step`, from `blank` to `to`.
    fn change(&self, board: &Self::Board, blank: u8, step: Direction, to: u8) -> i32;

    fn slide(&self, board: &mut Self::Board, blank: u8, to: u8);
}
