//! The plain path: one task in any layout, a character at a time, with a cause for each fault.
//!
//! A row is three cells on one line, written together or all apart. Holding to that is what
//! shows up a short row even when the whole file is on one line.

use std::io::Read;

use super::Task;
use crate::binary::State;
use crate::text::error::{ReadError, ReadErrorKind, quoted};
use crate::text::scanner::Scanner;

/// Far longer than any number of 64 bits.
const LONGEST_WORD: usize = 64;

/// Reads T.
pub(super) fn count(scanner: &mut Scanner<impl Read>) -> Result<u64, ReadError> {
    if skip_space(scanner)?.is_none() {
        return Err(
            scanner.fault("the input is empty; it should start with T, the number of tasks")
        );
    }
    let word = Word::read(scanner)?;
    word.number("T, the number of tasks,").map_err(|cause| scanner.fault(cause))
}

/// Checks that nothing follows the last task.
pub(super) fn end(scanner: &mut Scanner<impl Read>, announced: u64) -> Result<(), ReadError> {
    if skip_space(scanner)?.is_none() {
        return Ok(());
    }
    let word = quoted(Word::read(scanner)?.text());
    let cause = format!("T is {announced}, but the input goes on with {word}");
    Err(scanner.fault(cause).in_task(announced.saturating_add(1)))
}

/// Reads the task that is number `ordinal` of `announced`.
pub(super) fn task(
    scanner: &mut Scanner<impl Read>,
    ordinal: u64,
    announced: u64,
) -> Result<Task, ReadError> {
    if skip_space(scanner)?.is_none() {
        let found = ordinal - 1;
        let cause = format!("T is {announced}, but the input ends after {found} of them");
        return Err(scanner.fault(cause));
    }
    let (word, line) = (Word::read(scanner)?, scanner.line());
    let like_a_row = word.len == 3 && word.text().bytes().all(|byte| b"01xX".contains(&byte));
    let within = match word.number("K") {
        Ok(within) if !like_a_row || within >= 100 => within,
        Err(cause) if !like_a_row => return Err(scanner.fault(cause)),
        _ => {
            let hint = if ordinal == 1 { "; is T missing?" } else { "" };
            let row = quoted(word.text());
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
    while cell < 9 {
        let (row, last_line) = (cell / 3 + 1, scanner.line());
        let place = format_args!("row {row} of board {name}");
        let miscounted = |line, cells| {
            let plural = if cells == 1 { "" } else { "s" };
            ReadError::at(line, format!("{place} has {cells} cell{plural}, not 3"))
        };
        let in_row = cell % 3;
        let next = match in_row {
            0 => scanner.skip_while(|c| c == ' ' || c == '\n' || (c == '/' && cell > 0))?,
            _ => scanner.skip_while(|c| c == ' ')?,
        };
        match next {
            None | Some('\n' | '/') if in_row > 0 => return Err(miscounted(last_line, in_row)),
            None => return Err(ReadError::at(last_line, format!("the input ends before {place}"))),
            Some(_) => {}
        }

        let word = Word::read(scanner)?;
        if let Some(stray) = word.text().chars().find(|c| !matches!(c, '0' | '1' | 'x' | 'X')) {
            return Err(scanner.fault(format!("{place} has {stray:?}; a cell is 0, 1 or x")));
        }
        let len = word.len as u32;
        if len != 1 && !(in_row == 0 && (len == 3 || (len == 9 && cell == 0))) {
            return Err(miscounted(scanner.line(), if in_row == 0 { len } else { in_row }));
        }
        for byte in word.text().bytes() {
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

fn skip_space(scanner: &mut Scanner<impl Read>) -> Result<Option<char>, ReadError> {
    scanner.skip_while(|c| c == ' ' || c == '\n')
}

/// The characters up to the next white space or slash, held without allocating.
struct Word {
    bytes: [u8; LONGEST_WORD],
    len: usize,
}

impl Word {
    fn read(scanner: &mut Scanner<impl Read>) -> Result<Self, ReadError> {
        let mut word = Self { bytes: [0; LONGEST_WORD], len: 0 };
        while let Some(c) = scanner.peek()? {
            if c == ' ' || c == '\n' || (c == '/' && word.len > 0) {
                break;
            }
            let Some(room) = word.bytes.get_mut(word.len..word.len + c.len_utf8()) else {
                let cause = format!("{} is longer than {LONGEST_WORD} bytes", quoted(word.text()));
                return Err(scanner.fault(cause).of_kind(ReadErrorKind::TooLarge));
            };
            word.len += c.encode_utf8(room).len();
            scanner.advance();
        }
        if word.bytes[..word.len].iter().any(|byte| b",;\"".contains(byte)) {
            let hint = "a task file has no commas, semicolons or quotes; export it with tabs";
            return Err(scanner.fault(format!("{}: {hint}", quoted(word.text()))));
        }
        Ok(word)
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len]).expect("only whole characters are stored")
    }

    fn number(&self, name: &str) -> Result<u64, String> {
        let text = self.text();
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        text.parse().map_err(|_| {
            let fault = if is_digits(text) {
                "does not fit 64 bits"
            } else if text.strip_prefix(['-', '−']).is_some_and(is_digits) {
                "is negative"
            } else {
                "is not a whole number"
            };
            format!("{name} {fault}: {}", quoted(text))
        })
    }
}
