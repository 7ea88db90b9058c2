//! A game that is reviewed afterwards, or guided while it is played.

use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use slidetab::{Guide, NoHint, Puzzle, Review, Solution, Status};

use crate::arguments::Object;
use crate::board::PyBoard;
use crate::error::{Error, Result, guard};
use crate::fields::{Fields, with_fields};
use crate::reading::Reading;
use crate::session::Session;

/// The time for a hint, unless the user limits time or nodes.
const HINT_TIME: Duration = Duration::from_secs(1);

/// The review of `moves`. It is an error if the budget runs out before any solution is found.
pub fn reviewed(
    py: Python<'_>,
    session: &Session,
    puzzle: Puzzle,
    moves: Solution,
) -> Result<Review> {
    let review = session.run(py, move |work| Ok(work.solver.review(&puzzle, &moves)?))?;
    if let Status::Limit(limit) = review.answer.status { Err(limit.into()) } else { Ok(review) }
}

#[pyfunction]
pub fn review<'py>(
    session: &Session,
    board: &Object<'py>,
    moves: &Object<'_>,
    goal: &Object<'_>,
    reading: (Object<'_>, Option<String>),
) -> Result<(Fields<'py>, Vec<Fields<'py>>)> {
    guard(|| {
        let (py, reading) = (board.py(), Reading::new(reading)?);
        let puzzle = session.spelling.puzzle(board, goal)?;
        let (moves, _) = reading.read(puzzle.start(), moves, puzzle.metric())?;
        let review = reviewed(py, session, puzzle, moves)?;
        let (answer, notation) = (&review.answer, reading.notation);
        let prices = review.prices(notation).take(review.moves.len()).map(|price| {
            Ok(with_fields!(PyDict::new(py), {
                number: price.number,
                move: price.played,
                left: price.left,
                lost: price.lost,
                best: price.best,
                exact: price.exact,
            }))
        });
        let fields = with_fields!(PyDict::new(py), {
            status: answer.status.name(),
            fewest: answer.length(),
            solution: answer.moves.as_ref().map(|it| notation.write(review.puzzle.start(), it)),
            left: review.left(),
            lost: answer.length().map(|_| review.lost()),
            exact: review.is_exact() || answer.moves.is_none(),
            summary: review.summary(),
        });
        Ok((fields, prices.collect::<Result<_>>()?))
    })
}

#[pyclass(name = "Guide", module = "slidetab._native")]
pub struct PyGuide {
    guide: Guide,
    reading: Reading,
}

#[pymethods]
impl PyGuide {
    #[new]
    fn new(
        session: &Session,
        board: &Object<'_>,
        goal: &Object<'_>,
        reading: (Object<'_>, Option<String>),
    ) -> Result<Self> {
        guard(|| {
            let guide = Guide::new(session.spelling.puzzle(board, goal)?);
            Ok(Self { guide, reading: Reading::new(reading)? })
        })
    }

    fn board(&self) -> PyBoard {
        PyBoard(self.guide.puzzle().start().clone())
    }

    fn play(&mut self, moves: &Object<'_>) -> Result<()> {
        guard(|| {
            let puzzle = self.guide.puzzle();
            let (moves, _) = self.reading.read(puzzle.start(), moves, puzzle.metric())?;
            moves.iter().try_for_each(|next| self.guide.play(next)).map_err(Error::input)
        })
    }

    /// The move, the most moves that are needed, and whether no fewer will do.
    fn hint(&mut self, py: Python<'_>, session: &Session) -> Result<(Option<String>, u64, bool)> {
        guard(|| {
            let usual = session.budget.node_limit().map_or(HINT_TIME, |_| Duration::MAX);
            let (time, mut guide) =
                (session.budget.time_limit().unwrap_or(usual), self.guide.clone());
            let hint;
            (hint, self.guide) =
                session.run(py, move |work| Ok((guide.hint(&work.solver, time), guide)))?;
            let hint = hint.map_err(|why| match why {
                NoHint::Limit(limit) => Error::limit(limit, why, None),
                _ => Error::input(why),
            })?;
            let (start, notation) = (self.guide.puzzle().start(), self.reading.notation);
            let next = hint.next.map(|next| notation.write(start, &Solution::from_iter([next])));
            Ok((next, hint.at_most, hint.is_shortest))
        })
    }
}
