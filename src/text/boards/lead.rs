//! What may stand before a file's boards: their size, their count, or a header of two numbers.

use crate::puzzle::Shape;

/// What the file's first line is taken for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lead {
    /// Part of the first board.
    Cells,
    /// The boards' size: `3`, `3 4` or `3x4`. It may stand again before each board.
    Size(Shape),
    /// The number of boards, or of pairs.
    Count(u64),
    /// The number of tiles on a square board. The next line is the index of the goal's blank.
    TileCount(Shape),
}

impl Lead {
    /// What `text` may be other than cells, the likeliest first, on boards of the given `size`.
    pub fn candidates(text: &str, size: Option<Shape>) -> impl Iterator<Item = Self> {
        // `0123` and `724506831` are boards: no count starts with 0 or has nine digits.
        let number = |text: &str| {
            text.parse::<usize>().ok().filter(|_| text.len() < 9 && !text.starts_with(['0', '+']))
        };
        let shape = |rows, cols| {
            Shape::new(rows, cols).ok().filter(|&shape| size.is_none_or(|size| size == shape))
        };
        let two_sides = text.split_once([' ', 'x', 'X', '×']).filter(|(rows, _)| *rows != "1");
        let (rows, cols) = two_sides.unwrap_or((text, text));
        let stated = number(rows).zip(number(cols)).and_then(|(rows, cols)| shape(rows, cols));
        let filled = number(text).and_then(|tiles| {
            let side = (tiles + 1).isqrt();
            shape(side, side).filter(|shape| side > 2 && shape.cells() == tiles + 1)
        });
        let count = number(text).map(|count| Self::Count(count as u64));
        [stated.map(Self::Size), count, filled.map(Self::TileCount)].into_iter().flatten()
    }

    pub fn shape(self) -> Option<Shape> {
        match self {
            Self::Size(shape) | Self::TileCount(shape) => Some(shape),
            Self::Cells | Self::Count(_) => None,
        }
    }
}
