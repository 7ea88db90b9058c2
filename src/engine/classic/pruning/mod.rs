//! The automaton that rejects duplicate move sequences (Taylor and Korf, 1993).
//!
//! `RDLURD` and `DRULDR` do the same to any board. Of all sequences with one effect, a search
//! needs only the shortest, and of those the alphabetically first; the others are *redundant*.
//! No stretch of the alphabetically first shortest solution is redundant, so that solution is
//! never pruned. Sequences are learnt from each cell of the real board, so a state also knows
//! where the blank is, and which moves would leave the board.

mod build;
mod cost;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(super) use build::build;
pub(crate) use cost::build_seconds;

use crate::budget::Limit;
use crate::puzzle::{Direction, Shape};
use crate::tables::{Store, TableError, TableFile};

/// The most cells of a board that has a pruner.
pub(crate) const MAX_CELLS: usize = 40;

/// The automaton's transitions: four little-endian `u32` a state. It starts in the state whose
/// number is the blank's cell.
pub(crate) struct Pruner {
    pub file: TableFile,
}

impl Pruner {
    /// Where a rejected move leads.
    pub const REJECT: u32 = u32::MAX;

    fn subject(shape: Shape, depth: usize) -> String {
        format!("pruner {shape} depth {depth}")
    }

    /// Loads or builds the pruner of the sequences of up to `depth` moves.
    pub fn load(shape: Shape, depth: usize, store: &mut Store<'_>) -> Result<Arc<Self>, Limit> {
        let (threads, meter) = (store.threads(), store.meter);
        let build = || build(shape, depth, threads, meter);
        store.get(Self::spec(shape, depth, threads), build, |file| Self::new(shape, file))
    }

    fn new(shape: Shape, file: TableFile) -> Result<Self, TableError> {
        let (words, rest) = file.payload().as_chunks();
        let states = words.len() / 4;
        let is_state = |&word| {
            let next = u32::from_le_bytes(word);
            next == Self::REJECT || (next as usize) < states
        };
        if !rest.is_empty()
            || words.len() % 4 != 0
            || states < shape.cells()
            || !words.iter().all(is_state)
        {
            return Err(TableError::Damaged("its states do not fit together".into()));
        }
        Ok(Self { file })
    }

    /// For each state, the states after each of [`Direction::ALL`], still little-endian.
    pub fn transitions(&self) -> &[[u32; 4]] {
        bytemuck::cast_slice(self.file.payload())
    }

    /// The state after `step`, unless the move is rejected.
    #[inline]
    pub fn after(&self, state: u32, step: Direction) -> Option<u32> {
        let next = u32::from_le(self.transitions()[state as usize][step as usize]);
        (next != Self::REJECT).then_some(next)
    }
}

impl AsRef<TableFile> for Pruner {
    fn as_ref(&self) -> &TableFile {
        &self.file
    }
}
