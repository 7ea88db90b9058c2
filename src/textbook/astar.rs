//! A* (Hart, Nilsson and Raphael, 1968): expand the node with the least c = g + h, and never
//! expand a board twice.
//!
//! A move changes h by at most 1, so c never falls along a path, and each board is first
//! expanded by a shortest way to it. The least c is a lower bound, and a goal with it is optimal.
//!
//! With a weight w above 1 (Pohl, 1970) the order is that of g + w·h. That proves no bound, so
//! the first goal generated will do; its solution is at most w times as long as the shortest.

use super::Weight;
use super::parts::{Closed, Nodes, Packing, PriorityQueue, Run, Stop};
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::Direction;

pub(super) fn search<H: IncrementalHeuristic>(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &H,
    weight: Weight,
) -> Result<Vec<Direction>, Stop> {
    let (mut nodes, start) = Nodes::new(run, packing, heuristic)?;
    let mut closed = Closed::new(run);
    let mut open = PriorityQueue::new(run);
    open.push(weight.priority(0, nodes.h(start) * H::PARTS), 0, start)?;
    while let Some((c, node)) = open.pop() {
        if weight == Weight::ONE {
            run.prove(c / H::PARTS)?;
        }
        if nodes.is_goal(node) {
            return Ok(nodes.moves_to(node));
        }
        if !closed.insert(&nodes, node)? {
            continue;
        }
        for step in nodes.expand(node)? {
            let child = nodes.child(step)?;
            if weight != Weight::ONE && child.is_goal {
                return Ok(nodes.moves_to_child(child));
            }
            let c = weight.priority(child.g * H::PARTS, child.h_parts);
            open.push(c, child.g, nodes.store(child)?)?;
        }
    }
    unreachable!("the puzzle is solvable")
}
