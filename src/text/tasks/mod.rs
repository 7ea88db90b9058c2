//! Task files of "Happy A to B": T, then T times a number K and two boards.
//!
//! Two parsers share the work. `regular` takes runs of tasks that are laid out as the judge's
//! are, straight from the buffer; `general` takes any one task that `regular` stops at, and
//! is the only one to report faults. `puzzles` reads any other `format` in the same two ways,
//! or through `strict`, the validator.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod count;
mod format;
mod general;
mod output;
mod puzzles;
mod regular;
mod strict;
#[cfg(test)]
mod tests;
mod word;

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::{fmt, iter::FusedIterator};

use super::{Note, ReadError, scanner::Scanner};
use crate::binary::{self, State};
use crate::puzzle::Tile;

pub use format::{PuzzleTask, TaskFormat, TaskLimits};
pub(crate) use output::{OutputLine, OutputReader};
pub use puzzles::PuzzleTaskReader;

/// Tasks are parsed this many at a time and then looked up, so that each loop stays tight.
const RUN_LEN: usize = 256;

/// One question: can `start` become `goal` in at most `within` moves?
///
/// It prints as the judge writes it, on seven lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Task {
    /// K, the most moves allowed.
    pub within: u64,
    /// Board A.
    pub start: State,
    /// Board B.
    pub goal: State,
}

impl Task {
    const UNSET: Self = Self { within: 0, start: State::FIRST, goal: State::FIRST };

    /// `true` for the judge's `Yes`.
    pub fn answer(&self) -> bool {
        binary::within(self.start, self.goal, self.within)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let boards = format!("{}/{}", self.start, self.goal);
        write!(f, "{}\n{}", self.within, boards.replace('/', "\n"))
    }
}

/// Streams the tasks of a task file, in constant memory. It ends after the first fault.
///
/// ```
/// use slidetab::text::TaskReader;
///
/// let file = "2\n2 0x0 101 011 001 10x 011\n3 0x0 101 000 000 x01 10";
/// let mut tasks = TaskReader::new(file.as_bytes());
/// assert!(tasks.next().unwrap()?.answer());
/// assert_eq!(tasks.announced(), Some(2));
/// assert_eq!(
///     tasks.next().unwrap().unwrap_err().to_string(),
///     "line 3, task 2: row 3 of board B has 2 cells, not 3"
/// );
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
pub struct TaskReader<R> {
    scanner: Scanner<R>,
    /// T, once it has been read.
    announced: Option<u64>,
    read: u64,
    ended: bool,
    /// Both boards of the task in hand.
    cells: Vec<Tile>,
}

impl<R: Read> TaskReader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self {
            scanner: Scanner::new(input),
            announced: None,
            read: 0,
            ended: false,
            cells: Vec::new(),
        }
    }

    /// The notes made since the last call, on lines that were skipped.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.scanner.notes.take()
    }

    /// T, the number of tasks that the input announces, once the first has been asked for.
    pub fn announced(&self) -> Option<u64> {
        self.announced
    }

    /// Fills `tasks` with regular ones from the buffer, as far as they go, and gives their number.
    #[inline]
    fn regular_run(&mut self, tasks: &mut [Task]) -> usize {
        let most = (self.announced.unwrap_or(0) - self.read).min(tasks.len() as u64) as usize;
        let (count, len) = tuned_run(self.scanner.buffered(), &mut tasks[..most]);
        self.scanner.consume(len, count as u64 * regular::LINES);
        self.read += count as u64;
        count
    }

    /// Reads one task in any layout, or checks that the input ends where T says it does.
    fn general_task(&mut self) -> Result<Option<Task>, ReadError> {
        let Some(within) = self.general_cells(TaskFormat::default())? else { return Ok(None) };
        let state = |cells| State::from_tiles(cells).expect("the cells were checked");
        Ok(Some(Task { within, start: state(&self.cells[..9]), goal: state(&self.cells[9..]) }))
    }

    /// As `general_task`, for any format: gives K, and leaves the boards in `cells`.
    fn general_cells(&mut self, format: TaskFormat) -> Result<Option<u64>, ReadError> {
        let announced = match self.announced {
            Some(announced) => announced,
            None => *self.announced.insert(count::read(&mut self.scanner)?),
        };
        if self.read == announced {
            return general::end(&mut self.scanner, announced).map(|()| None);
        }
        self.read += 1;
        let task =
            general::task(&mut self.scanner, format, (self.read, announced), &mut self.cells);
        self.scanner.mark();
        task.map(Some).map_err(|error| error.in_task(self.read))
    }
}

impl<R: Read> Iterator for TaskReader<R> {
    type Item = Result<Task, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let mut task = [Task::UNSET];
        let next = match self.regular_run(&mut task) {
            0 => self.general_task().transpose(),
            _ => Some(Ok(task[0])),
        };
        self.ended = !matches!(next, Some(Ok(_)));
        next
    }
}

impl<R: Read> FusedIterator for TaskReader<R> {}

impl<R> fmt::Debug for TaskReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TaskReader").field("read", &self.read).finish_non_exhaustive()
    }
}

/// As `regular::run`, with vector instructions where the processor has them.
#[inline]
fn tuned_run(bytes: &[u8], tasks: &mut [Task]) -> (usize, usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2::Avx2::detect() {
        return avx2.run(bytes, tasks);
    }
    regular::run(bytes, tasks)
}

/// Writes `Yes` or `No`, one a line, for each task of `input`, and gives their number.
///
/// This is the fastest way through a task file. Answers are flushed before every read, so a
/// program at the other end of a pipe gets each one at once, and those before a fault stand.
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

/// As [`answer_tasks`], and passes on a note for each line that it skips.
pub fn answer_tasks_with_notes(
    input: impl Read,
    output: impl Write,
    mut on_note: impl FnMut(Note),
) -> Result<u64, ReadError> {
    let answers = RefCell::new(Answers { output, text: Vec::new() });
    let mut reader = TaskReader::new(Exchange { input, answers: &answers });
    let mut tasks = [Task::UNSET; RUN_LEN];
    let outcome = loop {
        let mut count = reader.regular_run(&mut tasks);
        if count == 0 {
            let task = reader.general_task();
            reader.take_notes().into_iter().for_each(&mut on_note);
            match task {
                Ok(Some(task)) => (tasks[0], count) = (task, 1),
                end => break end,
            }
        }
        answers.borrow_mut().push(&tasks[..count]);
    };
    answers.borrow_mut().flush()?;
    outcome.map(|_| reader.read)
}

/// An output, and the answers that it has yet to be sent.
struct Answers<W> {
    output: W,
    text: Vec<u8>,
}

impl<W: Write> Answers<W> {
    fn push(&mut self, tasks: &[Task]) {
        let table = binary::built_in_layout();
        let first = self.text.len();
        self.text.resize(first + 4 * tasks.len(), 0);
        let (room, mut len) = (&mut self.text[first..], 0);
        for task in tasks {
            // Four bytes either way, less one for `No`: the answer is never branched on.
            let yes = usize::from(table.within(task.start, task.goal, task.within));
            room[len..len + 4].copy_from_slice(&[*b"No\n\n", *b"Yes\n"][yes]);
            len += 3 + yes;
        }
        self.text.truncate(first + len);
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = self.output.write_all(&self.text);
        self.text.clear();
        written.and_then(|()| self.output.flush())
    }
}

/// An input that sends the answers so far before it waits for more questions.
struct Exchange<'a, R, W> {
    input: R,
    answers: &'a RefCell<Answers<W>>,
}

impl<R: Read, W: Write> Read for Exchange<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.answers.borrow_mut().flush()?;
        self.input.read(buffer)
    }
}
