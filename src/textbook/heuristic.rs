//! The built-in heuristics by name.

use strum::{Display, IntoStaticStr, VariantArray};

/// A lower bound on the moves left, the weakest first. Each holds for any goal, and for repeated tiles.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Heuristic {
    /// The tiles out of place, the blank not counted.
    Misplaced,
    /// The rows and columns between each tile and its place.
    #[default]
    Manhattan,
    /// Manhattan distance, plus 2 for each tile that must leave its line to let others pass.
    LinearConflict,
    /// The solver's exact table or pattern databases; linear conflict for a board that has none.
    #[doc(alias = "pattern database", alias = "PDB")]
    Tables,
}

crate::text::by_name!(Heuristic, "a heuristic", ALL);
