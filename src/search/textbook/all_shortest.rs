//! Every shortest solution: IDA* that runs its last iteration to the end.
//!
//! It prunes no duplicates, since two ways to one board are two solutions.

use std::ops::ControlFlow;

use super::parts::{Packing, Run, Stop, Trail};
use crate::budget::Limit;
use crate::heuristic::Estimator;
use crate::puzzle::Move;

/// Gives each solution to `receive` in alphabetical order, and returns the first.
pub(super) fn search(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &impl Estimator,
    receive: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
) -> Result<Vec<Move>, Stop> {
    let mut threshold = heuristic.bound(heuristic.start(&run.labels.start)).into();
    let mut solved = false;
    loop {
        threshold = run.labels.round_to_parity(threshold);
        run.prove(threshold)?;
        let mut trail = Trail::new(run, packing, heuristic)?;
        while trail.pop().is_some() {
            for step in trail.expand()? {
                let child = trail.child(step)?;
                if child.is_goal {
                    let moves = trail.moves_to(child);
                    if !std::mem::replace(&mut solved, true) {
                        run.keep(moves.clone())?;
                    }
                    receive(&moves).continue_value().ok_or(Limit::Cancelled)?;
                }
                trail.push_if((child.c() <= threshold) & !child.is_goal, child)?;
            }
        }
        if solved {
            return run.settle(threshold - 1);
        }
        threshold += 1;
    }
}
