//! A chunk of a batch. The package cuts batches up, so that memory stays near that of its arrays.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyList};
use slidetab::text::Target;
use slidetab::{Board, Puzzle, Shape, Solvability};

use crate::arguments::Object;
use crate::error::{Error, Result, guard};
use crate::session::Session;
use crate::spelling::Spelling;
use crate::worker::Caller;

#[pyclass(name = "Chunk", module = "slidetab._native", frozen)]
pub struct PyChunk(pub Arc<Chunk>);

pub struct Chunk {
    spelling: Spelling,
    starts: Boards,
    goals: Goals,
    /// Whether a board that cannot reach its goal is an error.
    pub must_reach: bool,
    /// The rows of the batch before this chunk, and in all.
    first: usize,
    total: usize,
}

enum Boards {
    /// The cells of an array, which become boards without the GIL.
    Cells {
        shape: Shape,
        bytes: PyBackedBytes,
        is_signed: bool,
    },
    Read(Vec<Board>),
}

enum Goals {
    Shared(Target),
    Paired(Boards),
}

#[pymethods]
impl PyChunk {
    /// `boards`, and `goal` if it `is_paired` with them, is a list or an array of integers.
    #[new]
    fn new(
        session: &Session,
        boards: &Object<'_>,
        goal: &Object<'_>,
        is_paired: bool,
        must_reach: bool,
        first: usize,
        total: usize,
    ) -> Result<Self> {
        guard(|| {
            let spelling = &session.spelling;
            let starts = Boards::new(spelling, boards, first)?;
            let blanks = match &starts {
                Boards::Read(boards) if !boards.is_empty() => boards[0].blanks(),
                _ => spelling.blanks(),
            };
            let spelling = spelling.beside(blanks);
            let goals = match is_paired {
                true => Goals::Paired(
                    Boards::new(&spelling, goal, first).map_err(|error| error.at("the goals"))?,
                ),
                false => Goals::Shared(spelling.target(goal)?),
            };
            Ok(Self(Arc::new(Chunk { spelling, starts, goals, must_reach, first, total })))
        })
    }

    /// Raises the first error in the chunk.
    fn validate(&self, py: Python<'_>) -> Result<()> {
        let check = |index| self.0.check_reach(index, &self.0.puzzle(index)?);
        guard(|| py.detach(|| (0..self.0.len()).try_for_each(check)))
    }
}

impl Boards {
    fn new(spelling: &Spelling, source: &Object<'_>, first: usize) -> Result<Self> {
        if let Ok(list) = source.cast::<PyList>() {
            let read = |(item, row)| spelling.board(&item).map_err(|error| error.in_row(row));
            return list.iter().zip(first..).map(read).collect::<Result<_>>().map(Self::Read);
        }
        let shape = match source.getattr("shape")?.extract::<Vec<usize>>()?[..] {
            [_, rows, cols] => spelling.fitting(Shape::new(rows, cols)?)?,
            ref sides => spelling
                .flat_shape(sides.iter().skip(1).product())
                .map_err(|error| error.at("a batch has the shape (n, rows, cols) or (n, cells)"))?,
        };
        let is_signed = source.getattr("dtype")?.getattr("kind")?.eq("i")?;
        let wide = source.call_method1("astype", (if is_signed { "i8" } else { "u8" },))?;
        let bytes = wide.call_method0("tobytes")?.cast_into::<PyBytes>().map_err(PyErr::from)?;
        Ok(Self::Cells { shape, bytes: bytes.into(), is_signed })
    }

    fn len(&self) -> usize {
        match self {
            Self::Cells { shape, bytes, .. } => bytes.len() / 8 / shape.cells(),
            Self::Read(boards) => boards.len(),
        }
    }

    fn get(&self, spelling: &Spelling, index: usize) -> Result<Board> {
        match *self {
            Self::Cells { shape, ref bytes, is_signed } => {
                let cells = &bytes.as_chunks().0[index * shape.cells()..][..shape.cells()];
                let number = |&cell| match is_signed {
                    true => i64::from_ne_bytes(cell).into(),
                    false => u64::from_ne_bytes(cell).into(),
                };
                spelling.integers.board(shape, spelling.blanks(), cells.iter().map(number))
            }
            Self::Read(ref boards) => Ok(boards[index].clone()),
        }
    }
}

impl Chunk {
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// The row of the batch that has this index in the chunk.
    pub fn row(&self, index: usize) -> usize {
        self.first + index
    }

    pub fn has_one_goal(&self) -> bool {
        matches!(self.goals, Goals::Shared(_))
    }

    pub fn start(&self, index: usize) -> Result<Board> {
        self.starts.get(&self.spelling, index).map_err(|error| error.in_row(self.row(index)))
    }

    pub fn puzzle(&self, index: usize) -> Result<Puzzle> {
        let start = self.start(index)?;
        let puzzle = match &self.goals {
            Goals::Shared(goal) => self.spelling.pose(goal, start),
            Goals::Paired(goals) => (goals.get(&self.spelling, index))
                .map_err(|error| error.at("the goal"))
                .and_then(|goal| self.spelling.pose(&Target::Written(goal), start)),
        };
        puzzle.map_err(|error| error.in_row(self.row(index)))
    }

    /// Fails if the row must reach its goal, and a rule shows that it cannot.
    pub fn check_reach(&self, index: usize, puzzle: &Puzzle) -> Result<()> {
        match self.must_reach.then(|| puzzle.solvability()).filter(Solvability::is_unsolvable) {
            Some(why) => Err(Error::unreachable(why).in_row(self.row(index))),
            None => Ok(()),
        }
    }

    pub fn caller(&self) -> Caller<'static> {
        Caller { boards: Some((self.first, Some(self.total))), ..Caller::default() }
    }

    pub fn report_done(&self, py: Python<'_>, session: &Session) -> Result<()> {
        session.report_boards(py, self.row(self.len()), Some(self.total))
    }
}
