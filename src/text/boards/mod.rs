//! Boards as people write them: the one parser behind arguments, files and `FromStr`.
//!
//! Text flows through `lexer` (lines of tokens), `source` (titles), `lookahead` (`#` and empty
//! cells), `reading` (which lines make a board), `cells` (rows) and `tiles` (tokens and the
//! blank). `choice` settles which reading a file gets.

mod cells;
mod choice;
mod lead;
mod lexer;
mod line;
mod lookahead;
mod reading;
mod source;
mod tiles;

use std::{fmt, io::Read, iter::FusedIterator, str::FromStr};

use super::Note;
use super::error::{ReadError, quoted};
use crate::binary::State;
use crate::puzzle::{Board, Shape};
use lookahead::Lookahead;
use reading::{Options, Output};
use source::Source;
pub use tiles::from_hexadecimal;

/// Streams the boards of a file. It ends after the first fault.
///
/// ```
/// use slidetab::text::BoardReader;
///
/// let file = "2          # a count, or a size
///             724506831
///             12X453786";
/// let boards = BoardReader::new(file.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(boards[1].to_string(), "1 2 0/4 5 3/7 8 6");
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
pub struct BoardReader<R> {
    source: Source<R>,
    options: Options,
    /// The reading, once it has been chosen.
    reader: Option<Lookahead>,
    ready: Output,
    /// The fault that follows the boards in `ready`.
    fault: Option<ReadError>,
    ended: bool,
    line: u64,
}

impl<R: Read> BoardReader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            options: Options::default(),
            reader: None,
            ready: Output::default(),
            fault: None,
            ended: false,
            line: 0,
        }
    }

    /// Takes every board to have this shape, which settles any doubt over how to read them.
    #[must_use]
    pub fn size(mut self, shape: impl Into<Option<Shape>>) -> Self {
        self.options.size = shape.into();
        self
    }

    /// Takes `token` for the blank on every board that has it.
    ///
    /// ```
    /// let mut boards = slidetab::text::BoardReader::new("1 2/? 3".as_bytes()).blank("?");
    /// assert_eq!(boards.single()?.to_string(), "1 2/0 3");
    /// # Ok::<(), slidetab::text::ReadError>(())
    /// ```
    #[must_use]
    pub fn blank<'a>(mut self, token: impl Into<Option<&'a str>>) -> Self {
        self.options.blank = token.into().map(Into::into);
        self
    }

    /// Takes every board to have this many blanks, where one is usual. A goal with free cells may
    /// place fewer.
    #[must_use]
    pub fn blanks(mut self, count: usize) -> Self {
        self.options.more_blanks = count.saturating_sub(1);
        self
    }

    /// Takes a leading count to be of pairs of boards.
    #[must_use]
    pub fn counting_pairs(mut self) -> Self {
        self.options.pairs = true;
        self
    }

    /// The line on which the last board given starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether more text has already arrived. If not, the next board may have to be waited for.
    pub fn has_buffered(&self) -> bool {
        !self.ready.boards.is_empty() || self.source.has_buffered()
    }

    /// The notes made since the last call, on lines that were skipped or whose reading is in doubt.
    ///
    /// ```
    /// let mut boards = slidetab::text::BoardReader::new("Week two\n1 2\n0 3".as_bytes());
    /// assert_eq!(boards.single()?.to_string(), "1 2/0 3");
    /// let notes = boards.take_notes();
    /// assert_eq!(notes[0].to_string(), r#"line 1: skipped "Week two" as a title or header"#);
    /// # Ok::<(), slidetab::text::ReadError>(())
    /// ```
    pub fn take_notes(&mut self) -> Vec<Note> {
        let notes = &mut self.source.scanner.notes;
        notes.append(&mut self.ready.notes);
        notes.take()
    }

    /// Reads the next board, which must be the last.
    pub fn single(&mut self) -> Result<Board, ReadError> {
        let board = self.next().unwrap_or_else(|| Err(ReadError::new("no board is left")))?;
        match self.next().transpose()? {
            None => Ok(board),
            Some(_) => Err(ReadError::at(self.line, "one board is wanted, but here is a second")),
        }
    }

    /// A cell `n/a` cuts its row in two, so the fault that shows is not the one to mend.
    fn true_cause(&self, fault: ReadError) -> ReadError {
        match self.source.not_available.filter(|_| fault.kind() == super::ReadErrorKind::Invalid) {
            Some(line) => {
                ReadError::at(line, "n/a is not a tile; if it is the blank, write 0 or _")
            }
            None => fault,
        }
    }

    fn read_on(&mut self) -> Result<(), ReadError> {
        if let Some(reader) = &mut self.reader {
            let line = self.source.next_line()?;
            self.ended = line.is_none();
            return reader.feed(line.as_ref(), &mut self.ready);
        }
        let trial = self.source.choose(&self.options)?;
        (self.reader, self.ready, self.ended) = (Some(trial.reader), trial.out, trial.ended);
        trial.fault.map_or(Ok(()), |(_, fault)| Err(fault))
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.boards.is_empty() && !self.ended {
            self.fault = self.read_on().err().map(|fault| self.true_cause(fault));
            self.ended |= self.fault.is_some();
        }
        let Some(found) = self.ready.boards.pop_front() else { return self.fault.take().map(Err) };
        self.source.scanner.mark();
        self.line = found.line;
        self.source.not_available.take_if(|&mut line| line <= found.line);
        Some(Ok(found.board))
    }
}

impl<R: Read> FusedIterator for BoardReader<R> {}

impl<R> fmt::Debug for BoardReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardReader").field("line", &self.line).finish_non_exhaustive()
    }
}

/// Reads an input that holds exactly one board, of the shape `size` if that is given.
///
/// [`BoardReader::single`] does the same, and keeps its notes.
///
/// ```
/// let board = slidetab::text::parse_board("1 2 3 4 5 0".as_bytes(), Some("2x3".parse()?))?;
/// assert_eq!(board.to_string(), "1 2 3/4 5 0");
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
pub fn parse_board(input: impl Read, size: Option<Shape>) -> Result<Board, ReadError> {
    BoardReader::new(input).size(size).single()
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        // Only `_` is never a tile, so only its blanks can be counted.
        BoardReader::new(text.as_bytes()).blanks(text.matches('_').count()).single()
    }
}

impl FromStr for State {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::try_from(&text.parse::<Board>()?).map_err(ReadError::new)
    }
}

impl FromStr for Shape {
    type Err = ReadError;

    /// Reads `ROWSxCOLS`, or one number for a square.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let (Ok(rows), Ok(cols)) = (rows.trim().parse(), cols.trim().parse()) else {
            return Err(ReadError::new(format!("{} is not a size such as 3x4", quoted(text))));
        };
        Self::new(rows, cols).map_err(ReadError::new)
    }
}
