//! Depth-first branch and bound: backtracking that kills each node whose c = g + h shows that
//! it cannot beat the best solution so far. The last solution found is optimal.

use super::parts::{Packing, Run, Stop, Trail};
use super::upper_bound;
use crate::heuristic::Estimator;
use crate::puzzle::Move;

pub(super) fn search(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &impl Estimator,
) -> Result<Vec<Move>, Stop> {
    let mut limit = upper_bound::first_limit(run, packing, heuristic)?;
    let mut trail = Trail::new(run, packing, heuristic)?;
    while let Some(c) = trail.pop() {
        // The limit may have fallen while this node waited.
        if c > limit {
            continue;
        }
        for step in trail.expand()? {
            let child = trail.child(step)?;
            if child.is_goal {
                run.keep(trail.moves_to(child))?;
                limit = child.g - 1;
            }
            trail.push_if(child.c() <= limit, child)?;
        }
    }
    run.settle(limit)
}
