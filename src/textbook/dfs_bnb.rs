//! Depth-first branch and bound: backtracking that kills each node whose c = g + h shows that
//! it cannot beat the best solution so far. The last solution found is optimal.

use super::parts::{DfsStack, Packing, Run, Stop};
use super::upper_bound;
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::Direction;

pub(super) fn search(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &impl IncrementalHeuristic,
) -> Result<Vec<Direction>, Stop> {
    let mut limit = upper_bound::first_limit(run, packing, heuristic)?;
    let mut stack = DfsStack::new(run, packing, heuristic)?;
    while let Some(c) = stack.pop() {
        // The limit may have fallen while this node waited.
        if c > limit {
            continue;
        }
        for step in stack.expand()? {
            let child = stack.child(step)?;
            if child.is_goal {
                run.keep(stack.moves_to(child))?;
                limit = child.g - 1;
            }
            stack.push_if(child.c() <= limit, child)?;
        }
    }
    run.settle(limit)
}
