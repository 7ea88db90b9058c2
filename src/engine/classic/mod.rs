//! The tuned engine, for the classic puzzle and whatever a relabelling makes into one.

pub(crate) mod heuristic;
pub(crate) mod ida;
pub(crate) mod pdb;
pub(crate) mod pruning;
