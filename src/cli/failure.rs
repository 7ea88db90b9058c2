//! How a command fails: a message for standard error, and an exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use slidetab::text::{Cure, ReadError};

/// A command that did not simply answer.
#[derive(Debug)]
pub struct Failure {
    code: u8,
    message: Option<String>,
}

impl Failure {
    /// Exit 3: a limit was reached, as the output says.
    pub const LIMIT: Self = Self { code: 3, message: None };
    /// Exit 1: a check failed, as the output says.
    pub const REJECTED: Self = Self { code: 1, message: None };

    /// Exit 2: bad input or usage.
    pub fn usage(message: impl Display) -> Self {
        Self { code: 2, message: Some(message.to_string()) }
    }

    /// Exit 1: a file or a table failed.
    pub fn io(subject: impl Display, error: impl Display) -> Self {
        Self { code: 1, message: Some(format!("{subject}: {error}")) }
    }

    /// Exit 3, with a message.
    pub fn limit(message: impl Display) -> Self {
        Self { code: 3, message: Some(message.to_string()) }
    }

    /// A failure in reading the input called `name`.
    pub fn reading(name: &str, error: &ReadError) -> Self {
        match error.io_error() {
            Some(io) if io.kind() == io::ErrorKind::BrokenPipe => Self::CLOSED_PIPE,
            Some(io) if error.is_from_output() => Self::io("standard output", io),
            Some(io) => Self::io(name, io),
            None => Self::usage(format!("{name}: {}", with_cure(error, error.cure()))),
        }
    }

    /// Whoever read the output has all that they want.
    const CLOSED_PIPE: Self = Self { code: 0, message: None };

    /// The message, if this is bad input. Any other failure comes back as the error.
    pub fn into_usage(self) -> Result<String, Self> {
        match self {
            Self { code: 2, message: Some(message) } => Ok(message),
            other => Err(other),
        }
    }

    /// Prints the message and gives the exit code.
    pub fn report(self) -> ExitCode {
        if let Some(message) = self.message {
            note(format_args!("slidetab: {message}"));
        }
        self.code.into()
    }
}

/// A bare `?` on an I/O error is for standard output; files go through [`Failure::io`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::CLOSED_PIPE,
            _ => Self::io("standard output", error),
        }
    }
}

/// A message of the library's, followed by the flag that applies its cure.
pub fn with_cure(message: impl Display, cure: Option<Cure>) -> String {
    let advice = match cure {
        Some(Cure::Size) => "give the shape with --size".into(),
        Some(Cure::Blank(None)) => "--blank names another token as the blank".into(),
        Some(Cure::Blank(Some(token))) => format!("if it is the blank, give --blank '{token}'"),
        Some(Cure::Blanks(None)) => "for several blanks, give --blanks".into(),
        Some(Cure::Blanks(Some(count))) => format!(
            "if another tile is the blank, name it with --blank, \
             and if there are {count}, give --blanks {count}"
        ),
        Some(Cure::Notation(notation)) => format!("see --notation {notation}"),
        Some(Cure::Goal) => "for another goal, write it out with --goal".into(),
        Some(Cure::Pairs) => "to take boards as start and goal, give --pairs".into(),
        _ => return message.to_string(),
    };
    format!("{message}; {advice}")
}

/// Lets a command go on after its output is closed, because it still owes a verdict or a file.
pub fn ignore_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// Text with its control characters escaped, so that a file's name cannot drive the terminal.
pub fn printable(text: &str) -> String {
    let shown = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(shown).collect()
}
