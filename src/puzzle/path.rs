//! A sequence of steps on a board with any number of blanks.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Board, Cell, IllegalMove, Metric, Move, Obstacle};

/// The steps of a solution, each of which slides one tile.
///
/// With one blank, their ways say it all, and a path is made `from` a slice of [`Move`]s. With
/// several, each step also names the cell of the blank that takes it.
///
/// ```
/// use slidetab::{Path, text::{BoardReader, Notation}};
///
/// let board = BoardReader::new("1 0/0 2".as_bytes()).blanks(2).single()?;
/// let path: Path = Notation::Blank.read_path(&board, "r1c2D".as_bytes())?;
/// assert_eq!(path.play(&board)?.to_string(), "1 2/0 0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Path<'a> {
    ways: Cow<'a, [Move]>,
    /// One for each way, or none at all.
    blanks: Cow<'a, [Cell]>,
}

impl<'a> Path<'a> {
    /// The path whose steps are each a blank's cell and its way.
    pub fn of_blanks(steps: impl IntoIterator<Item = (Cell, Move)>) -> Self {
        let (blanks, ways): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
        Self { ways: ways.into(), blanks: blanks.into() }
    }

    pub(crate) fn borrowed(ways: &'a [Move], blanks: &'a [Cell]) -> Self {
        Self { ways: ways.into(), blanks: blanks.into() }
    }

    /// The way that the blank goes in each step.
    pub fn ways(&self) -> &[Move] {
        &self.ways
    }

    /// The cell from which it goes in each step; none, if the path names no blanks.
    pub fn blanks(&self) -> &[Cell] {
        &self.blanks
    }

    /// Each step's blank, if it is named, and its way.
    pub fn steps(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Option<Cell>, Move)> + ExactSizeIterator {
        self.ways.iter().enumerate().map(|(index, &way)| (self.blanks.get(index).copied(), way))
    }

    /// The path cut into the moves that `metric` counts.
    pub fn moves(&self, metric: Metric) -> impl Iterator<Item = Path<'_>> {
        let mut first = 0;
        self.ways.chunk_by(move |a, b| metric == Metric::MultiTile && a == b).map(move |ways| {
            first += ways.len();
            Path::borrowed(ways, self.blanks.get(first - ways.len()..first).unwrap_or_default())
        })
    }

    /// The number of moves.
    pub fn length(&self, metric: Metric) -> u64 {
        metric.count(&self.ways)
    }

    /// The board that the path leads to from `start`.
    pub fn play(&self, start: &Board) -> Result<Board, IllegalMove> {
        let mut board = start.clone();
        for (index, (blank, way)) in self.steps().enumerate() {
            board.step(blank, way).map_err(|obstacle| IllegalMove { index, obstacle })?;
        }
        Ok(board)
    }

    /// The board from which the path leads to `end`.
    pub fn play_backwards(&self, end: &Board) -> Result<Board, IllegalMove> {
        let mut board = end.clone();
        for (index, (blank, way)) in self.steps().enumerate().rev() {
            let blank = blank.map(|cell| cell.neighbour(way).ok_or(Obstacle::Edge)).transpose();
            let undone = blank.and_then(|blank| board.step(blank, way.opposite()));
            undone.map_err(|obstacle| IllegalMove { index, obstacle })?;
        }
        Ok(board)
    }

    /// The same path, borrowing nothing.
    pub fn into_owned(self) -> Path<'static> {
        Path { ways: self.ways.into_owned().into(), blanks: self.blanks.into_owned().into() }
    }

    pub(crate) fn into_parts(self) -> (Vec<Move>, Vec<Cell>) {
        (self.ways.into_owned(), self.blanks.into_owned())
    }

    /// Adds a step. Either all of a path's steps name their blank, or none does.
    pub(crate) fn push(&mut self, blank: Option<Cell>, way: Move) {
        self.ways.to_mut().push(way);
        self.blanks.to_mut().extend(blank);
    }

    /// Adds a step, or takes back the last one if this undoes it.
    pub(crate) fn push_or_undo(&mut self, blank: Option<Cell>, way: Move) {
        let back = (blank.and_then(|cell| cell.neighbour(way)), way.opposite());
        if self.steps().next_back() != Some(back) {
            return self.push(blank, way);
        }
        self.ways.to_mut().pop();
        self.blanks.to_mut().pop();
    }
}

impl<'a> From<&'a [Move]> for Path<'a> {
    fn from(ways: &'a [Move]) -> Self {
        Self::borrowed(ways, &[])
    }
}

impl<'a> From<&'a Vec<Move>> for Path<'a> {
    fn from(ways: &'a Vec<Move>) -> Self {
        Self::borrowed(ways, &[])
    }
}

impl<'a, const N: usize> From<&'a [Move; N]> for Path<'a> {
    fn from(ways: &'a [Move; N]) -> Self {
        Self::borrowed(ways, &[])
    }
}

impl<'a> From<&'a Path<'_>> for Path<'a> {
    fn from(path: &'a Path<'_>) -> Self {
        Self::borrowed(&path.ways, &path.blanks)
    }
}

impl From<Vec<Move>> for Path<'_> {
    fn from(ways: Vec<Move>) -> Self {
        Self { ways: ways.into(), blanks: Cow::default() }
    }
}

impl<'de> Deserialize<'de> for Path<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Path {
            ways: Vec<Move>,
            #[serde(default)]
            blanks: Vec<Cell>,
        }
        let Path { ways, blanks } = Path::deserialize(deserializer)?;
        match blanks.is_empty() || blanks.len() == ways.len() {
            true => Ok(Self { ways: ways.into(), blanks: blanks.into() }),
            false => Err(de::Error::custom("only some of the steps name their blank")),
        }
    }
}
