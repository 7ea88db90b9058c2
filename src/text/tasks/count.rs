//! The top of a task file: any titles, and then T.

use std::io::Read;

use super::word::{self, Word, is_separator, skip_separators};
use crate::text::error::{ReadError, quoted};
use crate::text::prose::{self, MOST_TITLES};
use crate::text::scanner::Scanner;

const LONGEST_TITLE: usize = 4096;
const T: &str = "T, the number of tasks,";

/// Reads T, and notes each line that it skips on the way.
pub(super) fn read(scanner: &mut Scanner<impl Read>) -> Result<u64, ReadError> {
    // Should no T come, the first line was to be it.
    let mut first_fault = None;
    for _ in 0..=MOST_TITLES {
        let Some(first) = skip_separators(scanner)? else { break };
        let (line, mut text) = (scanner.line(), String::new());
        if first.is_ascii_digit() || first == '+' {
            text += Word::read(scanner)?.text();
            let next = scanner.skip_while(is_separator)?;
            if let (Ok(count), false) = (word::number(&text, T), next.is_some_and(starts_prose)) {
                return Ok(count);
            }
            text.push(' ');
        }
        let text = rest_of_line(scanner, text)?;
        let (head, rest) = text.split_once(' ').unwrap_or((&text, ""));
        let cause = word::number(head, T).err();
        let cause = cause.unwrap_or_else(|| format!("K should follow T, not {}", quoted(rest)));
        let fault = ReadError::at(line, cause);
        let title = || is_title(&text).then(|| prose::title(line, &text));
        let Some(note) = prose::markup(line, &text).or_else(title) else { return Err(fault) };
        scanner.notes.push(note);
        first_fault.get_or_insert(fault);
    }
    let empty = || scanner.fault("the input is empty; it should start with T, the number of tasks");
    Err(first_fault.unwrap_or_else(empty))
}

/// Whether a character after a number shows it to be part of a title: `13014 - Happy A to B`.
fn starts_prose(c: char) -> bool {
    !c.is_ascii_digit() && !matches!(c, '\n' | '+' | 'x' | 'X')
}

fn is_title(text: &str) -> bool {
    let is_cell = |token: &str| {
        !token.is_empty() && token.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'x' | b'X'))
    };
    // `2 tasks` is T with a remark, and `K A B` a header row.
    let tokens: Vec<_> = text.split(' ').collect();
    match tokens[..] {
        [count, _] if is_cell(count) => false,
        _ => {
            prose::is_title(text, is_cell) || (tokens.len() > 1 && !tokens.into_iter().any(is_cell))
        }
    }
}

/// Adds what is left of the line to `text`, with one space between its tokens.
fn rest_of_line(scanner: &mut Scanner<impl Read>, mut text: String) -> Result<String, ReadError> {
    while let Some(c) = scanner.peek()?.filter(|&c| c != '\n') {
        if text.len() > LONGEST_TITLE {
            return Err(scanner.too_long(quoted(&text), LONGEST_TITLE));
        }
        match is_separator(c) {
            true => text.extend((!text.ends_with(' ')).then_some(' ')),
            false => text.push(c),
        }
        scanner.advance();
    }
    Ok(text.trim_end().into())
}
