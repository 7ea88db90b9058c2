//! Flips and turns of a board, which let many goals share one table.

use super::{Cells, cells_in};
use crate::puzzle::{BLANK, Label, Shape};

/// One of the eight ways to lay a rectangle down. Four of them exchange rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symmetry {
    shape: Shape,
    transpose: bool,
    flip_rows: bool,
    flip_cols: bool,
}

impl Symmetry {
    /// The symmetries that leave `shape` no wider than it is tall, as every table is: the
    /// fewer the columns, the fewer tiles a vertical move passes.
    pub fn upright(shape: Shape) -> impl Iterator<Item = Self> {
        Self::all(shape).filter(|symmetry| symmetry.image().cols() <= symmetry.image().rows())
    }

    /// All eight, the identity first.
    pub fn all(shape: Shape) -> impl Iterator<Item = Self> {
        let symmetry = move |bits: u8| Self {
            shape,
            flip_cols: bits & 1 != 0,
            flip_rows: bits & 2 != 0,
            transpose: bits & 4 != 0,
        };
        (0..8).map(symmetry)
    }

    /// The shape that the board takes.
    pub fn image(self) -> Shape {
        if self.transpose { self.shape.transposed() } else { self.shape }
    }

    /// Where `cell` goes.
    pub fn map(self, cell: usize) -> usize {
        let (row, col) = self.shape.row_col(cell);
        let row = if self.flip_rows { self.shape.rows() - 1 - row } else { row };
        let col = if self.flip_cols { self.shape.cols() - 1 - col } else { col };
        if self.transpose { col * self.shape.rows() + row } else { row * self.shape.cols() + col }
    }

    /// The cells that go to `image`.
    pub fn preimage(self, image: Cells) -> Cells {
        let all = cells_in((1 << self.shape.cells()) - 1);
        all.map(|cell| (image >> self.map(cell) & 1) << cell).sum()
    }

    /// The image of a board, with its tiles labelled afresh from 1 in reading order.
    pub fn relabelled(self, cells: &[Label]) -> Vec<Label> {
        let mut image = vec![BLANK; cells.len()];
        cells.iter().enumerate().for_each(|(cell, &label)| image[self.map(cell)] = label);
        let (mut fresh, mut last) = ([BLANK; 64], BLANK);
        for label in image.iter_mut().filter(|label| **label != BLANK) {
            let fresh = &mut fresh[usize::from(*label)];
            if *fresh == BLANK {
                last += 1;
                *fresh = last;
            }
            *label = *fresh;
        }
        image
    }
}

/// The one goal that stands for all that differ from `goal` by symmetry and relabelling.
pub fn canonical_goal(shape: Shape, goal: &[Label]) -> (Shape, Vec<Label>) {
    let (image, symmetry) = to_canonical(shape, goal);
    (symmetry.image(), image)
}

/// The canonical goal, and a symmetry that leads to it.
pub fn to_canonical(shape: Shape, goal: &[Label]) -> (Vec<Label>, Symmetry) {
    let images = Symmetry::upright(shape).map(|symmetry| (symmetry.relabelled(goal), symmetry));
    images.min().expect("every shape can stand upright")
}
