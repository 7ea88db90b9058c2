//! Compares a program's output with the right answers.

use std::fmt;
use std::io::{self, Read};

use super::{DEFAULT_TIME, Distance, Judge};
use crate::answer::{Answer, Status};
use crate::puzzle::Puzzle;
use crate::solver::Unfinished;
use crate::text::{OutputLine, OutputReader, ReadError, Task};

/// The first line at which an output is wrong. It prints as a report of a few lines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// The number of the line, and of its task, counted from 1.
    pub number: u64,
    /// The task and its right answer; `None` if the line comes after the last task.
    pub expected: Option<(Task, bool)>,
    /// What the line holds, in words fit for a terminal; `None` if the output has ended.
    pub found: Option<String>,
    /// How many answers are missing, if the output has ended. No task is then to blame, since a
    /// program that crashes loses the output that it has not flushed.
    pub missing: u64,
    /// The task's shortest solution, or why there is none.
    pub solution: Option<Answer>,
}

/// Why an output could not be compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExpectError {
    /// The task file is at fault.
    #[error(transparent)]
    Tasks(#[from] ReadError),
    /// The output could not be read.
    #[error(transparent)]
    Output(#[from] io::Error),
    /// The budget ran out on the task with this number.
    #[error("task {0}: {1}")]
    Unfinished(u64, Unfinished),
}

impl Judge {
    /// Compares `output`, one `Yes` or `No` a line, with the answers to `tasks`.
    ///
    /// Missing and extra lines differ. The encoding, line ends, spaces around a line and empty
    /// lines at the end do not. The tasks are read to their end, so a fault in them always shows.
    ///
    /// ```
    /// use slidetab::{Solver, judge::Judge, text::TaskReader};
    ///
    /// let file = "1  2 0x0 101 011 001 10x 011".as_bytes();
    /// let tasks = TaskReader::new(file);
    /// let found = Judge::new(&Solver::in_memory()).first_difference(tasks, &b"No\n"[..])?;
    /// assert_eq!(found.unwrap().number, 1);
    /// # Ok::<(), slidetab::judge::ExpectError>(())
    /// ```
    pub fn first_difference(
        &mut self,
        tasks: impl IntoIterator<Item = Result<Task, ReadError>>,
        output: impl Read,
    ) -> Result<Option<Difference>, ExpectError> {
        let (mut tasks, mut output) = (tasks.into_iter().fuse(), OutputReader::new(output));
        let mut number = 0;
        let (expected, line) = loop {
            number += 1;
            let Some(task) = tasks.next().transpose()? else { break (None, output.line()?) };
            let answer = self.answer(&task).map_err(|why| ExpectError::Unfinished(number, why))?;
            match output.line()? {
                Some(OutputLine::Answer(given)) if given == answer => {}
                // A buffer may be flushed in the middle of a line, and its rest lost.
                Some(OutputLine::Cut(_)) if number > 1 => break (Some((task, answer)), None),
                line => break (Some((task, answer)), line),
            }
        };
        if expected.is_none() && line.is_none() {
            return Ok(None);
        }
        let later = tasks.try_fold(0, |count, task| task.map(|_| count + 1))?;
        let missing = if line.is_none() { 1 + later } else { 0 };
        let found = line.map(|line| match line {
            OutputLine::Answer(given) => word(given).into(),
            OutputLine::Cut(description) | OutputLine::Other(description) => description,
        });
        let solution = expected.as_ref().map(|(task, _)| self.solution(&task.puzzle()));
        Ok(Some(Difference { number, expected, found, missing, solution }))
    }

    /// A solution to show beside an answer, within the time that [`Judge::distance`] gets.
    pub(crate) fn solution(&self, puzzle: &Puzzle) -> Answer {
        self.solver.with_default_time(DEFAULT_TIME).solve(puzzle)
    }
}

impl Difference {
    /// The task's distance, as far as the search for its solution has proven it.
    pub fn distance(&self) -> Option<Distance> {
        let solution = self.solution.as_ref()?;
        let lower_bound = solution.lower_bound.unwrap_or(0);
        Some(match solution.status {
            Status::Unsolvable(reason) => Distance::Unreachable(reason),
            Status::Limit(limit) if !solution.is_optimal() => {
                Distance::Unfinished(Unfinished { limit, lower_bound })
            }
            _ => Distance::Exactly(lower_bound),
        })
    }
}

pub(crate) fn word(answer: bool) -> &'static str {
    if answer { "Yes" } else { "No" }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.number;
        let Some(found) = &self.found else {
            let (given, wanted) = (number - 1, number - 1 + self.missing);
            return write!(
                f,
                "answers are missing: the output ends after {given} of {wanted}\n\
                 a crash loses the output that was not yet flushed, so this does not show which \
                 task is at fault"
            );
        };
        let (Some((task, answer)), Some(solution)) = (&self.expected, &self.solution) else {
            return write!(
                f,
                "line {number} is extra: the tasks have ended, but the output has {found}"
            );
        };
        let [start, goal] = task.boards();
        writeln!(
            f,
            "task {number} differs: the answer is {}, but the output has {found}",
            word(*answer)
        )?;
        writeln!(f, "A: {start}\nB: {goal}\nK: {}", task.within)?;
        match self.distance().ok_or(fmt::Error)? {
            Distance::Exactly(moves) => {
                write!(f, "distance: {moves}\nshortest solution: {solution}")
            }
            Distance::Unreachable(reason) => write!(f, "distance: unreachable; {reason}"),
            Distance::Unfinished(why) => write!(f, "distance: unknown; {why}"),
        }
    }
}
