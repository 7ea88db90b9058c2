//! Beam search: breadth-first, keeping only the boards with the best scores at each depth.
//!
//! It proves nothing, but its time is fixed by its width, and a wider beam gives shorter
//! solutions. The score need not be a lower bound, and matters more than the width.
//!
//! | file | job |
//! |---|---|
//! | `layers` | the search itself, under any rules, for boards small enough to copy |
//! | `features`, `weights`, `displacement` | its score for distinct tiles |
//! | `energy` | its score for repeated tiles |
//! | `rolling`, `potential` | a beam that roughly sorts a board of any size |

mod displacement;
mod energy;
mod features;
mod layers;
mod potential;
mod rolling;
mod weights;

pub(crate) use layers::{Beam, Reached};
pub(crate) use rolling::{BYTES_A_BOARD as ROLLING_BYTES, sort_roughly};

use crate::budget::{Limit, Meter};
use crate::puzzle::Shape;
use displacement::Displacement;
use energy::Energy;
use weights::Weights;

/// Open cells are numbered in a byte, and one number stands for what lies off the board.
pub(crate) const MAX_CELLS: usize = 255;

impl Beam<'_> {
    /// Searches with the smallest nodes that hold the board, for copying them is much of the cost.
    pub fn run(&self, meter: &Meter<'_>) -> Result<Reached, Limit> {
        match self.space.len() {
            ..32 => self.run_sized::<32>(meter),
            32..64 => self.run_sized::<64>(meter),
            64..128 => self.run_sized::<128>(meter),
            _ => self.run_sized::<256>(meter),
        }
    }

    fn run_sized<const CELLS: usize>(&self, meter: &Meter<'_>) -> Result<Reached, Limit> {
        let space = self.space;
        if space.has_equal_tiles() {
            self.search(&Energy::<CELLS>::new(space), |_, nodes| meter.spend(nodes))
        } else {
            let score = Displacement::<CELLS>::new(space, Weights::suiting(space));
            self.search(&score, |_, nodes| meter.spend(nodes))
        }
    }
}

/// Whether the score for distinct tiles suits a shuffled board of `shape`.
pub(crate) fn suits(shape: Shape) -> bool {
    shape.rows().max(shape.cols()) <= features::MAX_SIDE
}
