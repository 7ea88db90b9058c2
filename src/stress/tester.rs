//! Runs a program on one file, and judges the run.

use std::io;

use super::{Case, Ending, Run, StressError};
use crate::budget::Progress;
use crate::judge::{ExpectError, Judge};
use crate::solver::Solver;
use crate::text::Task;

type Program<'a> = dyn FnMut(&str) -> io::Result<Run> + 'a;

pub(super) struct Tester<'a> {
    pub solver: &'a Solver,
    pub judge: Judge,
    program: &'a mut Program<'a>,
    runs: u64,
}

impl<'a> Tester<'a> {
    pub fn new(solver: &'a Solver, program: &'a mut Program<'a>) -> Self {
        Self { solver, judge: Judge::new(solver), program, runs: 0 }
    }

    /// The failure of the program on `tasks`, if it fails. `fraction` is reported as progress.
    pub fn test(
        &mut self,
        tasks: &[Task],
        fraction: Option<f64>,
    ) -> Result<Option<Case>, StressError> {
        self.solver.meter().report(&Progress::Testing { runs: self.runs, fraction });
        let run = (self.program)(&Task::file(tasks.iter()))?;
        self.runs += 1;
        // A run that was interrupted says nothing about the program.
        self.solver.meter().check()?;
        // A run that ends badly may have lost output, so its output is not judged.
        let mut difference = None;
        if run.ending == Ending::Finished {
            match self.judge.first_difference(tasks.iter().cloned().map(Ok), &run.output[..]) {
                Ok(None) => return Ok(None),
                Ok(found) => difference = found,
                Err(ExpectError::Unfinished(_, why)) => return Err(why.limit.into()),
                Err(error) => unreachable!("both texts are in memory: {error}"),
            }
        }
        let (tasks, explanations) = (tasks.to_vec(), Vec::new());
        Ok(Some(Case { tasks, run, difference, explanations, is_shrunk: false }))
    }
}
