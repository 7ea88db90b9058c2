//! Splits text into lines of tokens.

use std::io::Read;
use std::mem::take;

use super::line::Line;
use super::tiles::{EMPTY, HASH, WALL, tile};
use crate::puzzle::Shape;
use crate::text::error::{ReadError, ReadErrorKind, quoted};
use crate::text::prose;
use crate::text::scanner::Scanner;

/// The most cells on a board, and so the most characters that a line may turn into cells.
pub(super) const MAX_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;
/// The most characters in a line's tokens: ten digits for every cell.
const MAX_CHARACTERS: usize = 10 * MAX_CELLS;
const MAX_NESTING: usize = 16;

/// Reads the next line that has a token, or a comment of at least `shortest` bytes that may be cells.
pub(super) fn next_line(
    scanner: &mut Scanner<impl Read>,
    shortest: usize,
) -> Result<Option<Line>, ReadError> {
    let mut after_gap = false;
    while scanner.peek()?.is_some() || scanner.has_comment() {
        let line = Lexer::new(scanner.line(), after_gap).read(scanner)?;
        if let Some(note) = prose::markup(line.number, &line.text) {
            scanner.notes.push(note);
            after_gap = true;
        } else if !line.is_empty() {
            scanner.mark();
            return Ok(Some(line));
        } else if line
            .with_blank
            .iter()
            .chain(&line.with_walls)
            .any(|line| line.text.len() >= shortest)
        {
            return Ok(Some(line));
        } else {
            after_gap |= !line.has_comment;
        }
    }
    Ok(None)
}

#[derive(Clone, Default)]
struct Lexer {
    line: Line,
    /// The line of the next character, which brackets may take past the first.
    at: u64,
    tokens: usize,
    marked_rows: usize,
    closers: Vec<char>,
    had_brackets: bool,
    in_token: bool,
    /// Commas and semicolons since the last token: two leave an empty cell between them.
    commas: usize,
    after_semicolon: bool,
    starts_with_comma: bool,
    /// How many tokens there were at each line end within brackets.
    breaks: Vec<usize>,
}

impl Lexer {
    fn new(number: u64, after_gap: bool) -> Self {
        let line = Line { number, after_gap, text: String::with_capacity(48), ..Line::default() };
        Self { line, at: number, ..Self::default() }
    }

    fn read(mut self, scanner: &mut Scanner<impl Read>) -> Result<Line, ReadError> {
        let (to_next_hash, whole) = loop {
            let next = scanner.peek()?;
            if let Some(c) = next.filter(|&c| c != '\n') {
                self.push(c)?;
                scanner.advance();
                continue;
            }
            scanner.advance();
            let comment = scanner.take_comment();
            self.line.has_comment |= comment.is_some();
            let to_next_hash =
                comment.as_ref().and_then(|text| text.trim_start_matches(HASH).split(HASH).next());
            let mut cells =
                (to_next_hash.and_then(as_cells), comment.as_deref().and_then(as_cells));
            if let Some(rest) =
                cells.1.iter().chain(&cells.0).find(|rest| self.continues_brackets(rest))
            {
                self.push_hash(rest)?;
                cells = (None, None);
            }
            if self.closers.is_empty() || next.is_none() {
                break cells;
            }
            self.push('\n')?;
        };
        let with_hash = to_next_hash.and_then(|cells| self.with_hash(&cells));
        let with_blank = with_hash.or_else(|| self.with_empty_end()).map(Box::new);
        let with_hashes = whole.and_then(|cells| self.with_hash(&cells));
        let line = self.finish()?;
        let with_hashes = with_hashes.or_else(|| line.text.contains(HASH).then(|| line.clone()));
        let with_walls =
            with_hashes.map(|line| Box::new(Line { text: line.text.replace(HASH, WALL), ..line }));
        Ok(Line { with_blank, with_walls, ..line })
    }

    /// Whether the text after a `#` goes on with the open brackets, and so is no comment.
    fn continues_brackets(&self, cells: &str) -> bool {
        self.closers.last().is_some_and(|&closer| {
            let opened = cells.chars().filter(|&c| closer_of(c) == Some(closer)).count();
            cells.starts_with([',', ';', '"', '\'']) || cells.matches(closer).count() > opened
        })
    }

    fn push_hash(&mut self, cells: &str) -> Result<(), ReadError> {
        [HASH].into_iter().chain(cells.chars()).try_for_each(|c| self.push(c))
    }

    fn with_hash(&self, cells: &str) -> Option<Line> {
        let mut lexer = self.clone();
        lexer.push_hash(cells).and_then(|()| lexer.finish()).ok()
    }

    /// The row with an empty cell at the one end that has a comma, if commas part all its cells.
    fn with_empty_end(&self) -> Option<Line> {
        let is_row = !self.had_brackets && (1..=self.line.commas).contains(&self.tokens);
        if !is_row || self.starts_with_comma == (self.commas > 0) {
            return None;
        }
        let mut line = self.clone().finish().ok()?;
        line.text = match self.starts_with_comma {
            true => format!("{EMPTY} {}", line.text),
            false => format!("{} {EMPTY}", line.text),
        };
        Some(line)
    }

    #[inline]
    fn push(&mut self, c: char) -> Result<(), ReadError> {
        let was_in_token = take(&mut self.in_token);
        match c {
            ' ' | '"' | '\'' | '“' | '”' | '‘' | '’' | '|' => {}
            '\n' => {
                self.at += 1;
                self.end_text_line();
            }
            ',' | '、' | ';' => {
                self.starts_with_comma |= self.tokens == 0;
                self.after_semicolon |= c == ';';
                self.commas += 1;
                self.line.commas += 1;
            }
            '/' => self.end_row(),
            '[' | '(' | '{' => self.open(c)?,
            ']' | ')' | '}' => self.close(c)?,
            _ => {
                if !was_in_token {
                    self.push_empty_cells()?;
                    self.start_token();
                    self.after_semicolon = false;
                }
                self.in_token = true;
                self.line.text.push(c);
                self.check_size()?;
            }
        }
        Ok(())
    }

    fn open(&mut self, bracket: char) -> Result<(), ReadError> {
        if self.closers.is_empty() {
            self.end_row();
        }
        self.closers.extend(closer_of(bracket));
        (self.commas, self.had_brackets) = (0, true);
        if self.closers.len() > MAX_NESTING {
            return Err(
                self.too_large(format!("too many brackets: they nest at most {MAX_NESTING} deep"))
            );
        }
        Ok(())
    }

    fn close(&mut self, bracket: char) -> Result<(), ReadError> {
        if self.closers.pop() != Some(bracket) {
            return Err(ReadError::at(self.at, format!("{bracket:?} closes no bracket")));
        }
        if !self.closers.is_empty() {
            self.end_row();
        }
        Ok(())
    }

    fn push_empty_cells(&mut self) -> Result<(), ReadError> {
        let commas = take(&mut self.commas);
        for _ in 1..if self.tokens > 0 { commas } else { 0 } {
            self.start_token();
            self.line.text.push(EMPTY);
            self.check_size()?;
        }
        Ok(())
    }

    fn is_in_row(&self) -> bool {
        !self.line.is_empty() && !self.line.text.ends_with('/')
    }

    fn start_token(&mut self) {
        if self.is_in_row() {
            self.line.text.push(if self.after_semicolon { ';' } else { ' ' });
        }
        self.tokens += 1;
    }

    fn end_row(&mut self) {
        if self.is_in_row() {
            self.line.text.push('/');
            self.marked_rows += 1;
        }
    }

    fn end_text_line(&mut self) {
        if self.tokens > self.breaks.last().copied().unwrap_or(0) {
            self.breaks.push(self.tokens);
        }
    }

    fn finish(mut self) -> Result<Line, ReadError> {
        if !self.closers.is_empty() {
            return Err(ReadError::at(self.line.number, "a bracket is never closed"));
        }
        if let Some(&first) = self.breaks.first() {
            self.end_text_line();
            let is_even = (1..).zip(&self.breaks).all(|(lines, &tokens)| tokens == lines * first);
            self.line.even_lines = if is_even { self.breaks.len() } else { 0 };
        }
        self.line.has_rows = self.marked_rows > 0;
        // Semicolons end rows if something else parts the cells, and otherwise part the cells.
        if self.line.text.contains(';') {
            let ends_rows = self.line.text.contains(' ');
            self.line.has_rows |= ends_rows;
            self.line.text = self.line.text.replace(';', if ends_rows { "/" } else { " " });
        }
        Ok(self.line)
    }

    #[inline]
    fn check_size(&self) -> Result<(), ReadError> {
        const SIDE: usize = Shape::MAX_SIDE;
        let text = &self.line.text;
        if self.tokens <= MAX_CELLS
            && text.len() <= MAX_CHARACTERS + self.tokens
            && self.marked_rows < SIDE
        {
            return Ok(());
        }
        Err(self
            .too_large(format!("{} is larger than the largest board, {SIDE}x{SIDE}", quoted(text))))
    }

    #[cold]
    fn too_large(&self, cause: String) -> ReadError {
        ReadError::at(self.at, cause).of_kind(ReadErrorKind::TooLarge)
    }
}

fn closer_of(bracket: char) -> Option<char> {
    match bracket {
        '(' => Some(')'),
        '[' => Some(']'),
        '{' => Some('}'),
        _ => None,
    }
}

/// What follows a `#`, unless it is prose and so surely a comment.
fn as_cells(cells: &str) -> Option<String> {
    let tokens = || cells.split([' ', ',', ';']).map(|token| token.trim_matches(['"', '\'']));
    // Letters that touch the `#` may be the rest of a row, as in `RA#E/YOUR`.
    let is_word = |token: &str| prose::is_word(token) && tile(token, None).is_err();
    (!tokens().skip(1).any(is_word)).then(|| cells.into())
}
