//! Depth-limited search: try every sequence of up to `limit` moves, in alphabetical order.
//!
//! It has no closed set. One would lose solutions, since a board first met near the limit
//! may be met again with more moves to spare.

use super::parts::{Blind, DfsStack, Packing, Run, Stop};
use crate::puzzle::Direction;

/// The first solution of at most `limit` moves, where `limit` is at least 1.
pub(super) fn search(
    run: &Run<'_>,
    packing: impl Packing,
    limit: u64,
) -> Result<Option<Vec<Direction>>, Stop> {
    let mut stack = DfsStack::new(run, packing, &Blind)?;
    while stack.pop().is_some() {
        for step in stack.expand()? {
            let child = stack.child(step)?;
            if child.is_goal {
                return Ok(Some(stack.moves_to(child)));
            }
            stack.push_if(child.g < limit, child)?;
        }
    }
    run.prove(limit.saturating_add(1))?;
    Ok(None)
}
