//! Dijkstra's algorithm, or uniform-cost search: A* with h = 0.
//!
//! Every move costs 1, so it goes depth by depth as breadth-first search does. It knows the
//! goal only on taking it from the frontier, which costs up to one depth more.

use super::parts::{Blind, Packing, Run, Stop};
use super::{Weight, astar};
use crate::puzzle::Direction;

pub(super) fn search(run: &Run<'_>, packing: impl Packing) -> Result<Vec<Direction>, Stop> {
    astar::search(run, packing, &Blind, Weight::ONE)
}
