//! Reads task files of any [`TaskFormat`], as people save them or as a judge demands them.

use std::io::Read;
use std::{fmt, iter::FusedIterator};

use super::strict::StrictReader;
use super::{PuzzleTask, TaskFormat, TaskLimits, TaskReader, regular};
use crate::text::{Note, ReadError};

/// Streams tasks of any shape and tiles, in constant memory. It ends after the first fault.
///
/// ```
/// use slidetab::text::{PuzzleTaskReader, TaskFormat, TaskLimits};
///
/// let format = TaskFormat::new("2x2".parse()?, "RGB")?;
/// let file = "1\n3\nRG\nBx\nRG XB\n".as_bytes();
/// let task = PuzzleTaskReader::new(file, format).next().unwrap()?;
/// assert_eq!(task.boards(), ["RG/Bx", "RG/xB"]);
///
/// let mut strict = PuzzleTaskReader::strict(file, format, TaskLimits::default());
/// assert_eq!(strict.next().unwrap().unwrap_err().line(), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PuzzleTaskReader<R> {
    source: Source<R>,
    format: TaskFormat,
    ended: bool,
}

enum Source<R> {
    Lenient(Box<TaskReader<R>>),
    Strict(StrictReader<R>),
}

impl<R: Read> PuzzleTaskReader<R> {
    /// Takes every layout that [`TaskReader`] takes. `input` needs no buffer of its own.
    pub fn new(input: R, format: TaskFormat) -> Self {
        Self { source: Source::Lenient(Box::new(TaskReader::new(input))), format, ended: false }
    }

    /// A judge's validator. It takes only one token a line, each ended by LF, with a lower-case
    /// `x`, and T and K within `limits` and without signs or leading zeros.
    pub fn strict(input: R, format: TaskFormat, limits: TaskLimits) -> Self {
        let source = Source::Strict(StrictReader::new(input, format, limits));
        Self { source, format, ended: false }
    }

    /// The notes made since the last call, on lines that were skipped.
    pub fn take_notes(&mut self) -> Vec<Note> {
        match &mut self.source {
            Source::Lenient(reader) => reader.take_notes(),
            Source::Strict(_) => Vec::new(),
        }
    }
}

impl<R: Read> TaskReader<R> {
    fn puzzle_task(&mut self, format: TaskFormat) -> Result<Option<PuzzleTask>, ReadError> {
        if let Some(task) = self.regular_puzzle_task(format) {
            return Ok(Some(task));
        }
        let task = |within, cells| format.task(within, cells).expect("the blanks were counted");
        Ok(self.general_cells(format)?.map(|within| task(within, &self.cells)))
    }

    /// Takes the next task straight from the buffer, if it is there with one token a line.
    fn regular_puzzle_task(&mut self, format: TaskFormat) -> Option<PuzzleTask> {
        self.announced.filter(|&announced| self.read < announced)?;
        let (shape, bytes) = (format.shape(), self.scanner.buffered());
        let ((within, mut rest), line_end) = match regular::is_crlf(bytes) {
            true => (regular::number::<2>(bytes)?, regular::line_end::<2>()),
            false => (regular::number::<1>(bytes)?, regular::line_end::<1>()),
        };
        self.cells.clear();
        for _ in 0..2 * shape.rows() {
            let (row, after) = rest.split_at_checked(shape.cols())?;
            for &byte in row {
                self.cells.push(format.cell(byte.into())?);
            }
            rest = after.strip_prefix(line_end)?;
        }
        let (task, len) = (format.task(within, &self.cells)?, bytes.len() - rest.len());
        self.scanner.consume(len, 1 + 2 * shape.rows() as u64);
        self.read += 1;
        Some(task)
    }
}

impl<R: Read> Iterator for PuzzleTaskReader<R> {
    type Item = Result<PuzzleTask, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = match &mut self.source {
            _ if self.ended => return None,
            Source::Lenient(reader) => reader.puzzle_task(self.format),
            Source::Strict(reader) => reader.task(),
        };
        self.ended = !matches!(next, Ok(Some(_)));
        next.transpose()
    }
}

impl<R: Read> FusedIterator for PuzzleTaskReader<R> {}

impl<R> fmt::Debug for PuzzleTaskReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PuzzleTaskReader").field("format", &self.format).finish_non_exhaustive()
    }
}
