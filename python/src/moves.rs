//! Moves that the user gives: played, judged or shortened.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use slidetab::Limit;
use slidetab::grade::{Grade, Grader};
use slidetab::text::{Notation, Target};

use crate::arguments::Object;
use crate::board::PyBoard;
use crate::error::{Error, Result, guard, with_cure};
use crate::fields::{self, Fields, Style, with_fields};
use crate::reading::{Reading, in_the_moves};
use crate::session::Session;
use crate::worker::Caller;

/// The board that the moves lead to, or else the first that cannot be played and the reason.
#[pyfunction]
pub fn apply(
    session: &Session,
    board: &Object<'_>,
    moves: &Object<'_>,
    reading: (Object<'_>, Option<String>),
    invert: bool,
) -> Result<(Option<PyBoard>, Option<u64>, Option<String>)> {
    guard(|| {
        let (board, reading) = (session.spelling.board(board)?, Reading::new(reading)?);
        let (notation, text) = (reading.notation, reading.written(moves)?);
        let moves = match invert {
            true => notation.read_ending_on(&board, text.as_bytes()),
            false => notation.read(&board, text.as_bytes()),
        };
        let moves = match moves {
            Ok(moves) => moves.with_metric(session.spelling.metric()),
            Err(error) if error.illegal_move().is_none() => return Err(in_the_moves(error)),
            Err(error) => {
                let reason = with_cure(format_args!("the moves: {error}"), error.cure());
                return Ok((None, error.illegal_move(), Some(reason)));
            }
        };
        Ok(match if invert { board.before(&moves) } else { board.after(&moves) } {
            Ok(end) => (Some(PyBoard(end)), None, None),
            Err(illegal) => (None, Some(illegal.index as u64 + 1), Some(illegal.to_string())),
        })
    })
}

/// The start, and the board after each move.
#[pyfunction]
pub fn positions(session: &Session, start: &PyBoard, path: &Object<'_>) -> Result<Vec<PyBoard>> {
    guard(|| {
        let mut board = start.0.clone();
        let (moves, _) =
            Reading::from(Notation::Blank).read(&board, path, session.spelling.metric())?;
        if moves.len() as u64 * size_of_val(board.tiles()) as u64 > session.budget.memory_limit() {
            return Err(Limit::Memory.into());
        }
        let mut boards = vec![PyBoard(board.clone())];
        for next in &moves {
            board.slide(next).expect("the moves have been played once");
            boards.push(PyBoard(board.clone()));
        }
        Ok(boards)
    })
}

#[pyfunction]
pub fn verify<'py>(
    session: &Session,
    board: &Object<'py>,
    moves: &Object<'_>,
    goal: &Object<'_>,
    reading: (Object<'_>, Option<String>),
) -> Result<Fields<'py>> {
    guard(|| {
        let (puzzle, reading) = (session.spelling.puzzle(board, goal)?, Reading::new(reading)?);
        let moves = reading.written(moves)?;
        let grade = session.run(board.py(), move |work| {
            let mut grader = Grader::new(&work.solver).notation(reading.notation);
            grader.grade(&puzzle, moves.as_bytes()).map_err(in_the_moves)
        })?;
        verdict(board.py(), grade)
    })
}

/// The verdict on each of `rows`, which hold a board, its moves and its goal.
#[pyfunction]
pub fn verify_all<'py>(
    session: &Session,
    rows: &Object<'py>,
    reading: (Object<'_>, Option<String>),
) -> Result<Vec<Fields<'py>>> {
    guard(|| {
        let (py, reading, mut read) = (rows.py(), Reading::new(reading)?, Vec::new());
        for row in rows.try_iter()? {
            py.check_signals()?;
            let (board, moves, goal): (Object<'_>, Object<'_>, Object<'_>) = row?.extract()?;
            let puzzle = session.spelling.puzzle(&board, &goal);
            read.push(match puzzle.and_then(|puzzle| Ok((puzzle, reading.written(&moves)?))) {
                Ok(row) => Ok(row),
                Err(Error::Input(reason)) => Err(reason),
                Err(Error::Python(error)) if error.is_instance_of::<PyValueError>(py) => {
                    Err(error.value(py).to_string())
                }
                Err(error) => return Err(error),
            });
        }
        let total = read.len();
        let grades = session.run_for(py, &Caller::counting(Some(total)), move |work| {
            let (mut grader, mut grades) =
                (Grader::new(&work.solver).notation(reading.notation), Vec::new());
            for row in read {
                work.check()?;
                grades.push(match row {
                    Ok((puzzle, moves)) => grader.grade_text(&puzzle, moves.as_bytes()),
                    Err(reason) => Grade::unreadable(reason, None),
                });
                work.count();
            }
            Ok(grades)
        })?;
        session.report_boards(py, total, Some(total))?;
        grades.into_iter().map(|grade| verdict(py, grade)).collect()
    })
}

fn verdict(py: Python<'_>, grade: Grade) -> Result<Fields<'_>> {
    Ok(with_fields!(PyDict::new(py), {
        verdict: grade.verdict.name(),
        length: grade.length,
        shortest: grade.shortest,
        first_bad_move: grade.first_bad_move,
        reason: with_cure(grade.reason, grade.cure),
        left: grade.left,
        lost: grade.lost,
    }))
}

#[pyfunction]
pub fn shorten<'py>(
    session: &Session,
    board: &Object<'py>,
    moves: &Object<'_>,
    goal: Option<&Object<'_>>,
    style: (Object<'_>, bool),
) -> Result<Fields<'py>> {
    guard(|| {
        let (spelling, style) = (&session.spelling, Style::new(style)?);
        let (start, given) = spelling.board_and_puzzle(board, goal)?;
        let (moves, end) = Reading::from(style.notation).read(&start, moves, spelling.metric())?;
        let puzzle = match given {
            Some(puzzle) if puzzle.is_goal(&end) => puzzle,
            Some(_) => return Err(Error::input(format!("the moves end on {end}, not the goal"))),
            None => spelling.pose(&Target::Written(end), start)?,
        };
        let posed = puzzle.clone();
        let shortened =
            session.run(board.py(), move |work| Ok(work.solver.shorten(&posed, &moves)?))?;
        fields::answer(board.py(), &puzzle, &shortened.answer, style)
    })
}
