//! Numbers the placements of k tiles: a set of cells, and a region of the rest for the blank.
//!
//! ```text
//! . # . .     These four tiles leave two regions,     0 # 1 1
//! # . # .     so this set has two placements.         # 1 # 1
//! . . # .                                             1 1 # 1
//! ```
//!
//! A set's rank comes from two small lookups, one for each half of its mask. The rank finds a
//! record: the number of the set's first placement, then each cell's region in four bits.
//! Sets with an even number of tiles on dark squares come first; every move changes sides.

use super::{Cells, cells_in, choose};
use crate::puzzle::Shape;

/// A shape as masks, for working on all its cells at once.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub cols: usize,
    pub all: Cells,
    first_col: Cells,
    dark: Cells,
}

impl Grid {
    pub fn new(shape: Shape) -> Self {
        let mask = |test: fn((usize, usize)) -> bool| {
            (0..shape.cells()).map(|cell| Cells::from(test(shape.row_col(cell))) << cell).sum()
        };
        Self {
            cols: shape.cols(),
            all: mask(|_| true),
            first_col: mask(|(_, col)| col == 0),
            dark: mask(|(row, col)| (row + col) % 2 == 1),
        }
    }

    /// The cells next to any of `cells`.
    #[inline]
    pub fn around(self, cells: Cells) -> Cells {
        let across = (cells << 1 & !self.first_col) | (cells & !self.first_col) >> 1;
        (across | cells << self.cols | cells >> self.cols) & self.all
    }

    /// The cells that a blank in `cell` can reach without moving any of `tiles`.
    #[inline]
    pub fn region(self, tiles: Cells, cell: usize) -> Cells {
        let mut region = 1 << cell;
        loop {
            let grown = region | self.around(region) & !tiles;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The regions that `tiles` leave, in the order of their first cells.
    pub fn regions(self, tiles: Cells) -> impl Iterator<Item = Cells> {
        let mut free = self.all & !tiles;
        std::iter::from_fn(move || {
            let region = self.region(tiles, cells_in(free).next()?);
            free &= !region;
            Some(region)
        })
    }

    /// The parity of the number of tiles on dark squares.
    #[inline]
    pub fn parity(self, tiles: Cells) -> u32 {
        (tiles & self.dark).count_ones() & 1
    }

    /// An upper estimate of the mean number of regions that `tiles` tiles leave.
    ///
    /// By Euler's formula, regions are free cells, less free pairs, plus free squares, plus
    /// holes. All but the holes have an exact mean; holes are rare, and mostly one tile.
    pub fn mean_regions(self, tiles: usize) -> f64 {
        let (cells, cols) = (f64::from(self.all.count_ones()), self.cols as f64);
        let (rows, free) = (cells / cols, cells - tiles as f64);
        let all_free = |n: u8| -> f64 {
            (0..n)
                .map(f64::from)
                .map(|i| if free > i { (free - i) / (cells - i) } else { 0.0 })
                .product()
        };
        let pairs = (2.0 * cells - rows - cols) * all_free(2);
        let squares = (rows - 1.0) * (cols - 1.0) * all_free(4);
        let inner = (rows - 2.0).max(0.0) * (cols - 2.0).max(0.0);
        free - pairs + squares + 2.0 * inner * all_free(8) * tiles as f64 / (cells - 8.0).max(1.0)
    }
}

/// A set's record and whatever follows it: long enough that no cell's lookup needs checking.
pub(super) type Record = [u8; 4 + 64 / 2];

pub(super) struct Placements {
    pub grid: Grid,
    tiles: usize,
    half: u32,
    low_ranks: Vec<u32>,
    high_ranks: Vec<u32>,
    record_len: usize,
    records: Vec<u8>,
    /// How many placements have each parity.
    pub counts: [usize; 2],
}

impl Placements {
    pub fn new(shape: Shape, tiles: usize) -> Self {
        let (grid, cells) = (Grid::new(shape), shape.cells());
        let half = cells / 2;
        // The i-th tile in cell c adds (c choose i), and the high half holds the last tiles.
        let ranks = |bits: usize, shift: usize| -> Vec<u32> {
            let rank = |mask: Cells| {
                let count = mask.count_ones() as usize;
                let Some(rest) = tiles.checked_sub(count) else { return 0 };
                let ordinals = if shift == 0 { 1.. } else { rest + 1.. };
                cells_in(mask).zip(ordinals).map(|(c, i)| choose(c + shift, i) as u32).sum()
            };
            (0..1 << bits).map(rank).collect()
        };
        let record_len = Self::record_len(shape);
        let mut records = vec![0; choose(cells, tiles) as usize * record_len + size_of::<Record>()];
        let mut counts = [0; 2];
        for parity in 0..2 {
            let before = counts[0];
            let sets = sets(grid, tiles).zip(records.chunks_exact_mut(record_len));
            for (set, record) in sets.filter(|&(set, _)| grid.parity(set) as usize == parity) {
                record[..4].copy_from_slice(&((before + counts[parity]) as u32).to_le_bytes());
                for (number, region) in grid.regions(set).enumerate() {
                    assert!(number < 16, "a set with so many regions is too large to be planned");
                    for cell in cells_in(if number == 0 { 0 } else { region }) {
                        record[4 + cell / 2] |= (number as u8) << (cell % 2 * 4);
                    }
                    counts[parity] += 1;
                }
            }
        }
        let (low_ranks, high_ranks) = (ranks(half, 0), ranks(cells - half, half));
        Self { grid, tiles, half: half as u32, low_ranks, high_ranks, record_len, records, counts }
    }

    pub fn record_len(shape: Shape) -> usize {
        4 + shape.cells().div_ceil(2)
    }

    pub fn len(&self) -> usize {
        self.counts[0] + self.counts[1]
    }

    pub fn bytes(&self) -> usize {
        self.records.len() + 4 * (self.low_ranks.len() + self.high_ranks.len())
    }

    /// Every placement's tiles and region, in the order of their numbers.
    pub fn all(&self) -> impl Iterator<Item = (Cells, Cells)> {
        let grid = self.grid;
        let side =
            move |parity| sets(grid, self.tiles).filter(move |&set| grid.parity(set) == parity);
        (0..2)
            .flat_map(side)
            .flat_map(move |set| grid.regions(set).map(move |region| (set, region)))
    }

    pub fn index(&self) -> Index<'_> {
        Index {
            half: self.half,
            low_mask: (1 << self.half) - 1,
            low_ranks: &self.low_ranks,
            high_ranks: &self.high_ranks,
            record_len: self.record_len,
            records: &self.records,
        }
    }
}

/// What a lookup needs of [`Placements`], with no pointer to follow first.
#[derive(Clone, Copy)]
pub(super) struct Index<'a> {
    half: u32,
    low_mask: Cells,
    low_ranks: &'a [u32],
    high_ranks: &'a [u32],
    record_len: usize,
    records: &'a [u8],
}

impl<'a> Index<'a> {
    /// The record of the set `tiles`. Finding it does not yet read it.
    #[inline(always)]
    pub fn record(&self, tiles: Cells) -> &'a Record {
        let low = self.low_ranks[(tiles & self.low_mask) as usize];
        let rank = (low + self.high_ranks[(tiles >> self.half) as usize]) as usize;
        let start = rank * self.record_len;
        self.records[start..start + size_of::<Record>()].try_into().expect("the length is right")
    }

    #[inline]
    pub fn placement(&self, tiles: Cells, blank: usize) -> usize {
        placement_in(self.record(tiles), blank)
    }
}

/// The placement with the blank in `blank`, given its set's record.
#[inline(always)]
pub(super) fn placement_in(record: &Record, blank: usize) -> usize {
    let region = record[4 + blank % 64 / 2] >> (blank % 2 * 4) & 15;
    first_placement(record) + usize::from(region)
}

#[inline(always)]
pub(super) fn first_placement(record: &Record) -> usize {
    u32::from_le_bytes([record[0], record[1], record[2], record[3]]) as usize
}

/// Whether a set leaves all other cells joined, on a board of at most 32 `cells`.
#[inline(always)]
pub(super) fn has_one_region(record: &Record, cells: usize) -> bool {
    u128::from_le_bytes(std::array::from_fn(|byte| record[4 + byte])) << (128 - 4 * cells) == 0
}

/// Every set of `tiles` cells, in increasing order of masks, which is the order of their ranks.
fn sets(grid: Grid, tiles: usize) -> impl Iterator<Item = Cells> {
    let next = |&set: &Cells| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << tiles) - 1), next).take_while(move |&set| set <= grid.all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placements_are_numbered_without_gaps_and_their_count_is_foreseen() {
        for (rows, cols, tiles) in
            [(2, 2, 3), (3, 3, 4), (7, 2, 5), (4, 4, 8), (5, 5, 4), (6, 6, 3)]
        {
            let placements = Placements::new(Shape::new(rows, cols).unwrap(), tiles);
            let grid = placements.grid;
            for (number, (set, region)) in placements.all().enumerate() {
                assert!(cells_in(region).all(|c| placements.index().placement(set, c) == number));
                assert_eq!(grid.parity(set) == 0, number < placements.counts[0]);
                let (record, cells) = (placements.index().record(set), rows * cols);
                assert!(cells > 32 || has_one_region(record, cells) == (set | region == grid.all));
            }
            assert_eq!(placements.all().count(), placements.len());
            let foreseen = grid.mean_regions(tiles) * choose(rows * cols, tiles) as f64;
            let ratio = foreseen / placements.len() as f64;
            assert!((0.99..1.8).contains(&ratio), "{rows}x{cols}, {tiles}: {ratio}");
        }
    }

    #[test]
    fn the_memory_limit_is_charged_for_records_and_ranks() {
        let (records, ranks) = (12_650 * 17 + 36, 4 * (4096 + 8192));
        assert_eq!(Placements::new(Shape::new(5, 5).unwrap(), 4).bytes(), records + ranks);
    }
}
