//! Answers a whole file of "Happy A to B".

use std::cell::RefCell;
use std::io::{self, Read, Write};

use super::TaskReader;
use crate::text::error::OutputFailed;
use crate::text::{Note, ReadError};

/// Writes `Yes` or `No`, one a line, for each task of `input`, and gives their number.
///
/// This is the fastest way through a task file. Answers are flushed before every read, so a
/// program at the other end of a pipe gets each one at once, and those before an error stand.
///
/// ```
/// let file = "2  2 0x0 101 011 001 10x 011  3 0x0 101 000 000 x01 100";
/// let mut answers = Vec::new();
/// slidetab::text::answer_tasks(file.as_bytes(), &mut answers)?;
/// assert_eq!(answers, b"Yes\nNo\n");
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
pub fn answer_tasks(input: impl Read, output: impl Write) -> Result<u64, ReadError> {
    answer_tasks_with_notes(input, output, drop)
}

/// As [`answer_tasks`], and `notify` hears of each line of prose that was skipped.
pub fn answer_tasks_with_notes(
    input: impl Read,
    mut output: impl Write,
    mut notify: impl FnMut(Note),
) -> Result<u64, ReadError> {
    let lines = RefCell::new(Vec::new());
    let mut flush = || {
        let written = output.write_all(&lines.borrow());
        lines.borrow_mut().clear();
        written.and_then(|()| output.flush())
    };
    let mut tasks = TaskReader::new(FlushFirst::new(input, &mut flush));
    let outcome = loop {
        let task = tasks.next();
        tasks.take_notes().into_iter().for_each(&mut notify);
        let answer = match task {
            Some(Ok(task)) => task.built_in_answer().expect("the format is the default"),
            Some(Err(error)) => break Err(error),
            None => break Ok(tasks.announced().expect("T has been read")),
        };
        let mut lines = lines.borrow_mut();
        lines.extend_from_slice(if answer { b"Yes\n" } else { b"No\n" });
        tasks.answer_buffered(&mut lines);
    };
    flush().map_err(OutputFailed::wrap)?;
    outcome
}

/// An input that sends the answers so far before it waits for more questions, which a program at
/// the other end of a pipe may need. [`ReadError::is_from_output`] tells whose failure an error is.
#[derive(Debug)]
pub struct FlushFirst<R, F> {
    input: R,
    flush: F,
}

impl<R: Read, F: FnMut() -> io::Result<()>> FlushFirst<R, F> {
    /// Calls `flush` before each read of `input`.
    pub fn new(input: R, flush: F) -> Self {
        Self { input, flush }
    }
}

impl<R: Read, F: FnMut() -> io::Result<()>> Read for FlushFirst<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.flush)().map_err(OutputFailed::wrap)?;
        self.input.read(buffer)
    }
}
