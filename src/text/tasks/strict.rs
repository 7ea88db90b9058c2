//! A judge's validator. It reads raw bytes, for what the scanner would mend is a fault here.

use std::fmt::Display;
use std::io::{BufRead, BufReader, Read};
use std::ops::RangeInclusive;

use super::{PuzzleTask, TaskFormat, TaskLimits};
use crate::puzzle::{Shape, Tile};
use crate::text::error::{ReadError, quoted};

/// More than any row or number.
const LONGEST_LINE: usize = 2 * Shape::MAX_SIDE;

pub(super) struct StrictReader<R> {
    input: BufReader<R>,
    format: TaskFormat,
    limits: TaskLimits,
    /// T, once it has been read.
    announced: Option<u64>,
    read: u64,
    /// The last line read, and its number.
    text: Vec<u8>,
    line: u64,
    cells: Vec<Tile>,
}

impl<R: Read> StrictReader<R> {
    pub fn new(input: R, format: TaskFormat, limits: TaskLimits) -> Self {
        let (input, text, cells) = (BufReader::with_capacity(1 << 16, input), vec![], vec![]);
        Self { input, format, limits, announced: None, read: 0, text, line: 0, cells }
    }

    /// Reads one task, or checks that the input ends where T says it does.
    pub fn task(&mut self) -> Result<Option<PuzzleTask>, ReadError> {
        let announced = match self.announced {
            Some(announced) => announced,
            None => self.number("T", 1..=self.limits.tasks)?,
        };
        self.announced = Some(announced);
        if self.read == announced {
            return match self.next_line()? {
                0 => Ok(None),
                _ => Err(self.fault(format!("T is {announced}, but the input goes on"))),
            };
        }
        self.read += 1;
        self.cells.clear();
        let within = self.number("K", 0..=self.limits.within);
        let within =
            within.and_then(|k| self.board('A').and_then(|()| self.board('B')).map(|()| k));
        let within = within.map_err(|error| error.in_task(self.read))?;
        Ok(Some(self.format.task(within, &self.cells).expect("the blanks were counted")))
    }

    fn number(&mut self, name: &str, range: RangeInclusive<u64>) -> Result<u64, ReadError> {
        self.token(name)?;
        let text = String::from_utf8_lossy(&self.text);
        let cause = if !self.text.iter().all(u8::is_ascii_digit) {
            format!("{name} must be digits alone, not {}", quoted(&text))
        } else if text.len() > 1 && text.starts_with('0') {
            format!("{name} has a leading zero: {}", quoted(&text))
        } else if let Some(number) = text.parse().ok().filter(|number| range.contains(number)) {
            return Ok(number);
        } else {
            format!("{name} must be from {} to {}, not {text}", range.start(), range.end())
        };
        Err(self.fault(cause))
    }

    fn board(&mut self, name: char) -> Result<(), ReadError> {
        let (format, first) = (self.format, self.cells.len());
        for row in 1..=format.shape().rows() {
            let place = format_args!("row {row} of board {name}");
            self.token(place)?;
            for c in String::from_utf8_lossy(&self.text).chars() {
                let tile = format.cell(c).ok_or_else(|| self.fault(format.stray(place, c)))?;
                self.cells.push(tile);
            }
            if self.text.len() != format.shape().cols() {
                return Err(self.fault(format.miscounted(place, self.text.len())));
            }
            if let Some(cause) = format.fault(name, &self.cells[first..], format.shape().cols()) {
                return Err(self.fault(cause));
            }
        }
        Ok(())
    }

    /// Reads the line that should hold `what`, and leaves it in `text` without its LF.
    fn token(&mut self, what: impl Display) -> Result<(), ReadError> {
        let len = self.next_line()?;
        let cause = match self.text[..] {
            [] => format!("the input ends before {what}"),
            [b'\n'] => format!("the line is empty, but should hold {what}"),
            [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                "the line starts with a byte order mark".into()
            }
            _ if self.text.contains(&b'\r') => "the line has a CR; it must end in LF alone".into(),
            [.., b'\n'] => {
                self.text.pop();
                return Ok(());
            }
            _ if len == LONGEST_LINE => format!("the line is too long for {what}"),
            _ => "the last line does not end in LF".into(),
        };
        Err(self.fault(cause))
    }

    fn next_line(&mut self) -> Result<usize, ReadError> {
        self.text.clear();
        self.line += 1;
        Ok(self.input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut self.text)?)
    }

    fn fault(&self, cause: impl Display) -> ReadError {
        ReadError::at(self.line, cause)
    }
}
