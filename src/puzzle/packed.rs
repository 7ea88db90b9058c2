//! A short move sequence in one word.

use std::ops::{BitOr, Shl};

use super::Direction;

/// Two bits a move, the first highest, under a leading 1: `LU` is `1 01 11`.
///
/// Sequences of one length compare alphabetically. A word that is full loses its leading 1 to
/// the next move, and only [`PackedMoves::last`] can then read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PackedMoves<Word>(pub Word);

impl<Word> PackedMoves<Word>
where
    Word: Copy + From<u8> + Into<u128> + Shl<u32, Output = Word> + BitOr<Output = Word>,
{
    #[inline(always)]
    pub fn empty() -> Self {
        Self(1.into())
    }

    /// The sequence with one more move.
    #[inline(always)]
    pub fn then(self, step: Direction) -> Self {
        Self(self.0 << 2 | (step as u8).into())
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.into().ilog2() / 2
    }

    #[inline(always)]
    pub fn moves(self) -> impl DoubleEndedIterator<Item = Direction> {
        self.last(self.len())
    }

    /// The last `count` moves, in order.
    #[inline(always)]
    pub fn last(self, count: u32) -> impl DoubleEndedIterator<Item = Direction> {
        let bits: u128 = self.0.into();
        (0..count).rev().map(move |place| Direction::from_bits((bits >> (2 * place)) as usize))
    }

    /// Whether `step` would undo the last move.
    #[inline(always)]
    pub fn is_undone_by(self, step: Direction) -> bool {
        self.moves().next_back() == Some(step.opposite())
    }
}
