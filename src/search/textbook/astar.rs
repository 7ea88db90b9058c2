//! A*: expand the node with the least c = g + h, and never expand a board twice.
//!
//! A move changes h by at most 1, so c never falls along a path, and each board is first
//! expanded by a shortest way to it. The least c is a lower bound, and a goal with it is optimal.

use super::parts::{Closed, Nodes, Packing, PriorityQueue, Run, Stop};
use crate::heuristic::Estimator;
use crate::puzzle::Move;

pub(super) fn search(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &impl Estimator,
) -> Result<Vec<Move>, Stop> {
    let (mut nodes, start) = Nodes::new(run, packing, heuristic)?;
    let mut closed = Closed::new(run);
    let mut open = PriorityQueue::new(run);
    open.push(nodes.h(start), 0, start)?;
    while let Some((c, node)) = open.pop() {
        run.prove(c)?;
        if nodes.is_goal(node) {
            return Ok(nodes.moves_to(node));
        }
        if !closed.insert(&nodes, node)? {
            continue;
        }
        for step in nodes.expand(node)? {
            let child = nodes.child(step)?;
            open.push(child.c(), child.g, nodes.store(child)?)?;
        }
    }
    unreachable!("the puzzle is solvable")
}
