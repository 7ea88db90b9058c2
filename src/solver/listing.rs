//! Lists all the shortest solutions.

use std::ops::ControlFlow;

use super::{Job, Solver, Work};
use crate::answer::{Answer, Status};
use crate::budget::Limit;
use crate::engine::classic::heuristic::{PdbHeuristic, Transport};
use crate::engine::classic::ida::IdleWorkers;
use crate::puzzle::{Move, Path, Puzzle};
use crate::textbook::Outcome;

impl Solver {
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
        self.all_paths(puzzle, within, |path| receive(path.ways()))
    }

    /// As [`Solver::all_solutions`], with the blank of each step where there are several.
    pub fn all_paths(
        &self,
        puzzle: &Puzzle,
        within: Option<u64>,
        mut receive: impl FnMut(Path<'_>) -> ControlFlow<()>,
    ) -> Answer {
        self.with_job(puzzle, &IdleWorkers::new(self.thread_count(), 1), 0, |work| match work {
            Work::Classic(job) => job.all_solutions(within, |moves| receive(moves.into())),
            Work::Variant(job) => job.all_paths(within.unwrap_or(u64::MAX), receive),
        })
    }
}

impl Job<'_> {
    fn all_solutions(
        self,
        within: Option<u64>,
        mut receive: impl FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Answer {
        let Job { solver, labels, meter, .. } = self;
        // The tuned search goes first, and leaves the tables that the puzzle pays for.
        let is_small = labels.shape.cells() <= 9;
        let first = (!is_small).then(|| self.shortest(within.unwrap_or(u64::MAX)));
        let fewest = match first {
            Some(first) if first.moves.is_none() => return first,
            first => first.and_then(|first| first.length()).unwrap_or(0),
        };
        let mut list = || -> Result<Outcome, Limit> {
            let sparse = self.sparse(0, fewest)?;
            let pdbs = match is_small {
                true => solver.fixed_tables(labels, meter)?,
                false => solver.tables.goal(labels).current().0.collection,
            };
            let problem = solver.problem(labels, within, meter)?;
            Ok(match (sparse, pdbs) {
                (Some(distances), _) => problem.all_shortest(&*distances, &mut receive),
                (_, None) => problem.all_shortest(&Transport::new(labels), &mut receive),
                (_, pdbs) => problem.all_shortest(&PdbHeuristic::new(labels, pdbs), &mut receive),
            })
        };
        let stopped =
            |limit| Answer::new(Status::Limit(limit), None, labels.round_to_parity(0), meter);
        let listed = list().map_or_else(stopped, |outcome| outcome.answer);
        Answer { lower_bound: listed.lower_bound.max(Some(fewest)), ..listed }
    }
}
