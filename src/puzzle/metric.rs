//! What counts as one move.

use super::Move;

/// How moves are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile that slides is a move.
    #[default]
    #[doc(alias = "stm")]
    SingleTile,
    /// A slide of any number of tiles in one line is one move.
    #[doc(alias = "mtm")]
    MultiTile,
}

impl Metric {
    /// Every metric.
    pub const ALL: &[Self] = &[Self::SingleTile, Self::MultiTile];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::SingleTile => "single-tile",
            Self::MultiTile => "multi-tile",
        }
    }

    /// The speed-solvers' name: `stm` or `mtm`.
    pub fn abbreviation(self) -> &'static str {
        match self {
            Self::SingleTile => "stm",
            Self::MultiTile => "mtm",
        }
    }

    /// How many moves the blank's `steps` make.
    ///
    /// ```
    /// use slidetab::{Metric, Move::*};
    ///
    /// assert_eq!(Metric::MultiTile.count(&[Right, Right, Down]), 2);
    /// ```
    pub fn count(self, steps: &[Move]) -> u64 {
        match self {
            Self::SingleTile => steps.len() as u64,
            Self::MultiTile => steps.chunk_by(Move::eq).count() as u64,
        }
    }
}
