//! The plain path: one task in any layout, a character at a time, with a cause for each fault.
//!
//! A row is three cells on one line, written together or all apart. Holding to that is what
//! shows up a short row even when the whole file is on one line.

use std::io::Read;

use super::Task;
use super::word::{self, Word, is_separator, skip_separators};
use crate::binary::State;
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

/// Reads the task that is number `ordinal` of `announced`.
pub(super) fn task(
    scanner: &mut Scanner<impl Read>,
    ordinal: u64,
    announced: u64,
) -> Result<Task, ReadError> {
    if skip_separators(scanner)?.is_none() {
        let found = ordinal - 1;
        let cause = format!("T is {announced}, but the input ends after {found} of them");
        return Err(scanner.fault(cause));
    }
    let (word, line) = (Word::read(scanner)?, scanner.line());
    let text = word.text();
    let like_a_row = text.len() == 3 && text.bytes().all(|byte| b"01xX".contains(&byte));
    let within = match word::number(text, "K") {
        Ok(within) if !like_a_row || within >= 100 => within,
        Err(cause) if !like_a_row => return Err(scanner.fault(cause)),
        _ => {
            let hint = if ordinal == 1 { "; is T missing?" } else { "" };
            let row = quoted(text);
            return Err(scanner.fault(format!("K is missing: {row} is a row of a board{hint}")));
        }
    };
    let boards = board(scanner, 'A').and_then(|start| Ok((start, board(scanner, 'B')?)));
    let (start, goal) = boards.map_err(|error| {
        // Where K is missing, a row or a cell passes for it and the fault shows later.
        if like_a_row || (within < 2 && error.line() == Some(line)) {
            error.with_hint(format!("is K missing? {within} on line {line} was read as K"))
        } else {
            error
        }
    })?;
    Ok(Task { within, start, goal })
}

fn board(scanner: &mut Scanner<impl Read>, name: char) -> Result<State, ReadError> {
    let (mut ones, mut blank, mut cell) = (0, None, 0);
    // The line of K, for as long as the rows so far may be its thousands, as in `1,000`.
    let mut grouped = (name == 'A' && scanner.peek()? == Some(',')).then(|| scanner.line());
    while cell < 9 {
        let (row, last_line) = (cell / 3 + 1, scanner.line());
        let place = format_args!("row {row} of board {name}");
        let miscounted = |line, cells| {
            let plural = if cells == 1 { "" } else { "s" };
            ReadError::at(line, format!("{place} has {cells} cell{plural}, not 3"))
        };
        let in_row = cell % 3;
        let next = match in_row {
            0 => scanner.skip_while(|c| is_separator(c) || c == '\n' || (c == '/' && cell > 0))?,
            _ => scanner.skip_while(is_separator)?,
        };
        match next {
            None | Some('\n' | '/') if in_row > 0 => return Err(miscounted(last_line, in_row)),
            None => return Err(ReadError::at(last_line, format!("the input ends before {place}"))),
            Some(_) => {}
        }

        let word = Word::read(scanner)?;
        let text = word.text();
        if let Some(stray) = text.chars().find(|c| !matches!(c, '0' | '1' | 'x' | 'X')) {
            return Err(scanner.fault(format!("{place} has {stray:?}; a cell is 0, 1 or x")));
        }
        let len = text.len() as u32;
        if len != 1 && !(in_row == 0 && (len == 3 || (len == 9 && cell == 0))) {
            return Err(miscounted(scanner.line(), if in_row == 0 { len } else { in_row }));
        }
        if let Some(line) = grouped.filter(|&line| cell > 0 && line != scanner.line()) {
            return Err(ReadError::at(
                line,
                "a comma may part K's thousands here; write K without one",
            ));
        }
        grouped = grouped
            .filter(|&line| line == scanner.line() && len == 3 && !text.contains(['x', 'X']));
        for byte in text.bytes() {
            ones |= u32::from(byte == b'1') << cell;
            if byte.is_ascii_alphabetic() && blank.replace(cell).is_some() {
                return Err(scanner.fault(format!("board {name} has a second x")));
            }
            cell += 1;
        }
    }
    let blank = blank.ok_or_else(|| scanner.fault(format!("board {name} has no x")))?;
    Ok(State::new(blank, ones))
}
