//! Depth-first iterative deepening: depth-limited search to 1 move, to 2, and so on.
//!
//! The last iteration outweighs all the others, so little is lost by starting over.

use super::backtracking;
use super::parts::{Packing, Run, Stop};
use crate::puzzle::Direction;
use crate::textbook::Event;

pub(super) fn search(run: &Run<'_>, packing: impl Packing) -> Result<Vec<Direction>, Stop> {
    let mut limit = 1;
    loop {
        run.announce(Event::Iteration { limit })?;
        if let Some(moves) = backtracking::search(run, packing, limit)? {
            return Ok(moves);
        }
        limit += 1;
    }
}
