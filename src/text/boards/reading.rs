//! One way of reading a file's lines as boards: what its first line is, and where boards end.

use std::collections::VecDeque;
use std::sync::Arc;

use super::cells::{self, Known, Row};
use super::lead::Lead;
use super::lexer::MAX_CELLS;
use super::line::Line;
use super::tiles::{self, tile};
use crate::puzzle::{Board, Shape, Tile};
use crate::text::error::{ReadError, ReadErrorKind, quoted};
use crate::text::note::{Note, Notes};

/// What the user has said of a file.
#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub size: Option<Shape>,
    pub blank: Option<Arc<str>>,
    /// The blanks of each board beyond the first.
    pub more_blanks: usize,
    /// A leading count is of pairs.
    pub pairs: bool,
}

/// A board, and the lines on which it starts and ends.
#[derive(Debug)]
pub(super) struct Found {
    pub board: Board,
    pub line: u64,
    pub last_line: u64,
}

/// What a reading has made so far.
#[derive(Debug, Default)]
pub(super) struct Output {
    pub boards: VecDeque<Found>,
    pub notes: Notes,
}

/// How lines that do not mark their own rows make up boards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Grouping {
    /// Each line is a whole board.
    Flat,
    /// Each line is a rising index and a whole board.
    Indexed,
    /// Each line is one cell, and the size says how many make a board.
    Listed,
    /// A board has as many rows as its size says, or else as it has columns.
    Stacked,
    /// Empty lines part the boards.
    Paragraphs,
    /// All lines are rows of one board.
    Whole,
}

/// A reading in progress. It is fed a line at a time and says when a board is complete.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub lead: Lead,
    pub grouping: Grouping,
    /// The user's options, with the size that the lead gives.
    options: Options,
    lead_line: Line,
    /// The second line of a [`Lead::TileCount`], once it has come.
    blank_index: Option<i64>,
    /// The lines of the board that is not yet complete.
    pub rows: Vec<Line>,
    boards: u64,
    last_line: u64,
    last_index: Option<u32>,
    /// The line of an indexed board whose index may as well be one of its tiles.
    doubtful_index: Option<u64>,
    /// A doubt over the boards' shape is noted once a file.
    has_noted_shape: bool,
}

impl Reading {
    /// The readings of what follows `lead_line`, the likeliest first.
    pub fn candidates(lead: Lead, lead_line: &Line, options: &Options) -> Vec<Self> {
        use Grouping::{Flat, Indexed, Listed, Paragraphs, Stacked, Whole};

        let options = Options { size: lead.shape().or(options.size), ..options.clone() };
        let groupings: &[_] = match (lead, options.size) {
            (Lead::TileCount(_), _) => &[Stacked, Flat],
            (_, Some(shape)) if shape.cols() == 1 => &[Stacked, Flat, Indexed],
            (_, Some(_)) => &[Stacked, Flat, Indexed, Listed],
            (_, None) => &[Paragraphs, Stacked, Whole, Flat, Indexed],
        };
        let reading = |&grouping| Self {
            lead,
            grouping,
            options: options.clone(),
            lead_line: lead_line.clone(),
            blank_index: None,
            rows: Vec::new(),
            boards: 0,
            last_line: lead_line.number,
            last_index: None,
            doubtful_index: None,
            has_noted_shape: false,
        };
        groupings.iter().map(reading).collect()
    }

    pub fn known(&self) -> Known<'_> {
        Known {
            shape: self.options.size,
            blank: self.options.blank.as_deref(),
            blanks: self.options.more_blanks + 1,
        }
    }

    /// Whether the lead is a single token, as `3` and `3x3` are.
    pub fn leads_with_one_token(&self) -> bool {
        self.lead != Lead::Cells && !cells::has_space(&self.lead_line.text)
    }

    /// Takes the next line, or `None` at the end, and passes on the boards that it completes.
    pub fn feed(&mut self, line: Option<&Line>, out: &mut Output) -> Result<(), ReadError> {
        let Some(line) = line else {
            self.close_grid(out)?;
            return self.check_total();
        };
        self.last_line = line.number;
        if self.is_lead(line, out)? {
            return Ok(());
        }
        let is_whole = line.is_whole();
        if is_whole || (line.after_gap && self.grouping == Grouping::Paragraphs) {
            self.close_grid(out)?;
        }
        let board = match self.grouping {
            _ if is_whole => self.whole(line)?,
            Grouping::Flat => cells::flat((line.number, &line.text), self.known())?,
            Grouping::Indexed => self.indexed(line, out)?,
            Grouping::Listed => return self.push_cell(line, out),
            _ => return self.push_row(line, out),
        };
        self.pass_on(board, line, line.number, out)
    }

    /// Why the boards must not be answered, though every line so far fits this reading.
    pub fn objection(&self) -> Option<ReadError> {
        let (line, cause) = match (self.lead, self.blank_index, self.doubtful_index) {
            (Lead::TileCount(shape), Some(index), _) if !is_last(index, shape) => (
                self.lead_line.number,
                format!(
                    "this is a header: {} tiles, and the goal's blank at index {index}; \
                     remove its two lines, and give the goal with --goal",
                    self.lead_line.text
                ),
            ),
            (_, _, Some(line)) => (
                line,
                "these cells make no square, and the first may or may not be an index; \
                 remove the odd one, mark the rows with /, or give --size"
                    .into(),
            ),
            _ => return None,
        };
        Some(ReadError::at(line, cause).of_kind(ReadErrorKind::Ambiguous))
    }

    /// Whether `line` is the rest of a header, or the size once more between two boards.
    fn is_lead(&mut self, line: &Line, out: &mut Output) -> Result<bool, ReadError> {
        match self.lead {
            Lead::TileCount(shape) if self.blank_index.is_none() => {
                let is_index = |index: &i64| (-1..shape.cells() as i64).contains(index);
                let Some(index) = line.text.parse().ok().filter(is_index) else {
                    return Err(ReadError::at(line.number, "the index of the blank is missing"));
                };
                self.blank_index = Some(index);
                let header = format!("{} {index}", self.lead_line.text);
                let role = "a header of two lines: the number of tiles, and the blank's index";
                out.notes.push(Note::skipped(self.lead_line.number, &header, role));
                Ok(true)
            }
            Lead::Size(shape) if self.rows.is_empty() && line.text == self.lead_line.text => {
                let cols = if self.grouping == Grouping::Listed { 1 } else { shape.cols() };
                Ok(cells::width(&line.text) != cols)
            }
            _ => Ok(false),
        }
    }

    /// The board of a line that marks its rows, or is a game ID.
    fn whole(&self, line: &Line) -> Result<Board, ReadError> {
        let stated = line.game_id().map(|(shape, _)| shape);
        if let Some((stated, size)) = stated.zip(self.options.size).filter(|(a, b)| a != b) {
            let cause =
                format!("this game ID, which gives the width first, is {stated}, not {size}");
            return Err(ReadError::at(line.number, cause));
        }
        // Among the digits and letters of a contest's board, `X` is a tile.
        let blank = self.known().blank.or(line.contest_board().map(|_| "0"));
        let known = Known { shape: stated.or(self.options.size), blank, ..self.known() };
        let rows: Vec<Row> = line.rows().map(|row| (line.number, row)).collect();
        match (known.shape, &rows[..]) {
            (Some(_), &[row]) if stated.is_some() => cells::flat(row, known),
            // As many rows as cells: the slashes part the cells.
            (Some(shape), _) if shape.cols() > 1 && shape.cells() == rows.len() => {
                cells::flat((line.number, &line.rows().collect::<Vec<_>>().join(" ")), known)
            }
            _ => cells::grid(&rows, known),
        }
    }

    fn indexed(&mut self, line: &Line, out: &mut Output) -> Result<Board, ReadError> {
        let fault = |cause| Err(ReadError::at(line.number, cause));
        let (index, rest) = line.text.split_once([' ', ':']).unwrap_or_default();
        let Ok(Tile::Number(index)) = tile(index, None) else {
            return fault("the line does not start with an index");
        };
        let board = cells::flat((line.number, rest.trim_start()), self.known())?;
        let (cells, last_index) = (board.shape().cells(), self.last_index.replace(index));
        if last_index.is_some_and(|last| last >= index) {
            return fault("the index does not rise");
        }
        let needs_proof = last_index.is_none() || self.doubtful_index.is_some();
        if needs_proof && (cells <= 4 || !tiles::is_numbered(&board)) {
            return fault("what follows the index is no board");
        }
        if last_index.is_some() {
            self.doubtful_index = None;
            return Ok(board);
        }
        // The odd number may be the last instead, or all may be the tiles of a wider board.
        let is = |token, number| tile(token, None) == Ok(Tile::Number(number));
        let may_be_a_tile = rest.rsplit(' ').next().is_some_and(|last| is(last, index))
            || (cells..=cells + 1).contains(&(index as usize))
            || (index == 0 && rest.split(' ').any(|token| is(token, cells as u32)));
        self.doubtful_index = (may_be_a_tile && cells::has_space(rest)).then_some(line.number);
        out.notes.push(Note::new(line.number, "skipped the first number of each line as an index"));
        Ok(board)
    }

    fn push_cell(&mut self, line: &Line, out: &mut Output) -> Result<(), ReadError> {
        let cells = self.options.size.map_or(0, Shape::cells);
        if !tile(&line.text, self.known().blank).is_ok_and(|tile| cells::is_below(tile, cells + 1))
        {
            let cause = format!("{} is not one of {cells} cells", quoted(&line.text));
            return Err(ReadError::at(line.number, cause));
        }
        self.rows.push(line.clone());
        if self.rows.len() == cells { self.close_grid(out) } else { Ok(()) }
    }

    fn push_row(&mut self, line: &Line, out: &mut Output) -> Result<(), ReadError> {
        self.rows.push(line.clone());
        let first_width = || cells::width(&self.rows[0].text);
        let size = self.options.size;
        let (rows, cols) =
            size.map_or_else(|| (first_width(), first_width()), |s| (s.rows(), s.cols()));
        let is_complete = self.grouping == Grouping::Stacked && self.rows.len() == rows;
        // A grid that is ragged or past all limits can only fail, so let it fail at this line.
        // Only the other rows can tell the width of `10` or `1-2`.
        let is_open = !cells::has_space(&line.text)
            && size.is_none_or(|s| s.cols() == 1 || (s.cols() == 2 && line.text.contains('-')));
        let is_ragged = !is_open && cells::width(&line.text) != cols;
        let is_huge = self.rows.len() > Shape::MAX_SIDE || line.text.len() > MAX_CELLS / 8;
        if is_complete || is_ragged || is_huge { self.close_grid(out) } else { Ok(()) }
    }

    fn close_grid(&mut self, out: &mut Output) -> Result<(), ReadError> {
        let lines = std::mem::take(&mut self.rows);
        let rows: Vec<Row> = lines.iter().map(|line| (line.number, &*line.text)).collect();
        let known = self.known();
        let board = match (&rows[..], known.shape, self.grouping) {
            ([], ..) => return Ok(()),
            (&[row], None, _) => cells::flat(row, known),
            ([first, ..], _, Grouping::Listed) => {
                let cells: Vec<_> = rows.iter().map(|&(_, cell)| cell).collect();
                cells::flat((first.0, &cells.join(" ")), known)
            }
            ([first, ..], None, Grouping::Stacked) => {
                let side = cells::width(first.1);
                let square =
                    Shape::new(side, side).map_err(|error| ReadError::at(first.0, error))?;
                cells::grid(&rows, Known { shape: Some(square), ..known })
            }
            _ => cells::grid(&rows, known),
        };
        self.pass_on(board?, &lines[0], rows[rows.len() - 1].0, out)
    }

    fn pass_on(
        &mut self,
        board: Board,
        first: &Line,
        last_line: u64,
        out: &mut Output,
    ) -> Result<(), ReadError> {
        if self.due() == Some(self.boards) {
            let cause = format!("the count promises {} boards, but here is another", self.boards);
            return Err(ReadError::at(first.number, cause));
        }
        if self.options.size.is_none()
            && !self.has_noted_shape
            && let Some(other) = other_shape(board.shape(), first)
        {
            let remark =
                format!("read as {}; if it is {other}, give --size {other}", board.shape());
            out.notes.push(Note::new(first.number, remark));
            self.has_noted_shape = true;
        }
        self.boards += 1;
        out.boards.push_back(Found { board, line: first.number, last_line });
        Ok(())
    }

    fn due(&self) -> Option<u64> {
        let Lead::Count(count) = self.lead else { return None };
        Some(count.saturating_mul(1 + u64::from(self.options.pairs)))
    }

    fn check_total(&self) -> Result<(), ReadError> {
        let (boards, Line { number, text, .. }) = (self.boards, &self.lead_line);
        match self.due() {
            _ if boards == 0 && self.lead == Lead::Cells => {
                Err(ReadError::at(1, "the input holds no board"))
            }
            _ if boards == 0 => Err(ReadError::at(*number, format!("no board follows {text:?}"))),
            Some(due) if boards < due => Err(ReadError::at(
                self.last_line,
                format!(
                    "the {text} on line {number} is not the boards' side, and as a count it \
                     promises {due} boards, but the input ends after {boards}"
                ),
            )),
            _ => Ok(()),
        }
    }
}

/// Whether a header puts the goal's blank last, as the standard goal does.
fn is_last(index: i64, shape: Shape) -> bool {
    index == -1 || index + 1 == shape.cells() as i64
}

/// Another shape that a board may well have: a column may be a flat list, and the lines within
/// one pair of brackets may be rows.
fn other_shape(shape: Shape, first: &Line) -> Option<Shape> {
    let cells = shape.cells();
    let rows = match first.even_lines {
        _ if first.game_id().is_some() => return None,
        _ if shape.cols() == 1 => (2..=cells.isqrt()).rfind(|&rows| cells.is_multiple_of(rows))?,
        lines if lines > 1 && lines < cells && !first.has_rows => lines,
        _ => return None,
    };
    Shape::new(rows, cells / rows).ok().filter(|&other| other != shape && other.cells() == cells)
}
