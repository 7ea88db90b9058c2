//! Splits text into lines of tokens, before anything is known of what the lines mean.

use std::io::Read;

use super::cells::pieces;
use crate::puzzle::Shape;
use crate::text::error::{ReadError, ReadErrorKind, quoted};
use crate::text::scanner::Scanner;

/// The most cells on a board, and so the most characters that a line may turn into cells.
pub(super) const MAX_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;
/// The most characters in a line's tokens: ten digits for every cell.
const MAX_CHARACTERS: usize = 10 * MAX_CELLS;
const MAX_NESTING: usize = 16;

/// A line of text, or several that one pair of brackets holds together.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub number: u64,
    /// An empty line stands before this one.
    pub after_gap: bool,
    /// The tokens, with a space between two in a row and a slash after each marked row.
    text: String,
    tokens: usize,
    /// The rows that slashes, semicolons or brackets end.
    marked_rows: usize,
}

impl Line {
    /// Whether rows are marked, so that the line is a whole board.
    pub fn has_rows(&self) -> bool {
        self.marked_rows > 0
    }

    pub fn rows(&self) -> impl Iterator<Item = &str> + Clone {
        pieces(self.text.strip_suffix('/').unwrap_or(&self.text), b'/')
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether every token is a word, as in a title or a header row, and none a tile.
    pub fn is_words(&self) -> bool {
        let is_word = |token: &str| token.len() > 1 && token.starts_with(char::is_alphabetic);
        self.text.split([' ', '/']).all(is_word)
    }

    fn end_row(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('/') {
            self.text.push('/');
            self.marked_rows += 1;
        }
    }

    fn start_token(&mut self, after_semicolon: bool) {
        if !self.text.is_empty() && !self.text.ends_with('/') {
            self.text.push(if after_semicolon { ';' } else { ' ' });
        }
        self.tokens += 1;
    }

    /// Semicolons end rows if something else parts the cells, and otherwise part the cells.
    fn settle_semicolons(&mut self) {
        if self.text.contains(';') {
            let ends_rows = self.text.contains(' ');
            self.marked_rows += usize::from(ends_rows);
            self.text = self.text.replace(';', if ends_rows { "/" } else { " " });
        }
    }
}

/// Reads the next line that has a token.
pub(super) fn next_line(scanner: &mut Scanner<impl Read>) -> Result<Option<Line>, ReadError> {
    let mut after_gap = false;
    while scanner.peek()?.is_some() {
        let line = Lexer { scanner, line: Line { after_gap, ..Line::default() } }.line()?;
        if line.tokens > 0 {
            scanner.mark();
            return Ok(Some(line));
        }
        after_gap |= !scanner.line_had_comment();
    }
    Ok(None)
}

struct Lexer<'a, R> {
    scanner: &'a mut Scanner<R>,
    line: Line,
}

impl<R: Read> Lexer<'_, R> {
    fn line(mut self) -> Result<Line, ReadError> {
        self.line.number = self.scanner.line();
        self.line.text.reserve(48);
        let mut closers = Vec::new();
        let mut in_token = false;
        // Commas since the last token: two leave an empty cell, which must not vanish.
        let (mut commas, mut after_semicolon) = (0, false);
        while let Some(c) = self.scanner.peek()? {
            let was_in_token = std::mem::replace(&mut in_token, false);
            match c {
                '\n' if closers.is_empty() => break,
                ' ' | '\n' | '"' | '\'' | '“' | '”' | '‘' | '’' | '|' => {}
                ',' | '、' => commas += 1,
                ';' => (commas, after_semicolon) = (commas + 1, true),
                '/' => self.line.end_row(),
                '[' | '(' | '{' => {
                    if closers.is_empty() {
                        self.line.end_row();
                    }
                    closers.push(if c == '(' { ')' } else { char::from(c as u8 + 2) });
                    commas = 0;
                    if closers.len() > MAX_NESTING {
                        return Err(self
                            .scanner
                            .fault(format!(
                                "too many brackets: they nest at most {MAX_NESTING} deep"
                            ))
                            .of_kind(ReadErrorKind::TooLarge));
                    }
                }
                ']' | ')' | '}' => {
                    if closers.pop() != Some(c) {
                        return Err(self.scanner.fault(format!("{c:?} closes no bracket")));
                    }
                    if !closers.is_empty() {
                        self.line.end_row();
                    }
                }
                _ => {
                    if !was_in_token {
                        self.check_no_empty_cell(std::mem::take(&mut commas))?;
                        self.line.start_token(std::mem::take(&mut after_semicolon));
                    }
                    in_token = true;
                    self.line.text.push(c);
                    self.check_size()?;
                }
            }
            self.scanner.advance();
        }
        self.scanner.advance();
        if !closers.is_empty() {
            return Err(ReadError::at(self.line.number, "a bracket is never closed"));
        }
        self.line.settle_semicolons();
        Ok(self.line)
    }

    fn check_no_empty_cell(&self, commas: usize) -> Result<(), ReadError> {
        if commas > 1 && self.line.tokens > 0 {
            return Err(self.scanner.fault("a cell is empty; write the blank as 0 or _"));
        }
        Ok(())
    }

    #[inline]
    fn check_size(&self) -> Result<(), ReadError> {
        let Line { text, tokens, marked_rows, .. } = &self.line;
        if *tokens <= MAX_CELLS
            && text.len() <= MAX_CHARACTERS + tokens
            && *marked_rows < Shape::MAX_SIDE
        {
            return Ok(());
        }
        Err(self.too_large())
    }

    #[cold]
    fn too_large(&self) -> ReadError {
        self.scanner
            .fault(format!(
                "{} is larger than the largest board, {side}x{side}",
                quoted(&self.line.text),
                side = Shape::MAX_SIDE
            ))
            .of_kind(ReadErrorKind::TooLarge)
    }
}
