//! A file's lines, and the skipping of titles above its boards.
//!
//! `RATE` may be a title or a row, so a line is skipped only if no board can be read with it. The
//! lines that were read to find that out are then read again.

use std::collections::VecDeque;
use std::io::Read;

use super::choice::{self, MOST_LINES, Trial};
use super::lexer;
use super::line::Line;
use super::reading::Options;
use crate::puzzle::{Board, Tile};
use crate::text::prose::{self, MOST_TITLES};
use crate::text::{ReadError, scanner::Scanner};

/// Trying a comment as a row is slow. After this many in a row, only those are tried that are
/// long enough to be a whole board, so that endless comments soon reach the scanner's limit.
const MOST_SHORT_COMMENTS: usize = 4096;

pub(super) struct Source<R> {
    pub scanner: Scanner<R>,
    /// Lines that have been put back.
    again: VecDeque<Line>,
    comments_in_a_row: usize,
    /// The first line since the last board that has `n/a` among numbers.
    pub not_available: Option<u64>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            scanner: Scanner::new(input),
            again: VecDeque::new(),
            comments_in_a_row: 0,
            not_available: None,
        }
    }

    pub fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        if let Some(line) = self.again.pop_front() {
            return Ok(Some(line));
        }
        let shortest =
            if self.comments_in_a_row < MOST_SHORT_COMMENTS { 0 } else { "#12345678".len() };
        let line = lexer::next_line(&mut self.scanner, shortest)?;
        let odd = line.as_ref().filter(|line| has_not_available(&line.text));
        self.not_available = self.not_available.or(odd.map(|line| line.number));
        let is_comment = line.as_ref().is_some_and(Line::is_empty);
        self.comments_in_a_row = if is_comment { self.comments_in_a_row + 1 } else { 0 };
        Ok(line)
    }

    pub fn has_buffered(&self) -> bool {
        !self.again.is_empty() || self.scanner.has_buffered_text()
    }

    /// Chooses a reading, below as many titles as must be skipped.
    pub fn choose(&mut self, options: &Options) -> Result<Trial, ReadError> {
        let mut titles = Vec::new();
        // What is wrong if the first line is no title.
        let mut first_fault = None;
        let (mut trial, is_exhausted) = loop {
            let (mut trial, seen) = self.attempt(options)?;
            let has_failed = trial.out.boards.is_empty() && trial.fault.is_some();
            let is_exhausted = seen.as_ref().is_some_and(|seen| seen.iter().all(Line::is_empty));
            let may_skip = has_failed && titles.len() < MOST_TITLES;
            let Some(title) = seen.filter(|_| may_skip).and_then(|seen| self.skip_title(seen))
            else {
                break (trial, is_exhausted);
            };
            titles.push(title);
            first_fault = first_fault.or(trial.fault.take());
        };
        let Some((_, fault)) = first_fault else { return Ok(trial) };
        let may_be_a_board = match trial.out.boards.front() {
            Some(found) => titles.iter().any(|title| resembles(title, &found.board)),
            None => is_exhausted || titles.len() == MOST_TITLES,
        };
        if may_be_a_board {
            let hint =
                format!("if line {} is a title or header, start it with #", titles[0].number);
            return Err(fault.with_hint(hint));
        }
        titles
            .iter()
            .for_each(|title| trial.out.notes.push(prose::title(title.number, &title.text)));
        Ok(trial)
    }

    /// Chooses a reading, and gives the lines that it took if they can be read again.
    fn attempt(&mut self, options: &Options) -> Result<(Trial, Option<VecDeque<Line>>), ReadError> {
        let mut seen = Some(VecDeque::new());
        let next_line = || {
            let line = self.next_line();
            match (&line, &mut seen) {
                (Ok(line), Some(seen)) if seen.len() < 4 * MOST_LINES => seen.extend(line.clone()),
                _ => seen = None,
            }
            line
        };
        Ok((choice::choose(next_line, options)?, seen))
    }

    /// If the first of `seen` is a title, gives it and puts the others back.
    fn skip_title(&mut self, mut seen: VecDeque<Line>) -> Option<Line> {
        let first = seen.iter().position(|line| !line.is_empty())?;
        let title = seen.remove(first).filter(Line::is_title)?;
        seen.append(&mut self.again);
        self.again = seen;
        Some(title)
    }
}

/// Whether a title may be a mistyped row or board of the same letters as `board`.
fn resembles(title: &Line, board: &Board) -> bool {
    let letter = |tile: &Tile| if let Tile::Letter(c) = *tile { Some(c) } else { None };
    let letters: Vec<_> = board.tiles().iter().filter_map(letter).collect();
    let has_its_case = |c: char| letters.iter().any(|tile| tile.is_uppercase() == c.is_uppercase());
    2 * letters.len() >= board.shape().cells()
        && title.text.contains(char::is_alphabetic)
        && title.text.chars().filter(|c| c.is_alphabetic()).all(has_its_case)
}

/// Whether a line has numbers, and no letters but `n/a`, whose slash passes for the end of a row.
fn has_not_available(text: &str) -> bool {
    if !text.bytes().any(|byte| matches!(byte, b'n' | b'N')) {
        return false;
    }
    let rest = text.to_ascii_lowercase().replace("n/a", "");
    !rest.contains(char::is_alphabetic) && rest.contains(|c: char| c.is_ascii_digit())
}
