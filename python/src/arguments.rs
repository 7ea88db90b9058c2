//! Small arguments: numbers, names and sizes. A wrong one is a `ValueError` that names it.

use std::str::FromStr;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};
use slidetab::Shape;
use slidetab::text::ReadError;

use crate::error::{Error, Result};

pub type Object<'py> = Bound<'py, PyAny>;

/// A value as Python shows it, cut short.
pub fn shown(value: &Object<'_>) -> String {
    const LONGEST: usize = 40;
    let text = value.repr().map_or_else(|_| "this value".into(), |text| text.to_string());
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

pub fn expected(name: &str, wanted: &str, value: &Object<'_>) -> Error {
    Error::input(format!("{name} must be {wanted}, not {}", shown(value)))
}

/// A Python or NumPy integer. `True` is not taken for 1.
pub fn integer<T: for<'a, 'py> FromPyObject<'a, 'py>>(value: &Object<'_>) -> Option<T> {
    (!value.is_instance_of::<PyBool>()).then(|| value.extract().ok())?
}

/// An integer or a float that is not negative.
pub fn amount(value: &Object<'_>) -> Option<f64> {
    value.extract().ok().filter(|&number| number >= 0.0 && !value.is_instance_of::<PyBool>())
}

pub fn signed(name: &str, value: &Object<'_>) -> Result<i64> {
    integer(value).ok_or_else(|| expected(name, "an integer", value))
}

pub fn whole(name: &str, value: &Object<'_>) -> Result<u64> {
    integer(value).ok_or_else(|| expected(name, "an integer from 0 to 2**64 - 1", value))
}

pub fn optional_whole(name: &str, value: Option<&Object<'_>>) -> Result<Option<u64>> {
    value.map(|value| whole(name, value)).transpose()
}

pub fn text(name: &str, value: &Object<'_>) -> Result<String> {
    let text = value.cast::<PyString>().map_err(|_| expected(name, "a string", value))?;
    Ok(text.to_cow()?.into_owned())
}

/// A value that the library reads from text, such as an algorithm from its name.
pub fn parsed<T: FromStr<Err = ReadError>>(name: &str, value: &Object<'_>) -> Result<T> {
    text(name, value)?.parse().map_err(|error| Error::from(error).at(name))
}

/// `"3x4"`, `(3, 4)`, or one side of a square.
pub fn size(value: &Object<'_>) -> Result<Shape> {
    if value.is_instance_of::<PyString>() {
        return parsed("size", value);
    }
    let sides = integer(value).map(|side| [side; 2]).or_else(|| value.extract().ok());
    let [rows, cols] = sides.ok_or_else(|| expected("size", "like '3x4', (3, 4) or 4", value))?;
    Ok(Shape::new(rows, cols)?)
}

/// Passes each keyword argument to `set`, with `None` for one that is `None` in Python.
pub fn for_each_keyword(
    keywords: Option<&Bound<'_, PyDict>>,
    mut set: impl FnMut(&str, Option<&Object<'_>>) -> Result<()>,
) -> Result<()> {
    keywords.into_iter().flatten().try_for_each(|(name, value)| {
        set(&text("a keyword", &name)?, (!value.is_none()).then_some(&value))
    })
}

pub fn unknown_keyword(name: &str) -> Error {
    PyTypeError::new_err(format!("unexpected keyword argument '{name}'")).into()
}
