//! The textbook searches, one a file, for any shape, goal and tiles.
//!
//! Each file holds the loop that the textbook prints; `parts` holds what they share. Every
//! loop may assume that the puzzle is solvable and that the start is not the goal.

mod all_shortest;
mod astar;
mod backtracking;
mod bfs;
mod dfid;
mod dfs;
mod dfs_bnb;
mod dijkstra;
mod fifo_bnb;
mod idastar;
mod lc_bnb;
mod parts;
mod upper_bound;

use std::ops::ControlFlow;

use parts::{Blind, Nibbles, Packing, Run, Stop, Words};
pub(crate) use parts::{Watch, Watcher};

use super::{Algorithm, Outcome};
use crate::budget::Meter;
use crate::heuristic::Estimator;
use crate::puzzle::{Labels, Move};

/// A solvable puzzle, and the terms on which it is searched.
pub(crate) struct Problem<'a> {
    pub labels: &'a Labels,
    pub meter: &'a Meter<'a>,
    /// The most moves that a solution may have.
    pub within: Option<u64>,
    /// The bytes that the search may hold.
    pub memory: u64,
    pub watcher: Option<&'a Watcher<'a>>,
}

impl Problem<'_> {
    /// Runs an algorithm that takes no heuristic. [`Algorithm::Bfs`] finds the alphabetically
    /// first of the shortest solutions.
    pub fn blind(&self, algorithm: Algorithm) -> Outcome {
        self.run(&Blind, |run| match self.is_small() {
            true => blind(run, algorithm, Nibbles),
            false => blind(run, algorithm, Words::new(self.labels)),
        })
    }

    /// Runs an algorithm that takes a heuristic.
    pub fn informed(&self, algorithm: Algorithm, heuristic: &impl Estimator) -> Outcome {
        self.run(heuristic, |run| match self.is_small() {
            true => informed(run, algorithm, Nibbles, heuristic),
            false => informed(run, algorithm, Words::new(self.labels), heuristic),
        })
    }

    /// Gives every shortest solution to `receive`, in alphabetical order.
    pub fn all_shortest(
        &self,
        heuristic: &impl Estimator,
        receive: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Outcome {
        if self.labels.start == self.labels.goal {
            let _ = receive(&[]);
        }
        self.run(heuristic, |run| match self.is_small() {
            true => all_shortest::search(run, Nibbles, heuristic, receive),
            false => all_shortest::search(run, Words::new(self.labels), heuristic, receive),
        })
    }

    fn is_small(&self) -> bool {
        self.labels.shape.cells() <= Nibbles::MOST_CELLS
    }

    fn run(
        &self,
        heuristic: &impl Estimator,
        search: impl FnOnce(&Run<'_>) -> Result<Vec<Move>, Stop>,
    ) -> Outcome {
        let (labels, run) = (self.labels, Run::new(self));
        let outcome = run.finish(if labels.start == labels.goal {
            Ok(Vec::new())
        } else {
            let h = heuristic.bound(heuristic.start(&labels.start));
            run.prove(h.max(1).into()).and_then(|()| search(&run))
        });
        if let Some(moves) = &outcome.answer.moves {
            run.replay(heuristic, moves);
        }
        outcome
    }
}

fn blind(run: &Run<'_>, algorithm: Algorithm, packing: impl Packing) -> Result<Vec<Move>, Stop> {
    match (algorithm, run.within) {
        (Algorithm::Bfs, _) => bfs::search(run, packing),
        (Algorithm::Dijkstra, _) => dijkstra::search(run, packing),
        (Algorithm::Dfs, None) => dfs::search(run, packing),
        (Algorithm::Dfs, Some(limit)) => {
            backtracking::search(run, packing, limit)?.ok_or(Stop::TooFar)
        }
        (Algorithm::Dfid, _) => dfid::search(run, packing),
        _ => unreachable!("{algorithm} takes a heuristic"),
    }
}

fn informed(
    run: &Run<'_>,
    algorithm: Algorithm,
    packing: impl Packing,
    heuristic: &impl Estimator,
) -> Result<Vec<Move>, Stop> {
    match algorithm {
        Algorithm::AStar => astar::search(run, packing, heuristic),
        Algorithm::IdaStar => idastar::search(run, packing, heuristic),
        Algorithm::LcBnb => lc_bnb::search(run, packing, heuristic),
        Algorithm::FifoBnb => fifo_bnb::search(run, packing, heuristic),
        Algorithm::DfsBnb => dfs_bnb::search(run, packing, heuristic),
        _ => unreachable!("{algorithm} takes no heuristic"),
    }
}
