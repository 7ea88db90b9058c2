//! The class `Board`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyDict};
use slidetab::render::Picture;
use slidetab::{Board, Shape};

use crate::arguments::{Object, text};
use crate::error::{Error, Result, guard};
use crate::fields::with_fields;
use crate::session::Session;
use crate::spelling::Spelling;
use crate::worker::warn;

/// A larger picture would slow a notebook down.
pub const MOST_CELLS_SHOWN: usize = 4096;

/// A board that has been read and checked. It is immutable, and draws itself in Jupyter.
///
/// `source` is text, nested lists or an array. The keywords `size`, `blank`, `blanks`, `wall` and
/// `free` say how it is written, as they do for `Solver`.
#[pyclass(name = "Board", module = "slidetab", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyBoard(pub Board);

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (source, **spelling))]
    fn new(source: &Object<'_>, spelling: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        guard(|| spelled(spelling)?.board(source).map(Self))
    }

    /// The rows and columns.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.shape().rows(), self.0.shape().cols())
    }

    /// The moves that the blank can make, in alphabetical order. With several blanks, each move
    /// starts with its cell, as in "r2c3U".
    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().map(|next| next.to_string()).collect()
    }

    /// The cells as an `int64` array of shape (rows, cols).
    ///
    /// The blank is 0, or -1 beside a tile 0, unless `blank` names another integer.
    /// Walls and free cells need `wall` and `free`.
    #[pyo3(signature = (**spelling))]
    fn to_array<'py>(
        &self,
        py: Python<'py>,
        spelling: Option<&Bound<'_, PyDict>>,
    ) -> Result<Object<'py>> {
        guard(|| array_of(py, &spelled(spelling)?, &self.0))
    }

    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Object<'py>>,
        copy: Option<bool>,
    ) -> Result<Object<'py>> {
        if copy == Some(false) {
            return Err(Error::input("a board becomes an array only by a copy"));
        }
        let array = self.to_array(py, None)?;
        Ok(dtype.map_or(Ok(array.clone()), |dtype| array.call_method1("astype", (dtype,)))?)
    }

    fn __str__(&self) -> String {
        self.0.as_written().to_string()
    }

    fn __repr__(&self) -> String {
        match self.0.blanks() {
            0 | 1 => format!("Board('{}')", self.0),
            blanks => format!("Board('{}', blanks={blanks})", self.0.as_written()),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Object<'py>, (String,))> {
        let spelling =
            with_fields!(PyDict::new(py), { size: self.shape(), blanks: self.0.blanks().max(1) });
        let class = (py.get_type::<Self>(),);
        let read = py.import("functools")?.call_method("partial", class, Some(&spelling))?;
        Ok((read, (self.0.to_string(),)))
    }

    fn _repr_svg_(&self) -> Result<Option<String>> {
        let is_shown = self.0.shape().cells() <= MOST_CELLS_SHOWN;
        guard(|| Ok(is_shown.then(|| Picture::of_board(&self.0).board())))
    }
}

fn spelled(keywords: Option<&Bound<'_, PyDict>>) -> Result<Spelling> {
    let mut spelling = Spelling::default();
    for (name, value) in keywords.into_iter().flatten() {
        spelling.set(&text("a keyword", &name)?, (!value.is_none()).then_some(&value))?;
    }
    spelling.check().map(|()| spelling)
}

pub fn array_of<'py>(py: Python<'py>, spelling: &Spelling, board: &Board) -> Result<Object<'py>> {
    let mut bytes = Vec::with_capacity(8 * board.shape().cells());
    spelling.write_numbers(board, &mut bytes)?;
    int64_array(py, &[board.shape().rows(), board.shape().cols()], &bytes)
}

/// An array of shape (n, rows, cols), from the bytes of [`Spelling::write_numbers`].
pub fn stack<'py>(py: Python<'py>, shape: Shape, bytes: &[u8]) -> Result<Object<'py>> {
    int64_array(py, &[bytes.len() / 8 / shape.cells(), shape.rows(), shape.cols()], bytes)
}

fn int64_array<'py>(py: Python<'py>, shape: &[usize], bytes: &[u8]) -> Result<Object<'py>> {
    static ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let buffer = PyByteArray::new_with(py, bytes.len(), |buffer| {
        buffer.copy_from_slice(bytes);
        Ok(())
    })?;
    Ok(ARRAY.import(py, "numpy", "ndarray")?.call1((shape, pyo3::intern!(py, "i8"), buffer))?)
}

#[pyfunction]
pub fn read_boards(py: Python<'_>, session: &Session, file: &[u8]) -> Result<Vec<PyBoard>> {
    guard(|| {
        let (spelling, file) = (session.spelling.clone(), file.to_vec());
        let (boards, notes) = session.run(py, move |work| {
            let mut reader = spelling.reader(&file);
            let boards = reader.by_ref().map(|board| work.check().and(Ok(PyBoard(board?))));
            Ok((boards.collect::<Result<_>>()?, reader.take_notes()))
        })?;
        notes.iter().try_for_each(|note| warn(py, note))?;
        Ok(boards)
    })
}
