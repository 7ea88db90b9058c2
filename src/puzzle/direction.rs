//! The four directions in which a blank can go.

use std::fmt::{self, Write};

/// Where the blank goes. The order is alphabetical, which is how ties between solutions break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// `D`: the blank goes down, so the tile below it slides up.
    Down,
    /// `L`: the blank goes left.
    Left,
    /// `R`: the blank goes right.
    Right,
    /// `U`: the blank goes up.
    Up,
}

impl Direction {
    /// The four directions, in order.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// The direction that undoes this one. It is also where the tile goes.
    #[must_use]
    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    #[inline]
    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Down | Self::Up)
    }

    /// The direction whose place in [`Direction::ALL`] is in the two lowest bits.
    #[inline(always)]
    pub(crate) fn from_bits(bits: usize) -> Self {
        // Unlike an index into `Direction::ALL`, this compiles to nothing.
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

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}
