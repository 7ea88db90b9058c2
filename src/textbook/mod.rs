//! The textbook searches, one a file, for any shape, goal and tiles.
//!
//! Each file holds the loop that the textbook prints; `parts` holds what they share. Every
//! loop may assume that the puzzle is solvable and that the start is not the goal.

mod algorithm;
mod astar;
mod backtracking;
mod bfs;
mod custom;
mod dfid;
mod dfs;
mod dfs_bnb;
mod dijkstra;
mod event;
mod fifo_bnb;
mod heuristic;
mod idastar;
mod lc_bnb;
mod lookahead;
mod outcome;
mod parts;
mod upper_bound;
mod weight;

pub use algorithm::{Algorithm, Search};
pub use custom::CustomHeuristic;
pub use event::{Event, Node};
pub use heuristic::Heuristic;
pub use outcome::Outcome;
pub(crate) use parts::EventSink;
use parts::{Blind, Nibbles, Packing, Run, Stop, Words};
pub use weight::Weight;

use crate::budget::Meter;
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::{Board, Direction, Label, Labels};

/// A solvable puzzle, and the terms on which it is searched.
pub(crate) struct Problem<'a> {
    pub labels: &'a Labels,
    pub meter: &'a Meter<'a>,
    /// The most moves that a solution may have.
    pub within: Option<u64>,
    /// Whether the child that undoes the last move is generated.
    pub counts_undo: bool,
    /// The label of the walls, if there are any.
    pub wall: Option<Label>,
    /// The bytes that the search may hold.
    pub memory: u64,
    /// Who hears of each step, and the goal whose tiles the labels stand for.
    pub watch: Option<(&'a EventSink<'a>, &'a Board)>,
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
    pub fn informed(&self, search: &Search<'_>, heuristic: &impl IncrementalHeuristic) -> Outcome {
        self.run(heuristic, |run| match self.is_small() {
            true => informed(run, search, Nibbles, heuristic),
            false => informed(run, search, Words::new(self.labels), heuristic),
        })
    }

    fn is_small(&self) -> bool {
        // The browser page is smaller with one copy of each search for boards of all sizes.
        !cfg!(target_family = "wasm") && self.labels.shape.cells() <= Nibbles::MOST_CELLS
    }

    fn run(
        &self,
        heuristic: &impl IncrementalHeuristic,
        search: impl FnOnce(&Run<'_>) -> Result<Vec<Direction>, Stop>,
    ) -> Outcome {
        let (labels, run) = (self.labels, Run::new(self));
        let outcome = run.finish(if labels.start == labels.goal {
            Ok(Vec::new())
        } else {
            let h = heuristic.value(&labels.start);
            run.prove(h.max(1).into()).and_then(|()| search(&run))
        });
        if let Some(moves) = &outcome.answer.moves {
            run.replay(heuristic, moves.directions());
        }
        outcome
    }
}

fn blind(
    run: &Run<'_>,
    algorithm: Algorithm,
    packing: impl Packing,
) -> Result<Vec<Direction>, Stop> {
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
    search: &Search<'_>,
    packing: impl Packing,
    heuristic: &impl IncrementalHeuristic,
) -> Result<Vec<Direction>, Stop> {
    match search.algorithm() {
        Algorithm::AStar => astar::search(run, packing, heuristic, search.weight()),
        Algorithm::IdaStar => idastar::search(run, packing, heuristic),
        Algorithm::LcBnb => lc_bnb::search(run, packing, heuristic),
        Algorithm::FifoBnb => fifo_bnb::search(run, packing, heuristic),
        Algorithm::DfsBnb => dfs_bnb::search(run, packing, heuristic),
        blind => unreachable!("{blind} takes no heuristic"),
    }
}
