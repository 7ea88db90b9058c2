//! Sets of cells as bit masks.

use crate::puzzle::Shape;

/// A set of cells, one bit each.
pub type Cells = u64;

/// The cells in a set, in reading order.
pub fn cells_in(mut cells: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// How many cells of a set come before `cell`.
#[inline]
pub fn place_in(cells: Cells, cell: usize) -> usize {
    (cells & ((1 << cell) - 1)).count_ones() as usize
}

/// A shape as masks, for working on all its cells at once.
#[derive(Clone, Copy)]
pub struct Bitboard {
    pub cols: usize,
    pub all: Cells,
    first_col: Cells,
    dark: Cells,
}

impl Bitboard {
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
