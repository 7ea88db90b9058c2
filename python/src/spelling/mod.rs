//! Boards, goals and puzzles from what Python users write: text, nested lists and arrays.

mod integers;
mod marks;
mod nested;

use pyo3::prelude::*;
use pyo3::types::PyString;
use slidetab::text::{BoardReader, ReadError, Target};
use slidetab::{Board, BoardError, Metric, Puzzle, Rules, Shape, Tile};

use crate::arguments::{self, Object, expected, integer, text};
use crate::board::PyBoard;
use crate::error::{Error, Result, warn, with_cure};
pub use integers::{Integers, stack};
use marks::Marks;
use nested::{grid, items};

/// What the user says of how boards are written, and of the rules.
#[derive(Clone, Default)]
pub struct Spelling {
    pub size: Option<Shape>,
    /// The blank in text.
    blank: Option<String>,
    pub integers: Integers,
    blanks: Option<usize>,
    start_blanks: Option<usize>,
    pub metric: Option<Metric>,
}

impl Spelling {
    pub fn set(&mut self, name: &str, value: Option<&Object<'_>>) -> Result<()> {
        let count = |value| {
            let count = integer::<u16>(value).filter(|&count| count > 0).map(usize::from);
            count.ok_or_else(|| expected(name, "from 1 to 65535", value))
        };
        match name {
            "blanks" => self.blanks = value.map(count).transpose()?,
            "size" => self.size = value.map(arguments::size).transpose()?,
            "blank" => {
                self.blank = value.map(blank_token).transpose()?;
                self.integers.blank = self.blank.as_ref().and_then(|token| token.parse().ok());
            }
            _ => self.integers.set(name, value)?,
        }
        Ok(())
    }

    pub fn blanks(&self) -> usize {
        self.blanks.or(self.start_blanks).unwrap_or(1)
    }

    pub fn metric(&self) -> Metric {
        self.metric.unwrap_or_default()
    }

    /// The spelling of a goal whose start has so many `blanks`, as a `Board` may without `blanks=`.
    pub fn beside(&self, blanks: usize) -> Self {
        Self { start_blanks: Some(blanks.max(1)), ..self.clone() }
    }

    pub fn puzzle(&self, board: &Object<'_>, goal: &Object<'_>) -> Result<Puzzle> {
        let start = self.board(board)?;
        self.pose(&self.beside(start.blanks()).target(goal)?, start)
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
        let read = |text: &str| match self.read(goal.py(), text, self.size, BoardReader::goal)? {
            (Target::Written(board), marks) => marks.apply(board).map(Target::Written),
            (named, _) => Ok(named),
        };
        let target = match goal.cast::<PyString>() {
            Ok(text) => read(&text.to_cow()?),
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
            return self.read_board(source.py(), &text.to_cow()?, self.size);
        }
        if let Ok(board) = source.cast::<PyBoard>() {
            return self.adopt(board.get().0.clone());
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

    /// A board that was read before, unless the options contradict it.
    fn adopt(&self, board: Board) -> Result<Board> {
        let shape = self.fitting(board.shape())?;
        let blank = self.integers.blank.and_then(|number| u32::try_from(number).ok());
        if let Some(number) = blank.filter(|&it| board.tiles().contains(&Tile::Number(it))) {
            return Err(Error::input(format!("blank={number}: {number} is a tile of this Board")));
        }
        let board = self.marks(b"")?.apply(board)?;
        let Some(blanks) = self.blanks else { return Ok(board) };
        Board::with_blanks(shape, board.tiles().to_vec(), blanks)
            .map_err(|error| Error::input(format!("blanks={blanks}: {error}")))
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

    /// What `wall=` and `free=` make of the boards of `text`.
    pub fn marks(&self, text: &[u8]) -> Result<Marks> {
        Marks::new([self.integers.wall, self.integers.free], text)
    }

    /// Fails if an option says that a task file, which has marks of its own, is written otherwise.
    pub fn check_for_tasks(&self, tiles: &str) -> Result<()> {
        let Integers { blank, wall, free } = self.integers;
        let is_tile =
            |number: i64| tiles.chars().any(|tile| tile.to_string() == number.to_string());
        let is_other_mark = blank.is_none() && self.blank.as_ref().is_some_and(|mark| mark != "x");
        if is_other_mark || [blank, wall, free].into_iter().flatten().any(is_tile) {
            return Err(Error::input(
                "a task file writes x for the blank, = for a wall and ? for a free cell; \
                 blank=, wall= and free= cannot change that",
            ));
        }
        Ok(())
    }

    fn read_board(&self, py: Python<'_>, text: &str, size: Option<Shape>) -> Result<Board> {
        let (board, marks) = self.read(py, text, size, BoardReader::single)?;
        marks.apply(board)
    }

    fn read<'a, T>(
        &self,
        py: Python<'_>,
        text: &'a str,
        size: Option<Shape>,
        read: impl FnOnce(&mut BoardReader<&'a [u8]>) -> std::result::Result<T, ReadError>,
    ) -> Result<(T, Marks)> {
        let marks = self.marks(text.as_bytes())?;
        let mut reader = self.reader(text.as_bytes()).size(size);
        let found = read(&mut reader).map_err(|error| match text.contains(['\n', '\r']) {
            true => error.into(),
            false => Error::Input(with_cure(error.cause(), error.cure())),
        })?;
        reader.take_notes().iter().try_for_each(|note| warn(py, note))?;
        Ok((found, marks))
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
        self.read_board(py, &text, shape.or(self.size))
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
