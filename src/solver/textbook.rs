//! Runs a textbook search by name, with the heuristic that it asks for.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::Duration;

use super::{Job, Solver};
use crate::budget::{Limit, Meter};
use crate::heuristic::{
    CustomHeuristic, IncrementalHeuristic, LinearConflict, Manhattan, Misplaced, PdbHeuristic,
    Transport,
};
use crate::puzzle::{Labels, Move, Puzzle};
use crate::search::ida::IdleWorkers;
use crate::search::textbook::{EventSink, Listener, Problem};
use crate::search::{Answer, Event, Heuristic, Outcome, Search, Status, Weight};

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
        self.run_textbook(puzzle, search, None, None)
    }

    /// As [`Solver::search`], with `custom` in place of the search's own heuristic.
    pub fn search_with(
        &self,
        puzzle: &Puzzle,
        search: &Search,
        custom: &CustomHeuristic<'_>,
    ) -> Outcome {
        self.run_textbook(puzzle, search, Some(custom), None)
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
        self.run_textbook(puzzle, search, None, Some(&|event| watch.borrow_mut()(event)))
    }

    /// As [`Solver::trace`], with `custom` in place of the search's own heuristic.
    pub fn trace_with(
        &self,
        puzzle: &Puzzle,
        search: &Search,
        custom: &CustomHeuristic<'_>,
        watch: impl FnMut(Event<'_>) -> ControlFlow<()>,
    ) -> Outcome {
        let watch = RefCell::new(watch);
        self.run_textbook(puzzle, search, Some(custom), Some(&|event| watch.borrow_mut()(event)))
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
        self.with_job(puzzle, &IdleWorkers::new(self.thread_count(), 1), 0, |job| {
            let Job { labels, meter, .. } = job;
            // The tuned search goes first, and leaves the tables that the puzzle pays for.
            let is_small = labels.shape.cells() <= 9;
            let first = (!is_small).then(|| job.shortest(within.unwrap_or(u64::MAX)));
            let fewest = match first {
                Some(first) if first.moves.is_none() => return first,
                first => first.and_then(|first| first.length()).unwrap_or(0),
            };
            let mut list = || -> Result<Outcome, Limit> {
                let sparse = job.sparse(0, fewest)?;
                let pdbs = match is_small {
                    true => self.fixed_tables(labels, meter)?,
                    false => self.tables.goal(labels).current().0.collection,
                };
                let problem = self.problem(labels, within, meter)?;
                Ok(match (sparse, pdbs) {
                    (Some(distances), _) => problem.all_shortest(&*distances, &mut receive),
                    (_, None) => problem.all_shortest(&Transport::new(labels), &mut receive),
                    (_, pdbs) => {
                        problem.all_shortest(&PdbHeuristic::new(labels, pdbs), &mut receive)
                    }
                })
            };
            let stopped =
                |limit| Answer::new(Status::Limit(limit), None, labels.round_to_parity(0), meter);
            let listed = list().map_or_else(stopped, |outcome| outcome.answer);
            Answer { lower_bound: listed.lower_bound.max(Some(fewest)), ..listed }
        })
    }

    /// As [`Solver::search`], but none of the time limit goes on building tables.
    pub(crate) fn search_with_tables_ready(&self, puzzle: &Puzzle, search: &Search) -> Outcome {
        let mut building = Duration::ZERO;
        if search.heuristic() == Some(Heuristic::Tables)
            && let Ok(labels) = puzzle.labels()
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
        search: &Search,
        custom: Option<&CustomHeuristic<'_>>,
        watch: Option<&EventSink<'_>>,
    ) -> Outcome {
        attempt(puzzle, &self.meter(), |labels, meter| {
            let listener = watch.map(|watch| Listener::new(puzzle, labels, watch));
            let problem = || {
                let problem = self.problem(labels, search.within, meter)?;
                Ok(Problem {
                    listener: listener.as_ref(),
                    counts_undo: search.counts_undo,
                    ..problem
                })
            };
            let built_in = |search: &Search| {
                Ok(match search.heuristic().unwrap_or_default() {
                    Heuristic::Misplaced => problem()?.informed(search, &Misplaced::new(labels)),
                    Heuristic::Manhattan => problem()?.informed(search, &Manhattan::new(labels)),
                    Heuristic::LinearConflict => {
                        problem()?.informed(search, &LinearConflict::new(labels))
                    }
                    Heuristic::Tables => {
                        let tables = PdbHeuristic::new(labels, self.fixed_tables(labels, meter)?);
                        Outcome {
                            table_time: meter.elapsed(),
                            ..problem()?.informed(search, &tables)
                        }
                    }
                })
            };
            if !search.algorithm().is_informed() {
                return Ok(problem()?.blind(search.algorithm()));
            }
            let (mut outcome, is_trusted) =
                match custom.map(|custom| custom.fit(labels, puzzle.goal())) {
                    Some(custom) => (problem()?.informed(search, &custom), custom.is_trusted()),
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

    /// Poses a puzzle to the textbook searches, with the memory that the program and its tables
    /// leave. Even the smallest limit leaves a little, for searches that store next to nothing.
    pub(super) fn problem<'a>(
        &self,
        labels: &'a Labels,
        within: Option<u64>,
        meter: &'a Meter<'a>,
    ) -> Result<Problem<'a>, Limit> {
        let least = (meter.budget().memory_limit() / 8).min(1 << 20);
        let memory = self.tables.store(meter)?.spare_memory().max(least);
        Ok(Problem { labels, meter, within, counts_undo: false, memory, listener: None })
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
