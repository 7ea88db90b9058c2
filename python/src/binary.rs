//! The built-in table of "Happy A to B".

use pyo3::prelude::*;
use slidetab::Shape;
use slidetab::binary::{self, State};

use crate::arguments::Object;
use crate::error::{Result, guard};
use crate::spelling::{Spelling, stack};

#[pyfunction]
pub fn binary_boards<'py>(blank: &Object<'py>) -> Result<Object<'py>> {
    guard(|| {
        let (mut spelling, mut bytes) = (Spelling::default(), Vec::new());
        spelling.set("blank", Some(blank))?;
        State::all().try_for_each(|state| spelling.integers.write(&state.into(), &mut bytes))?;
        stack(blank.py(), Shape::new(3, 3)?, &bytes)
    })
}

/// The bytes of an `int8` array, with -1 for boards that never meet.
#[pyfunction]
pub fn binary_table(py: Python<'_>) -> Result<Vec<u8>> {
    let row = |a| State::all().map(move |b| binary::distance(a, b).unwrap_or(u8::MAX));
    guard(|| Ok(py.detach(|| State::all().flat_map(row).collect())))
}
