//! Where the distance between two boards lies in the built-in table.
//!
//! Turning both boards alike, or exchanging `0` with `1` in both, keeps their distance. So only
//! one goal in about sixteen has a row of distances, and the others say how to get to it:
//!
//! ```text
//! goals      2,304 × u32       the goal's row, and the view in which it is that row's goal
//! ranks      8 × 2,304 × u16   for each symmetry, the turned start's place in a row
//! distances  one byte each     a row holds every start with as many 1s as its goal
//! ```
//!
//! Numbers are little-endian. `build.rs` includes this file, so it imports only `state`.

use super::state::State;

/// What the table's header calls it.
pub(crate) const SUBJECT: &str = "binary 3x3";
pub(crate) const SYMMETRIES: usize = 8;
const GOALS_LEN: usize = 4 * State::COUNT;
const RANKS_LEN: usize = 2 * SYMMETRIES * State::COUNT;
/// A goal's entry holds its row above this many bits of its view. The view is the offset of a
/// symmetry's ranks, a multiple of 256, with the low byte set if tiles are to be inverted.
pub(crate) const VIEW_BITS: u32 = 15;

/// A payload, read in place.
#[derive(Clone, Copy)]
pub(crate) struct Layout<'a> {
    goals: &'a [[u8; 4]; State::COUNT],
    ranks: &'a [[u8; 2]; SYMMETRIES * State::COUNT],
    distances: &'a [u8],
}

impl<'a> Layout<'a> {
    /// `None` if the payload is too short to hold the index.
    pub fn new(payload: &'a [u8]) -> Option<Self> {
        let (goals, rest) = payload.split_at_checked(GOALS_LEN)?;
        let (ranks, distances) = rest.split_at_checked(RANKS_LEN)?;
        let goals = goals.as_chunks().0.try_into().ok()?;
        let ranks = ranks.as_chunks().0.try_into().ok()?;
        Some(Self { goals, ranks, distances })
    }

    /// The place of a pair's entry among the distances.
    #[inline]
    pub fn place(self, start: State, goal: State) -> Option<usize> {
        let entry = u32::from_le_bytes(self.goals[goal.index()]) as usize;
        let view = entry & ((1 << VIEW_BITS) - 1);
        let rank = self.ranks.get((view & !0xff) + (start.index() ^ (view & 0xff)))?;
        Some((entry >> VIEW_BITS) + usize::from(u16::from_le_bytes(*rank)))
    }

    /// The entry for a pair: its distance, provided that both have as many `1`s.
    #[inline]
    pub fn entry(self, start: State, goal: State) -> Option<u8> {
        self.distances.get(self.place(start, goal)?).copied()
    }

    #[inline]
    pub fn distance(self, start: State, goal: State) -> Option<u8> {
        self.entry(start, goal).filter(|_| start.ones() == goal.ones())
    }

    /// The judge's question. It has no branch on the answer, which no processor could predict.
    #[inline]
    pub fn within(self, start: State, goal: State, moves: u64) -> bool {
        let near = self.entry(start, goal).is_some_and(|entry| u64::from(entry) <= moves);
        near & (start.ones() == goal.ones())
    }
}
