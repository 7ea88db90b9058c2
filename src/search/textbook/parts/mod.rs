//! What the textbook searches are made of, so that each can read like its pseudocode.
//!
//! A search either stores its nodes, in [`Nodes`] with a frontier and perhaps a [`Closed`]
//! set, or holds only the [`Trail`] to one. Both count and trace through a [`Run`], and take
//! every byte from its memory.

mod closed;
mod frontier;
mod memory;
mod nodes;
mod packing;
mod pile;
mod run;
mod steps;
mod successors;
mod tracer;
mod trail;

pub(super) use closed::Closed;
pub(super) use frontier::{PriorityQueue, Queue, Stack};
pub(super) use nodes::Nodes;
pub(super) use packing::{Nibbles, Packing, Words};
pub(super) use run::{Run, Stop};
pub(crate) use tracer::{Watch, Watcher};
pub(super) use trail::Trail;

use crate::heuristic::Estimator;
use crate::puzzle::Label;

/// The heuristic of the searches that have none. Unlike a real one, it is 0 everywhere.
pub(super) struct Blind;

impl Estimator for Blind {
    type Memo = ();
    const READS_BOARD: bool = false;

    fn start(&self, _: &[Label]) {}

    fn after(&self, (): (), _: &[Label], _: usize, _: usize) {}

    fn bound(&self, (): ()) -> u32 {
        0
    }
}
