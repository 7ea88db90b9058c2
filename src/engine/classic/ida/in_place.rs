//! Searches a subtree without additive PDBs, on one board that is changed and changed back.
//!
//! It suits any size of board, and it is the plain path that the batched search must equal.

use super::{Iteration, NodeCounter, ResumableSearch, SubtreeResult, SubtreeSearch};
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::{Direction, Label};

pub(super) struct InPlace<'a, H: IncrementalHeuristic> {
    heuristic: &'a H,
    iteration: &'a Iteration<'a>,
    neighbours: Vec<[Option<u16>; 4]>,
    cells: Vec<Label>,
    /// The start and the board after each of `moves`.
    frames: Vec<Frame<H::State>>,
    moves: Vec<Direction>,
}

#[derive(Clone, Copy)]
struct Frame<State> {
    blank: usize,
    estimate: State,
    pruner_state: u32,
}

impl<'a, H: IncrementalHeuristic> InPlace<'a, H> {
    pub fn new(iteration: &'a Iteration<'a>, heuristic: &'a H) -> Self {
        let labels = iteration.labels;
        let (blank, estimate) = (labels.start_blank(), heuristic.start(&labels.start));
        Self {
            heuristic,
            iteration,
            neighbours: labels.shape.neighbours(),
            cells: labels.start.clone(),
            frames: vec![Frame { blank, estimate, pruner_state: blank as u32 }],
            moves: Vec::new(),
        }
    }

    #[inline]
    fn top(&self) -> Frame<H::State> {
        self.frames[self.moves.len()]
    }

    /// Makes a move and says whether the bound allows it, or gives `None` if it is not tried.
    #[inline]
    fn push(&mut self, step: Direction) -> Option<bool> {
        let (Frame { blank, estimate, pruner_state }, heuristics) =
            (self.top(), self.iteration.pass.heuristics);
        let to = usize::from(self.neighbours[blank][step as usize]?);
        let pruner_state = match &heuristics.pruner {
            Some(pruner) => pruner.after(pruner_state, step)?,
            None => (self.moves.last() != Some(&step.opposite())).then_some(0)?,
        };
        self.cells.swap(blank, to);
        let estimate = self.heuristic.after(estimate, &self.cells, to, blank);
        if self.moves.len() as u64 + u64::from(self.heuristic.bound(estimate))
            >= self.iteration.pass.bound
        {
            self.cells.swap(blank, to);
            return Some(false);
        }
        self.frames.push(Frame { blank: to, estimate, pruner_state });
        self.moves.push(step);
        Some(true)
    }

    /// Takes the last move back, unless only `floor` moves are left.
    #[inline]
    fn pop(&mut self, floor: usize) -> Option<Direction> {
        let (step, frame) =
            (self.moves.len() > floor).then(|| self.moves.pop().zip(self.frames.pop()))??;
        let blank = self.top().blank;
        self.cells.swap(blank, frame.blank);
        Some(step)
    }

    /// Searches from the direction numbered `next` on, and keeps the first `floor` moves.
    fn search(
        &mut self,
        floor: usize,
        mut next: usize,
        counter: &mut NodeCounter<'_>,
    ) -> SubtreeResult {
        while self.heuristic.bound(self.top().estimate) > 0 {
            let Some(&step) = Direction::ALL.get(next) else {
                let Some(step) = self.pop(floor) else { return Ok(None) };
                next = step as usize + 1;
                continue;
            };
            next += 1;
            if let Some(is_allowed) = self.push(step) {
                next = if is_allowed { 0 } else { next };
                counter.count(1)?;
            }
        }
        Ok(Some(self.moves.clone()))
    }
}

impl<H: IncrementalHeuristic> SubtreeSearch for InPlace<'_, H> {
    fn search_subtree(
        &mut self,
        prefix: &[Direction],
        counter: &mut NodeCounter<'_>,
    ) -> SubtreeResult {
        let shared = self.moves.iter().zip(prefix).take_while(|(old, new)| old == new).count();
        while self.pop(shared).is_some() {}
        for &step in &prefix[shared..] {
            counter.count(1)?;
            if self.push(step) != Some(true) {
                return Ok(None);
            }
        }
        self.search(prefix.len(), 0, counter)
    }
}

impl<H: IncrementalHeuristic> ResumableSearch for InPlace<'_, H> {
    fn search_on(&mut self, counter: &mut NodeCounter<'_>) -> SubtreeResult {
        self.pop(0).map_or(Ok(None), |step| self.search(0, step as usize + 1, counter))
    }
}
