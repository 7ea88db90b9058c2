//! Boards as people write them: the one parser behind arguments, files and `FromStr`.
//!
//! Text flows through `lines` (tokens), `reading` (which lines make a board) and `cells`
//! (tiles and the blank). `choice` settles which reading a file gets.

mod cells;
mod choice;
mod lines;
mod reading;

use std::collections::VecDeque;
use std::{fmt, io::Read, iter::FusedIterator, str::FromStr};

use super::error::{ReadError, quoted};
use super::scanner::Scanner;
use crate::binary::State;
use crate::puzzle::{Board, Shape};
use reading::{Found, Reading};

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
    scanner: Scanner<R>,
    size: Option<Shape>,
    per_count: u64,
    reading: Option<Reading>,
    ready: VecDeque<Found>,
    /// The fault that follows the boards in `ready`.
    fault: Option<ReadError>,
    ended: bool,
    line: u64,
}

impl<R: Read> BoardReader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self {
            scanner: Scanner::new(input),
            size: None,
            per_count: 1,
            reading: None,
            ready: VecDeque::new(),
            fault: None,
            ended: false,
            line: 0,
        }
    }

    /// Takes every board to have this shape, which settles any doubt over how to read them.
    #[must_use]
    pub fn size(mut self, shape: impl Into<Option<Shape>>) -> Self {
        self.size = shape.into();
        self
    }

    /// Takes a leading count to be of pairs of boards.
    #[must_use]
    pub fn counting_pairs(mut self) -> Self {
        self.per_count = 2;
        self
    }

    /// The line on which the last board given starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether more text has already arrived. If not, the next board may have to be waited for.
    pub fn has_buffered(&self) -> bool {
        !self.ready.is_empty() || self.scanner.has_buffered_text()
    }

    fn read_on(&mut self) -> Result<(), ReadError> {
        let mut next_line = || lines::next_line(&mut self.scanner);
        if let Some(reading) = &mut self.reading {
            let line = next_line()?;
            self.ended = line.is_none();
            return reading.feed(line.as_ref(), &mut self.ready);
        }
        let trial = choice::choose(next_line, self.size, self.per_count)?;
        (self.reading, self.ready, self.ended) =
            (Some(trial.reading), trial.boards.into(), trial.ended);
        trial.fault.map_or(Ok(()), |(_, fault)| Err(fault))
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.ended {
            self.fault = self.read_on().err();
            self.ended |= self.fault.is_some();
        }
        let Some((line, board)) = self.ready.pop_front() else { return self.fault.take().map(Err) };
        self.line = line;
        Some(Ok(board))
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
/// ```
/// let board = slidetab::text::parse_board("1 2 3 4 5 0".as_bytes(), Some("2x3".parse()?))?;
/// assert_eq!(board.to_string(), "1 2 3/4 5 0");
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
pub fn parse_board(input: impl Read, size: Option<Shape>) -> Result<Board, ReadError> {
    let mut boards = BoardReader::new(input).size(size);
    let board = boards.next().expect("an input without a board is a fault")?;
    match boards.next().transpose()? {
        None => Ok(board),
        Some(_) => Err(ReadError::at(boards.line(), "one board is wanted, but here is a second")),
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        parse_board(text.as_bytes(), None)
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
