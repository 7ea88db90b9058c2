//! The textbook searches, with a built-in heuristic or a Python function.

use pyo3::prelude::*;
use slidetab::Board;
use slidetab::search::{Algorithm, CustomHeuristic, Search, Weight};

use crate::arguments::{Object, amount, expected, optional_whole, parsed, whole};
use crate::error::{Error, Result, guard};
use crate::fields::{self, Fields, Style, with_fields};
use crate::session::Session;
use crate::worker::{Call, Caller};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Method<'py> {
    algorithm: Object<'py>,
    heuristic: Option<Object<'py>>,
    weight: Option<Object<'py>>,
    within: Option<Object<'py>>,
    batch_size: Option<Object<'py>>,
    consistent: bool,
    count_undo: bool,
}

impl<'py> Method<'py> {
    fn function(&self) -> Option<&Object<'py>> {
        self.heuristic.as_ref().filter(|heuristic| heuristic.is_callable())
    }

    fn batch_size(&self) -> Result<usize> {
        let Some(value) = &self.batch_size else { return Ok(1) };
        match whole("batch_size", value)? {
            _ if self.function().is_none() => {
                Err(Error::input("batch_size needs a function as the heuristic"))
            }
            0 => Err(expected("batch_size", "at least 1", value)),
            size => Ok(size.try_into().unwrap_or(usize::MAX)),
        }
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
        let batch_size = method.batch_size()?;
        let outcome = match method.function() {
            None => session.run(py, move |work| Ok(work.solver.search(&posed, &search)))?,
            Some(function) => {
                let (call, serve) = Call::to(|(boards, goal): (Vec<Board>, Board)| {
                    let array = |board| spelling.integers.array(py, board);
                    let boards = boards.iter().map(array).collect::<Result<Vec<_>>>()?;
                    Ok(function.call1((boards, array(&goal)?))?.extract::<Vec<f64>>()?)
                });
                let caller = Caller { function: Some(&serve), ..Caller::default() };
                session.run_for(py, &caller, move |work| {
                    let custom = CustomHeuristic::batched("python", batch_size, |boards, goal| {
                        work.call(&call, (boards.to_vec(), goal.clone())).unwrap_or_default()
                    });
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
