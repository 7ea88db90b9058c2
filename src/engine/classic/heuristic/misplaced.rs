//! Misplaced tiles, or Hamming distance: each tile on a cell that wants another must move.

use super::IncrementalHeuristic;
use crate::puzzle::{BLANK, Label, Labels};

pub(crate) struct Misplaced {
    goal: Vec<Label>,
}

impl Misplaced {
    pub fn new(labels: &Labels) -> Self {
        Self { goal: labels.goal.clone() }
    }
}

impl IncrementalHeuristic for Misplaced {
    type State = u32;
    const READS_BOARD: bool = false;

    fn start(&self, cells: &[Label]) -> u32 {
        let pairs = cells.iter().zip(&self.goal);
        pairs.filter(|&(&label, &wanted)| label != BLANK && label != wanted).count() as u32
    }

    #[inline]
    fn after(&self, state: u32, cells: &[Label], from: usize, to: usize) -> u32 {
        state + u32::from(self.goal[from] == cells[to]) - u32::from(self.goal[to] == cells[to])
    }

    #[inline]
    fn bound(&self, state: u32) -> u32 {
        state
    }
}
