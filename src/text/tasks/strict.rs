//! A judge's validator. It reads raw bytes, because what the scanner would fix is an error here.

use std::fmt::Display;
use std::io::{BufRead, BufReader, Read};
use std::ops::RangeInclusive;

use super::{TaskFormat, TaskLimits};
use crate::puzzle::{Shape, Tile};
use crate::text::error::{ReadError, quoted};

/// More than any row or number.
const LONGEST_LINE: usize = 2 * Shape::MAX_SIDE;

pub(super) struct Validator<R> {
    input: BufReader<R>,
    limits: TaskLimits,
    /// The last line read, and its number.
    text: Vec<u8>,
    line: u64,
}

impl<R: Read> Validator<R> {
    pub fn new(input: R, limits: TaskLimits) -> Self {
        Self { input: BufReader::with_capacity(1 << 16, input), limits, text: Vec::new(), line: 0 }
    }

    /// Reads T.
    pub fn count(&mut self) -> Result<u64, ReadError> {
        self.number("T", 1..=self.limits.tasks)
    }

    /// Checks that nothing follows the last task.
    pub fn end(&mut self, announced: u64) -> Result<(), ReadError> {
        match self.next_line()? {
            0 => Ok(()),
            _ => Err(self.fault(format!("T is {announced}, but the input goes on"))),
        }
    }

    /// Reads one task. Gives K, and adds the cells of both boards to `cells`.
    pub fn task(&mut self, format: TaskFormat, cells: &mut Vec<Tile>) -> Result<u64, ReadError> {
        let within = self.number("K", 0..=self.limits.within)?;
        self.board(format, 'A', cells)?;
        self.board(format, 'B', cells)?;
        Ok(within)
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

    fn board(
        &mut self,
        format: TaskFormat,
        name: char,
        cells: &mut Vec<Tile>,
    ) -> Result<(), ReadError> {
        let first = cells.len();
        for row in 1..=format.shape().rows() {
            let place = format_args!("row {row} of board {name}");
            self.token(place)?;
            for c in String::from_utf8_lossy(&self.text).chars() {
                let tile = format.cell(c).ok_or_else(|| self.fault(format.stray(place, c)))?;
                cells.push(tile);
            }
            if self.text.len() != format.shape().cols() {
                return Err(self.fault(format.miscounted(place, self.text.len())));
            }
            if let Some((cause, _)) = format.fault(name, &cells[first..], format.shape().cols()) {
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
