//! Shortens a given move sequence, keeping its first and last boards.
//!
//! `loops` removes what returns to an earlier board, and `windows` replaces each short stretch by
//! a shortest one. Neither needs tables, so both work on any board.

mod loops;
mod windows;

pub(crate) use loops::{BYTES_A_MOVE as LOOP_BYTES, remove_loops};
pub(crate) use windows::{Pass, shorten_windows};

use crate::puzzle::Move;

/// A move, and its place in the sequence that was given, unless it is new.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub step: Move,
    origin: u32,
}

impl Step {
    const NEW: u32 = u32::MAX;

    pub fn given(moves: &[Move]) -> Vec<Self> {
        moves.iter().zip(0..).map(|(&step, origin)| Self { step, origin }).collect()
    }

    pub fn origin(self) -> Option<usize> {
        (self.origin != Self::NEW).then_some(self.origin as usize)
    }
}
