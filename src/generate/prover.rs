//! Asks the solver the many questions of one draw, within one limit on time.

use std::cell::Cell;
use std::time::Duration;

use super::DistanceError;
use crate::budget::{Budget, Limit, Meter};
use crate::puzzle::{Puzzle, Solution};
use crate::{Solver, Status};

/// The time limit for drawing one board, where the draw might otherwise never end.
pub(super) const DEFAULT_TIME: Duration = Duration::from_secs(30);

pub(super) struct Prover<'a> {
    solver: &'a Solver,
    meter: Meter<'a>,
    /// The greatest distance at which a board has been found.
    farthest: Cell<u64>,
}

impl<'a> Prover<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver, meter: solver.meter(), farthest: Cell::new(0) }
    }

    pub fn reach(&self, distance: u64) {
        self.farthest.set(distance.max(self.farthest.get()));
    }

    pub fn not_found(&self) -> DistanceError {
        DistanceError::NotFound(self.farthest.get())
    }

    /// The error for `limit`. If only the default time ran out, it says that no board was found.
    pub fn error(&self, limit: Limit, solver: &Solver) -> DistanceError {
        let is_default = limit == Limit::Time && solver.current_budget().time_limit().is_none();
        if is_default { self.not_found() } else { limit.into() }
    }

    /// The solver, with the time that is left.
    pub fn solver(&self) -> Result<Solver, Limit> {
        self.meter.check()?;
        let budget = self.solver.current_budget().clone().without_fallback();
        Ok(self.solver.with_budget(self.meter.time_left().into_iter().fold(budget, Budget::time)))
    }

    pub fn within(&self, puzzle: &Puzzle, moves: u64) -> Result<bool, Limit> {
        self.solver()?.within(puzzle, moves).map_err(|unfinished| unfinished.limit)
    }

    /// The alphabetically first of the shortest solutions.
    pub fn first_solution(&self, puzzle: &Puzzle) -> Result<Option<Solution>, Limit> {
        let answer = self.solver()?.solve(puzzle);
        match answer.status {
            Status::Limit(limit) => Err(limit),
            _ => Ok(answer.moves),
        }
    }
}
