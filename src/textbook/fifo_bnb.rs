//! FIFO branch and bound: breadth-first on the state-space tree, killing each node whose
//! c = g + h shows that it cannot beat the upper bound.
//!
//! The first answer node is as shallow as any, so its bound would kill all that still live.

use super::parts::{Nodes, Packing, Queue, Run, Stop};
use super::upper_bound;
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::Direction;

pub(super) fn search(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &impl IncrementalHeuristic,
) -> Result<Vec<Direction>, Stop> {
    let limit = upper_bound::first_limit(run, packing, heuristic)?;
    let (mut nodes, start) = Nodes::new(run, packing, heuristic)?;
    let mut live = Queue::new(run);
    live.push(start)?;
    while let Some(e_node) = live.pop() {
        run.prove(e_node.g() + 1)?;
        for step in nodes.expand(e_node)? {
            let child = nodes.child(step)?;
            if child.c() > limit {
                continue;
            }
            if child.is_goal {
                return Ok(nodes.moves_to_child(child));
            }
            live.push(nodes.store(child)?)?;
        }
    }
    run.settle(limit)
}
