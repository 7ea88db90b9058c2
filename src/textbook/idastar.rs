//! IDA* (Korf, 1985): depth-first search that cuts off where c = g + h passes a threshold.
//!
//! Each iteration raises the threshold to the least c that the last one cut off. A child that
//! is the goal is never cut off: its parent had an h of 1, and so the same c.

use std::hint::select_unpredictable;

use super::parts::{DfsStack, Packing, Run, Stop};
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::Direction;
use crate::textbook::Event;

pub(super) fn search(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &impl IncrementalHeuristic,
) -> Result<Vec<Direction>, Stop> {
    let mut threshold = heuristic.value(&run.labels.start).into();
    loop {
        run.prove(threshold)?;
        run.announce(Event::Iteration { limit: threshold })?;
        let mut least_cut_off = u64::MAX;
        let mut stack = DfsStack::new(run, packing, heuristic)?;
        while stack.pop().is_some() {
            for step in stack.expand()? {
                let child = stack.child(step)?;
                if child.is_goal {
                    return Ok(stack.moves_to(child));
                }
                let fits = child.c() <= threshold;
                least_cut_off = least_cut_off.min(select_unpredictable(fits, u64::MAX, child.c()));
                stack.push_if(fits, child)?;
            }
        }
        threshold = least_cut_off;
    }
}
