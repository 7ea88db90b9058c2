//! Settles whether a `#`, or a comma at the end of a row, stands for the blank.
//!
//! It does if it completes a board that has no other blank, which only the board's other rows can
//! show. So such a line is held back while a copy of the reading tries it with the extra cell.

use std::collections::VecDeque;
use std::mem::take;

use super::cells;
use super::line::Line;
use super::reading::{Found, Grouping, Output, Reading};
use super::tiles::{self, EMPTY};
use crate::puzzle::{Shape, Tile};
use crate::text::{Note, ReadError};

/// A reading, and the lines that it has yet to be fed.
#[derive(Debug)]
pub(super) struct Lookahead {
    pub reading: Reading,
    held: VecDeque<Line>,
    /// An empty line stood before a comment that has been dropped.
    after_gap: bool,
    /// How many lines turned out to hold the blank.
    pub blanks_found: usize,
}

impl Lookahead {
    pub fn new(reading: Reading) -> Self {
        Self { reading, held: VecDeque::new(), after_gap: false, blanks_found: 0 }
    }

    /// As [`Reading::feed`].
    pub fn feed(&mut self, line: Option<&Line>, out: &mut Output) -> Result<(), ReadError> {
        if self.held.is_empty()
            && !self.after_gap
            && line.is_none_or(|line| line.with_blank.is_none())
        {
            return self.reading.feed(line, out);
        }
        self.held.extend(line.cloned());
        while let Some(holds_blank) = self.first_holds_blank(line.is_none()) {
            let mut first = self.held.pop_front().expect("a line was judged");
            match first.with_blank.take() {
                Some(with_blank) if holds_blank => first = *with_blank,
                Some(with_blank) if first.is_empty() => self.note_lost_board(&with_blank, out),
                _ => {}
            }
            self.blanks_found += usize::from(holds_blank);
            first.after_gap |= take(&mut self.after_gap);
            match first.is_empty() {
                true => self.after_gap = first.after_gap,
                false => self.reading.feed(Some(&first), out)?,
            }
        }
        if line.is_none() { self.reading.feed(None, out) } else { Ok(()) }
    }

    /// Whether the first line held has the extra cell; `None` until enough lines have come.
    fn first_holds_blank(&self, has_ended: bool) -> Option<bool> {
        let first = self.held.front()?;
        let Some(with_blank) = &first.with_blank else { return Some(false) };
        if self.reading.rows.len() + self.held.len() > 4 * Shape::MAX_SIDE {
            return Some(false);
        }
        let with_blank =
            Line { after_gap: first.after_gap || self.after_gap, ..*with_blank.clone() };
        // A board has one blank, so it ends before another line that starts with `#`.
        let rest = self.held.iter().skip(1).map(|line| (!line.is_empty()).then_some(line));
        let lines = [Some(&with_blank)].into_iter().chain(rest).chain(has_ended.then_some(None));

        let (mut copy, mut out) = (self.reading.clone(), Output::default());
        for line in lines {
            let has_failed = copy.feed(line, &mut out).is_err();
            if let Some(found) = out.boards.iter().find(|found| found.last_line >= first.number) {
                return Some(
                    found.line <= first.number && self.is_credible(first, &with_blank, found),
                );
            }
            if has_failed || line.is_none() {
                return Some(false);
            }
        }
        None
    }

    /// Comments and stray commas are common, and a few complete a board by chance.
    fn is_credible(&self, line: &Line, with_blank: &Line, found: &Found) -> bool {
        let (board, known) = (&found.board, self.reading.known());
        let is_one_line = found.line == found.last_line;
        let is_numbered = || {
            let shape_is_given = !is_one_line || with_blank.has_rows || known.shape.is_some();
            board.shape().cells() > if shape_is_given { 1 } else { 4 } && tiles::is_numbered(board)
        };
        if with_blank.text.contains(EMPTY) {
            let rows = self.reading.rows.iter().chain(&self.held);
            let mut rows = rows.filter(|row| (found.line..=found.last_line).contains(&row.number));
            return rows.all(|row| row.commas == line.commas) && (!is_one_line || is_numbered());
        }
        let all_letters = || tiles::all(board, |tile| matches!(tile, Tile::Letter(_)));
        let all_numbers = || tiles::all(board, |tile| matches!(tile, Tile::Number(_)));
        let is_said = !line.is_empty() || known.blank == Some("#");
        // A square with a mistyped tile must not shrink to a smaller board and a comment.
        let is_square = board.shape().rows() == board.shape().cols();
        let is_mistyped =
            is_square && board.blank() > 0 && self.reading.grouping != Grouping::Stacked;
        is_numbered()
            || (all_letters() && board.shape().cells() > 1 && (is_said || !is_one_line))
            || (all_numbers() && board.shape().cells() > 1 && (is_said || is_mistyped))
    }

    /// Notes a comment that would be a numbered board, such as `#123`.
    fn note_lost_board(&self, line: &Line, out: &mut Output) {
        let board = cells::flat((line.number, &line.text), self.reading.known());
        if board.is_ok_and(|board| board.shape().cells() > 1 && tiles::is_numbered(&board)) {
            let role = "a comment; if it is a board, give --size and --blank '#'";
            out.notes.push(Note::skipped(line.number, &line.text, role));
        }
    }
}
