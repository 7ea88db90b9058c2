//! The first upper bound of branch and bound. Without one, nothing could be killed.

use super::parts::{Packing, Run, Stop};
use super::{Weight, astar};
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::textbook::Event;

/// The weight of the A* that finds it.
const WEIGHT: u32 = 2;

/// The most moves that a solution may have and still be of use: as many as the caller allows,
/// or else one fewer than in a solution found quickly, which the run keeps.
pub(super) fn first_limit(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &impl IncrementalHeuristic,
) -> Result<u64, Stop> {
    let limit = match run.within {
        Some(within) => within,
        None => {
            run.announce(Event::Weighted { weight: WEIGHT.into() })?;
            let moves = astar::search(run, packing, heuristic, Weight::whole(WEIGHT))?;
            let length = moves.len() as u64;
            run.keep(moves)?;
            length - 1
        }
    };
    run.announce(Event::Iteration { limit })?;
    Ok(limit)
}
