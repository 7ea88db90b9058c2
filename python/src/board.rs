//! The class `Board`. Its methods read and write boards, so they are in `board_methods`.

use pyo3::prelude::*;
use slidetab::Board;

/// A board that has been read and checked. It is immutable, and draws itself in Jupyter.
///
/// `source` is text, nested lists or an array. The keywords `size`, `blank`, `blanks`, `wall` and
/// `free` say how it is written, as they do for `Solver`.
#[pyclass(name = "Board", module = "slidetab", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyBoard(pub Board);
