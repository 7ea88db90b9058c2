//! The calls that take a goal and no start: they generate boards, or make its tables.

use std::ops::ControlFlow;

use pyo3::prelude::*;
use slidetab::Board;
use slidetab::generate::{DistanceError, Distances, Selection};

use crate::arguments::{Object, optional_whole, parsed, whole};
use crate::error::{Error, Result, guard};
use crate::session::Session;
use crate::spelling::stack;
use crate::worker::Caller;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wanted<'py> {
    /// `None` for every board.
    count: Option<Object<'py>>,
    distance: Option<Object<'py>>,
    seed: Object<'py>,
    uniform: bool,
    unique: bool,
}

#[pyfunction]
pub fn generate<'py>(
    session: &Session,
    goal: &Object<'py>,
    wanted: Wanted<'_>,
) -> Result<Object<'py>> {
    guard(|| {
        let (py, integers) = (goal.py(), session.spelling.integers);
        let (rules, count) =
            (session.spelling.rules(goal)?, optional_whole("count", wanted.count.as_ref())?);
        let distances: Option<Distances> =
            wanted.distance.map(|text| parsed("distance", &text)).transpose()?;
        let is_counted = wanted.unique && distances.is_some();
        let selection = Selection::new(&rules, whole("seed", &wanted.seed)?).distances(distances);
        let mut selection = selection.uniform(wanted.uniform).unique(wanted.unique);

        let shape = rules.goal().shape();
        let (size, total) = (8 * shape.cells(), count.map(|count| count as usize));
        let caller = Caller::counting(total);
        let bytes = session.run_for(py, &caller, move |work| {
            let mut bytes = Vec::new();
            work.reserve(&mut bytes, count.unwrap_or(0), size)?;
            let mut add = |board: Board| {
                work.check()?;
                work.reserve(&mut bytes, count.is_none().into(), size)?;
                integers.write(&board, &mut bytes).map(|()| work.count())
            };
            let Some(count) = count else {
                let mut added = Ok(());
                let listed = selection.list(&work.solver, |board| {
                    added = add(board);
                    if added.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
                return added.and(listed.map_err(Error::from)).map(|()| bytes);
            };
            // Where a table has the count, too few boards are refused before any is drawn.
            if is_counted
                && let Ok(available) = selection.count(&work.solver)
                && available < count
            {
                return Err(DistanceError::TooFew(available).into());
            }
            (0..count).try_for_each(|_| add(selection.draw(&work.solver)?)).map(|()| bytes)
        })?;
        let done = bytes.len() / size;
        session.report_boards(py, done, Some(done))?;
        stack(py, shape, &bytes)
    })
}

#[pyfunction]
pub fn build_tables(session: &Session, goal: &Object<'_>) -> Result<Vec<String>> {
    guard(|| {
        let rules = session.spelling.rules(goal)?;
        session.run(goal.py(), move |work| Ok(work.solver.build_tables(rules)?))
    })
}

#[pyfunction]
pub fn histogram(session: &Session, goal: &Object<'_>) -> Result<Vec<u64>> {
    guard(|| {
        let rules = session.spelling.rules(goal)?;
        session.run(goal.py(), move |work| Ok(work.solver.histogram(rules)?))
    })
}
