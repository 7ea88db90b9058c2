//! A cell by its row and column.

use std::fmt;

use super::{Direction, Shape};

/// A place on a board. It is written from 1, as `r2c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: u8,
    col: u8,
}

impl Cell {
    /// The cell in a row and a column counted from 0, if the largest board has it.
    pub fn new(row: usize, col: usize) -> Option<Self> {
        Some(Self { row: row.try_into().ok()?, col: col.try_into().ok()? })
    }

    /// Its row, counted from 0.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// Its column, counted from 0.
    pub fn col(self) -> usize {
        self.col.into()
    }

    /// Its index in the tiles of a board of `shape`, unless it is off that board.
    pub fn index(self, shape: Shape) -> Option<usize> {
        (self.row() < shape.rows() && self.col() < shape.cols())
            .then(|| self.row() * shape.cols() + self.col())
    }

    /// The cell with this index in the tiles of a board of `shape`.
    pub fn at(shape: Shape, index: usize) -> Self {
        let (row, col) = shape.row_col(index);
        Self { row: row as u8, col: col as u8 }
    }

    /// The cell so many steps on. Past an edge it wraps round the largest board, so that no move
    /// back from there is legal either.
    pub(crate) fn moved(self, direction: Direction, steps: u8) -> Self {
        let Self { row, col } = self;
        match direction {
            Direction::Down => Self { row: row.wrapping_add(steps), col },
            Direction::Left => Self { row, col: col.wrapping_sub(steps) },
            Direction::Right => Self { row, col: col.wrapping_add(steps) },
            Direction::Up => Self { row: row.wrapping_sub(steps), col },
        }
    }

    /// The cell one step on, unless no board has it.
    pub(crate) fn neighbour(self, direction: Direction) -> Option<Self> {
        let next = self.moved(direction, 1);
        (next.row.abs_diff(self.row) + next.col.abs_diff(self.col) == 1).then_some(next)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.col() + 1)
    }
}
