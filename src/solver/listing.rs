//! Lists and counts the shortest solutions, and those a few moves longer.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::paths::Paths;
use super::{Job, Solver};
use crate::answer::{Answer, Status};
use crate::budget::Limit;
use crate::engine::{Engine, Interrupt, Pass, Receiver, with_engine};
use crate::puzzle::{Puzzle, Solution};

/// The lengths of the solutions to list or count. `None` converts to the shortest length, and
/// `Some(k)` to that if it is at most `k`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lengths {
    /// No solution may have more moves than this.
    pub within: Option<u64>,
    /// A solution may have this many moves more than the shortest, if it repeats no board and
    /// reaches the goal only at its end.
    pub slack: u64,
}

impl From<Option<u64>> for Lengths {
    fn from(within: Option<u64>) -> Self {
        Self { within, slack: 0 }
    }
}

/// A shortest solution, and how many solutions there are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolutionCount {
    /// The answer, with the first solution.
    pub answer: Answer,
    /// The number of solutions, which may pass 128 bits; `None` if the budget ran out.
    pub count: Option<BigUint>,
}

impl Solver {
    /// Gives every solution of these `lengths` to `receive`, shortest first and then in
    /// alphabetical order. `receive` may break off the search.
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
        lengths: impl Into<Lengths>,
        mut receive: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Answer {
        let (lengths, receive) = (lengths.into(), &mut |moves| receive(&moves));
        self.run(
            puzzle,
            None,
            |job| with_engine!(job.puzzle, it => job.on(it).list(puzzle, lengths, receive)),
        )
    }

    /// How many solutions [`Solver::all_solutions`] would give. Without slack they are not listed,
    /// so the work depends on the boards that they pass and not on their number.
    ///
    /// ```
    /// use slidetab::{Goal, Lengths, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("8 6 7/2 5 4/3 0 1".parse()?, Goal::Standard)?;
    /// let solver = Solver::in_memory();
    /// assert_eq!(solver.count_solutions(&puzzle, None).count, Some(40u32.into()));
    /// let near = Puzzle::with_goal("1 2/0 3".parse()?, Goal::Standard)?;
    /// let both_ways_round = Lengths { slack: 10, within: None };
    /// assert_eq!(solver.count_solutions(&near, both_ways_round).count, Some(2u32.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_solutions(&self, puzzle: &Puzzle, lengths: impl Into<Lengths>) -> SolutionCount {
        let (lengths, mut count) = (lengths.into(), BigUint::ZERO);
        let answer = match lengths.slack {
            0 => self.run(
                puzzle,
                None,
                |job| with_engine!(job.puzzle, it => job.on(it).count(lengths, &mut count)),
            ),
            _ => self.all_solutions(puzzle, lengths, |_| {
                count += 1u32;
                ControlFlow::Continue(())
            }),
        };
        SolutionCount {
            count: (!matches!(answer.status, Status::Limit(_))).then_some(count),
            answer,
        }
    }
}

impl<E: Engine + Clone> Job<'_, E> {
    /// Proves a shortest solution, which leaves the tables that the puzzle pays for, and then
    /// does `more` with it and the greatest length wanted.
    fn after_proof(
        self,
        Lengths { within, slack }: Lengths,
        more: impl FnOnce(&Solution, u64) -> Result<(), Interrupt>,
    ) -> Answer {
        let most = within.unwrap_or(u64::MAX);
        let first = self.shortest(most);
        let Some(known) = first.moves else { return first };
        let length = known.len() as u64;
        let status = match more(&known, length.saturating_add(slack).min(most)) {
            Ok(()) => Status::Solved,
            Err(Interrupt::Limit(limit)) => Status::Limit(limit),
            Err(Interrupt::Paused) => Status::Limit(Limit::Cancelled),
        };
        self.reply(status, Some(known), length)
    }

    fn count(self, lengths: Lengths, count: &mut BigUint) -> Answer {
        self.after_proof(lengths, |_, length| {
            *count = Paths::new(self, length, length)?.count_shortest(length)?;
            Ok(())
        })
    }

    fn list(self, posed: &Puzzle, lengths: Lengths, receive: &mut Receiver<'_>) -> Answer {
        let unless_broken = |flow: ControlFlow<()>| flow.continue_value().ok_or(Interrupt::Paused);
        self.after_proof(lengths, |known, longest| {
            unless_broken(receive(known.clone()))?;
            let (length, mut flow) = (known.len() as u64, ControlFlow::Continue(()));
            let paths = Paths::new(self, length, longest)?;
            let pass = Pass::new(&paths.heuristics, length, &self.solver.tables, self.meter);
            self.puzzle.all_solutions(pass, &mut |moves| {
                flow = if moves == *known { flow } else { receive(moves) };
                flow
            })?;
            unless_broken(flow)?;
            // A board at its goal has no solution but the empty one.
            let longer = (length + 1..=longest).take_while(|_| length > 0);
            for length in longer.filter(|&length| self.puzzle.round_to_parity(length) == length) {
                if !paths.list(posed, length, &mut |moves| unless_broken(receive(moves)))? {
                    break;
                }
            }
            Ok(())
        })
    }
}
