//! What one PDB is for: some of a goal's tiles, and the region in which the blank ends.

use std::fmt::Write;

use super::{Bitboard, Cells, PermutationRank, Symmetry, cells_in, choose};
use crate::puzzle::{BLANK, Label, Shape, blank_of};

/// A pattern in its canonical form, which is the same for all that can share a table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    pub shape: Shape,
    /// The cells of the pattern's tiles in the goal.
    pub cells: Cells,
    /// The tiles in those cells, numbered from 0. Equal tiles have one number.
    pub symbols: Vec<u8>,
    /// The other cells that the goal's blank can reach without moving one of the tiles.
    pub region: Cells,
}

impl Pattern {
    /// The pattern of the tiles that `goal` has in `cells`, and the symmetry that leads to it.
    pub fn new(shape: Shape, goal: &[Label], cells: Cells) -> (Self, Symmetry) {
        let blank = blank_of(goal);
        let keep =
            |(cell, &label): (usize, &Label)| if cells >> cell & 1 == 1 { label } else { BLANK };
        let kept: Vec<Label> = goal.iter().enumerate().map(keep).collect();
        let image = |symmetry: Symmetry| {
            let (shape, labels) = (symmetry.image(), symmetry.relabelled(&kept));
            let cells = cells_in(cells).map(|cell| 1 << symmetry.map(cell)).sum();
            let symbols = cells_in(cells).map(|cell| labels[cell] as u8 - 1).collect();
            let region = Bitboard::new(shape).region(cells, symmetry.map(blank));
            (Self { shape, cells, symbols, region }, symmetry)
        };
        Symmetry::upright(shape).map(image).min().expect("every shape can stand upright")
    }

    /// Whether it holds every tile, so that its table holds true distances.
    pub fn is_exact(&self) -> bool {
        self.symbols.len() + 1 == self.shape.cells()
    }

    /// Names the table by drawing it: `pattern 3x3 _ab/_cd/e..`, with `_` for the blank's region.
    pub fn subject(&self) -> String {
        const NAMES: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        let mut subject = String::from(if self.is_exact() { "exact" } else { "pattern" });
        let _ = write!(subject, " {} ", self.shape);
        let mut symbols = self.symbols.iter();
        for cell in 0..self.shape.cells() {
            if cell > 0 && cell % self.shape.cols() == 0 {
                subject.push('/');
            }
            subject.push(match (self.cells >> cell & 1, self.region >> cell & 1) {
                (1, _) => symbols.next().map_or('?', |&symbol| NAMES[usize::from(symbol)].into()),
                (_, 1) => '_',
                _ => '.',
            });
        }
        subject
    }

    pub fn size(&self) -> Size {
        Size::new(self.shape, &self.symbols)
    }
}

/// What a pattern's table will take, known without building anything.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    /// The ways to choose the tiles' cells.
    pub combinations: f64,
    pub permutations: f64,
    /// A little over the mean number of regions that a combination leaves.
    regions: f64,
}

impl Size {
    pub fn new(shape: Shape, symbols: &[u8]) -> Self {
        let (cells, tiles) = (shape.cells(), symbols.len());
        Self {
            combinations: choose(cells, tiles) as f64,
            permutations: PermutationRank::count_of(symbols),
            regions: Bitboard::new(shape).mean_regions(tiles),
        }
    }

    pub fn placements(self) -> f64 {
        self.combinations * self.regions
    }

    /// The bytes in the table's payload.
    pub fn payload(self) -> f64 {
        self.placements() * (self.permutations / 64.0).ceil() * 8.0
    }
}
