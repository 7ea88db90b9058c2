//! Numbers the entries of a pattern database (Clausecker and Reinefeld, 2019).
//!
//! An entry is a *placement* and a *permutation*. The placement is the combination of cells that
//! the pattern's tiles occupy, with the zero-tile region: the connected free cells that hold the
//! blank. The permutation says which tile is in which of those cells.

mod bitboard;
mod combination;
mod masks;
mod pattern;
mod permutation;
mod symmetry;

pub use bitboard::{Bitboard, Cells, cells_in, place_in};
pub use combination::{
    CombinationRank, Record, Records, first_placement, has_one_region, placement_in,
};
pub use masks::{MaskRank, MaskRankView, combinations};
pub use pattern::{Pattern, Size};
pub use permutation::{PermutationRank, rotate};
pub use symmetry::{Symmetry, canonical_goal, to_canonical};

use super::MAX_CELLS;

/// The number of ways to choose `k` of `n`, for `n` up to [`MAX_CELLS`].
#[inline]
fn choose(n: usize, k: usize) -> u64 {
    static PASCAL: [[u64; MAX_CELLS + 2]; MAX_CELLS + 1] = {
        let mut rows = [[0; MAX_CELLS + 2]; MAX_CELLS + 1];
        let mut n = 0;
        while n <= MAX_CELLS {
            rows[n][0] = 1;
            let mut k = 1;
            while k <= n {
                rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
                k += 1;
            }
            n += 1;
        }
        rows
    };
    PASCAL[n][k]
}
