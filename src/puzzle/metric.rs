//! What counts as one move.

use strum::{Display, IntoStaticStr, VariantArray};

use super::BoardError;

/// How moves are counted.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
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
    /// The speed-solvers' name: `stm` or `mtm`.
    pub fn abbreviation(self) -> &'static str {
        match self {
            Self::SingleTile => "stm",
            Self::MultiTile => "mtm",
        }
    }

    /// This metric, if it can count the moves of so many blanks.
    pub(crate) fn with_blanks(self, blanks: usize) -> Result<Self, BoardError> {
        (self == Self::SingleTile || blanks <= 1).then_some(self).ok_or(BoardError::MultiTileBlanks)
    }
}
