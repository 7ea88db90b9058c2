//! IDA*: depth-first search that cuts off where c = g + h passes a threshold.
//!
//! Each iteration raises the threshold to the least c that the last one cut off. A child that
//! is the goal is never cut off: its parent had an h of 1, and so the same c.

use std::hint::select_unpredictable;

use super::parts::{Packing, Run, Stop, Trail};
use crate::heuristic::Estimator;
use crate::puzzle::Move;
use crate::search::Event;

pub(super) fn search(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &impl Estimator,
) -> Result<Vec<Move>, Stop> {
    let mut threshold = heuristic.bound(heuristic.start(&run.labels.start)).into();
    loop {
        run.prove(threshold)?;
        run.announce(Event::Iteration { limit: threshold })?;
        let mut least_cut_off = u64::MAX;
        let mut trail = Trail::new(run, packing, heuristic)?;
        while trail.pop().is_some() {
            for step in trail.expand()? {
                let child = trail.child(step)?;
                if child.is_goal {
                    return Ok(trail.moves_to(child));
                }
                let fits = child.c() <= threshold;
                least_cut_off = least_cut_off.min(select_unpredictable(fits, u64::MAX, child.c()));
                trail.push_if(fits, child)?;
            }
        }
        threshold = least_cut_off;
    }
}
