//! The first upper bound of branch and bound. Without one, nothing could be killed.

use super::parts::{Closed, Nodes, Packing, PriorityQueue, Run, Stop};
use crate::heuristic::Estimator;
use crate::puzzle::Move;
use crate::search::Event;

/// How much more weighted A* trusts h than g.
const WEIGHT: u64 = 2;

/// The most moves that a solution may have and still be of use: as many as the caller allows,
/// or else one fewer than in a solution found quickly, which the run keeps.
pub(super) fn first_limit(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &impl Estimator,
) -> Result<u64, Stop> {
    let limit = match run.within {
        Some(within) => within,
        None => {
            run.announce(Event::Weighted { weight: WEIGHT })?;
            let moves = weighted_astar(run, packing, heuristic)?;
            let length = moves.len() as u64;
            run.keep(moves)?;
            length - 1
        }
    };
    run.announce(Event::Iteration { limit })?;
    Ok(limit)
}

/// A* in the order of g + w·h, which hurries to the goal and proves nothing.
fn weighted_astar(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &impl Estimator,
) -> Result<Vec<Move>, Stop> {
    let (mut nodes, start) = Nodes::new(run, packing, heuristic)?;
    let mut closed = Closed::new(run);
    let mut open = PriorityQueue::new(run);
    open.push(WEIGHT * nodes.h(start), 0, start)?;
    while let Some((_, node)) = open.pop() {
        if !closed.insert(&nodes, node)? {
            continue;
        }
        for step in nodes.expand(node)? {
            let child = nodes.child(step)?;
            if child.is_goal {
                return Ok(nodes.moves_to_child(child));
            }
            open.push(child.g + WEIGHT * child.h, child.g, nodes.store(child)?)?;
        }
    }
    unreachable!("the puzzle is solvable")
}
