//! Runs a textbook search by name, with the heuristic that it asks for.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::Duration;

use super::Solver;
use crate::answer::{Answer, Status};
use crate::budget::{Limit, Meter};
use crate::engine::classic::heuristic::{
    IncrementalHeuristic, LinearConflict, Manhattan, Misplaced, PdbHeuristic,
};
use crate::puzzle::{Label, Labels, Puzzle, Tile};
use crate::textbook::{Event, EventSink, Heuristic, Outcome, Problem, Search, Weight};

impl Solver {
    /// Runs a textbook algorithm on one thread, and counts what it costs.
    ///
    /// It gives the solution that the algorithm finds, which is the same on every run but
    /// need not be the one that [`Solver::solve`] gives. Under rules that it
    /// [does not take](Search::supports), its status is [`Status::Unsupported`].
    ///
    /// ```
    /// use slidetab::search::{Algorithm, Heuristic, Search};
    /// use slidetab::{Goal, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("724506831".parse()?, Goal::BlankFirst)?;
    /// let astar = Search::new(Algorithm::AStar);
    /// let weak = Solver::in_memory().search(&puzzle, &astar.with(Heuristic::Misplaced));
    /// let strong = Solver::in_memory().search(&puzzle, &astar.with(Heuristic::Manhattan));
    /// assert_eq!((weak.answer.length(), strong.answer.length()), (Some(26), Some(26)));
    /// assert!(strong.expanded * 10 < weak.expanded);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(&self, puzzle: &Puzzle, search: &Search<'_>) -> Outcome {
        self.run_textbook(puzzle, search, None)
    }

    /// As [`Solver::search`], and shows each step to `watch`, which may break off the search.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use slidetab::search::{Algorithm, Event, Search};
    /// use slidetab::{Goal, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("1 2 3/4 0 6/7 5 8".parse()?, Goal::Standard)?;
    /// let mut expanded = Vec::new();
    /// Solver::in_memory().trace(&puzzle, &Search::new(Algorithm::AStar), |event| {
    ///     if let Event::Expanded { node, .. } = event {
    ///         expanded.push((node.g, node.h));
    ///     }
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(expanded, [(0, 2), (1, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trace(
        &self,
        puzzle: &Puzzle,
        search: &Search<'_>,
        watch: impl FnMut(Event<'_>) -> ControlFlow<()>,
    ) -> Outcome {
        let watch = RefCell::new(watch);
        self.run_textbook(puzzle, search, Some(&|event| watch.borrow_mut()(event)))
    }

    /// As [`Solver::search`], but none of the time limit goes on building tables.
    pub(crate) fn search_with_tables_ready(&self, puzzle: &Puzzle, search: &Search<'_>) -> Outcome {
        let mut building = Duration::ZERO;
        if search.heuristic() == Some(Heuristic::Tables)
            && let Ok(labels) = textbook_labels(puzzle)
        {
            let untimed = self.with_budget(self.budget.clone().time(Duration::MAX));
            let meter = untimed.meter();
            // The tables stay in memory. A failure comes up again in the search.
            let _ = untimed.fixed_tables(&labels, &meter);
            building = meter.elapsed();
        }
        let mut outcome = self.search(puzzle, search);
        outcome.answer.elapsed += building;
        outcome.table_time += building;
        outcome
    }

    fn run_textbook(
        &self,
        puzzle: &Puzzle,
        search: &Search<'_>,
        watch: Option<&EventSink<'_>>,
    ) -> Outcome {
        let plain = &*puzzle.relabelled();
        attempt(puzzle, &self.meter(), |labels, meter| {
            let wall = plain.goal().tiles().iter().position(|&tile| tile == Tile::Wall);
            let wall: Option<Label> = wall.map(|cell| labels.goal[cell]);
            let problem = || {
                Ok::<_, Limit>(Problem {
                    watch: watch.map(|watch| (watch, plain.goal())),
                    counts_undo: search.counts_undo,
                    wall,
                    labels,
                    meter,
                    within: search.within,
                    memory: self.tables.search_memory(meter)?,
                })
            };
            let built_in = |search: &Search<'_>| {
                Ok(match search.heuristic().unwrap_or_default() {
                    Heuristic::Misplaced => problem()?.informed(search, &Misplaced::new(labels)),
                    Heuristic::Manhattan => problem()?.informed(search, &Manhattan::new(labels)),
                    Heuristic::LinearConflict => {
                        problem()?.informed(search, &LinearConflict::new(labels))
                    }
                    Heuristic::Tables => {
                        let tables = self.fixed_tables(labels, meter)?;
                        let tables = tables.and_then(|pdbs| PdbHeuristic::new(labels, pdbs));
                        let table_time = meter.elapsed();
                        let outcome = match tables {
                            Some(tables) => problem()?.informed(search, &tables),
                            None => problem()?.informed(search, &LinearConflict::new(labels)),
                        };
                        Outcome { table_time, ..outcome }
                    }
                })
            };
            if !search.algorithm().is_informed() {
                return Ok(problem()?.blind(search.algorithm()));
            }
            let (mut outcome, is_trusted) = match search.custom_heuristic() {
                Some(custom) => (custom.steer)(custom, problem()?, search, plain.goal()),
                None => (built_in(search)?, true),
            };
            // A weight or an untrusted heuristic may miss a solution that is short enough.
            let answer = &mut outcome.answer;
            let is_too_long = search.within.is_some_and(|most| answer.length() > Some(most));
            if is_too_long || (!is_trusted && answer.status == Status::TooFar) {
                return Ok(outcome.followed_by(built_in(&search.weighted(Weight::ONE))?));
            }
            if !is_trusted {
                let manhattan = Manhattan::new(labels).value(&labels.start);
                answer.lower_bound = Some(labels.round_to_parity(manhattan.into()));
            }
            Ok(outcome)
        })
    }
}

/// Decides solvability first, so that `search` gets only solvable puzzles.
fn attempt(
    puzzle: &Puzzle,
    meter: &Meter<'_>,
    search: impl FnOnce(&Labels, &Meter<'_>) -> Result<Outcome, Limit>,
) -> Outcome {
    match textbook_labels(puzzle) {
        Ok(labels) => search(&labels, meter).unwrap_or_else(|limit| {
            let bound = labels.round_to_parity(0);
            Outcome::without_search(Answer::new(Status::Limit(limit), None, bound, meter))
        }),
        Err(status) => Outcome::without_search(Answer::new(status, None, 0, meter)),
    }
}

/// A wall is a tile here, which the heuristics may take to be movable: that keeps them admissible.
fn textbook_labels(puzzle: &Puzzle) -> Result<Labels, Status> {
    let (verdict, plain) = (puzzle.solvability(), puzzle.relabelled());
    if verdict.is_unsolvable() {
        return Err(Status::Unsolvable(verdict));
    }
    Search::supports(puzzle).map_err(Status::Unsupported)?;
    Labels::new(plain.start(), plain.goal()).map_err(Status::Unsolvable)
}
