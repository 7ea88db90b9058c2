//! Makes a failing file smaller: first fewer tasks, and then a smaller K.
//!
//! Tasks are removed as in delta debugging (Zeller and Hildebrandt, 2002). A smaller file counts
//! only if the program fails on it in the same way, so a crash stays a crash.

use std::mem::discriminant;

use web_time::Instant;

use super::{Case, SHRINKING_TIME, Stress, StressError, Tester};
use crate::budget::Limit;
use crate::puzzle::{Puzzle, Solution};
use crate::text::{Task, TaskLimits};

/// The random files that are tried for each smaller K.
const FILES_FOR_EACH_K: u64 = 20;

/// The smallest case that `case` leads to before the time or the solver's budget runs out.
pub(super) fn smallest(
    mut case: Case,
    stress: &Stress,
    tester: &mut Tester<'_>,
) -> Result<Case, StressError> {
    match (Shrinker { stress, tester, started: Instant::now() }).shrink(&mut case) {
        Ok(()) => case.is_shrunk = true,
        Err(StressError::Limit(_)) => {}
        Err(error) => return Err(error),
    }
    case.explain(tester.solver);
    Ok(case)
}

struct Shrinker<'a, 'b> {
    stress: &'a Stress,
    tester: &'a mut Tester<'b>,
    started: Instant,
}

impl Shrinker<'_, '_> {
    fn shrink(&mut self, case: &mut Case) -> Result<(), StressError> {
        self.remove_tasks(case)?;
        for index in 0..case.tasks.len() {
            self.lower_k(case, index)?;
        }
        self.remove_tasks(case)?;
        self.try_other_boards(case)
    }

    /// The failure on `tasks`, if it is of the same kind as `case`.
    fn test(&mut self, tasks: &[Task], case: &Case) -> Result<Option<Case>, StressError> {
        if self.started.elapsed() >= self.stress.duration.max(SHRINKING_TIME) {
            return Err(Limit::Time.into());
        }
        let kind = |case: &Case| discriminant(&case.run.ending);
        Ok(self.tester.test(tasks, None)?.filter(|found| kind(found) == kind(case)))
    }

    /// Replaces `case` if the program fails on `tasks` too, and says whether it did.
    fn adopt(&mut self, case: &mut Case, tasks: &[Task]) -> Result<bool, StressError> {
        Ok(self.test(tasks, case)?.map(|smaller| *case = smaller).is_some())
    }

    /// Removes ever shorter runs of tasks, until no single task can go.
    fn remove_tasks(&mut self, case: &mut Case) -> Result<(), StressError> {
        let blamed = case.difference.as_ref().and_then(|it| it.expected.clone());
        if let Some((task, _)) = blamed.filter(|_| case.tasks.len() > 1) {
            self.adopt(case, &[task])?;
        }
        let mut length = case.tasks.len() / 2;
        while length > 0 {
            let (before, mut first) = (case.tasks.len(), 0);
            while first < case.tasks.len() && length < case.tasks.len() {
                let mut rest = case.tasks.clone();
                rest.drain(first..rest.len().min(first + length));
                if !self.adopt(case, &rest)? {
                    first += length;
                }
            }
            // One removal may make another possible, so the last pass must remove nothing.
            length = (length / 2).max(usize::from(case.tasks.len() < before));
        }
        Ok(())
    }

    /// Gives one task the least K that fails, on its own boards or on a part of their solution.
    fn lower_k(&mut self, case: &mut Case, index: usize) -> Result<(), StressError> {
        let mut tasks = case.tasks.clone();
        let (puzzle, most) = (tasks[index].puzzle().into_owned(), tasks[index].within);
        let solution = self.tester.judge.solution(&puzzle).moves.unwrap_or_default();
        for within in 0..most {
            // Most mistakes depend on how far K is from the distance, so that gap is kept.
            for puzzle in nearer(&puzzle, &solution, most - within).chain([puzzle.clone()]) {
                tasks[index] = Task::new(puzzle, within);
                if self.adopt(case, &tasks)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Tests afresh with each smaller limit on K, since other boards may fail sooner.
    fn try_other_boards(&mut self, case: &mut Case) -> Result<(), StressError> {
        let most = case.tasks.iter().map(|task| task.within).max().unwrap_or(0);
        for within in 0..most {
            let limits = TaskLimits::new(self.stress.limits.tasks.min(10), within);
            let (stress, solver) =
                (Stress { limits, files: FILES_FOR_EACH_K, ..*self.stress }, self.tester.solver);
            for file in stress.suite(solver)?.into_iter().map(Ok).chain(stress.random_files(solver))
            {
                let Some(mut other) = self.test(&file?, case)? else { continue };
                self.remove_tasks(&mut other)?;
                if other.tasks.len() <= case.tasks.len() {
                    *case = other;
                    return (0..case.tasks.len()).try_for_each(|index| self.lower_k(case, index));
                }
            }
        }
        Ok(())
    }
}

/// The puzzle without the first `count` moves of its solution, and without the last.
fn nearer(puzzle: &Puzzle, solution: &Solution, count: u64) -> impl Iterator<Item = Puzzle> {
    let after = |moves: usize| puzzle.start().after(&solution.iter().take(moves).collect()).ok();
    let kept = (solution.len() as u64).checked_sub(count);
    let parts = kept.map(|kept| [(count as usize, solution.len()), (0, kept as usize)]);
    parts.into_iter().flatten().filter_map(move |(from, to)| {
        Puzzle::pair(after(from)?, after(to)?).ok()?.with_metric(puzzle.metric()).ok()
    })
}
