//! The goals that have names.

use super::{Board, BoardError, Move, Shape, Tile};

/// An arrangement of the tiles 1 to n that exists for every shape.
///
/// ```
/// use slidetab::{Goal, Shape};
///
/// let shape = Shape::new(3, 3)?;
/// assert_eq!(Goal::Standard.board(shape).to_string(), "1 2 3/4 5 6/7 8 0");
/// assert_eq!(Goal::BlankFirst.board(shape).to_string(), "0 1 2/3 4 5/6 7 8");
/// assert_eq!(Goal::Snail.board(shape).to_string(), "1 2 3/8 0 4/7 6 5");
/// # Ok::<(), slidetab::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Reading order, the blank last.
    #[default]
    Standard,
    /// Reading order, the blank first.
    BlankFirst,
    /// A clockwise spiral from the top left, the blank at its end.
    Snail,
}

impl Goal {
    /// Every named goal.
    pub const ALL: &[Self] = &[Self::Standard, Self::BlankFirst, Self::Snail];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::BlankFirst => "blank-first",
            Self::Snail => "snail",
        }
    }

    /// The goal with this name, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|goal| goal.name().eq_ignore_ascii_case(name))
    }

    /// This goal on a board of `shape`.
    pub fn board(self, shape: Shape) -> Board {
        let cells = shape.cells() as u32;
        let board = match self {
            Self::Standard => Board::from_numbers(shape, (1..cells).chain([0])),
            Self::BlankFirst => Board::from_numbers(shape, 0..cells),
            Self::Snail => Board::from_numbers(shape, spiral(shape)),
        };
        board.expect("each goal fills its shape and has one blank")
    }

    /// Fails unless `board` has the tiles 1 to n, each once.
    pub(super) fn check_tiles(self, board: &Board) -> Result<(), BoardError> {
        /// A wholly wrong board has thousands of faults; a typo has two.
        const MOST_NAMED: usize = 3;

        let last = board.shape().cells() - 1;
        let mut counts = vec![0u32; last];
        let mut faults = Vec::new();
        for &tile in board.tiles() {
            match tile {
                Tile::Blank => {}
                Tile::Number(n @ 1..) if n as usize <= last => counts[n as usize - 1] += 1,
                _ if faults.len() >= MOST_NAMED => {}
                stray => faults.push(format!("{stray} is not one of them")),
            }
        }
        if counts.iter().all(|&count| count == 1) {
            return Ok(());
        }
        faults.dedup();
        let numbered = || (1..).zip(counts.iter().copied());
        let repeated =
            numbered().filter(|&(_, count)| count > 1).map(|(tile, count)| match count {
                2 => format!("{tile} appears twice"),
                _ => format!("{tile} appears {count} times"),
            });
        let missing = numbered().filter(|&(_, count)| count == 0);
        faults.extend(repeated.take(MOST_NAMED));
        faults.extend(missing.take(MOST_NAMED).map(|(tile, _)| format!("{tile} is missing")));
        Err(BoardError::NotNumbered(format!(
            "the {self} goal needs the tiles 1 to {last}, each once: {}",
            faults.join(", ")
        )))
    }
}

fn spiral(shape: Shape) -> Vec<u32> {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut numbers = vec![0; shape.cells()];
    let (mut cell, mut heading) = (0, 0);
    for number in 1..shape.cells() as u32 {
        numbers[cell] = number;
        cell = loop {
            match shape.neighbour(cell, CLOCKWISE[heading]) {
                Some(next) if numbers[next] == 0 => break next,
                _ => heading = (heading + 1) % 4,
            }
        };
    }
    numbers
}
