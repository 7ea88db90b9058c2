//! Chooses how to run a long iteration: from which end, and with which heuristics.
//!
//! An iteration proves the same in both directions, but one may take many times the nodes of the
//! other. The ratio mostly holds from one iteration to the next, so a much smaller one decides.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Job;
use super::growth::USUAL_GROWTH;
use crate::budget::Limit;
use crate::engine::{Engine, Interrupt, Pass};
use crate::puzzle::Solution;
use crate::tables::WorkEstimate;

/// An iteration of fewer nodes is over before a better approach would pay for its choice. Unit
/// tests cannot wait for so many.
const LONG_ITERATION: u64 = if cfg!(test) { 1_000 } else { 10_000_000 };
/// A probe is at least two iterations earlier, and has at most about this many nodes.
const PROBE_NODES: f64 = 5e6;
/// The share of an iteration's time that a choice of ends is likely to save.
const LIKELY_SAVING: f64 = 0.4;

pub(super) struct Approach<E: Engine> {
    /// The puzzle of going from the goal to the start, if that is the one to search.
    backward: Option<E>,
    pub heuristics: E::Heuristics,
}

impl<E: Engine> Approach<E> {
    pub fn forward(heuristics: E::Heuristics) -> Self {
        Self { backward: None, heuristics }
    }

    /// A solution of `puzzle` within the bound of `pass`. Going forward, it is the first.
    pub fn search(&self, puzzle: &E, pass: Pass<'_, E>) -> Result<Option<Solution>, Interrupt> {
        let searched = self.backward.as_ref().unwrap_or(puzzle);
        let found = searched.first_solution(pass)?;
        Ok(found.map(|moves| if self.backward.is_some() { moves.reversed() } else { moves }))
    }
}

impl<E: Engine> Job<'_, E> {
    /// Whether an iteration that is expected to take `nodes` is worth a choice of approach.
    pub(super) fn has_choice(self, nodes: u64) -> bool {
        nodes >= LONG_ITERATION && self.needs_proof && self.puzzle.backward().is_some()
    }

    /// The cheapest approach to the iteration at `bound`, for which the `usual` one is expected to
    /// take `nodes`.
    pub(super) fn cheapest_approach(
        self,
        usual: Approach<E>,
        bound: u64,
        nodes: u64,
        may_go_backward: bool,
    ) -> Result<Approach<E>, Limit> {
        let (Job { puzzle, meter, .. }, tables) = (self, &self.solver.tables);
        let (mut ends, mut sources) = (vec![None], vec![usual.heuristics.clone()]);
        if let Some(backward) = puzzle.backward().filter(|_| may_go_backward) {
            let seconds = nodes as f64 * puzzle.nanoseconds_a_node(&usual.heuristics) as f64 * 1e-9;
            let work = self.work_estimate(LIKELY_SAVING * seconds);
            let work = WorkEstimate { boards_ahead: 0, ..work };
            sources.push(tables.upgrade(&tables.goal(&backward), &backward, work, meter)?.0);
            ends.push(Some(backward));
        }
        let mut approaches = Vec::new();
        for backward in ends {
            meter.check()?;
            let tailored = backward.as_ref().unwrap_or(puzzle).tailored(&sources, bound, nodes);
            approaches.extend(tailored.map(|heuristics| Approach { backward, heuristics }));
        }
        if approaches.is_empty() {
            return Ok(usual);
        }
        approaches.push(usual);

        let earlier = (nodes as f64 / PROBE_NODES).log(USUAL_GROWTH).ceil().max(2.0);
        let bound = bound.saturating_sub(2 * earlier as u64);
        let nodes = nodes / USUAL_GROWTH.powf(earlier) as u64;
        let mut cheapest = (u64::MAX, 0);
        for (index, approach) in approaches.iter().enumerate() {
            cheapest = cheapest.min((self.probe(approach, bound, nodes, cheapest.0)?, index));
        }
        Ok(approaches.swap_remove(cheapest.1))
    }

    /// The nanoseconds that an iteration takes, as its nodes tell. It stops once it is over `most`.
    fn probe(
        self,
        approach: &Approach<E>,
        bound: u64,
        expected_nodes: u64,
        most: u64,
    ) -> Result<u64, Limit> {
        let (a_node, spent) =
            (self.puzzle.nanoseconds_a_node(&approach.heuristics), AtomicU64::new(0));
        let pass = Pass {
            expected_nodes,
            idle_workers: self.share.idle_workers,
            count: &|nodes| _ = spent.fetch_add(nodes * a_node, Relaxed),
            check: &|| if spent.load(Relaxed) > most { Err(Interrupt::Paused) } else { Ok(()) },
            ..Pass::new(&approach.heuristics, bound, &self.solver.tables, self.meter)
        };
        Interrupt::unless_paused(approach.search(self.puzzle, pass))?;
        Ok(spent.into_inner())
    }
}

#[cfg(test)]
mod tests {
    use crate::generate::Boards;
    use crate::search::{Algorithm, Heuristic, Search};
    use crate::{Board, Budget, Puzzle, Query, Solver, Status};

    #[test]
    fn no_approach_changes_an_answer() {
        for goal in ["abcde/fghij/klmno/pqrst/uvwy_", "abcde/fg_hi/jklmn/opqrs/tuvwy"] {
            let goal: Board = goal.parse().unwrap();
            let solver = Solver::in_memory().threads(2).budget(Budget::new().memory(64 << 20));
            solver.build_tables(&goal).unwrap();
            for seed in 0..8 {
                let start = Boards::new(&goal, seed).at_distance(40 + seed, &solver).unwrap();
                let puzzle = Puzzle::new(start.clone(), goal.clone()).unwrap();
                let plain = Search::new(Algorithm::IdaStar).with(Heuristic::LinearConflict);
                let first = solver.search(&puzzle, &plain).answer.moves.unwrap();
                assert_eq!(solver.solve(&puzzle).moves.as_ref(), Some(&first));
                let length = first.len() as u64;
                for query in [Query::AnyShortest, Query::AnyWithin(length + 1)] {
                    let moves = solver.answer(&puzzle, query).moves.unwrap();
                    assert_eq!(
                        (moves.len(), start.after(&moves).unwrap()),
                        (first.len(), goal.clone())
                    );
                }
                assert_eq!(
                    solver.answer(&puzzle, Query::AnyWithin(length - 1)).status,
                    Status::TooFar
                );
            }
        }
    }
}
