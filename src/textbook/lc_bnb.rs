//! Least-cost branch and bound: the next E-node is the live node with the least c = g + h.
//!
//! It is A* on the state-space tree, with no closed set. It may stop at the first answer node
//! that it generates: the E-node is then one move from the goal, so its h is 1, and its c,
//! the least of all, is the length of the solution.

use super::parts::{Nodes, Packing, PriorityQueue, Run, Stop};
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::Direction;

pub(super) fn search<H: IncrementalHeuristic>(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &H,
) -> Result<Vec<Direction>, Stop> {
    let (mut nodes, start) = Nodes::new(run, packing, heuristic)?;
    let mut live = PriorityQueue::new(run);
    live.push(nodes.h(start) * H::PARTS, 0, start)?;
    while let Some((c, e_node)) = live.pop() {
        run.prove(c / H::PARTS)?;
        for step in nodes.expand(e_node)? {
            let child = nodes.child(step)?;
            if child.is_goal {
                return Ok(nodes.moves_to_child(child));
            }
            live.push(child.g * H::PARTS + child.h_parts, child.g, nodes.store(child)?)?;
        }
    }
    unreachable!("the puzzle is solvable")
}
