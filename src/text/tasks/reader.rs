//! Streams tasks, by the quickest parser that takes each.

use std::io::Read;
use std::{fmt, iter::FusedIterator};

use super::regular::{self, BinaryTask};
use super::strict::Validator;
use super::{Task, TaskFormat, TaskLimits, count, general};
use crate::binary;
use crate::puzzle::Tile;
use crate::text::{Note, ReadError, scanner::Scanner};

/// Tasks are parsed this many at a time and then looked up, so that each loop stays tight.
const RUN_LEN: usize = 256;

/// Streams the tasks of a task file, in constant memory. It ends after the first error.
///
/// ```
/// use slidetab::text::{TaskFormat, TaskLimits, TaskReader};
///
/// let mut tasks = TaskReader::new("1  2 0x0 101 011 001 10x 011".as_bytes());
/// assert!(tasks.next().unwrap()?.answer());
///
/// let format = TaskFormat::new("2x2".parse()?, "RGB")?;
/// let file = "1\n3\nRG\nBx\nRG XB\n".as_bytes();
/// let task = TaskReader::new(file).format(format).next().unwrap()?;
/// assert_eq!(task.boards(), ["RG/Bx", "RG/xB"]);
///
/// let mut strict = TaskReader::strict(file, TaskLimits::default()).format(format);
/// assert_eq!(strict.next().unwrap().unwrap_err().line(), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TaskReader<R> {
    source: Source<R>,
    format: TaskFormat,
    /// T, once it has been read.
    announced: Option<u64>,
    read: u64,
    ended: bool,
    /// Both boards of the task in hand.
    cells: Vec<Tile>,
    /// The last run of regular tasks.
    run: Vec<BinaryTask>,
}

enum Source<R> {
    Lenient(Box<Scanner<R>>),
    Strict(Validator<R>),
}

impl<R: Read> TaskReader<R> {
    /// Reads a file as people save it. `input` needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self::from_source(Source::Lenient(Box::new(Scanner::new(input))))
    }

    /// A judge's validator. It takes only one token a line, each ended by LF, with a lower-case
    /// `x`, and T and K within `limits` and without signs or leading zeros.
    pub fn strict(input: R, limits: TaskLimits) -> Self {
        Self::from_source(Source::Strict(Validator::new(input, limits)))
    }

    fn from_source(source: Source<R>) -> Self {
        let (format, cells, run) =
            (TaskFormat::default(), vec![], vec![BinaryTask::UNSET; RUN_LEN]);
        Self { source, format, announced: None, read: 0, ended: false, cells, run }
    }

    /// Reads boards of another shape or with other tiles than those of "Happy A to B".
    #[must_use]
    pub fn format(self, format: TaskFormat) -> Self {
        Self { format, ..self }
    }

    /// The notes made since the last call, on lines that were skipped.
    pub fn take_notes(&mut self) -> Vec<Note> {
        match &mut self.source {
            Source::Lenient(scanner) => scanner.notes.take(),
            Source::Strict(_) => Vec::new(),
        }
    }

    /// T, the number of tasks that the input announces, once the first has been asked for.
    pub fn announced(&self) -> Option<u64> {
        self.announced
    }

    /// Takes the next tasks as far as they are in the buffer and are those of "Happy A to B" in
    /// the judge's layout, and appends their answers to `lines`: `Yes` or `No`, one a line.
    ///
    /// It never waits for input, and may take no task.
    pub(super) fn answer_buffered(&mut self, lines: &mut Vec<u8>) {
        let table = binary::built_in_layout();
        while let tasks @ [_, ..] = self.binary_run(RUN_LEN) {
            let first = lines.len();
            lines.resize(first + 4 * tasks.len(), 0);
            let (room, mut len) = (&mut lines[first..], 0);
            for &BinaryTask { within, states: [start, goal] } in tasks {
                // Four bytes either way, less one for `No`: the answer is never branched on.
                let yes = usize::from(table.within(start, goal, within));
                room[len..len + 4].copy_from_slice(&[*b"No\n\n", *b"Yes\n"][yes]);
                len += 3 + yes;
            }
            lines.truncate(first + len);
        }
    }

    /// Takes up to `most` regular tasks of "Happy A to B" from the buffer.
    #[inline]
    fn binary_run(&mut self, most: usize) -> &[BinaryTask] {
        let Source::Lenient(scanner) = &mut self.source else { return &[] };
        if self.ended || self.format != TaskFormat::default() {
            return &[];
        }
        let most = (self.announced.unwrap_or(0) - self.read).min(most as u64) as usize;
        let (count, len) = regular::tuned_run(scanner.buffered(), &mut self.run[..most]);
        scanner.consume(len, count as u64 * regular::LINES);
        self.read += count as u64;
        &self.run[..count]
    }

    /// Takes one regular task of any format from the buffer.
    fn regular_task(&mut self) -> Option<Task> {
        if self.format == TaskFormat::default() {
            return self.binary_run(1).first().map(|task| Task::binary(task.states, task.within));
        }
        self.announced.filter(|&announced| self.read < announced)?;
        let Source::Lenient(scanner) = &mut self.source else { return None };
        let (task, len) = regular::task(scanner.buffered(), self.format, &mut self.cells)?;
        scanner.consume(len, 1 + 2 * self.format.shape().rows() as u64);
        self.read += 1;
        Some(task)
    }

    /// Reads one task in any layout, or checks that the input ends where T says it does.
    pub(super) fn general_task(&mut self) -> Result<Option<Task>, ReadError> {
        let announced = match (self.announced, &mut self.source) {
            (Some(announced), _) => announced,
            (None, Source::Lenient(scanner)) => count::read(scanner)?,
            (None, Source::Strict(validator)) => validator.count()?,
        };
        self.announced = Some(announced);
        if self.read == announced {
            return match &mut self.source {
                Source::Lenient(scanner) => general::end(scanner, announced).map(|()| None),
                Source::Strict(validator) => validator.end(announced).map(|()| None),
            };
        }
        self.read += 1;
        self.cells.clear();
        let (format, cells) = (self.format, &mut self.cells);
        let within = match &mut self.source {
            Source::Lenient(scanner) => {
                general::task(scanner, format, (self.read, announced), cells)
            }
            Source::Strict(validator) => validator.task(format, cells),
        };
        let within = within.map_err(|error| error.in_task(self.read))?;
        Ok(Some(format.task(within, cells).expect("the blanks were counted")))
    }
}

impl<R: Read> Iterator for TaskReader<R> {
    type Item = Result<Task, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let next = self.regular_task().map(Ok).or_else(|| self.general_task().transpose());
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
