//! Short solutions are looked for in rounds, each of which takes twice the work of the last.

use crate::budget::{Limit, Meter};
use crate::puzzle::Solution;

/// The rounds of the usual effort.
pub(crate) const USUAL_ROUNDS: u32 = 11;
/// The rounds of the solution that stands in when a proof hits a limit.
pub(crate) const FALLBACK_ROUNDS: u32 = 4;
/// In these first rounds every method is tried; after them, only the best so far.
pub(crate) const TRIAL_ROUNDS: u32 = 5;
/// Roughly what a beam's node takes, and a move of a reduction.
pub(crate) const NANOSECONDS_A_NODE: u64 = 60;

/// The terms of one round.
#[derive(Clone, Copy)]
pub(crate) struct Round<'a> {
    pub number: u32,
    pub nodes: u64,
    pub memory: u64,
    pub meter: &'a Meter<'a>,
}

impl Round<'_> {
    /// Whether it searches from the goal to the start, as every second round does.
    pub fn is_backward(self) -> bool {
        (USUAL_ROUNDS + self.number) % 2 == 1
    }
}

/// Tries each method, and puts first the one that last improved on `best`. `attempt` gives what a
/// method found and the nodes that it took, and this gives the sum of those.
pub(crate) fn try_each<M>(
    methods: &mut [M],
    best: &mut Option<Solution>,
    mut attempt: impl FnMut(&mut M, Option<&Solution>) -> Result<(Option<Solution>, u64), Limit>,
) -> Result<u64, Limit> {
    let mut spent = 0;
    for index in 0..methods.len() {
        let (found, nodes) = attempt(&mut methods[index], best.as_ref())?;
        spent += nodes;
        if keep_shorter(best, found) {
            methods.swap(0, index);
        }
    }
    Ok(spent)
}

/// Keeps `found` in `best` if it is shorter, and says whether it was.
pub(crate) fn keep_shorter(best: &mut Option<Solution>, found: Option<Solution>) -> bool {
    let is_shorter = |found: &Solution| best.as_ref().is_none_or(|best| found.len() < best.len());
    found.filter(is_shorter).map(|found| *best = Some(found)).is_some()
}
