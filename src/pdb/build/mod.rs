//! Builds a pattern database, and estimates what that takes.

mod bfs;
mod rotations;

pub use bfs::build;
pub use rotations::MAX_PASSED;

use super::index::Size;

/// The seconds that one core takes to build a PDB of this size, from rough measurements.
pub fn build_seconds(size: Size) -> f64 {
    // Longer bitsets no longer stay in the processor's cache.
    let per_permutation = if size.permutations > 1000.0 { 1.7e-8 } else { 1e-8 };
    size.combinations * (size.permutations * per_permutation + 4e-6)
        + size.permutations.min(65_536.0) * 2e-7
}

/// The memory that a build takes beside the table itself: one more bitset, the moves between
/// placements, and the tables of rotations.
pub fn scratch_bytes(size: Size, tiles: usize) -> f64 {
    let rotations = size.permutations.min(65_536.0) * (24 * tiles) as f64;
    size.payload() + size.combinations * 16.0 * tiles as f64 + size.placements() * 12.0 + rotations
}
