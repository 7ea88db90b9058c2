//! An error in the input: where it is, its cause and its cure.

use std::{fmt, io};

use super::Cure;

/// Input that could not be read or makes no sense. It prints as `line 7, task 2: the cause`.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

/// What sort of error a [`ReadError`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The reader or writer failed, and the text is not at fault.
    Io,
    /// The bytes are not text.
    NotText,
    /// The text is not what was to be read.
    #[default]
    Invalid,
    /// The text can be read in more than one way.
    Ambiguous,
    /// The text passes a limit on its length.
    TooLarge,
}

#[derive(Debug, Default)]
struct Details {
    kind: ReadErrorKind,
    line: Option<u64>,
    task: Option<u64>,
    illegal_move: Option<u64>,
    cause: String,
    cure: Option<Cure>,
    io: Option<io::Error>,
}

/// Marks the failure of an output that is written while an input is read.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) struct OutputFailed(io::Error);

impl OutputFailed {
    pub fn wrap(error: io::Error) -> io::Error {
        io::Error::new(error.kind(), Self(error))
    }
}

impl ReadError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { cause: cause.to_string(), ..Details::default() }))
    }

    pub(crate) fn at(line: u64, cause: impl fmt::Display) -> Self {
        let mut error = Self::new(cause);
        error.0.line = Some(line);
        error
    }

    pub(crate) fn ambiguous(line: u64, cause: impl fmt::Display) -> Self {
        Self::at(line, cause).of_kind(ReadErrorKind::Ambiguous)
    }

    /// The error for text that reads as boards of either of two shapes.
    pub(crate) fn either(line: u64, a: impl fmt::Display, b: impl fmt::Display) -> Self {
        Self::ambiguous(line, format!("this can be read as {a} or as {b} boards"))
            .with_cure(Cure::Size)
    }

    pub(crate) fn with_cure(mut self, cure: impl Into<Option<Cure>>) -> Self {
        self.0.cure = cure.into();
        self
    }

    pub(crate) fn of_kind(mut self, kind: ReadErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn in_task(mut self, task: u64) -> Self {
        self.0.task = self.0.io.is_none().then_some(task);
        self
    }

    pub(crate) fn at_illegal_move(mut self, number: u64) -> Self {
        self.0.illegal_move = Some(number);
        self
    }

    /// The move, counted from 1, if the error is only that it cannot be played.
    pub fn illegal_move(&self) -> Option<u64> {
        self.0.illegal_move
    }

    pub(crate) fn with_hint(mut self, hint: impl fmt::Display) -> Self {
        if self.0.io.is_none() {
            self.0.cause = format!("{} ({hint})", self.0.cause);
        }
        self
    }

    /// What sort of error this is.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// Whether it was the output that failed, and not the input.
    pub fn is_from_output(&self) -> bool {
        self.io_error().and_then(io::Error::get_ref).is_some_and(|it| it.is::<OutputFailed>())
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The task at fault, counted from 1.
    pub fn task(&self) -> Option<u64> {
        self.0.task
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The setting that may get past this error. The message does not name it, since each program
    /// has its own options.
    pub fn cure(&self) -> Option<Cure> {
        self.0.cure
    }

    /// The failure of the reader or writer, if the text itself is not at fault.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_ref()
    }
}

impl From<io::Error> for ReadError {
    fn from(io: io::Error) -> Self {
        let mut error = Self::new(&io).of_kind(ReadErrorKind::Io);
        error.0.io = Some(io);
        error
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line(), self.task()) {
            (Some(line), Some(task)) => write!(f, "line {line}, task {task}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        f.write_str(self.cause())
    }
}

impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.io_error()?)
    }
}

/// The user's text for a message: quoted, cut short, and with control characters escaped.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 24;
    let shown: String = text.chars().take(LONGEST).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
