//! The methods of the class `Board`.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use slidetab::render::Picture;

use crate::arguments::{Object, for_each_keyword};
use crate::board::PyBoard;
use crate::error::{Error, Result, guard};
use crate::fields::with_fields;
use crate::spelling::{Integers, Spelling};

/// A larger picture would slow a notebook down.
pub const MOST_CELLS_SHOWN: usize = 4096;

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (source, **spelling))]
    fn new(source: &Object<'_>, spelling: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        guard(|| {
            let mut read = Spelling::default();
            for_each_keyword(spelling, |name, value| read.set(name, value))?;
            read.integers.check()?;
            read.board(source).map(Self)
        })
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
        guard(|| {
            let mut integers = Integers::default();
            for_each_keyword(spelling, |name, value| integers.set(name, value))?;
            integers.array(py, &self.0)
        })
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
