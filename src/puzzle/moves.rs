//! One move under any rules, and why a move may not be playable.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, Direction};

/// One move: which blank goes in which direction, and how many tiles slide against it.
///
/// It is written as `R`, as `R2` if it slides two tiles, and as `r2c3R` if it names its blank.
/// Moves order as solutions do: by their cell, then their direction, then their count.
///
/// ```
/// use slidetab::{Direction, Move};
///
/// assert_eq!("R".parse::<Move>()?, Move::Right);
/// let slide: Move = "r1c1D2".parse()?;
/// assert_eq!((slide.direction(), slide.tiles()), (Direction::Down, 2));
/// assert_eq!(slide.opposite().to_string(), "r3c1U2");
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    pub(crate) blank: Option<Cell>,
    pub(crate) direction: Direction,
    pub(crate) tiles: u8,
}

#[allow(non_upper_case_globals, reason = "each is named like its direction")]
impl Move {
    /// The only blank goes down by one cell.
    pub const Down: Self = Self::step(None, Direction::Down);
    /// The only blank goes left by one cell.
    pub const Left: Self = Self::step(None, Direction::Left);
    /// The only blank goes right by one cell.
    pub const Right: Self = Self::step(None, Direction::Right);
    /// The only blank goes up by one cell.
    pub const Up: Self = Self::step(None, Direction::Up);
}

impl Move {
    /// The move of the blank in this cell, or else of the only one. `None` if it would slide no
    /// tile, or more than the largest board has in a line.
    pub fn new(blank: Option<Cell>, direction: Direction, tiles: usize) -> Option<Self> {
        let tiles = u8::try_from(tiles).ok().filter(|&tiles| tiles > 0)?;
        Some(Self { blank, direction, tiles })
    }

    pub(crate) const fn step(blank: Option<Cell>, direction: Direction) -> Self {
        Self { blank, direction, tiles: 1 }
    }

    /// The cell from which the blank starts. Only a board with several blanks needs it.
    pub fn blank(self) -> Option<Cell> {
        self.blank
    }

    /// Where the blank goes.
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// How many tiles slide.
    pub fn tiles(self) -> usize {
        self.tiles.into()
    }

    /// The letter of its direction.
    pub fn letter(self) -> char {
        self.direction.letter()
    }

    /// The move that takes this one back.
    #[must_use]
    pub fn opposite(self) -> Self {
        let blank = self.blank.map(|cell| cell.moved(self.direction, self.tiles));
        Self { blank, direction: self.direction.opposite(), ..self }
    }

    /// The moves of one tile each that make it up.
    pub fn steps(self) -> impl Iterator<Item = Self> {
        let Self { blank, direction, tiles } = self;
        (0..tiles).map(move |done| Self::step(blank.map(|it| it.moved(direction, done)), direction))
    }
}

impl From<Direction> for Move {
    fn from(direction: Direction) -> Self {
        Self::step(None, direction)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(blank) = self.blank {
            write!(f, "{blank}")?;
        }
        self.direction.fmt(f)?;
        if self.tiles > 1 { write!(f, "{}", self.tiles) } else { Ok(()) }
    }
}

/// A move that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("move {} {obstacle}", index + 1)]
#[non_exhaustive]
pub struct IllegalMove {
    /// How many moves come before it.
    pub index: usize,
    /// What stops it.
    pub obstacle: Obstacle,
}

/// Why a move cannot be played. It prints as the end of a sentence about the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// The blank is at the edge.
    #[error("would take the blank off the board")]
    Edge,
    /// The next cell is a wall.
    #[error("would take the blank into a wall")]
    Wall,
    /// The next cell is blank too.
    #[error("would slide no tile: the next cell is blank too")]
    Blank,
    /// The cell that the move names holds no blank.
    #[error("starts from a cell that is not blank")]
    NotBlank,
    /// The move names no cell, and the board does not have exactly one blank.
    #[error("does not say which blank moves")]
    WhichBlank,
    /// The board is a goal with free cells, and so no position.
    #[error("is on a board with free cells, which only a goal can have")]
    FreeCells,
}
