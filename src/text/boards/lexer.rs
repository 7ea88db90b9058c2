//! Splits one line of text into rows of tokens.

use std::borrow::Cow;
use std::io::Read;

use super::line::Line;
use super::tiles::{EMPTY, HASH};
use crate::puzzle::Shape;
use crate::text::error::{ReadError, ReadErrorKind, quoted};
use crate::text::prose::{self, is_word};
use crate::text::scanner::Scanner;

const MAX_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;
/// The most characters in a line's tokens: ten digits for every cell.
const MAX_CHARACTERS: usize = 10 * MAX_CELLS;
const MAX_NESTING: usize = 16;
const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

/// Reads the next line, or as many as its brackets hold together. If it ends in a comment, also
/// gives the line that has the comment as more cells.
pub(super) fn read(scanner: &mut Scanner<impl Read>) -> Result<(Line, Option<Line>), ReadError> {
    let (number, mut text) = (scanner.line(), String::with_capacity(48));
    let (mut depth, mut is_in_row, mut next_check) = (0, false, MAX_CELLS);
    let comment = loop {
        let start = text.len();
        while let Some(c) = scanner.peek()?.filter(|&c| c != '\n') {
            text.push(plain(c));
            scanner.advance();
            text += scanner.take_ascii();
            if text.len() > next_check {
                check_size(number, &text)?;
                next_check *= 2;
                if nesting(&text).sum::<isize>() > MAX_NESTING as isize {
                    break;
                }
            }
        }
        let has_ended = scanner.peek()?.is_none();
        scanner.advance();
        let mut comment = scanner.take_comment();
        // Without a word after it, a `#` is a cell if it touches one or is within a row's brackets.
        let is_open = |text: &str, was| nesting(text).next_back().map_or(was, |step| step > 0);
        let touches = |c: char| c.is_ascii_digit() || c == '/';
        let is_cell = |rest: &mut String| {
            let is_touching = text.ends_with(touches) && !rest.trim().is_empty();
            !has_words(rest) && (is_touching || is_open(&text[start..], is_in_row))
        };
        if let Some(cells) = comment.take_if(is_cell) {
            text = with_comment(text, &cells);
        }
        is_in_row = is_open(&text[start..], is_in_row);
        depth += nesting(&text[start..]).sum::<isize>();
        if depth <= 0 || depth > MAX_NESTING as isize || has_ended {
            break comment;
        }
        text.push('\n');
    };
    let with_comment = comment.and_then(|it| parse(number, &with_comment(text.clone(), &it)).ok());
    let mut line = parse(number, &text)?;
    line.is_delimited |= scanner.take_tab();
    Ok((line, with_comment))
}

#[inline]
fn plain(c: char) -> char {
    match c {
        '"' | '\'' | '“' | '”' | '‘' | '’' => ' ',
        '、' => ',',
        '│' | '┃' | '║' => '|',
        _ => c,
    }
}

/// Gives 1 for each opening bracket, and -1 for each closing one.
fn nesting(text: &str) -> impl DoubleEndedIterator<Item = isize> {
    text.bytes().filter_map(|byte| match byte {
        b'[' | b'(' | b'{' => Some(1),
        b']' | b')' | b'}' => Some(-1),
        _ => None,
    })
}

fn has_words(text: &str) -> bool {
    text.split([' ', ',', '(']).any(is_word)
}

/// Adds a comment to its line, up to a second `#` that starts prose.
fn with_comment(mut text: String, comment: &str) -> String {
    let prose = comment.rsplit_once(HASH).filter(|(_, rest)| has_words(rest));
    text.push(HASH);
    text.extend(prose.map_or(comment, |(cells, _)| cells).chars().map(plain));
    text
}

fn check_size(line: u64, text: &str) -> Result<(), ReadError> {
    const SIDE: usize = Shape::MAX_SIDE;
    let tokens = || text.split(|c| " \n,;|/[](){}".contains(c)).filter(|it| !it.is_empty());
    if tokens().count() <= MAX_CELLS && tokens().map(str::len).sum::<usize>() <= MAX_CHARACTERS {
        return Ok(());
    }
    let cause = format!("{} is larger than the largest board, {SIDE}x{SIDE}", quoted(text));
    Err(ReadError::at(line, cause).of_kind(ReadErrorKind::TooLarge))
}

fn parse(number: u64, text: &str) -> Result<Line, ReadError> {
    let mut line = Line { number, ..Line::default() };
    if text.len() > MAX_CELLS {
        check_size(number, text)?;
    }
    if let Some(tokens) = simple_tokens(text) {
        line.text = tokens;
    } else {
        let cells = without_prefix(text, &mut line);
        let rows = without_brackets(cells, &mut line)?;
        split_cells(&rows.replace("->", " -> ").replace("<-", " <- "), &mut line);
    }
    let has = |wanted: &[u8]| text.bytes().any(|byte| wanted.contains(&byte));
    line.is_delimited = has(b",;|") && !has(b"[({");
    if let Some((shape, cells)) = line.is_delimited.then(|| contest_board(&line.text)).flatten() {
        // Among a contest's digits and letters, `X` is a tile.
        (line.shape, line.text) = (Some(shape), cells.replace('0', "_"));
    }
    line.is_whole = line.has_rows() || line.shape.is_some();
    Ok(line)
}

/// The tokens of the usual line, in one pass: letters and digits with one separator between them,
/// perhaps in square brackets.
fn simple_tokens(text: &str) -> Option<String> {
    let list = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let (mut tokens, mut last) = (Vec::with_capacity(list.len()), b' ');
    for byte in list.bytes() {
        match (std::mem::replace(&mut last, byte), byte) {
            (_, b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z') => tokens.push(byte),
            (b',', b' ') => {}
            (b' ' | b',' | b'/', _) => return None,
            (_, b' ' | b',') => tokens.push(b' '),
            (_, b'/') => tokens.push(b'/'),
            _ => return None,
        }
    }
    (list.is_empty() || last.is_ascii_alphanumeric()).then(|| String::from_utf8(tokens).ok())?
}

/// Removes a prefix that ends in a colon: a label, or the size in a game ID. A label may also end
/// in the `=` of an assignment, as in `start = [1, 2, 3, 0]`.
fn without_prefix<'a>(text: &'a str, line: &mut Line) -> Cow<'a, str> {
    let is_assignment = |&(name, value): &(&str, &str)| {
        let starts_board = |c: char| c.is_ascii_digit() || OPENERS.contains(&c);
        value.trim_start().starts_with(starts_board) && prose::label(name.trim()).is_some()
    };
    let assignment = || text.split_once('=').filter(is_assignment);
    let Some((prefix, rest)) = text.split_once(':').or_else(assignment) else { return text.into() };
    let prefix = prefix.trim();
    line.role = prose::label(prefix);
    line.shape = prefix.split_once(['x', 'X']).and_then(|(cols, rows)| width_by_height(cols, rows));
    match prefix.parse::<u32>() {
        _ if line.role.is_some() || line.shape.is_some() => rest.into(),
        Ok(index) => format!("{index} {rest}").into(),
        Err(_) => text.into(),
    }
}

/// Puts a slash after each row that brackets mark. One pair of brackets is a flat list.
fn without_brackets(text: Cow<'_, str>, line: &mut Line) -> Result<String, ReadError> {
    let (mut open, mut at) = (Vec::new(), line.number);
    for c in text.chars() {
        at += u64::from(c == '\n');
        open.extend(OPENERS.iter().position(|&opener| opener == c));
        if open.len() > MAX_NESTING {
            let cause = format!("brackets nest at most {MAX_NESTING} deep");
            return Err(ReadError::at(at, cause).of_kind(ReadErrorKind::TooLarge));
        } else if CLOSERS.contains(&c) && open.pop().map(|kind| CLOSERS[kind]) != Some(c) {
            return Err(ReadError::at(at, format!("{c:?} closes no bracket")));
        }
    }
    if !open.is_empty() {
        return Err(ReadError::at(line.number, "a bracket is never closed"));
    }
    match text.matches(OPENERS).count() {
        0 => Ok(text.into()),
        1 => {
            let counts = text.lines().map(|text| text.split(|c| " ,;[](){}".contains(c)));
            let counts = counts.map(|tokens| tokens.filter(|token| !token.is_empty()).count());
            let counts: Vec<_> = counts.filter(|&count| count > 0).collect();
            line.even_lines =
                if counts.iter().all(|&it| it == counts[0]) { counts.len() } else { 0 };
            Ok(text.replace(OPENERS, " ").replace(CLOSERS, " ").trim().trim_end_matches(',').into())
        }
        _ => Ok(text.replace(OPENERS, "/").replace(CLOSERS, "/")),
    }
}

/// Fills in the line's text from `rows`, which has no brackets.
fn split_cells(rows: &str, line: &mut Line) {
    let bordered = rows.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let rows = bordered.unwrap_or(rows).trim();
    // Semicolons and bars separate the cells, unless something else does. Then they end rows.
    let has_two =
        |piece: &str| piece.split([' ', ',']).filter(|it| !it.is_empty()).nth(1).is_some();
    let rows = match rows.contains([';', '|']) {
        true if rows.split([';', '|', '/']).any(has_two) => {
            rows.trim_end_matches([';', '|']).replace([';', '|'], "/").into()
        }
        true => rows.replace([';', '|'], ",").into(),
        false => Cow::from(rows),
    };
    let is_padding = |c| matches!(c, ' ' | '\n' | ',');
    for row in rows.split_inclusive('/').filter(|row| row.contains(|c| !is_padding(c) && c != '/'))
    {
        for cell in row.trim_end_matches('/').trim_matches(is_padding).split(',') {
            let is_empty = cell.trim().is_empty();
            for token in cell.split_ascii_whitespace().chain(is_empty.then_some(",")) {
                line.text.extend([token, " "]);
            }
        }
        line.text.pop();
        line.text.extend(row.ends_with('/').then_some('/'));
    }
    let spare_commas = (rows.matches(',').count() + 1).checked_sub(line.tokens().count());
    let padded =
        (spare_commas == Some(1) && !line.has_rows()).then(|| match rows.starts_with(',') {
            true => format!("{EMPTY} {}", line.text),
            false => format!("{} {EMPTY}", line.text),
        });
    match padded.filter(|_| !line.text.is_empty()) {
        // A border leaves no doubt that there is an empty cell within it.
        Some(padded) if bordered.is_some() => line.text = padded,
        padded => line.padded = padded,
    }
}

fn width_by_height(cols: &str, rows: &str) -> Option<Shape> {
    Shape::new(rows.parse().ok()?, cols.parse().ok()?).ok()
}

/// The shape and the cells of `3,2,12=340`: the width, the height, and a character a cell.
fn contest_board(text: &str) -> Option<(Shape, &str)> {
    let (sides, cells) = text.rsplit_once(' ')?;
    let (cols, rows) = sides.split_once(' ')?;
    let shape = width_by_height(cols, rows).filter(|it| !it.is_line() && it.cells() > 4)?;
    (cells.len() == shape.cells()).then_some((shape, cells))
}
