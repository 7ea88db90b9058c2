//! Depth-limited search: try every sequence of up to `limit` moves, in alphabetical order.
//!
//! It has no closed set. One would lose solutions, since a board first met near the limit
//! may be met again with more moves to spare.

use super::parts::{Blind, Packing, Run, Stop, Trail};
use crate::puzzle::Move;

/// The first solution of at most `limit` moves, where `limit` is at least 1.
pub(super) fn search(
    run: &Run<'_>,
    packing: impl Packing,
    limit: u64,
) -> Result<Option<Vec<Move>>, Stop> {
    let mut trail = Trail::new(run, packing, &Blind)?;
    while trail.pop().is_some() {
        for step in trail.expand()? {
            let child = trail.child(step)?;
            if child.is_goal {
                return Ok(Some(trail.moves_to(child)));
            }
            trail.push_if(child.g < limit, child)?;
        }
    }
    run.prove(limit.saturating_add(1))?;
    Ok(None)
}
