//! Task files of any shape and tiles, in the layout of "Happy A to B".

use std::fmt;

use super::Task;
use crate::binary::State;
use crate::puzzle::{Board, BoardError, Metric, Puzzle, Shape, Tile};
use crate::text::{Cure, ReadError};

const RULE_MARKS: &str = "=?";

/// The shape of a task file's boards, and the characters that their tiles may be.
/// The blank is always `x`. The default is that of "Happy A to B": 3×3, with `0` and `1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TaskFormat {
    shape: Shape,
    /// A bit for each ASCII character that may fill a cell.
    tiles: u128,
    blanks: usize,
    metric: Metric,
}

impl TaskFormat {
    /// Boards of `shape`, whose tiles are the ASCII digits and letters in `tiles`.
    /// An `x` among them names the blank, and adds nothing. An `=` allows walls,
    /// and a `?` free cells in board B.
    pub fn new(shape: Shape, tiles: &str) -> Result<Self, ReadError> {
        if shape.cells() < 2 {
            return Err(ReadError::new("a task's board needs at least two cells"));
        }
        let mut format = Self { shape, tiles: 0, ..Self::default() };
        for c in tiles.chars().filter(|&c| c != 'x') {
            let fault = match c {
                'X' => "is read as the blank",
                _ if !c.is_ascii_alphanumeric() && !RULE_MARKS.contains(c) => {
                    "is not an ASCII digit or letter"
                }
                _ if format.cell(c).is_some() => "is named twice",
                _ => {
                    format.tiles |= 1 << c as u32;
                    continue;
                }
            };
            return Err(ReadError::new(format!("the tile {c:?} {fault}")));
        }
        match format.tiles().len() {
            0 => Err(ReadError::new("no tile is named; x is the blank")),
            _ => Ok(format),
        }
    }

    /// Allows walls and free cells, whether or not the tiles name them.
    #[must_use]
    pub fn with_any_rules(self) -> Self {
        Self { tiles: RULE_MARKS.bytes().fold(self.tiles, |tiles, mark| tiles | 1 << mark), ..self }
    }

    /// Boards with this many blanks, whose moves are counted by `metric`.
    pub fn with_moves(self, blanks: usize, metric: Metric) -> Result<Self, BoardError> {
        match blanks {
            0 => Err(BoardError::NoBlank),
            _ if blanks >= self.shape.cells() => Err(BoardError::CellCount(self.shape, blanks + 1)),
            _ => Ok(Self { blanks, metric: metric.with_blanks(blanks)?, ..self }),
        }
    }

    /// How many blanks every board has.
    pub fn blanks(self) -> usize {
        self.blanks
    }

    /// How moves are counted.
    pub fn metric(self) -> Metric {
        self.metric
    }

    /// The shape of every board.
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// The tiles that a board may hold, in ASCII order.
    pub fn tiles(self) -> Vec<Tile> {
        ('0'..='z').filter_map(|c| self.cell(c)).filter(|tile| tile.is_movable()).collect()
    }

    /// Whether a board may have walls.
    #[inline]
    pub(super) fn has_walls(self) -> bool {
        self.cell('=').is_some()
    }

    /// What a character stands for, if it is a tile or `x`.
    #[inline]
    pub(super) fn cell(self, c: char) -> Option<Tile> {
        match c {
            'x' => Some(Tile::Blank),
            _ if !c.is_ascii() || self.tiles >> c as u32 & 1 == 0 => None,
            '=' => Some(Tile::Wall),
            '?' => Some(Tile::Free),
            _ => Some(c.to_digit(10).map_or(Tile::Letter(c), Tile::Number)),
        }
    }

    /// The cause of a fault for a character that is no cell.
    pub(super) fn stray(self, place: impl fmt::Display, stray: char) -> String {
        let tiles: Vec<_> = self.tiles().iter().map(Tile::to_string).collect();
        format!("{place} has {stray:?}; a cell is {} or x", tiles.join(", "))
    }

    /// The cause of a fault for a row of the wrong length.
    pub(super) fn miscounted(self, place: impl fmt::Display, cells: usize) -> String {
        let plural = if cells == 1 { "" } else { "s" };
        format!("{place} has {cells} cell{plural}, not {}", self.shape.cols())
    }

    /// What is wrong with the blanks and free cells of a board so far, of which the last `new`
    /// have not been looked at.
    pub(super) fn fault(
        self,
        name: char,
        cells: &[Tile],
        new: usize,
    ) -> Option<(String, Option<Cure>)> {
        if cells.len() < self.shape.cells() && !cells[cells.len() - new..].contains(&Tile::Blank) {
            return None;
        }
        let count = |wanted| cells.iter().filter(|&&tile| tile == wanted).count();
        let (blanks, free, wanted) = (count(Tile::Blank), count(Tile::Free), self.blanks);
        let lacks_blanks = cells.len() == self.shape.cells() && blanks + free < wanted;
        let cause = match blanks {
            _ if free > 0 && name == 'A' => {
                Some("board A has a ?, but only board B can have free cells".into())
            }
            2.. if wanted == 1 => Some(format!("board {name} has a second x")),
            0 if lacks_blanks => Some(format!("board {name} has no x")),
            _ => (blanks > wanted || lacks_blanks)
                .then(|| format!("board {name} has {blanks} of x, not {wanted}")),
        };
        let may_have_more = blanks > 1 && wanted == 1 && self != Self::default();
        Some((cause?, may_have_more.then_some(Cure::Blanks(None))))
    }

    /// The task whose boards are the two halves of `cells`, unless they have a [fault](Self::fault).
    #[inline]
    pub(super) fn task(self, within: u64, cells: &[Tile]) -> Option<Task> {
        let (start, goal) = cells.split_at(self.shape.cells());
        if self == Self::default() {
            return Some(Task::binary(
                [State::from_tiles(start)?, State::from_tiles(goal)?],
                within,
            ));
        }
        let board =
            |cells: &[Tile]| Board::with_blanks(self.shape, cells.to_vec(), self.blanks).ok();
        let puzzle = Puzzle::pair(board(start)?, board(goal)?).ok()?;
        Some(Task::new(puzzle.with_metric(self.metric).ok()?, within))
    }
}

impl Default for TaskFormat {
    #[inline]
    fn default() -> Self {
        Self {
            shape: Shape::new(3, 3).expect("3x3 is a shape"),
            tiles: 0b11 << b'0',
            blanks: 1,
            metric: Metric::SingleTile,
        }
    }
}

/// The bounds that a problem's statement sets: 1 ≤ T ≤ `tasks` and 0 ≤ K ≤ `within`.
/// The default is that of "Happy A to B": 10 and 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TaskLimits {
    /// The largest T.
    pub tasks: u64,
    /// The largest K.
    pub within: u64,
}

impl TaskLimits {
    /// At most `tasks` tasks a file, each with K at most `within`.
    pub fn new(tasks: u64, within: u64) -> Self {
        Self { tasks, within }
    }
}

impl Default for TaskLimits {
    fn default() -> Self {
        Self::new(10, 9)
    }
}
