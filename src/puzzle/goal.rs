//! The goals that have names.

use strum::{Display, IntoStaticStr, VariantArray};

use super::{Board, BoardError, Direction, Shape, Tile};

/// An arrangement of the tiles 1 to n that exists for every shape. On a board with walls or
/// several blanks, it lays whatever tiles the board has over the open cells, in ascending order.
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
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// Reading order, the blank last.
    #[default]
    Standard,
    /// Reading order, the blank first.
    BlankFirst,
    /// A clockwise spiral from the top left, the blank at its end.
    Snail,
    /// Each tile anywhere in its standard row, the blank last.
    Rows,
    /// Each tile anywhere in its layer, the lesser of its standard row and column, the blank last.
    Fringe,
}

impl Goal {
    /// This goal on a board of `shape`. [`Goal::Rows`] and [`Goal::Fringe`] give the standard
    /// board, which is one of those that meet them.
    pub fn board(self, shape: Shape) -> Board {
        let cells = shape.cells() as u32;
        let board = match self {
            Self::BlankFirst => Board::from_numbers(shape, 0..cells),
            Self::Snail => Board::from_numbers(shape, spiral(shape)),
            _ => Board::from_numbers(shape, (1..cells).chain([0])),
        };
        board.expect("each goal fills its shape and has one blank")
    }

    /// This goal for the tiles and walls of `start`.
    pub(super) fn arrange(self, start: &Board) -> Result<Board, BoardError> {
        let shape = start.shape();
        if start.is_classic() {
            return self.check_tiles(start).map(|()| self.board(shape));
        }
        let is_open = |&cell: &usize| start.tiles()[cell] != Tile::Wall;
        let mut cells: Vec<usize> = (0..shape.cells()).filter(is_open).collect();
        let mut tiles: Vec<Tile> = cells.iter().map(|&cell| start.tiles()[cell]).collect();
        let has = |test: fn(&Tile) -> bool| tiles.iter().any(test);
        if has(|tile| matches!(tile, Tile::Number(_)))
            && has(|tile| matches!(tile, Tile::Letter(_)))
        {
            let cause = format!("the {self} goal needs tiles that are all numbers or all letters");
            return Err(BoardError::NotNumbered(cause));
        }
        tiles.sort_unstable_by_key(|&tile| (tile == Tile::Blank && self != Self::BlankFirst, tile));
        if self == Self::Snail {
            let numbers = spiral(shape);
            cells.sort_by_cached_key(|&cell| (numbers[cell] as usize).wrapping_sub(1));
        }
        let mut goal = vec![Tile::Wall; shape.cells()];
        cells.into_iter().zip(tiles).for_each(|(cell, tile)| goal[cell] = tile);
        Ok(start.with_tiles(goal))
    }

    /// The group of a cell, if tiles may end anywhere in the group of their standard cell.
    pub(super) fn group(self, shape: Shape, cell: usize) -> Option<usize> {
        let (row, col) = shape.row_col(cell);
        match self {
            Self::Rows => Some(row),
            Self::Fringe => Some(row.min(col)),
            _ => None,
        }
    }

    /// Fails unless `board` has the tiles 1 to n, each once.
    fn check_tiles(self, board: &Board) -> Result<(), BoardError> {
        /// A wholly wrong board has thousands of errors, while a typo makes two.
        const MOST_NAMED: usize = 3;

        let last = board.shape().cells() - 1;
        let mut counts = vec![0u32; last];
        let mut errors = Vec::new();
        for &tile in board.tiles() {
            match tile {
                Tile::Blank => {}
                Tile::Number(n @ 1..) if n as usize <= last => counts[n as usize - 1] += 1,
                _ if errors.len() >= MOST_NAMED => {}
                stray => errors.push(format!("{stray} is not one of them")),
            }
        }
        if counts.iter().all(|&count| count == 1) {
            return Ok(());
        }
        errors.dedup();
        let numbered = || (1..).zip(counts.iter().copied());
        let repeated =
            numbered().filter(|&(_, count)| count > 1).map(|(tile, count)| match count {
                2 => format!("{tile} appears twice"),
                _ => format!("{tile} appears {count} times"),
            });
        let missing = numbered().filter(|&(_, count)| count == 0);
        errors.extend(repeated.take(MOST_NAMED));
        errors.extend(missing.take(MOST_NAMED).map(|(tile, _)| format!("{tile} is missing")));
        Err(BoardError::NotNumbered(format!(
            "the {self} goal needs the tiles 1 to {last}, each once: {}",
            errors.join(", ")
        )))
    }
}

fn spiral(shape: Shape) -> Vec<u32> {
    const CLOCKWISE: [Direction; 4] =
        [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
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
