//! Boards, goals and puzzles from what Python users write: text, nested lists and arrays.

mod integers;
mod nested;

use pyo3::prelude::*;
use pyo3::types::PyString;
use slidetab::text::{BoardReader, ReadError, Target};
use slidetab::{Board, BoardError, Metric, Puzzle, Rules, Shape, Tile};

use crate::arguments::{self, Object, expected, integer, parsed, text, unknown_keyword};
use crate::board::PyBoard;
use crate::error::{Error, Result, warn, with_cure};
pub use integers::{Integers, stack};
use nested::{grid, items};

/// What the user says of how boards are written, and of the rules.
#[derive(Clone, Default)]
pub struct Spelling {
    pub size: Option<Shape>,
    /// The blank in text.
    blank: Option<String>,
    pub integers: Integers,
    pub blanks: Option<usize>,
    pub metric: Option<Metric>,
}

impl Spelling {
    pub fn set(&mut self, name: &str, value: Option<&Object<'_>>) -> Result<()> {
        let number = |value| integer(value).ok_or_else(|| expected(name, "an integer", value));
        let count = |value| {
            let count = integer::<u16>(value).filter(|&count| count > 0).map(usize::from);
            count.ok_or_else(|| expected(name, "from 1 to 65535", value))
        };
        match name {
            "wall" => self.integers.wall = value.map(number).transpose()?,
            "free" => self.integers.free = value.map(number).transpose()?,
            "blanks" => self.blanks = value.map(count).transpose()?,
            "metric" => self.metric = value.map(|value| parsed(name, value)).transpose()?,
            "size" => self.size = value.map(arguments::size).transpose()?,
            "blank" => {
                self.blank = value.map(blank_token).transpose()?;
                self.integers.blank = self.blank.as_ref().and_then(|token| token.parse().ok());
            }
            _ => return Err(unknown_keyword(name)),
        }
        Ok(())
    }

    pub fn blanks(&self) -> usize {
        self.blanks.unwrap_or(1)
    }

    pub fn metric(&self) -> Metric {
        self.metric.unwrap_or_default()
    }

    /// The spelling of the goal of `start`. A `Board` knows its blanks, though `blanks=` is unset.
    pub fn beside(&self, start: &Board) -> Self {
        Self { blanks: self.blanks.or(Some(start.blanks().max(1))), ..self.clone() }
    }

    pub fn puzzle(&self, board: &Object<'_>, goal: &Object<'_>) -> Result<Puzzle> {
        let start = self.board(board)?;
        self.pose(&self.beside(&start).target(goal)?, start)
    }

    /// The board, and its puzzle if a goal is given.
    pub fn board_and_puzzle(
        &self,
        board: &Object<'_>,
        goal: Option<&Object<'_>>,
    ) -> Result<(Board, Option<Puzzle>)> {
        let Some(goal) = goal else { return Ok((self.board(board)?, None)) };
        self.puzzle(board, goal).map(|puzzle| (puzzle.start().clone(), Some(puzzle)))
    }

    pub fn pose(&self, goal: &Target, start: Board) -> Result<Puzzle> {
        Ok(goal.puzzle(start)?.with_metric(self.metric())?)
    }

    pub fn target(&self, goal: &Object<'_>) -> Result<Target> {
        let target = match goal.cast::<PyString>() {
            Ok(text) => self.read(goal.py(), &text.to_cow()?, self.size, BoardReader::goal),
            Err(_) => self.board(goal).map(Target::Written),
        };
        target.map_err(|error| error.at("the goal"))
    }

    /// The goal and its rules, for calls that have no board.
    pub fn rules(&self, goal: &Object<'_>) -> Result<Rules> {
        let target = self.target(goal)?;
        let placed = if let Target::Written(board) = &target { board.blanks().max(1) } else { 1 };
        let rules = target.rules(self.size, self.blanks.unwrap_or(placed));
        let rules = rules.ok_or_else(|| Error::input("give the size, such as '4x4'"))?;
        Ok(rules?.with_metric(self.metric())?)
    }

    pub fn board(&self, source: &Object<'_>) -> Result<Board> {
        if let Ok(text) = source.cast::<PyString>() {
            return self.read(source.py(), &text.to_cow()?, self.size, BoardReader::single);
        }
        if let Ok(board) = source.cast::<PyBoard>() {
            let board = &board.get().0;
            return self.fitting(board.shape()).map(|_| board.clone());
        }
        let Some(rows) = items(source)? else {
            return Err(expected("a board", "text, nested lists or an array", source));
        };
        let (shape, cells) = grid(rows)?;
        let numbers: Option<Vec<i64>> = cells.iter().map(integer).collect();
        let shape = shape.map(|shape| self.fitting(shape)).transpose()?;
        match numbers {
            Some(numbers) => {
                let shape = shape.map_or_else(|| self.flat_shape(numbers.len()), Ok)?;
                self.integers.board(shape, self.blanks(), numbers.into_iter().map(i128::from))
            }
            None => self.of_tokens(source.py(), shape, &cells),
        }
    }

    /// `shape`, unless `size=` names another.
    pub fn fitting(&self, shape: Shape) -> Result<Shape> {
        match self.size.filter(|&size| size != shape) {
            Some(size) => Err(Error::input(format!("the board is {shape}, but size= is {size}"))),
            None => Ok(shape),
        }
    }

    /// The shape of a flat list of so many cells.
    pub fn flat_shape(&self, cells: usize) -> Result<Shape> {
        match (self.size, cells.isqrt()) {
            (Some(shape), _) if shape.cells() == cells => Ok(shape),
            (Some(shape), _) => Err(BoardError::CellCount(shape, cells).into()),
            (None, side) if side * side == cells => Ok(Shape::new(side, side)?),
            _ => {
                Err(Error::input(format!("a flat list of {cells} cells is not square: give size=")))
            }
        }
    }

    pub fn reader<'a>(&self, text: &'a [u8]) -> BoardReader<&'a [u8]> {
        BoardReader::new(text).size(self.size).blank(self.blank.as_deref()).blanks(self.blanks())
    }

    fn read<'a, T>(
        &self,
        py: Python<'_>,
        text: &'a str,
        size: Option<Shape>,
        read: impl FnOnce(&mut BoardReader<&'a [u8]>) -> std::result::Result<T, ReadError>,
    ) -> Result<T> {
        let mut reader = self.reader(text.as_bytes()).size(size);
        let found = read(&mut reader).map_err(|error| match text.contains(['\n', '\r']) {
            true => error.into(),
            false => Error::Input(with_cure(error.cause(), error.cure())),
        })?;
        reader.take_notes().iter().try_for_each(|note| warn(py, note))?;
        Ok(found)
    }

    /// Lists that hold strings or `None` are read as the text that they spell.
    fn of_tokens(
        &self,
        py: Python<'_>,
        shape: Option<Shape>,
        cells: &[Object<'_>],
    ) -> Result<Board> {
        let tokens = cells.iter().map(|cell| self.token(cell)).collect::<Result<Vec<_>>>()?;
        let text = match shape {
            Some(shape) => tokens.chunks(shape.cols()).map(|row| row.join(" ") + "/").collect(),
            None => tokens.join(" "),
        };
        self.read(py, &text, shape.or(self.size), BoardReader::single)
    }

    fn token(&self, cell: &Object<'_>) -> Result<String> {
        if cell.is_none() {
            return Ok("_".into());
        }
        if let Some(number) = integer::<i128>(cell) {
            return match self.integers.tile(number)? {
                Tile::Blank => Ok(number.to_string()),
                tile => Ok(tile.to_string()),
            };
        }
        match text("a cell", cell) {
            Ok(token) if token.trim().is_empty() => Ok("_".into()),
            Ok(token) if is_token(&token) => Ok(token),
            _ => Err(expected("a cell", "an integer or a letter", cell)),
        }
    }
}

fn is_token(text: &str) -> bool {
    let is_separator = |c: char| c.is_whitespace() || ",;/|()[]{}'\"".contains(c);
    let is_plain = text.chars().count() == 1 || text.chars().all(char::is_alphanumeric);
    !text.is_empty() && !text.contains(is_separator) && (is_plain || text.parse::<i64>().is_ok())
}

fn blank_token(value: &Object<'_>) -> Result<String> {
    let token = integer::<i64>(value).map(|number| number.to_string());
    let token = token.or_else(|| text("blank", value).ok().filter(|token| is_token(token)));
    token.ok_or_else(|| expected("blank", "an integer, a word or a mark", value))
}
