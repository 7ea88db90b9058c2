//! What the textbook searches are made of, so that each can read like its pseudocode.
//!
//! A search either stores its nodes, in [`Nodes`] with a frontier and perhaps a [`Closed`]
//! set, or holds only a [`DfsStack`]. Both count and trace through a [`Run`], and take
//! every byte from its memory.

mod chunked;
mod closed;
mod dfs_stack;
mod frontier;
mod memory;
mod nodes;
mod packing;
mod run;
mod steps;
mod successors;
mod tracer;

pub(super) use closed::Closed;
pub(super) use dfs_stack::DfsStack;
pub(super) use frontier::{PriorityQueue, Queue, Stack};
pub(super) use nodes::Nodes;
pub(super) use packing::{Nibbles, Packing, Words};
pub(super) use run::{Run, Stop};
pub(crate) use tracer::EventSink;

use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::Label;

/// The heuristic of the searches that have none. Unlike a real one, it is 0 everywhere.
pub(super) struct Blind;

impl IncrementalHeuristic for Blind {
    type State = ();
    const READS_BOARD: bool = false;

    fn start(&self, _: &[Label]) {}

    fn after(&self, (): (), _: &[Label], _: usize, _: usize) {}

    fn bound(&self, (): ()) -> u32 {
        0
    }
}
