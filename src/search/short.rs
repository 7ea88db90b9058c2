//! One attempt at a short solution, put together from the beams and the reduction.
//!
//! A small board gets one beam. A large one is sorted roughly and reduced until the rest is small.
//! Wherever a beam stalls, reduction finishes from the best board that it met.

use std::cell::Cell;

use super::beam::{self, Beam, Reached};
use super::reduction::{Reduction, with_distinct_tiles};
use crate::budget::{Limit, Meter};
use crate::puzzle::{Labels, Move};

/// A narrower beam does worse than reduction alone.
const NARROWEST: usize = 4;

/// How equal tiles are treated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// Each is first given a home of its own.
    Matched,
    /// Any may end in any cell that wants its colour.
    Colours,
}

impl Method {
    pub fn for_puzzle(labels: &Labels) -> Vec<Self> {
        let colours = !labels.is_distinct() && labels.shape.cells() <= beam::MAX_CELLS;
        let matched = labels.is_distinct() || !is_ring(labels);
        [colours.then_some(Self::Colours), matched.then_some(Self::Matched)]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// The solution by reduction alone. The bits of `variant` choose among equally good lines.
pub(crate) fn by_reduction(
    labels: &Labels,
    variant: u64,
    meter: &Meter<'_>,
) -> Result<Option<Vec<Move>>, Limit> {
    (!is_ring(labels)).then(|| Reduction::new(labels, variant).finish(meter)).transpose()
}

/// On 2×2, tiles cannot be given homes freely. Even the narrowest beam searches it in full.
fn is_ring(labels: &Labels) -> bool {
    labels.shape.cells() == 4
}

pub(crate) struct Attempt<'a> {
    pub method: Method,
    /// About how many nodes to generate.
    pub nodes: u64,
    /// Odd variants search from the goal to the start.
    pub variant: u64,
    pub memory: u64,
    pub meter: &'a Meter<'a>,
}

impl Attempt<'_> {
    /// A solution, if it finds one that may beat `best`, and the work that took, in nodes.
    pub fn run(
        &self,
        labels: &Labels,
        best: Option<&[Move]>,
    ) -> Result<(Option<Vec<Move>>, u64), Limit> {
        let longest = best.map_or(6, |best| best.len().saturating_sub(2));
        let is_backward = self.variant % 2 == 1;
        let labels = &if is_backward { labels.reversed() } else { labels.clone() };
        let search = Search { attempt: self, work: Cell::new(0) };
        // A board has about two children.
        let width = (self.nodes / (2 * longest as u64 + 1)) as usize;
        let mut found = match self.method {
            _ if width < NARROWEST => None,
            Method::Colours => search.by_colours(labels, width, longest)?,
            Method::Matched => search.matched(labels, width, longest)?,
        };
        if let Some(moves) = found.as_mut().filter(|_| is_backward) {
            moves.reverse();
            moves.iter_mut().for_each(|step| *step = step.opposite());
        }
        Ok((found, search.work.get()))
    }
}

struct Search<'a> {
    attempt: &'a Attempt<'a>,
    work: Cell<u64>,
}

impl Search<'_> {
    fn by_colours(
        &self,
        labels: &Labels,
        width: usize,
        longest: usize,
    ) -> Result<Option<Vec<Move>>, Limit> {
        match self.beam(labels, width, longest)? {
            Reached::Goal(moves) => Ok(Some(moves)),
            Reached::Near(_) if is_ring(labels) => Ok(None),
            Reached::Near(moves) => {
                let left = longest - moves.len();
                let ending = self.matched(&labels.after(&moves), width.div_ceil(4), left)?;
                Ok(joined(moves, ending))
            }
        }
    }

    fn matched(
        &self,
        labels: &Labels,
        width: usize,
        longest: usize,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let Attempt { variant, memory, meter, .. } = *self.attempt;
        let labels = &with_distinct_tiles(labels);
        let variant = variant.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        if beam::suits(labels.shape) {
            return Ok(match self.beam(labels, width, longest)? {
                Reached::Goal(moves) => Some(moves),
                Reached::Near(moves) => {
                    let ending = by_reduction(&labels.after(&moves), variant, meter)?;
                    joined(moves, ending)
                }
            });
        }
        // The moves so far and those of the reduction, each in a vector that may have doubled.
        let Some(memory) = memory.checked_sub(4 * longest as u64) else { return Ok(None) };
        let rough_width = width.min((memory / beam::ROLLING_BYTES) as usize).max(1);
        let (opening, nodes) = beam::sort_roughly(labels, rough_width, meter)?;
        let mut reduction = Reduction::new(&labels.after(&opening), variant);
        reduction.shrink_to(beam::MAX_SIDE, meter)?;
        let rest = reduction.rest();
        let moves = joined(opening, Some(reduction.into_moves())).unwrap_or_default();
        self.work.set(self.work.get() + nodes + moves.len() as u64);
        let left = longest.saturating_sub(moves.len()).min(20 * rest.shape.cells());
        Ok(joined(moves, self.matched(&rest, width.max(256), left)?))
    }

    fn beam(&self, labels: &Labels, width: usize, longest: usize) -> Result<Reached, Limit> {
        let Attempt { memory, meter, .. } = *self.attempt;
        let (reached, nodes) = Beam { labels, width, longest, memory, meter }.run()?;
        self.work.set(self.work.get() + nodes);
        Ok(reached)
    }
}

/// One sequence after another, less the moves that undo each other where they meet.
fn joined(mut moves: Vec<Move>, ending: Option<Vec<Move>>) -> Option<Vec<Move>> {
    let ending = ending?;
    let undone = ending
        .iter()
        .take_while(|step| moves.pop_if(|last| *last == step.opposite()).is_some())
        .count();
    moves.extend(&ending[undone..]);
    Some(moves)
}
