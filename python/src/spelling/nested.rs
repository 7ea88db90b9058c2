//! The cells of one board, out of nested lists or an array.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};
use slidetab::Shape;

use crate::arguments::{Object, shown};
use crate::error::{Error, Result};

/// The shape, unless the list is flat, and the cells in reading order.
pub fn grid(rows: Vec<Object<'_>>) -> Result<(Option<Shape>, Vec<Object<'_>>)> {
    let Some(first) = rows.first() else { return Err(Error::input("the board has no cells")) };
    let Some(mut cells) = items(first)? else { return Ok((None, rows)) };
    let shape = Shape::new(rows.len(), cells.len())?;
    if items(&cells[0])?.is_some() {
        return Err(too_deep());
    }
    cells.reserve(shape.cells());
    for row in &rows[1..] {
        match items(row)? {
            Some(row) if row.len() == shape.cols() => cells.extend(row),
            _ => {
                let (cols, row) = (shape.cols(), shown(row));
                return Err(Error::input(format!("the first row has {cols} cells, unlike {row}")));
            }
        }
    }
    Ok((Some(shape), cells))
}

fn is_masked(source: &Object<'_>) -> Result<bool> {
    static IS_MASKED: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(IS_MASKED.import(source.py(), "numpy.ma", "is_masked")?.call1((source,))?.is_truthy()?)
}

fn too_deep() -> Error {
    Error::input("a board has two dimensions; distances() and solve_all() take a batch")
}

/// The items of a list, a tuple, or anything that NumPy makes an array of.
pub fn items<'py>(source: &Object<'py>) -> Result<Option<Vec<Object<'py>>>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = source.py();
    if let Ok(list) = source.cast::<PyList>() {
        return Ok(Some(list.iter().collect()));
    } else if let Ok(tuple) = source.cast::<PyTuple>() {
        return Ok(Some(tuple.iter().collect()));
    } else if source.is_instance_of::<PyInt>() || source.is_instance_of::<PyString>() {
        return Ok(None);
    }
    let array = AS_ARRAY.import(py, "numpy", "asarray")?.call1((source,)).map_err(|error| {
        match error.is_instance_of::<PyTypeError>(py) || error.is_instance_of::<PyValueError>(py) {
            true => Error::input(error.value(py)),
            false => error.into(),
        }
    })?;
    match array.getattr(intern!(py, "ndim"))?.extract::<usize>()? {
        0 => Ok(None),
        1 | 2 if array.getattr(intern!(py, "size"))?.gt(Shape::MAX_SIDE.pow(2))? => {
            Err(Error::input(format!("a board has at most {} cells", Shape::MAX_SIDE.pow(2))))
        }
        // `asarray` drops a mask, and gives a plain array back as it is.
        1 | 2 if !array.is(source) && is_masked(source)? => Err(Error::input(
            "the board has masked cells; fill them with the integer of blank=, wall= or free=",
        )),
        1 | 2 => items(&array.call_method0(intern!(py, "tolist"))?),
        _ => Err(too_deep()),
    }
}
