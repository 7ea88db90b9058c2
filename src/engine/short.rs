//! One attempt at a short solution, put together from the beams and the reduction.
//!
//! A small board gets one beam. A large one is first sorted roughly. If the effort allows, a sweep
//! of small beams finishes it; if not, it is reduced until the rest is small. Wherever a beam
//! stalls, reduction finishes from the best board that it met.

use std::cell::Cell;
use std::iter::repeat_n;

use super::beam::{self, Beam};
use super::reduction::{Reduction, with_distinct_tiles};
use super::round::{Round, USUAL_ROUNDS};
use super::sweep::sweep;
use crate::budget::{Limit, Meter};
use crate::engine::classic::heuristic::{IncrementalHeuristic, Manhattan};
use crate::puzzle::{Direction, Labels, Metric, Space};

/// A narrower beam does worse than reduction alone.
const NARROWEST: usize = 5;
const NARROWEST_ROUGH: usize = 4;
/// With narrower beams, too many of a sweep's windows stall.
const NARROWEST_SWEEP: usize = 200;
/// The moves that each way of ending takes for one more step of Manhattan distance.
const SWEEP_RATE: f64 = 2.5;
const REDUCTION_RATE: f64 = 4.5;

/// How equal tiles are treated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// Each is first given a home of its own.
    Matched,
    /// Any may end in any cell that wants its colour.
    Colours,
}

impl Method {
    pub fn suiting(labels: &Labels) -> Vec<Self> {
        let colours = !labels.is_distinct() && labels.shape.cells() <= beam::MAX_CELLS;
        let matched = labels.is_distinct() || !is_ring(labels);
        [colours.then_some(Self::Colours), matched.then_some(Self::Matched)]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// The solution by reduction alone.
pub(crate) fn by_reduction(
    labels: &Labels,
    meter: &Meter<'_>,
) -> Result<Option<Vec<Direction>>, Limit> {
    (!is_ring(labels)).then(|| Reduction::new(labels, 0).finish(meter)).transpose()
}

/// On 2×2, tiles cannot be given homes freely. Even the narrowest beam searches it in full.
fn is_ring(labels: &Labels) -> bool {
    labels.shape.cells() == 4
}

pub(crate) struct Attempt<'a> {
    /// The moves that its beams count. It gives single steps all the same.
    metric: Metric,
    round: Round<'a>,
    work: Cell<u64>,
}

impl<'a> Attempt<'a> {
    pub fn new(metric: Metric, round: Round<'a>) -> Self {
        Self { metric, round, work: Cell::new(0) }
    }

    /// A solution, if it finds one that may beat `best`, and the work that took, in nodes.
    pub fn run(
        self,
        method: Method,
        labels: &Labels,
        best: Option<&[Direction]>,
    ) -> Result<(Option<Vec<Direction>>, u64), Limit> {
        let longest = best.map_or(6, |best| best.len().saturating_sub(2));
        let is_backward = self.round.is_backward();
        let labels = &if is_backward { labels.reversed() } else { labels.clone() };
        let mut found = match method {
            Method::Colours => self.by_colours(labels, longest)?,
            Method::Matched => self.matched(labels, longest)?,
        };
        if let Some(moves) = found.as_mut().filter(|_| is_backward) {
            moves.reverse();
            moves.iter_mut().for_each(|step| *step = step.opposite());
        }
        Ok((found, self.work.get()))
    }

    fn by_colours(&self, labels: &Labels, longest: usize) -> Result<Option<Vec<Direction>>, Limit> {
        let (moves, is_goal) = self.beam(labels, self.width(longest).max(NARROWEST), longest)?;
        if is_goal || is_ring(labels) || moves.len() == longest {
            return Ok(is_goal.then_some(moves));
        }
        let rest = &with_distinct_tiles(&labels.after(&moves));
        let ending = self.whole(rest, self.width(longest) / 4, longest - moves.len())?;
        Ok(joined(moves, ending))
    }

    fn matched(&self, labels: &Labels, longest: usize) -> Result<Option<Vec<Direction>>, Limit> {
        let Round { number, nodes, memory, meter } = self.round;
        let labels = &with_distinct_tiles(labels);
        if beam::suits(labels.shape) {
            return self.whole(labels, self.width(longest), longest);
        }
        let manhattan = u64::from(Manhattan::new(labels).value(&labels.start));
        let width = (nodes / (4 * manhattan.max(labels.shape.cells() as u64))) as usize;
        // The moves so far and those that follow, each in a vector that may have doubled.
        let room = memory.saturating_sub(4 * longest as u64) / beam::ROLLING_BYTES;
        // Beyond a few dozen boards, width does more for the ending than for the rough sorting.
        let (rough_width, end_width) =
            (width.min((32 * width).isqrt()).min(room as usize), 8 * width);
        if rough_width < NARROWEST_ROUGH {
            return Ok(None);
        }
        let sweeps = end_width >= NARROWEST_SWEEP;
        let rate = if sweeps { SWEEP_RATE } else { REDUCTION_RATE };
        let (opening, nodes) = beam::sort_roughly(labels, rough_width, rate, meter)?;
        self.work.set(self.work.get() + nodes);
        let small = |part: &Labels| {
            self.whole(part, end_width.max(NARROWEST_SWEEP), 20 * part.shape.cells())
        };
        let sorted = &labels.after(&opening);
        let ending = if sweeps {
            sweep(sorted, small)?
        } else {
            let seed = u64::from(USUAL_ROUNDS + number).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let mut reduction = Reduction::new(sorted, seed);
            reduction.shrink_to(beam::MAX_SIDE, meter)?;
            let rest = small(&reduction.rest())?;
            joined(reduction.into_moves(), rest)
        };
        Ok(joined(opening, ending))
    }

    /// Solves a board of distinct tiles by one beam, as far as that goes.
    fn whole(
        &self,
        labels: &Labels,
        width: usize,
        longest: usize,
    ) -> Result<Option<Vec<Direction>>, Limit> {
        let fits = labels.shape.cells() <= beam::MAX_CELLS && width >= NARROWEST;
        let (moves, is_goal) =
            if fits { self.beam(labels, width, longest)? } else { (Vec::new(), false) };
        if is_goal {
            return Ok(Some(moves));
        }
        let ending = by_reduction(&labels.after(&moves), self.round.meter)?;
        Ok(joined(moves, ending))
    }

    /// The width that the nodes pay for, to this depth. A board has about two children.
    fn width(&self, depth: usize) -> usize {
        (self.round.nodes / (2 * depth as u64 + 1)) as usize
    }

    /// The moves of a beam, and whether they reach the goal.
    fn beam(
        &self,
        labels: &Labels,
        width: usize,
        longest: usize,
    ) -> Result<(Vec<Direction>, bool), Limit> {
        let Round { memory, meter, .. } = self.round;
        let (space, start) = (&Space::of_labels(labels, self.metric), &labels.start);
        let reached = Beam { space, start, width, longest, memory }.run(meter)?;
        self.work.set(self.work.get() + reached.nodes);
        let steps = reached.slides.iter().flat_map(|it| repeat_n(it.way, it.tiles.into()));
        Ok((steps.collect(), reached.is_goal))
    }
}

/// One sequence after another, less the moves that undo each other where they meet.
fn joined(mut moves: Vec<Direction>, ending: Option<Vec<Direction>>) -> Option<Vec<Direction>> {
    let ending = ending?;
    let undone = ending
        .iter()
        .take_while(|step| moves.pop_if(|last| *last == step.opposite()).is_some())
        .count();
    moves.extend(&ending[undone..]);
    Some(moves)
}
