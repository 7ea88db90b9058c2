//! Depth-first search: expand the newest node, and never expand a board twice.
//!
//! It finds a solution, but one that may be thousands of times too long.

use super::parts::{Blind, Closed, Nodes, Packing, Run, Stack, Stop};
use crate::puzzle::Direction;

pub(super) fn search(run: &Run<'_>, packing: impl Packing) -> Result<Vec<Direction>, Stop> {
    let (mut nodes, start) = Nodes::new(run, packing, &Blind)?;
    let mut closed = Closed::new(run);
    let mut frontier = Stack::new(run);
    frontier.push(start)?;
    while let Some(node) = frontier.pop() {
        if !closed.insert(&nodes, node)? {
            continue;
        }
        // In reverse, so that the alphabetically first child ends on top.
        for step in nodes.expand(node)?.rev() {
            let child = nodes.child(step)?;
            if child.is_goal {
                return Ok(nodes.moves_to_child(child));
            }
            frontier.push(nodes.store(child)?)?;
        }
    }
    unreachable!("the puzzle is solvable")
}
