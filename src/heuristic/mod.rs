//! Lower bounds on the moves left, one a file.

mod linear_conflict;
mod manhattan;
mod misplaced;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use linear_conflict::LinearConflict;
pub(crate) use manhattan::Manhattan;
pub(crate) use misplaced::Misplaced;
pub(crate) use tables::Tables;

use crate::puzzle::Label;

/// A lower bound for one goal. It is 0 at the goal and nowhere else, and a move changes it by
/// at most 1.
///
/// A search works the bound out in full only for its start, then carries a memo along.
pub(crate) trait Estimator {
    /// What is carried from a board to its successors.
    type Memo: Copy;

    /// False if [`Estimator::after`] looks only at the tile that slid, `cells[to]`.
    const READS_BOARD: bool = true;

    /// The memo of any board that can reach the goal.
    fn start(&self, cells: &[Label]) -> Self::Memo;

    /// The memo of `cells`, whose parent had `memo` before a tile slid from `from` to `to`.
    fn after(&self, memo: Self::Memo, cells: &[Label], from: usize, to: usize) -> Self::Memo;

    /// The bound itself.
    fn bound(&self, memo: Self::Memo) -> u32;
}
