//! A file's lines of cells, with as many read ahead as the caller asks to see.
//!
//! This step removes comments, rules, fences and labels, and splits a line that holds a pair.

use std::collections::VecDeque;
use std::io::Read;
use std::mem::take;

use super::cells;
use super::lexer;
use super::line::Line;
use super::tiles::{HASH, Known};
use crate::puzzle::Shape;
use crate::text::prose::{self, Role};
use crate::text::{ReadError, scanner::Scanner};

/// The most lines that are read ahead, which is enough for two of the tallest boards.
pub(super) const MOST_LINES: usize = 2 * Shape::MAX_SIDE + 8;
/// The most text that is read ahead, which is enough for two of the largest boards.
const MOST_TEXT: usize = 2 << 20;

/// A line, and the same line with the marks that may or may not be cells: a comment, or a rule.
type Lexed = (Line, Option<Line>);

pub(super) struct Lines<R> {
    pub scanner: Scanner<R>,
    pub known: Known,
    /// The text of the file's size line, which may stand again before each board.
    pub size_line: Option<String>,
    held: VecDeque<Line>,
    /// The line after those held, if the last of them could not be judged without it.
    next: Option<Lexed>,
    /// The last line that was taken from those held.
    previous: Line,
    /// An empty line and a label that wait for the next line of cells.
    after_gap: bool,
    label: Option<(u64, Role)>,
    has_ended: bool,
    /// Some line has held cells between two `#`, as a row in a frame of walls does.
    pub has_frame: bool,
    /// What ended the input early. The lines before it can still be read.
    pub error: Option<ReadError>,
}

/// Lines that follow one another and do not mark their own rows.
pub(super) struct Run<'a> {
    pub lines: &'a [Line],
    /// The run may go on past these lines.
    pub is_open: bool,
    pub known: &'a Known,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R, known: Known) -> Self {
        Self {
            scanner: Scanner::new(input),
            known,
            size_line: None,
            held: VecDeque::new(),
            next: None,
            previous: Line::default(),
            after_gap: false,
            label: None,
            has_ended: false,
            has_frame: false,
            error: None,
        }
    }

    /// The line at `index`, counted from the first that has not been taken.
    pub fn get(&mut self, index: usize) -> Option<&mut Line> {
        while self.held.len() <= index && !self.has_ended {
            self.error = self.read_line().err();
            self.has_ended |= self.error.is_some();
        }
        self.held.get_mut(index)
    }

    /// The lines that have been read and not taken, and what is known of their boards.
    pub fn held(&mut self) -> (&[Line], &Known) {
        (self.held.make_contiguous(), &self.known)
    }

    /// The first line, and the lines that continue it up to `most` in all.
    ///
    /// A run ends before a whole board, a label, the size line or an empty line.
    /// If its second line follows an empty one, the text is double-spaced and those do not count.
    pub fn run(&mut self, most: usize) -> Run<'_> {
        let (mut len, mut text, mut is_double_spaced) = (0, 0, false);
        let is_open = loop {
            if len == most || text > MOST_TEXT {
                break true;
            }
            let Some(line) = self.get(len) else { break self.error.is_some() };
            text += line.text.len();
            let (line, first) = (&self.held[len], &self.held[0]);
            is_double_spaced |= len == 1
                && line.after_gap
                && (cells::are_alike(first, line)
                    || line.padded.is_some()
                    || first.padded.is_some());
            let is_size =
                self.size_line.as_ref() == Some(&line.text) && !cells::are_alike(first, line);
            let is_parted = line.is_whole || line.role.is_some() || is_size;
            if len > 0 && (first.is_whole || is_parted || (line.after_gap && !is_double_spaced)) {
                break false;
            }
            len += 1;
        };
        Run { lines: &self.held.make_contiguous()[..len], is_open, known: &self.known }
    }

    /// Takes the lines of a board.
    pub fn take(&mut self, count: usize) {
        for _ in 0..count {
            self.previous = self.held.pop_front().expect("the lines were held");
        }
    }

    /// Takes a line that is no part of a board, and hands `role` or its label on to the next.
    pub fn skip(&mut self, role: Option<Role>) {
        self.take(1);
        let role = role.or(self.previous.role);
        self.get(0).into_iter().for_each(|line| line.role = role.or(line.role));
    }

    /// Whether the input is already known to have no more lines.
    pub fn is_exhausted(&self) -> bool {
        self.has_ended && self.held.is_empty()
    }

    pub fn has_buffered(&self) -> bool {
        !self.held.is_empty() || self.next.is_some() || self.scanner.has_buffered_text()
    }

    /// Reads one line, and holds it if it has cells.
    fn read_line(&mut self) -> Result<(), ReadError> {
        let Some((mut line, with_marks)) = self.lex()? else {
            self.has_ended = true;
            let unused = |(line, _)| Err(ReadError::at(line, "no board follows this label"));
            return self.label.map_or(Ok(()), unused);
        };
        self.after_gap |= line.after_gap;
        self.label = line.role.map(|role| (line.number, role)).or(self.label);
        if let Some(with_marks) = with_marks {
            line.may_have_lost_cells = true;
            self.has_frame |= line.text.is_empty() && with_marks.text.matches(HASH).count() > 1;
            line = if self.are_cells(&line, &with_marks)? { with_marks } else { line };
        }
        if let Some(role) = prose::label(&line.text)
            && !self.peek()?.is_some_and(|(next, _)| line.has_letters_like(next) && !next.is_whole)
        {
            self.label = Some((line.number, role));
        } else if !line.text.is_empty() {
            self.scanner.mark();
            line.after_gap = take(&mut self.after_gap);
            line.role = self.label.take().map(|(_, role)| role);
            match self.known.pairs.then(|| pair(&line, &self.known)).flatten() {
                Some(pair) => self.held.extend(pair),
                None => self.held.push_back(line),
            }
        }
        Ok(())
    }

    /// Whether a comment or a rule is cells: it is if it completes a board, or a row that is like
    /// the line above or below it.
    fn are_cells(&mut self, line: &Line, with_marks: &Line) -> Result<bool, ReadError> {
        let text = &with_marks.text;
        let is_comment = line.text.is_empty() && self.known.blank.as_deref() != Some("#");
        let is_decoration = !text.contains(char::is_alphanumeric);
        let may_be_blanks = self.known.blanks.map_or(text.contains('_'), |blanks| blanks > 1);
        if is_decoration && !text.contains([HASH, '=']) && !may_be_blanks {
            return Ok(false);
        }
        if is_comment
            && prose::is_word(text.trim_start_matches(HASH))
            && !self.has_neighbour(|other, _| with_marks.has_letters_like(other))?
        {
            return Ok(false);
        }
        let is_large = |line: &Line| {
            let is_stated = line.has_rows() || self.known.size.is_some();
            cells::shape(line, &self.known).map(|shape| is_stated || shape.cells() > 4)
        };
        match is_large(with_marks) {
            Some(true) => return Ok(!is_decoration),
            Some(false) if !is_comment => {
                let is_full_row = |other: &Line, marks: Option<&Line>| {
                    marks.is_none() && cells::are_alike(line, other)
                };
                return Ok(!self.has_neighbour(is_full_row)?);
            }
            _ if line.is_whole || text.len() == 1 || is_large(line) == Some(true) => {
                return Ok(false);
            }
            _ => {}
        }
        self.has_neighbour(|other, other_with_marks| {
            let is_underlined = is_decoration && other.text.chars().all(char::is_alphabetic);
            !is_underlined
                && other_with_marks
                    .into_iter()
                    .chain([other])
                    .any(|it| cells::are_alike(with_marks, it))
        })
    }

    /// Whether the line of cells above or below passes `test`, which also gets it with its marks.
    fn has_neighbour(
        &mut self,
        test: impl Fn(&Line, Option<&Line>) -> bool,
    ) -> Result<bool, ReadError> {
        let passes =
            |(line, with_marks): &Lexed| !line.text.is_empty() && test(line, with_marks.as_ref());
        Ok(test(self.held.back().unwrap_or(&self.previous), None)
            || self.peek()?.is_some_and(passes))
    }

    fn peek(&mut self) -> Result<Option<&Lexed>, ReadError> {
        self.next = self.lex()?;
        Ok(self.next.as_ref())
    }

    /// The next line that has tokens, a label, or marks that may be cells.
    fn lex(&mut self) -> Result<Option<Lexed>, ReadError> {
        if self.next.is_some() {
            return Ok(self.next.take());
        }
        let mut after_gap = false;
        while self.scanner.peek()?.is_some() || self.scanner.has_comment() {
            let (mut line, mut with_marks) = lexer::read(&mut self.scanner)?;
            if let Some(note) = prose::markup(line.number, &line.text) {
                self.scanner.notes.push(note);
                (line.text, with_marks) = (String::new(), None);
            } else if !line.is_whole && prose::is_rule(&line.text) {
                with_marks = Some(line.clone());
                line.text.clear();
            }
            line.after_gap = after_gap;
            after_gap |= line.text.is_empty() && with_marks.is_none();
            let with_marks = with_marks.filter(|line| cells::are_tiles(line, &self.known));
            if !line.text.is_empty() || line.role.is_some() || with_marks.is_some() {
                return Ok(Some((line, with_marks)));
            }
        }
        Ok(None)
    }
}

/// Splits a line into a start and a goal, if it is not a board itself and its halves are boards
/// with a tile in common.
pub(super) fn pair(line: &Line, known: &Known) -> Option<[Line; 2]> {
    let (tokens, half) = (line.tokens().count(), line.tokens().count() / 2);
    let joint = line.tokens().nth(half).filter(|_| tokens % 2 == 1);
    let points_back = matches!(joint, Some("<-" | "<=" | "←"));
    let points_on = |token: &str| {
        matches!(token, "->" | "=>" | "→")
            || prose::label(token.trim_end_matches(':')) == Some(Role::Goal)
    };
    if !(points_back || joint.is_none_or(points_on)) {
        return None;
    }
    let text = line.part(line.text.strip_suffix('/').unwrap_or(&line.text));
    let (start, goal) = (text.without(0, tokens - half)?, text.without(tokens - half, 0)?);
    let (start, goal) = if points_back { (goal, start) } else { (start, goal) };
    let (a, b) = (cells::alone(&start, known)?, cells::alone(&goal, known)?);
    let first_tile = a.tiles().iter().find(|tile| tile.is_movable())?;
    let is_pair = a.shape() == b.shape()
        && (b.tiles().contains(first_tile) || b.has_free_cells())
        && cells::alone(line, known).is_none();
    let start = Line { role: line.role.or(Some(Role::Start)), ..start };
    is_pair.then_some([start, Line { role: Some(Role::Goal), ..goal }])
}
