//! The rectangle that a board fills. Cells are numbered from 0 in reading order.

use std::fmt;

use super::{BoardError, Direction};

/// Rows by columns, written `3x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    rows: u16,
    cols: u16,
}

impl Shape {
    /// The most rows, and the most columns, that a board may have.
    pub const MAX_SIDE: usize = 256;

    /// A shape with sides from 1 to [`Shape::MAX_SIDE`].
    pub fn new(rows: usize, cols: usize) -> Result<Self, BoardError> {
        let sides = 1..=Self::MAX_SIDE;
        if !sides.contains(&rows) || !sides.contains(&cols) {
            return Err(BoardError::Size(rows, cols));
        }
        Ok(Self { rows: rows as u16, cols: cols as u16 })
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells, the blank's included.
    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// The cell one step from `cell`, unless that is off the board.
    #[inline]
    pub fn neighbour(self, cell: usize, step: Direction) -> Option<usize> {
        let cols = self.cols();
        match step {
            _ if cell >= self.cells() => None,
            Direction::Down => Some(cell + cols).filter(|&below| below < self.cells()),
            Direction::Left => (!cell.is_multiple_of(cols)).then(|| cell - 1),
            Direction::Right => (!(cell + 1).is_multiple_of(cols)).then_some(cell + 1),
            Direction::Up => cell.checked_sub(cols),
        }
    }

    /// What each of [`Direction::ALL`] adds to a cell's number, where it stays on the board.
    pub(crate) fn offsets(self) -> [isize; 4] {
        let cols = self.cols() as isize;
        Direction::ALL.map(|step| match step {
            Direction::Down => cols,
            Direction::Left => -1,
            Direction::Right => 1,
            Direction::Up => -cols,
        })
    }

    /// For each cell, its neighbours in the order of [`Direction::ALL`].
    pub(crate) fn neighbours(self) -> Vec<[Option<u16>; 4]> {
        let around =
            |cell| Direction::ALL.map(|step| self.neighbour(cell, step).map(|to| to as u16));
        (0..self.cells()).map(around).collect()
    }

    #[inline]
    pub(crate) fn row_col(self, cell: usize) -> (usize, usize) {
        (cell / self.cols(), cell % self.cols())
    }

    /// The rows and the columns from one cell to another.
    #[inline]
    pub(crate) fn displacement(self, from: usize, to: usize) -> [isize; 2] {
        let (from, to) = (self.row_col(from), self.row_col(to));
        [to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize]
    }

    /// The Manhattan distance between two cells.
    pub(crate) fn steps_between(self, a: usize, b: usize) -> usize {
        let ((a_row, a_col), (b_row, b_col)) = (self.row_col(a), self.row_col(b));
        a_row.abs_diff(b_row) + a_col.abs_diff(b_col)
    }

    /// For each cell, the Manhattan distance to the nearest of `targets`.
    pub(crate) fn steps_to_nearest(self, targets: impl IntoIterator<Item = usize>) -> Vec<u16> {
        let (cols, cells) = (self.cols(), self.cells());
        let mut steps = vec![2 * Self::MAX_SIDE as u16; cells];
        targets.into_iter().for_each(|cell| steps[cell] = 0);
        // A shortest way can always go right, down, up and left in that order.
        let rows = (0..cells).step_by(cols).flat_map(|first| first + 1..first + cols);
        let pairs = rows.map(|cell| (cell - 1, cell)).chain((cols..cells).map(|c| (c - cols, c)));
        pairs.clone().for_each(|(a, b)| steps[b] = steps[b].min(steps[a] + 1));
        pairs.rev().for_each(|(a, b)| steps[a] = steps[a].min(steps[b] + 1));
        steps
    }

    /// Whether this is a single row or column, in which no tile can pass another.
    pub(crate) fn is_line(self) -> bool {
        self.rows == 1 || self.cols == 1
    }

    /// A length that no shortest solution reaches: placing the tiles one by one takes fewer moves.
    pub(crate) fn diameter_bound(self) -> u64 {
        6 * (self.cells() * (self.rows() + self.cols())) as u64
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
