//! Indexing, building and reading tables. One engine serves exact and pattern tables.
//!
//! A *pattern* is some of a goal's tiles. Its table holds, for every way of placing them and
//! the blank, the fewest moves *of those tiles* that take them home. The tables of patterns
//! that share no tile add up to a lower bound; a pattern with every tile gives the distance.
//!
//! An entry is a *placement* (the cells that the tiles occupy, and the region of the others
//! that holds the blank) and an *order* (which tile is in which of those cells). Neighbouring
//! entries differ by exactly 1 and the placement fixes an entry's parity, so one more bit
//! tells a step up from a step down. That bit is all that is stored (Clausecker and
//! Reinefeld, 2019).

mod builder;
mod descent;
mod guide;
mod ladder;
mod orders;
mod part;
mod partitions;
mod pattern;
mod pattern_table;
mod placements;
mod prefetch;
mod probe;
mod pruner;
mod recall;
mod rotations;
mod store;
mod symmetry;
#[cfg(test)]
mod tests;

pub(crate) use guide::{Guide, MAX_PARTS, MAX_VIEWS};
pub(crate) use ladder::{Ladder, Level};
pub(crate) use part::Spot;
pub(crate) use probe::{Address, Entry, Probe};
pub(crate) use pruner::Pruner;
pub(crate) use recall::{Lookup, Recall, Shift};
pub(crate) use store::{Need, Price, Store};
pub(crate) use symmetry::canonical_goal;

/// Larger boards get no tables: patterns small enough to fit would say too little.
pub(crate) const MAX_CELLS: usize = 40;

/// A set of cells, one bit each.
type Cells = u64;

/// The cells in a set, in reading order.
fn cells_in(mut cells: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// How many cells of a set come before `cell`.
#[inline]
fn place_in(cells: Cells, cell: usize) -> usize {
    (cells & ((1 << cell) - 1)).count_ones() as usize
}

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
