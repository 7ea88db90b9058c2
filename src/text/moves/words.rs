//! The words of a solution, without the marks between them and what is said of its length.

use std::collections::VecDeque;
use std::io::Read;

use crate::puzzle::{Metric, Shape, Solution};
use crate::text::error::{ReadError, ReadErrorKind};
use crate::text::scanner::Scanner;

/// This is longer than any tile or direction, so a longer word can only be a run of letters.
const LONGEST_WORD: usize = 64;
/// What may be said before the moves, and after their count.
const LABELS: [&str; 4] = ["moves", "solution", "answer", "path"];
const UNITS: [&str; 4] = ["moves", "move", "steps", "step"];
/// Between letters or tiles, these arrows only join two moves.
const JOINERS: [&str; 3] = ["->", "→", ">"];

pub(super) struct Word {
    pub text: String,
    pub line: u64,
    /// It ends as the number of an item in a list does, in `1.` or `1)`.
    pub is_ordinal: bool,
}

pub(super) struct Words<R> {
    scanner: Scanner<R>,
    ahead: VecDeque<Word>,
    has_started: bool,
    /// The number of moves that the text claims, and its line.
    count: Option<(usize, u64)>,
    most_moves: usize,
}

impl<R: Read> Words<R> {
    /// Starts to read the moves for a board of `shape`, after any label such as `Solution:`.
    pub fn new(input: R, shape: Shape) -> Result<Self, ReadError> {
        // Room for the wandering of a depth-first search, and for twice a large fast solution.
        let most_moves = 10_000_000 + 3 * shape.cells() * (shape.rows() + shape.cols());
        let (scanner, ahead) = (Scanner::new(input), VecDeque::new());
        let mut words = Self { scanner, ahead, has_started: false, count: None, most_moves };
        if words.is_one_of(0, &LABELS)? {
            words.ahead.pop_front();
        }
        Ok(words)
    }

    /// The word at `index`, counted from the first that has not been taken.
    pub fn get(&mut self, index: usize) -> Result<Option<&Word>, ReadError> {
        while self.ahead.len() <= index {
            let Some(word) = self.read_word()? else { break };
            self.ahead.push_back(word);
        }
        Ok(self.ahead.get(index))
    }

    /// The unread rest of the first word, after any phrase such as `2 moves`.
    pub fn first(&mut self) -> Result<Option<&Word>, ReadError> {
        if self.count.is_none() && self.number(0)?.is_some() && self.is_one_of(1, &UNITS)? {
            self.take_count()?;
            self.ahead.pop_front();
            // The solver may add `(not proven shortest; at least 40)`.
            if self.is_one_of(0, &["not"])? && self.number(5)?.is_some() {
                self.ahead.drain(..=5);
            }
        }
        self.get(0)
    }

    /// Takes so many bytes from the front of the first word.
    pub fn take(&mut self, len: usize) {
        self.ahead[0].text.drain(..len);
        if self.ahead[0].text.is_empty() {
            self.ahead.pop_front();
        }
        self.scanner.mark();
    }

    /// Takes an arrow that joins the last move to another, as in `Down -> Right`.
    pub fn take_joiner(&mut self) -> Result<(), ReadError> {
        let starts = |word: &Word| JOINERS.into_iter().find(|it| word.text.starts_with(it));
        let Some(joiner) = self.get(0)?.and_then(starts) else { return Ok(()) };
        self.take(joiner.len());
        match self.get(0)? {
            Some(_) => Ok(()),
            None => Err(self.scanner.fault(format!("no move follows the last {joiner}"))),
        }
    }

    pub fn number(&mut self, index: usize) -> Result<Option<usize>, ReadError> {
        Ok(self.get(index)?.and_then(|word| word.text.parse().ok()))
    }

    /// Takes the first word as the number of moves.
    pub fn take_count(&mut self) -> Result<(), ReadError> {
        self.count = self.number(0)?.zip(self.ahead.pop_front().map(|word| word.line));
        Ok(())
    }

    /// Whether the first word is a number on a line of its own, and no count has been given yet.
    pub fn starts_with_lone_number(&mut self) -> Result<bool, ReadError> {
        let line = self.first()?.map(|word| word.line);
        let is_alone = self.get(1)?.map(|word| word.line) != line;
        Ok(is_alone && self.count.is_none() && self.number(0)?.is_some())
    }

    /// Checks that so many moves are within the limit.
    pub fn check_limit(&self, moves: usize) -> Result<(), ReadError> {
        if moves <= self.most_moves {
            return Ok(());
        }
        let cause = format!("there are more than {} moves", self.most_moves);
        Err(self.scanner.fault(cause).of_kind(ReadErrorKind::TooLarge))
    }

    /// Checks the count that the text gave, which may be of single tiles or of whole slides.
    pub fn check_count(&self, moves: &Solution) -> Result<(), ReadError> {
        let Some((count, line)) = self.count else { return Ok(()) };
        let steps = moves.steps().len();
        if count == steps || count == moves.grouped(Metric::MultiTile).count() {
            return Ok(());
        }
        let cause = format!("the count of moves is given as {count}, but it is {steps}");
        Err(ReadError::at(line, cause))
    }

    fn is_one_of(&mut self, index: usize, names: &[&str]) -> Result<bool, ReadError> {
        let is_named = |word: &Word| names.iter().any(|name| name.eq_ignore_ascii_case(&word.text));
        Ok(self.get(index)?.is_some_and(is_named))
    }

    /// Reads up to the next separator. A long run of letters comes in pieces, and is never split
    /// before a count or inside a cell such as `r2c3`.
    fn read_word(&mut self) -> Result<Option<Word>, ReadError> {
        let (mut text, mut line, mut is_ordinal) = (String::new(), 0, false);
        while let Some(c) = self.scanner.peek()? {
            let most = LONGEST_WORD * (1 + usize::from(matches!(c, '0'..='9' | 'c' | 'C')));
            if text.len() >= most {
                break;
            }
            line = if text.is_empty() { self.scanner.line() } else { line };
            self.scanner.advance();
            let is_separator = match c {
                ' ' | '\n' | ',' | ';' | '[' | ']' | '(' | ')' | '"' | '\'' => true,
                // `->` is an arrow, `5.0` one number, and a lone `-` no answer.
                '-' => self.has_started && self.scanner.peek()? != Some('>'),
                '.' => {
                    let is_digit = |c: char| c.is_ascii_digit();
                    self.has_started
                        && !(text.ends_with(is_digit) && self.scanner.peek()?.is_some_and(is_digit))
                }
                ':' | '–' | '。' | '、' => self.has_started,
                _ => false,
            };
            is_ordinal = is_separator && matches!(c, '.' | ')' | ':');
            match is_separator {
                true if !text.is_empty() => break,
                true => {}
                false => text.push(c),
            }
            self.has_started |= !is_separator;
        }
        Ok((!text.is_empty()).then_some(Word { text, line, is_ordinal }))
    }
}
