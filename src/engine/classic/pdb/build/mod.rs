//! Builds a pattern database, and estimates what that takes.

mod bfs;
mod rotations;
mod two_colours;

pub use bfs::build;
pub use rotations::MAX_PASSED;

use super::index::{Pattern, PermutationRank, Size};
use two_colours::TwoColours;

/// The seconds that one core takes to build a PDB of this size, from rough measurements.
pub fn build_seconds(size: Size) -> f64 {
    // Longer bitsets no longer stay in the processor's cache.
    let per_permutation = if size.permutations > 1000.0 { 1.7e-8 } else { 1e-8 };
    size.combinations * (size.permutations * per_permutation + 4e-6)
        + size.permutations.min(65_536.0) * 2e-7
}

/// The memory that a build takes beside the table itself: one more bitset, the moves between
/// placements, and the tables of rotations.
pub fn scratch_bytes(pattern: &Pattern) -> f64 {
    let (size, tiles) = (pattern.size(), pattern.symbols.len());
    let permutations = PermutationRank::new(&pattern.symbols);
    let masks =
        if TwoColours::suit(&permutations) { TwoColours::bytes(&permutations) } else { 0.0 };
    let rotations = masks + size.permutations.min(65_536.0) * (24 * tiles) as f64;
    size.payload() + size.combinations * 16.0 * tiles as f64 + size.placements() * 12.0 + rotations
}
