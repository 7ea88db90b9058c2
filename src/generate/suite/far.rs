//! Tasks whose boards lie farther apart than random ones do.

use super::SuiteError;
use crate::generate::task_boards::{TaskBoards, pair};
use crate::generate::{AnsweredTask, Boards, DistanceError};
use crate::puzzle::Board;
use crate::solver::Solver;
use crate::text::Task;

/// Makes tasks from one start, whose tiles are sorted by kind around a blank in the middle.
/// Its farthest boards, in which the kinds have changed sides, are about as far as any two.
pub(super) struct FarTasks<'a> {
    start: Board,
    goals: Boards,
    solver: &'a Solver,
}

impl<'a> FarTasks<'a> {
    pub fn new(boards: &TaskBoards, seed: u64, solver: &'a Solver) -> Self {
        let mut tiles = boards.balanced_tiles();
        tiles.sort_unstable();
        let start = boards.around(boards.middle(), tiles);
        Self { goals: Boards::new(&start, seed), start, solver }
    }

    /// A task whose K is `within`, and whose boards are exactly `distance` moves apart.
    pub fn task(&mut self, distance: u64, within: u64) -> Result<AnsweredTask, SuiteError> {
        use DistanceError::{BeyondBound, BeyondFarthest, NotFound};

        let goal = self.goals.at_distance(distance, self.solver).map_err(|error| match error {
            BeyondFarthest(most) | BeyondBound(most) | NotFound(most) => SuiteError::TooNear(most),
            DistanceError::Limit(limit) => SuiteError::Limit(limit),
            other => unreachable!("any board at the distance will do, but {other}"),
        })?;
        let task = Task::new(pair(self.start.clone(), goal), within);
        Ok(AnsweredTask { task, answer: distance <= within })
    }
}
