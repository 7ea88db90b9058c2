//! Runs a textbook search by name, with the heuristic that it asks for.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::Duration;

use super::Solver;
use super::workshop::spare_memory;
use crate::budget::{Budget, Limit, Meter};
use crate::heuristic::{LinearConflict, Manhattan, Misplaced};
use crate::puzzle::{Labels, Move, Puzzle};
use crate::search::textbook::{Problem, Watch, Watcher};
use crate::search::{Answer, Event, Heuristic, Outcome, Search, Status};

impl Solver {
    /// Runs a textbook algorithm on one thread, and counts what it costs.
    ///
    /// It gives the solution that the algorithm finds, which is the same on every run but
    /// need not be the one that [`Solver::solve`] gives.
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
    pub fn search(&self, puzzle: &Puzzle, search: &Search) -> Outcome {
        self.run_named(puzzle, search, &self.budget, None)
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
        search: &Search,
        watch: impl FnMut(Event<'_>) -> ControlFlow<()>,
    ) -> Outcome {
        let watch = RefCell::new(watch);
        self.run_named(puzzle, search, &self.budget, Some(&|event| watch.borrow_mut()(event)))
    }

    /// Gives every shortest solution to `receive`, in alphabetical order, unless they have more
    /// than `within` moves. `receive` may break off the search.
    ///
    /// The answer holds the first solution. The list is whole if its status is
    /// [`Status::Solved`].
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use slidetab::{Goal, Puzzle, Solver, Status};
    ///
    /// let puzzle = Puzzle::with_goal("0 3/2 1".parse()?, Goal::Standard)?;
    /// let mut solutions = Vec::new();
    /// let answer = Solver::in_memory().all_solutions(&puzzle, None, |moves| {
    ///     solutions.push(moves.iter().map(|step| step.letter()).collect::<String>());
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(answer.status, Status::Solved);
    /// assert_eq!(solutions, ["DRULDR", "RDLURD"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all_solutions(
        &self,
        puzzle: &Puzzle,
        within: Option<u64>,
        mut receive: impl FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Answer {
        let outcome = attempt(puzzle, &self.meter(), |labels, meter| {
            let tables = self.estimator(labels, meter)?;
            Ok(self.problem(labels, within, meter)?.all_shortest(&tables, &mut receive))
        });
        outcome.answer
    }

    /// As [`Solver::search`] on `budget`, none of whose time goes on building tables.
    pub(crate) fn search_with_tables_ready(
        &self,
        puzzle: &Puzzle,
        search: &Search,
        budget: &Budget,
    ) -> Outcome {
        let mut building = Duration::ZERO;
        if search.heuristic() == Some(Heuristic::Tables)
            && let Ok(labels) = puzzle.labels()
        {
            let untimed = budget.clone().time(Duration::MAX);
            let meter = Meter::start(&untimed, self.observer.as_deref());
            // The workshop keeps the tables. A failure comes up again in the search.
            let _ = self.estimator(&labels, &meter);
            building = meter.elapsed();
        }
        let mut outcome = self.run_named(puzzle, search, budget, None);
        outcome.answer.elapsed += building;
        outcome.table_time += building;
        outcome
    }

    fn run_named(
        &self,
        puzzle: &Puzzle,
        search: &Search,
        budget: &Budget,
        watch: Option<&Watch<'_>>,
    ) -> Outcome {
        attempt(puzzle, &Meter::start(budget, self.observer.as_deref()), |labels, meter| {
            let watcher = watch.map(|watch| Watcher::new(puzzle, labels, watch));
            let problem = || {
                let problem = self.problem(labels, search.within, meter)?;
                Ok(Problem { watcher: watcher.as_ref(), ..problem })
            };
            let name = search.algorithm();
            Ok(match search.heuristic() {
                None => problem()?.blind(name),
                Some(Heuristic::Misplaced) => problem()?.informed(name, &Misplaced::new(labels)),
                Some(Heuristic::Manhattan) => problem()?.informed(name, &Manhattan::new(labels)),
                Some(Heuristic::LinearConflict) => {
                    problem()?.informed(name, &LinearConflict::new(labels))
                }
                Some(Heuristic::Tables) => {
                    let (tables, table_time) = (self.estimator(labels, meter)?, meter.elapsed());
                    Outcome { table_time, ..problem()?.informed(name, &tables) }
                }
            })
        })
    }

    /// Poses a puzzle to the textbook searches, with the memory that the program and its tables
    /// leave. Even the smallest limit leaves a little, for searches that store next to nothing.
    pub(super) fn problem<'a>(
        &self,
        labels: &'a Labels,
        within: Option<u64>,
        meter: &'a Meter<'a>,
    ) -> Result<Problem<'a>, Limit> {
        let least = (meter.budget().memory_limit() / 8).min(1 << 20);
        let memory = spare_memory(&*self.workshop.wait_for_store(meter)?, meter).max(least);
        Ok(Problem { labels, meter, within, memory, watcher: None })
    }
}

/// Decides solvability first, so that `search` gets only solvable puzzles.
fn attempt(
    puzzle: &Puzzle,
    meter: &Meter<'_>,
    search: impl FnOnce(&Labels, &Meter<'_>) -> Result<Outcome, Limit>,
) -> Outcome {
    match puzzle.labels() {
        Ok(labels) => search(&labels, meter).unwrap_or_else(|limit| {
            let bound = labels.round_to_parity(0);
            Outcome::without_search(Answer::new(Status::Limit(limit), None, bound, meter))
        }),
        Err(reason) => Outcome::without_search(Answer::unsolvable(reason, meter)),
    }
}
