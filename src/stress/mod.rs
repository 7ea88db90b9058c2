//! Finds a small task file on which a program fails.
//!
//! The program is a process, or any function from a task file to a [`Run`]. It gets a [`Suite`],
//! which catches the usual mistakes, and then random files. The first file that it fails is shrunk.
//!
//! ```
//! use slidetab::stress::{Ending, Run, Stress};
//! use slidetab::{Solver, text::TaskReader};
//!
//! // This program is right until K passes 4.
//! let program = |file: &str| {
//!     let tasks = TaskReader::new(file.as_bytes()).flatten();
//!     let lines = tasks.map(|task| if task.answer() && task.within < 5 { "Yes\n" } else { "No\n" });
//!     Ok(Run::new(Ending::Finished, lines.collect::<String>(), ""))
//! };
//! let case = Stress::new(7).run(&Solver::in_memory(), program)?.case.expect("it fails");
//! assert_eq!((case.tasks.len(), case.tasks[0].within), (1, 5));
//! # Ok::<(), slidetab::stress::StressError>(())
//! ```

mod case;
#[cfg(feature = "native")]
mod program;
mod shrink;
mod tester;

use std::io;
use std::time::Duration;

use web_time::Instant;

use crate::budget::Limit;
use crate::generate::{Suite, SuiteError, Tasks};
use crate::solver::Solver;
use crate::text::{Task, TaskFormat, TaskLimits};
use tester::Tester;

pub use case::{Case, Ending, Run};

/// The files of a suite, unless it needs more.
const SUITE_FILES: u64 = 10;
/// A file is held in memory, so it has at most this many cells, whatever T may be.
const MOST_CELLS: u64 = 2_000_000;
/// Shrinking gets at least this long.
const SHRINKING_TIME: Duration = Duration::from_secs(25);

/// The files that a program is tested on. One seed always gives the same files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stress {
    /// The seed of the files.
    pub seed: u64,
    /// Their boards; by default those of "Happy A to B". They have no walls or free cells.
    pub format: TaskFormat,
    /// Their largest T and K.
    pub limits: TaskLimits,
    /// How many random files follow the suite; 1,000 by default.
    pub files: u64,
    /// No random file is begun after this time; 30 seconds by default. Shrinking gets as long
    /// again, and at least 25 seconds.
    pub duration: Duration,
}

/// What testing a program showed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The files that it passed before any failure.
    pub files: u64,
    /// The tasks in those files.
    pub tasks: u64,
    /// The smallest file that it failed, if it failed any.
    pub case: Option<Case>,
}

/// Why a program could not be tested.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StressError {
    /// The program could not be run.
    #[error(transparent)]
    Program(#[from] io::Error),
    /// The solver's budget ran out, or the test was cancelled, before any failure was found.
    #[error(transparent)]
    Limit(#[from] Limit),
}

impl Stress {
    /// A test with the default format, limits and length.
    pub fn new(seed: u64) -> Self {
        let (format, limits) = Default::default();
        Self { seed, format, limits, files: 1000, duration: Duration::from_secs(30) }
    }

    /// Runs `program` on one file after another until it fails, and shrinks that file.
    ///
    /// `solver` finds the right answers and reports [`Progress::Testing`](crate::Progress).
    /// Cancelling it during the shrinking gives the smallest case so far.
    pub fn run(
        &self,
        solver: &Solver,
        mut program: impl FnMut(&str) -> io::Result<Run>,
    ) -> Result<Report, StressError> {
        let (started, mut tester) = (Instant::now(), Tester::new(solver, &mut program));
        let mut report = Report { files: 0, tasks: 0, case: None };
        let suite = self.suite(solver)?;
        // Without a suite, a program must still be run once before it can pass.
        let required = suite.len().max(1) as u64;
        let total = (suite.len() as u64).saturating_add(self.files).max(required);
        for file in suite.into_iter().map(Ok).chain(self.random_files(solver)) {
            let time = started.elapsed().div_duration_f64(self.duration);
            let fraction = time.max(report.files as f64 / total as f64).min(1.0);
            if report.files >= required && fraction == 1.0 {
                break;
            }
            let file = file?;
            if let Some(case) = tester.test(&file, Some(fraction))? {
                report.case = Some(shrink::smallest(case, self, &mut tester)?);
                break;
            }
            report.files += 1;
            report.tasks += file.len() as u64;
        }
        Ok(report)
    }

    fn most_tasks(&self) -> u64 {
        self.limits.tasks.min(MOST_CELLS / 2 / self.format.shape().cells() as u64).max(1)
    }

    /// The files of a suite within the limits, if there is one for these boards and rules.
    fn suite(&self, solver: &Solver) -> Result<Vec<Vec<Task>>, Limit> {
        if self.format.blanks() > 1 || self.format.metric() != crate::Metric::SingleTile {
            return Ok(Vec::new());
        }
        let mut limits = TaskLimits::new(self.most_tasks(), self.limits.within);
        let mut files = if limits.tasks > 1000 { 2 } else { SUITE_FILES };
        let suite = loop {
            match Suite::new(self.format, limits, files, self.seed, solver) {
                Ok(suite) => break suite.files,
                Err(SuiteError::TooFewFiles(needed)) => files = needed,
                Err(SuiteError::TooNear(farthest)) if limits.within > 0 => {
                    limits.within = farthest.clamp(1, limits.within) - 1;
                }
                Err(SuiteError::TooNear(_) | SuiteError::Size) => break Vec::new(),
                Err(SuiteError::Limit(limit)) => return Err(limit),
            }
        };
        Ok(suite.into_iter().map(|file| file.into_iter().map(|it| it.task).collect()).collect())
    }

    /// The random files, at least one. Every other one is full, and the rest have each T in turn.
    fn random_files(
        &self,
        solver: &Solver,
    ) -> impl Iterator<Item = Result<Vec<Task>, Limit>> + use<> {
        // The suite has used the tasks of the seed itself.
        let tasks = Tasks::new(self.format, !self.seed, solver).max_within(self.limits.within);
        let mut tasks = tasks.map(|made| made.map(|made| made.task).map_err(|why| why.limit));
        let most = self.most_tasks();
        (0..self.files.max(1)).map(move |number| {
            let count = if number % 2 == 0 { most } else { 1 + number / 2 % most };
            tasks.by_ref().take(count as usize).collect()
        })
    }
}
