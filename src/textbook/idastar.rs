//! IDA* (Korf, 1985): depth-first search that cuts off where c = g + h passes a threshold.
//!
//! Each iteration raises the threshold to the least c that the last one cut off. A child that
//! is the goal is never cut off: its parent had an h of 1, and so the same c.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use super::parts::{DfsStack, Packing, Run, Stop};
use crate::budget::Limit;
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::Move;
use crate::textbook::Event;

pub(super) fn search(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &impl IncrementalHeuristic,
) -> Result<Vec<Move>, Stop> {
    let mut threshold = heuristic.value(&run.labels.start).into();
    loop {
        match iterate(run, packing, heuristic, threshold, |moves| Ok(Break(moves)))? {
            Break(moves) => return Ok(moves),
            Continue(least_cut_off) => threshold = least_cut_off,
        }
    }
}

/// Runs the last iteration to its end, which gives `receive` every shortest solution in
/// alphabetical order. Returns the first.
pub(super) fn all_shortest(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &impl IncrementalHeuristic,
    receive: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
) -> Result<Vec<Move>, Stop> {
    let mut threshold = run.labels.round_to_parity(heuristic.value(&run.labels.start).into());
    loop {
        let mut is_solved = false;
        let _ = iterate(run, packing, heuristic, threshold, |moves| {
            if !std::mem::replace(&mut is_solved, true) {
                run.keep(moves.clone())?;
            }
            receive(&moves).continue_value().map(Continue).ok_or(Limit::Cancelled)
        })?;
        if is_solved {
            return run.settle(threshold - 1);
        }
        threshold += 2;
    }
}

/// One iteration, until `on_goal` breaks it off. If it ends, it gives the least c cut off.
#[inline(always)]
fn iterate(
    run: &Run<'_>,
    packing: impl Packing,
    heuristic: &impl IncrementalHeuristic,
    threshold: u64,
    mut on_goal: impl FnMut(Vec<Move>) -> Result<ControlFlow<Vec<Move>>, Limit>,
) -> Result<ControlFlow<Vec<Move>, u64>, Stop> {
    run.prove(threshold)?;
    run.announce(Event::Iteration { limit: threshold })?;
    let mut least_cut_off = u64::MAX;
    let mut stack = DfsStack::new(run, packing, heuristic)?;
    while stack.pop().is_some() {
        for step in stack.expand()? {
            let child = stack.child(step)?;
            if child.is_goal {
                match on_goal(stack.moves_to(child))? {
                    Break(moves) => return Ok(Break(moves)),
                    Continue(()) => continue,
                }
            }
            let fits = child.c() <= threshold;
            least_cut_off = least_cut_off.min(select_unpredictable(fits, u64::MAX, child.c()));
            stack.push_if(fits, child)?;
        }
    }
    Ok(Continue(least_cut_off))
}
