//! Moves, named for the way that the blank goes.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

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

/// A move that would take the blank off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("move {} would take the blank off the board", index + 1)]
#[non_exhaustive]
pub struct IllegalMove {
    /// How many moves come before it.
    pub index: usize,
}
