//! Searches a subtree without tables, on one board that is changed and changed back.
//!
//! It suits any size of board, and it is the plain path that the batched search must equal.

use super::{Explored, Explorer, Iteration, Watch};
use crate::heuristic::Estimator;
use crate::puzzle::{Label, Move};

pub(super) struct InPlace<'a> {
    iteration: &'a Iteration<'a>,
    neighbours: Vec<[Option<u16>; 4]>,
    cells: Vec<Label>,
    /// The start and the board after each of `moves`.
    frames: Vec<Frame>,
    moves: Vec<Move>,
}

#[derive(Clone, Copy)]
struct Frame {
    blank: usize,
    estimate: u32,
    pruner_state: u32,
}

impl<'a> InPlace<'a> {
    pub fn new(iteration: &'a Iteration<'a>) -> Self {
        let Iteration { labels, tools, .. } = iteration;
        let (blank, estimate) = (labels.start_blank(), tools.conflicts.start(&labels.start));
        Self {
            iteration,
            neighbours: labels.shape.neighbours(),
            cells: labels.start.clone(),
            frames: vec![Frame { blank, estimate, pruner_state: blank as u32 }],
            moves: Vec::new(),
        }
    }

    #[inline]
    fn top(&self) -> Frame {
        self.frames[self.moves.len()]
    }

    /// Makes a move and says whether the bound allows it, or gives `None` if it is not tried.
    #[inline]
    fn push(&mut self, step: Move) -> Option<bool> {
        let (Frame { blank, estimate, pruner_state }, tools) = (self.top(), self.iteration.tools);
        let to = usize::from(self.neighbours[blank][step as usize]?);
        let pruner_state = match &tools.pruner {
            Some(pruner) => pruner.after(pruner_state, step)?,
            None => (self.moves.last() != Some(&step.opposite())).then_some(0)?,
        };
        self.cells.swap(blank, to);
        let estimate = tools.conflicts.after(estimate, &self.cells, to, blank);
        if self.moves.len() as u64 + u64::from(estimate) >= self.iteration.bound {
            self.cells.swap(blank, to);
            return Some(false);
        }
        self.frames.push(Frame { blank: to, estimate, pruner_state });
        self.moves.push(step);
        Some(true)
    }

    /// Takes the last move back, unless only `floor` moves are left.
    #[inline]
    fn pop(&mut self, floor: usize) -> Option<Move> {
        let (step, frame) =
            (self.moves.len() > floor).then(|| self.moves.pop().zip(self.frames.pop()))??;
        let blank = self.top().blank;
        self.cells.swap(blank, frame.blank);
        Some(step)
    }
}

impl Explorer for InPlace<'_> {
    fn explore(&mut self, prefix: &[Move], watch: &mut Watch<'_>) -> Explored {
        let shared = self.moves.iter().zip(prefix).take_while(|(old, new)| old == new).count();
        while self.pop(shared).is_some() {}
        for &step in &prefix[shared..] {
            watch.count(1)?;
            if self.push(step) != Some(true) {
                return Ok(None);
            }
        }
        let mut next = 0;
        while self.top().estimate > 0 {
            let Some(&step) = Move::ALL.get(next) else {
                let Some(step) = self.pop(prefix.len()) else { return Ok(None) };
                next = step as usize + 1;
                continue;
            };
            next += 1;
            if let Some(is_allowed) = self.push(step) {
                next = if is_allowed { 0 } else { next };
                watch.count(1)?;
            }
        }
        Ok(Some(self.moves.clone()))
    }
}
