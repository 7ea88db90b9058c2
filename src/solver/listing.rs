//! Lists all the shortest solutions.

use std::ops::ControlFlow;

use super::{Job, Solver};
use crate::answer::{Answer, Status};
use crate::budget::Limit;
use crate::engine::{Engine, Interrupt, Pass, Refinement, with_engine};
use crate::puzzle::{Puzzle, Solution};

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
    ///     solutions.push(moves.to_string());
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
        mut receive: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Answer {
        let most = within.unwrap_or(u64::MAX);
        self.run(
            puzzle,
            None,
            |job| with_engine!(job.puzzle, it => job.on(it).list(most, &mut receive)),
        )
    }
}

impl<E: Engine> Job<'_, E> {
    fn list(self, most: u64, receive: &mut dyn FnMut(&Solution) -> ControlFlow<()>) -> Answer {
        let (Job { puzzle, meter, .. }, tables) = (self, &self.solver.tables);
        // The proof goes first, and leaves the tables that the puzzle pays for.
        let first = self.shortest(most);
        let Some(known) = first.moves else { return first };
        let (length, mut heuristics) = (known.len() as u64, tables.goal(puzzle).current().0);
        let (mut flow, mut listed) = (receive(&known), Ok(()));
        if flow.is_continue() {
            let poll = &mut |_, _| Ok(());
            let refinement = Refinement { margin: 0, most: length, tables, meter, poll };
            listed = puzzle.refine(&mut heuristics, refinement).and_then(|()| {
                puzzle.all_solutions(Pass::new(&heuristics, length, tables, meter), &mut |moves| {
                    flow = if moves == known { flow } else { receive(&moves) };
                    flow
                })
            });
        }
        let status = match listed {
            Err(Interrupt::Limit(limit)) => Status::Limit(limit),
            Ok(()) if flow.is_continue() => Status::Solved,
            _ => Status::Limit(Limit::Cancelled),
        };
        self.reply(status, Some(known), length)
    }
}
