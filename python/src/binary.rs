//! The built-in table of "Happy A to B".

use pyo3::prelude::*;
use slidetab::Shape;
use slidetab::binary::{self, State};

use crate::arguments::{Object, signed};
use crate::error::{Result, guard};
use crate::spelling::{Integers, stack};

#[pyfunction]
pub fn binary_boards<'py>(blank: &Object<'py>) -> Result<Object<'py>> {
    guard(|| {
        let integers = Integers { blank: Some(signed("blank", blank)?), ..Integers::default() };
        let mut bytes = Vec::new();
        State::all().try_for_each(|state| integers.write(&state.into(), &mut bytes))?;
        stack(blank.py(), Shape::new(3, 3)?, &bytes)
    })
}

/// The bytes of a `uint8` array, with 255 for boards that never meet.
#[pyfunction]
pub fn binary_table(py: Python<'_>) -> Result<Vec<u8>> {
    let row = |a| State::all().map(move |b| binary::distance(a, b).unwrap_or(u8::MAX));
    guard(|| Ok(py.detach(|| State::all().flat_map(row).collect())))
}
