//! Errors and warnings, and the Python exceptions that they become.

use std::any::Any;
use std::ffi::CString;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::exceptions::{PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use slidetab::generate::DistanceError;
use slidetab::text::{Cure, ReadError};
use slidetab::{BoardError, BuildError, IllegalMove, Limit, Solvability, Unfinished, Unsupported};

pyo3::import_exception!(slidetab._errors, LimitError);

pub type Result<T> = std::result::Result<T, Error>;

pub enum Error {
    /// A `ValueError`.
    Input(String),
    /// A `LimitError`.
    Limit { message: String, limit: Limit, lower_bound: Option<u64>, row: Option<usize> },
    /// Any other exception, such as one that the user's own code raised.
    Python(PyErr),
}

impl Error {
    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub fn unreachable(why: Solvability) -> Self {
        Self::input(format!(
            "the goal is unreachable: {why}; to fill such rows, give unreachable=, such as np.inf"
        ))
    }

    pub fn limit(limit: Limit, message: impl Display, lower_bound: Option<u64>) -> Self {
        Self::Limit { message: message.to_string(), limit, lower_bound, row: None }
    }

    pub fn too_large() -> Self {
        Self::limit(Limit::Memory, format!("{}: the result is too large", Limit::Memory), None)
    }

    pub fn panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Self::Python(PyRuntimeError::new_err(format!("a bug in slidetab: {text}")))
    }

    /// Says where the error is.
    pub fn at(mut self, place: impl Display) -> Self {
        if let Self::Input(message) | Self::Limit { message, .. } = &mut self {
            *message = format!("{place}: {message}");
        }
        self
    }

    /// Says in which row of a batch the error is.
    pub fn in_row(mut self, index: usize) -> Self {
        if let Self::Limit { row, .. } = &mut self {
            *row = Some(index);
        }
        self.at(format_args!("row {index} of the batch"))
    }
}

/// Runs the body of a function that Python calls. PyO3 alone would raise a panic as a
/// `BaseException`, which passes `except Exception` and hangs a `multiprocessing` pool.
pub fn guard<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| Err(Error::panic(&*payload)))
}

pub fn warn(py: Python<'_>, text: impl Display) -> Result<()> {
    let text = CString::new(text.to_string()).map_err(Error::input)?;
    Ok(PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, 2)?)
}

/// A message of the library's, followed by the keyword argument that applies its cure.
pub fn with_cure(message: impl Display, cure: Option<Cure>) -> String {
    let advice = match cure {
        Some(Cure::Size) => "give the shape with size=".into(),
        Some(Cure::Blank(None)) => "blank= names another token as the blank".into(),
        Some(Cure::Blank(Some(token))) => format!("if it is the blank, give blank='{token}'"),
        Some(Cure::Blanks(None)) => "for several blanks, give blanks=".into(),
        Some(Cure::Blanks(Some(count))) => format!(
            "if another tile is the blank, name it with blank=, \
             and if there are {count}, give blanks={count}"
        ),
        Some(Cure::Notation(notation)) => format!("see notation='{notation}'"),
        Some(Cure::Goal) => "for another goal, write it out".into(),
        Some(Cure::Pairs) => "give the start and the goal apart".into(),
        _ => return message.to_string(),
    };
    format!("{message}; {advice}")
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(message) => PyValueError::new_err(message),
            Error::Limit { message, limit, lower_bound, row } => {
                let limit = match limit {
                    Limit::Time => "time",
                    Limit::Nodes => "nodes",
                    Limit::Memory => "memory",
                    _ => "cancelled",
                };
                LimitError::new_err((message, limit, lower_bound, row))
            }
            Error::Python(error) => error,
        }
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        Self::Input(with_cure(&error, error.cure()))
    }
}

impl From<BoardError> for Error {
    fn from(error: BoardError) -> Self {
        Self::Input(with_cure(&error, error.cure()))
    }
}

impl From<IllegalMove> for Error {
    fn from(error: IllegalMove) -> Self {
        Self::input(error)
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::limit(limit, limit, None)
    }
}

impl From<Unfinished> for Error {
    fn from(why: Unfinished) -> Self {
        Self::limit(why.limit, why, Some(why.lower_bound))
    }
}

impl From<BuildError> for Error {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Limit(limit) => limit.into(),
            BuildError::NotSaved(ref cause) => {
                Self::Python(std::io::Error::new(cause.kind(), error.to_string()).into())
            }
            _ => Self::input(error),
        }
    }
}

impl From<DistanceError> for Error {
    fn from(error: DistanceError) -> Self {
        match error {
            DistanceError::Limit(limit) => limit.into(),
            DistanceError::NotFound(_) => Self::limit(
                Limit::Time,
                format!("{error}; time_limit sets how long to search"),
                None,
            ),
            _ => Self::input(error),
        }
    }
}

impl From<Unsupported> for Error {
    fn from(why: Unsupported) -> Self {
        Self::input(why)
    }
}
