//! Moves, named for the way that the blank goes.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

use super::{Metric, Path};

/// One step of the blank. The order is alphabetical, which is how ties between solutions break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// `D`: the blank goes down, so the tile below it slides up.
    Down,
    /// `L`: the blank goes left.
    Left,
    /// `R`: the blank goes right.
    Right,
    /// `U`: the blank goes up.
    Up,
}

impl Move {
    /// The four moves, in order.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// The move that undoes this one, which is also the way that the tile goes.
    #[must_use]
    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    #[inline]
    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Down | Self::Up)
    }

    /// The move whose place in [`Move::ALL`] is in the two lowest bits.
    #[inline(always)]
    pub(crate) fn from_bits(bits: usize) -> Self {
        // Unlike an index into `Move::ALL`, this compiles to nothing.
        match bits % 4 {
            0 => Self::Down,
            1 => Self::Left,
            2 => Self::Right,
            _ => Self::Up,
        }
    }

    /// `D`, `L`, `R` or `U`.
    pub fn letter(self) -> char {
        b"DLRU"[self as usize].into()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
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
    #[serde(default)]
    pub obstacle: Obstacle,
}

impl IllegalMove {
    /// The same fault in `path`, with its index counted in the moves of `metric`, not in steps.
    #[must_use]
    pub fn counted(self, path: &Path<'_>, metric: Metric) -> Self {
        let played = path.ways().get(..=self.index);
        Self { index: played.map_or(self.index, |ways| metric.count(ways) as usize - 1), ..self }
    }
}

/// Why a step cannot be taken. It prints as the end of a sentence about the move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// The blank is at the edge.
    #[default]
    #[error("would take the blank off the board")]
    Edge,
    /// The next cell is a wall.
    #[error("would take the blank into a wall")]
    Wall,
    /// The next cell is blank too.
    #[error("would slide no tile: the next cell is blank too")]
    Blank,
    /// The cell that the step names holds no blank.
    #[error("starts from a cell that is not blank")]
    NotBlank,
    /// The step names no cell, and the board does not have exactly one blank.
    #[error("does not say which blank moves")]
    WhichBlank,
    /// The board is a goal with free cells, and so no position.
    #[error("is on a board with free cells, which only a goal can have")]
    FreeCells,
}
