//! Heuristics: lower bounds on the moves left, one a file.

mod linear_conflict;
mod manhattan;
mod misplaced;
mod pdb;
mod sparse;
#[cfg(test)]
mod tests;
mod transport;

pub(crate) use linear_conflict::LinearConflict;
pub(crate) use manhattan::Manhattan;
pub(crate) use misplaced::Misplaced;
pub(crate) use pdb::PdbHeuristic;
pub(crate) use sparse::SparseDistances;
pub(crate) use transport::Transport;

use crate::puzzle::Label;

/// A lower bound for one goal. It is 0 at the goal and nowhere else, and a move changes it by
/// at most 1.
///
/// A search works the bound out in full only for its start, then carries its state along.
pub(crate) trait IncrementalHeuristic {
    /// What is carried from a board to its successors.
    type State: Copy;

    /// False if [`IncrementalHeuristic::after`] looks only at the tile that slid, `cells[to]`.
    const READS_BOARD: bool = true;

    /// The parts of a move that [`IncrementalHeuristic::in_parts`] counts in.
    const PARTS: u64 = 1;

    /// The state of any board that can reach the goal.
    fn start(&self, cells: &[Label]) -> Self::State;

    /// The state of `cells`, whose parent had `state` before a tile slid from `from` to `to`.
    fn after(&self, state: Self::State, cells: &[Label], from: usize, to: usize) -> Self::State;

    /// The bound itself.
    fn bound(&self, state: Self::State) -> u32;

    /// The bound before it is rounded down, by which the best-first searches order their nodes.
    #[inline(always)]
    fn in_parts(&self, state: Self::State) -> u64 {
        self.bound(state).into()
    }

    /// The bound for a board, worked out in full.
    fn value(&self, cells: &[Label]) -> u32 {
        self.bound(self.start(cells))
    }
}
