//! Tests a program or a Python function on task files.

use std::ffi::OsString;
use std::io;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use slidetab::stress::{Ending, Run, Stress, StressError};
use slidetab::text::TaskLimits;

use crate::arguments::{Object, amount, expected, text, whole};
use crate::error::{Error, Result, guard};
use crate::fields::{Fields, with_fields};
use crate::files::generated_format;
use crate::session::Session;
use crate::worker::{Call, Caller};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Terms<'py> {
    seed: Object<'py>,
    tiles: Object<'py>,
    max_t: Object<'py>,
    max_k: Object<'py>,
    files: Object<'py>,
    duration: Object<'py>,
}

impl Terms<'_> {
    fn stress(&self, session: &Session) -> Result<Stress> {
        let mut stress = Stress::new(whole("seed", &self.seed)?);
        stress.format = generated_format(&session.spelling, &text("tiles", &self.tiles)?)?;
        stress.limits = TaskLimits::new(whole("max_t", &self.max_t)?, whole("max_k", &self.max_k)?);
        if stress.limits.tasks == 0 {
            return Err(expected("max_t", "at least 1", &self.max_t));
        }
        stress.files = whole("files", &self.files)?;
        let seconds = amount(&self.duration);
        let duration = seconds.and_then(|it| std::time::Duration::try_from_secs_f64(it).ok());
        stress.duration =
            duration.ok_or_else(|| expected("duration", "a number of seconds", &self.duration))?;
        Ok(stress)
    }
}

/// `program` is a list of words, or a function that gives the cause of a crash or `None`, whether
/// it timed out, its output and its errors.
#[pyfunction]
pub fn stress<'py>(
    session: &Session,
    program: &Object<'py>,
    terms: Terms<'_>,
) -> Result<Fields<'py>> {
    guard(|| {
        let (py, stress) = (program.py(), terms.stress(session)?);
        let words: Option<Vec<OsString>> =
            (!program.is_callable()).then(|| program.extract()).transpose()?;
        let run = |file: String| {
            let (crash, is_late, output, errors): (Option<String>, bool, Vec<u8>, Vec<u8>) =
                program.call1((file,))?.extract()?;
            let ending = crash.map_or(Ending::Finished, Ending::Crashed);
            Ok(Run::new(if is_late { Ending::TimedOut } else { ending }, output, errors))
        };
        let (call, serve) = Call::to(run);
        let caller = Caller { function: Some(&serve), ..Caller::default() };
        let report = session.run_for(py, &caller, move |work| {
            let function =
                |file: &str| work.call(&call, file.into()).ok_or(io::ErrorKind::Interrupted.into());
            let report = match words {
                Some(words) => stress.run_program(&work.solver, &words),
                None => stress.run(&work.solver, function),
            };
            report.map_err(|error| match error {
                StressError::Limit(limit) => limit.into(),
                StressError::Program(error) if error.kind() != io::ErrorKind::InvalidInput => {
                    Error::Python(error.into())
                }
                _ => Error::input(error),
            })
        })?;
        let case = report.case.as_ref();
        let passed = format!("passed: all {} tasks in {} files", report.tasks, report.files);
        Ok(with_fields!(PyDict::new(py), {
            verdict: case.map_or("passed", |case| case.verdict()),
            file: case.map(|case| case.file()),
            report: case.map_or(passed, ToString::to_string),
            files: report.files,
            tasks: report.tasks,
            seed: stress.seed,
        }))
    })
}
