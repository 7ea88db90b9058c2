//! The textbook searches, with a built-in heuristic or a Python function.

use pyo3::prelude::*;
use slidetab::Board;
use slidetab::search::{Algorithm, CustomHeuristic, Search, Weight};

use crate::arguments::{Object, amount, expected, optional_whole, parsed};
use crate::error::{Error, Result, guard};
use crate::fields::{self, Fields, Style, with_fields};
use crate::session::Session;
use crate::worker::Caller;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Method<'py> {
    algorithm: Object<'py>,
    heuristic: Option<Object<'py>>,
    weight: Option<Object<'py>>,
    within: Option<Object<'py>>,
    consistent: bool,
    count_undo: bool,
}

impl<'py> Method<'py> {
    fn function(&self) -> Option<&Object<'py>> {
        self.heuristic.as_ref().filter(|heuristic| heuristic.is_callable())
    }

    fn search(&self) -> Result<Search<'static>> {
        let algorithm: Algorithm = parsed("algorithm", &self.algorithm)?;
        let mut search =
            Search::new(algorithm).within(optional_whole("within", self.within.as_ref())?);
        if self.heuristic.is_some() && !algorithm.is_informed() {
            return Err(Error::input(format!(
                "{algorithm} is a blind search, which takes no heuristic; astar and idastar do"
            )));
        }
        if self.consistent && self.function().is_none() {
            return Err(Error::input("consistent needs a function as the heuristic"));
        }
        if let Some(name) = self.heuristic.as_ref().filter(|_| self.function().is_none()) {
            search = search.with(parsed("heuristic", name)?);
        }
        if let Some(value) = &self.weight {
            if algorithm != Algorithm::AStar {
                return Err(Error::input(format!("{algorithm} takes no weight; astar does")));
            }
            let weight = amount(value).and_then(Weight::new);
            search =
                search.weighted(weight.ok_or_else(|| expected("weight", "from 1 to 1000", value))?);
        }
        Ok(if self.count_undo { search.counting_undo() } else { search })
    }
}

#[pyfunction]
pub fn search<'py>(
    session: &Session,
    board: &Object<'py>,
    goal: &Object<'_>,
    method: Method<'py>,
    style: (Object<'_>, bool),
) -> Result<Fields<'py>> {
    guard(|| {
        let (py, spelling) = (board.py(), &session.spelling);
        let (puzzle, search, style) =
            (spelling.puzzle(board, goal)?, method.search()?, Style::new(style)?);
        let (posed, is_consistent) = (puzzle.clone(), method.consistent);
        let outcome = match method.function() {
            None => session.run(py, move |work| Ok(work.solver.search(&posed, &search)))?,
            Some(function) => {
                let estimate = |board: &Board, goal: &Board| {
                    let integers = spelling.integers;
                    let arrays = (integers.array(py, board)?, integers.array(py, goal)?);
                    moves_left(&function.call1(arrays)?)
                };
                let caller = Caller { heuristic: Some(&estimate), ..Caller::default() };
                session.run_for(py, &caller, move |work| {
                    let custom =
                        CustomHeuristic::new("python", |board, goal| work.estimate(board, goal));
                    let custom = if is_consistent { custom.consistent() } else { custom };
                    Ok(work.solver.search(&posed, &search.custom(&custom)))
                })?
            }
        };
        Ok(with_fields!(fields::answer(py, &puzzle, &outcome.answer, style)?, {
            expanded: outcome.expanded,
            largest_frontier: outcome.largest_frontier,
            memory: outcome.memory,
            branching_factor: outcome.branching_factor(),
        }))
    })
}

/// Rounding down keeps a heuristic admissible, and consistent.
fn moves_left(value: &Object<'_>) -> Result<u64> {
    let number = value.extract::<f64>().ok().filter(|&number| number >= 0.0);
    let number =
        number.ok_or_else(|| expected("the heuristic's value", "a number from 0", value))?;
    Ok(number as u64)
}
