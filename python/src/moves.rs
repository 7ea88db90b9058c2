//! Moves that the user gives: played, judged or shortened.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use slidetab::grade::Grader;
use slidetab::text::{Notation, Target};
use slidetab::{Board, Limit, Metric, Solution};

use crate::arguments::{Object, expected, integer, parsed, text};
use crate::board::PyBoard;
use crate::error::{Error, Result, guard, with_cure};
use crate::fields::{self, Fields, Style, with_fields};
use crate::session::Session;

/// Bounds the text that is made of an iterator, which may be endless.
const LONGEST_LIST: usize = 64 << 20;

/// The text of moves that are given as text, or one by one.
fn written(moves: &Object<'_>) -> Result<String> {
    if moves.is_instance_of::<PyString>() {
        return text("moves", moves);
    }
    let items = moves.try_iter().map_err(|_| expected("moves", "text or a list", moves))?;
    let mut words = String::new();
    for item in items {
        moves.py().check_signals()?;
        let item = item?;
        let word = integer::<u32>(&item)
            .map_or_else(|| text("a move", &item), |tile| Ok(tile.to_string()))?;
        words.extend([if words.is_empty() { "" } else { ", " }, &word]);
        if words.len() > LONGEST_LIST {
            let most = LONGEST_LIST >> 20;
            return Err(Error::input(format!("a list of moves may spell at most {most} MiB")));
        }
    }
    Ok(words)
}

fn in_the_moves(error: impl Into<Error>) -> Error {
    error.into().at("the moves")
}

/// Moves that can be played from `start`, and the board that they lead to.
pub fn read(
    start: &Board,
    moves: &Object<'_>,
    notation: Notation,
    metric: Metric,
) -> Result<(Solution, Board)> {
    let moves = notation.read(start, written(moves)?.as_bytes()).map_err(in_the_moves)?;
    let moves = moves.with_metric(metric);
    let end = start.after(&moves)?;
    Ok((moves, end))
}

#[pyfunction]
pub fn apply(
    session: &Session,
    board: &Object<'_>,
    moves: &Object<'_>,
    notation: &Object<'_>,
    invert: bool,
) -> Result<PyBoard> {
    guard(|| {
        let (board, notation) = (session.spelling.board(board)?, parsed("notation", notation)?);
        let metric = session.spelling.metric();
        if !invert {
            return Ok(PyBoard(read(&board, moves, notation, metric)?.1));
        }
        let moves =
            notation.read_ending_on(&board, written(moves)?.as_bytes()).map_err(in_the_moves)?;
        Ok(PyBoard(board.before(&moves.with_metric(metric))?))
    })
}

/// The start, and the board after each move.
#[pyfunction]
pub fn positions(session: &Session, start: &PyBoard, path: &Object<'_>) -> Result<Vec<PyBoard>> {
    guard(|| {
        let mut board = start.0.clone();
        let (moves, _) = read(&board, path, Notation::Blank, session.spelling.metric())?;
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
    notation: &Object<'_>,
) -> Result<Fields<'py>> {
    guard(|| {
        let (puzzle, moves) = (session.spelling.puzzle(board, goal)?, written(moves)?);
        let notation = parsed("notation", notation)?;
        let grade = session.run(board.py(), move |work| {
            let mut grader = Grader::new(&work.solver).notation(notation);
            grader.grade(&puzzle, moves.as_bytes()).map_err(in_the_moves)
        })?;
        Ok(with_fields!(PyDict::new(board.py()), {
            verdict: grade.verdict.name(),
            length: grade.length,
            shortest: grade.shortest,
            first_bad_move: grade.first_bad_move,
            reason: with_cure(grade.reason, grade.cure),
        }))
    })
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
        let (moves, end) = read(&start, moves, style.notation, spelling.metric())?;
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
