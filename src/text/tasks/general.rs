//! The plain path: one task in any layout, a character at a time, with a cause for each fault.
//!
//! A row's cells are on one line, written together or all apart. Holding to that is what
//! shows up a short row even when the whole file is on one line.

use std::fmt::Arguments;
use std::io::Read;

use super::TaskFormat;
use super::word::{self, LONGEST_WORD, Word, is_separator, skip_separators};
use crate::puzzle::Tile;
use crate::text::error::{ReadError, quoted};
use crate::text::{prose, scanner::Scanner};

/// Checks that nothing follows the last task.
pub(super) fn end(scanner: &mut Scanner<impl Read>, announced: u64) -> Result<(), ReadError> {
    if skip_separators(scanner)?.is_none() {
        return Ok(());
    }
    let word = Word::read(scanner)?;
    if let Some(note) = prose::markup(scanner.line(), word.text())
        && skip_separators(scanner)?.is_none()
    {
        scanner.notes.push(note);
        return Ok(());
    }
    let cause = format!("T is {announced}, but the input goes on with {}", quoted(word.text()));
    Err(scanner.fault(cause).in_task(announced.saturating_add(1)))
}

/// Reads the task that is number `ordinal` of `announced`. Gives K, and adds the cells of both
/// boards to `cells`.
pub(super) fn task(
    scanner: &mut Scanner<impl Read>,
    format: TaskFormat,
    (ordinal, announced): (u64, u64),
    cells: &mut Vec<Tile>,
) -> Result<u64, ReadError> {
    if skip_separators(scanner)?.is_none() {
        let found = ordinal - 1;
        let cause = format!("T is {announced}, but the input ends after {found} of them");
        return Err(scanner.fault(cause));
    }
    scanner.take_comment();
    let (word, line) = (Word::read(scanner)?, scanner.line());
    let text = word.text();
    let like_a_row =
        text.len() == format.shape().cols() && text.chars().all(|c| cell(format, c).is_some());
    let within = match word::number(text, "K") {
        Ok(within) if !like_a_row || text == "0" || !text.starts_with('0') => within,
        Err(cause) if !like_a_row => return Err(scanner.fault(cause)),
        _ => {
            let hint = if ordinal == 1 { "; is T missing?" } else { "" };
            let row = quoted(text);
            return Err(scanner.fault(format!("K is missing: {row} is a row of a board{hint}")));
        }
    };
    let mut rows = RowLines { count: 0, last: 0, are_two_a_line: format.shape().rows() > 2 };
    let boards = "AB".chars().try_for_each(|name| board(scanner, format, name, cells, &mut rows));
    scanner.mark();
    if boards.is_ok() && rows.are_two_a_line && rows.count == 2 * format.shape().rows() {
        return Err(scanner.fault("boards A and B may stand side by side; put B beneath A"));
    }
    boards.map(|()| within).map_err(|error| {
        // Where K is missing, a row or a cell passes for it and the fault shows later.
        let like_a_cell = within < 10 && format.cell((b'0' + within as u8).into()).is_some();
        if like_a_row || (like_a_cell && error.line() == Some(line)) {
            error.with_hint(format!("is K missing? {within} on line {line} was read as K"))
        } else {
            error
        }
    })
}

/// How the rows of a task lie on its lines.
struct RowLines {
    count: usize,
    last: u64,
    are_two_a_line: bool,
}

impl RowLines {
    fn add(&mut self, line: u64) {
        self.are_two_a_line &= (line == self.last) == (self.count % 2 == 1);
        (self.count, self.last) = (self.count + 1, line);
    }
}

#[inline]
fn cell(format: TaskFormat, c: char) -> Option<Tile> {
    format.cell(if c == 'X' { 'x' } else { c })
}

/// Adds a board's cells to `cells`.
fn board(
    scanner: &mut Scanner<impl Read>,
    format: TaskFormat,
    name: char,
    cells: &mut Vec<Tile>,
    rows: &mut RowLines,
) -> Result<(), ReadError> {
    let (cols, all) = (format.shape().cols(), format.shape().cells());
    let (first, mut read) = (cells.len(), 0);
    // The line of K, for as long as the rows so far may be its thousands, as in `1,000`.
    let mut grouped = (name == 'A' && scanner.peek()? == Some(',')).then(|| scanner.line());
    while read < all {
        let (row, in_row, last_line) = (read / cols + 1, read % cols, scanner.line());
        let place = format_args!("row {row} of board {name}");
        let miscounted = |line, cells| ReadError::at(line, format.miscounted(place, cells));
        let next = loop {
            let next =
                scanner.skip_while(|c| is_separator(c) || (c == '/' && in_row == 0 && read > 0))?;
            if format.has_walls() {
                refuse_hash_as_wall(scanner, format, in_row)?;
            }
            if next != Some('\n') || in_row > 0 {
                break next;
            }
            scanner.advance();
        };
        match next {
            None | Some('\n' | '/') if in_row > 0 => return Err(miscounted(last_line, in_row)),
            None => return Err(ReadError::at(last_line, format!("the input ends before {place}"))),
            Some(_) => {}
        }

        let len = run_of_cells(scanner, format, (place, in_row), cells)?;
        if len != 1 && !(in_row == 0 && (len == cols || (len == all && read == 0))) {
            return Err(miscounted(scanner.line(), if in_row == 0 { len } else { in_row }));
        }
        if let Some(line) = grouped.filter(|&line| read > 0 && line != scanner.line()) {
            return Err(ReadError::at(
                line,
                "a comma may part K's thousands here; write K without one",
            ));
        }
        let run = &cells[cells.len() - len..];
        let is_digits = || run.iter().all(|tile| matches!(tile, Tile::Number(_)));
        grouped = grouped.filter(|&line| line == scanner.line() && len == 3 && is_digits());
        if let Some((cause, cure)) = format.fault(name, &cells[first..], len) {
            return Err(scanner.fault(cause).with_cure(cure));
        }
        if in_row == 0 {
            rows.add(scanner.line());
        }
        read += len;
    }
    Ok(())
}

/// At the end of a line, refuses a comment that would fill the rest of a row, which has `in_row`
/// cells so far, if its `#` were a wall.
fn refuse_hash_as_wall(
    scanner: &mut Scanner<impl Read>,
    format: TaskFormat,
    in_row: usize,
) -> Result<(), ReadError> {
    if scanner.peek()?.is_some_and(|c| c != '\n') {
        return Ok(());
    }
    let Some(comment) = scanner.take_comment() else { return Ok(()) };
    let cells = comment.chars().filter(|&c| !is_separator(c) && c != '/');
    let fills_rows = (in_row + 1 + cells.clone().count()).is_multiple_of(format.shape().cols());
    if fills_rows && cells.into_iter().all(|c| c == '#' || cell(format, c).is_some()) {
        return Err(scanner.fault("this # stands among cells; write a wall as ="));
    }
    Ok(())
}

/// Adds cells that are written together to `cells`, and gives their number.
fn run_of_cells(
    scanner: &mut Scanner<impl Read>,
    format: TaskFormat,
    (place, in_row): (Arguments<'_>, usize),
    cells: &mut Vec<Tile>,
) -> Result<usize, ReadError> {
    let (longest, mut len) = (LONGEST_WORD.max(format.shape().cells()), 0);
    loop {
        if format.has_walls() && len > 0 && !(in_row + len).is_multiple_of(format.shape().cols()) {
            refuse_hash_as_wall(scanner, format, in_row + len)?;
        }
        let Some(c) = scanner.peek()?.filter(|&c| !word::ends_at(c, len)) else { return Ok(len) };
        if len == longest {
            return Err(scanner.too_long(place, longest));
        }
        cells.push(cell(format, c).ok_or_else(|| scanner.fault(format.stray(place, c)))?);
        scanner.advance();
        len += 1;
    }
}
