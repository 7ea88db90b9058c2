//! Breadth-first search: expand the oldest node, and never expand a board twice.
//!
//! Children join the queue in alphabetical order, so each depth is expanded in the order of
//! its paths, and the solution is the alphabetically first of the shortest.

use super::parts::{Blind, Closed, Nodes, Packing, Queue, Run, Stop};
use crate::puzzle::Direction;

pub(super) fn search(run: &Run<'_>, packing: impl Packing) -> Result<Vec<Direction>, Stop> {
    let (mut nodes, start) = Nodes::new(run, packing, &Blind)?;
    let mut closed = Closed::new(run);
    let mut frontier = Queue::new(run);
    frontier.push(start)?;
    while let Some(node) = frontier.pop() {
        if !closed.insert(&nodes, node)? {
            continue;
        }
        // Every board this near has been generated, and none was the goal.
        run.prove(node.g() + 1)?;
        for step in nodes.expand(node)? {
            let child = nodes.child(step)?;
            if child.is_goal {
                return Ok(nodes.moves_to_child(child));
            }
            frontier.push(nodes.store(child)?)?;
        }
    }
    unreachable!("the puzzle is solvable")
}
