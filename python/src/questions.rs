//! The questions about one puzzle.

use std::ops::ControlFlow;

use pyo3::prelude::*;
use slidetab::{Answer, Lengths, Limit, Query, Shard, Solvability, Status};

use crate::arguments::{Object, expected, optional_whole, text, whole};
use crate::error::{Error, Result, guard};
use crate::fields::{self, Fields, Style};
use crate::session::Session;

/// `within`, `shard`, `fast` and `any`.
pub type QueryFlags<'py> = (Option<Object<'py>>, Option<Object<'py>>, bool, bool);

pub fn query((within, shard, is_fast, is_any): QueryFlags<'_>) -> Result<Query> {
    let within = optional_whole("within", within.as_ref())?;
    Ok(match (within, shard.as_ref().map(read_shard).transpose()?, is_fast, is_any) {
        (None, None, false, false) => Query::Shortest,
        (None, None, false, true) => Query::AnyShortest,
        (None, None, true, false) => Query::Fast,
        (Some(most), None, false, false) => Query::Within(most),
        (Some(most), None, false, true) => Query::AnyWithin(most),
        (Some(most), Some(shard), false, false) => Query::Shard(most, shard),
        (_, _, true, _) => {
            return Err(Error::input("fast cannot be used with within, any or shard"));
        }
        _ => return Err(Error::input("shard needs within, and cannot be used with any")),
    })
}

fn read_shard(value: &Object<'_>) -> Result<Shard> {
    let pair = value.extract::<[u64; 2]>().map(|[index, count]| format!("{index}/{count}"));
    let shard = pair.or_else(|_| text("shard", value));
    let shard = shard.map_err(|_| expected("shard", "like '3/8' or (3, 8)", value))?;
    shard.parse().map_err(|error| Error::input(error).at("shard"))
}

/// The length of the solution, if there is one. A limit is an error, so that it is no number.
pub fn proven_length(answer: &Answer) -> Result<Option<u64>> {
    match answer.status {
        Status::Limit(limit) => Err(unfinished(limit, answer)),
        Status::Unsupported(why) => Err(why.into()),
        _ => Ok(answer.length()),
    }
}

pub fn unfinished(limit: Limit, answer: &Answer) -> Error {
    let bound = answer.lower_bound.unwrap_or(0);
    let message = format!("{limit}; a solution needs at least {bound} moves");
    Error::limit(limit, message, Some(bound))
}

#[pyfunction]
pub fn distance(session: &Session, board: &Object<'_>, goal: &Object<'_>) -> Result<Option<u64>> {
    guard(|| {
        let puzzle = session.spelling.puzzle(board, goal)?;
        proven_length(&session.answer(board.py(), &puzzle, Query::AnyShortest, false)?)
    })
}

#[pyfunction]
pub fn within(
    session: &Session,
    board: &Object<'_>,
    goal: &Object<'_>,
    k: &Object<'_>,
) -> Result<bool> {
    guard(|| {
        let (puzzle, most) = (session.spelling.puzzle(board, goal)?, whole("k", k)?);
        let answer = session.answer(board.py(), &puzzle, Query::AnyWithin(most), false)?;
        Ok(proven_length(&answer)?.is_some())
    })
}

#[pyfunction]
pub fn solve<'py>(
    session: &Session,
    board: &Object<'py>,
    goal: &Object<'_>,
    flags: QueryFlags<'_>,
    style: (Object<'_>, bool),
    no_fallback: bool,
) -> Result<Fields<'py>> {
    guard(|| {
        let (puzzle, style) = (session.spelling.puzzle(board, goal)?, Style::new(style)?);
        let answer = session.answer(board.py(), &puzzle, query(flags)?, !no_fallback)?;
        fields::answer(board.py(), &puzzle, &answer, style)
    })
}

/// `within` and `slack`.
type Wanted<'py> = (Option<Object<'py>>, Object<'py>);

fn lengths((within, slack): Wanted<'_>) -> Result<Lengths> {
    Ok(Lengths {
        within: optional_whole("within", within.as_ref())?,
        slack: whole("slack", &slack)?,
    })
}

/// The number's bytes, the least significant first.
#[pyfunction]
pub fn count_solutions(
    session: &Session,
    board: &Object<'_>,
    goal: &Object<'_>,
    wanted: Wanted<'_>,
) -> Result<Vec<u8>> {
    guard(|| {
        let (puzzle, lengths) = (session.spelling.puzzle(board, goal)?, lengths(wanted)?);
        session.run(board.py(), move |work| {
            let counted = work.solver.count_solutions(&puzzle, lengths);
            proven_length(&counted.answer).map(|_| counted.count.unwrap_or_default().to_bytes_le())
        })
    })
}

#[pyfunction]
pub fn solutions(
    session: &Session,
    board: &Object<'_>,
    goal: &Object<'_>,
    wanted: Wanted<'_>,
    style: (Object<'_>, bool),
) -> Result<Vec<String>> {
    /// About what a string takes beside its text, here and in Python.
    const STRING_BYTES: u64 = 100;
    guard(|| {
        let (puzzle, style) = (session.spelling.puzzle(board, goal)?, Style::new(style)?);
        let lengths = lengths(wanted)?;
        session.run(board.py(), move |work| {
            let (mut all, mut held) = (Vec::new(), Ok(()));
            let answer = work.solver.all_solutions(&puzzle, lengths, |moves| {
                let written = style.write(&puzzle, moves);
                held = work.hold(2 * written.len() as u64 + STRING_BYTES);
                all.push(written);
                if held.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            held.map_err(|_| unfinished(Limit::Memory, &answer))?;
            proven_length(&answer).map(|_| all)
        })
    })
}

#[pyfunction]
pub fn solvability(
    session: &Session,
    board: &Object<'_>,
    goal: &Object<'_>,
) -> Result<(bool, String)> {
    guard(|| {
        let puzzle = session.spelling.puzzle(board, goal)?;
        let verdict = match puzzle.solvability() {
            Solvability::Undecided => {
                session.run(board.py(), move |work| Ok(work.solver.solvability(&puzzle)?))?
            }
            by_rule => by_rule,
        };
        Ok((!verdict.is_unsolvable(), verdict.to_string()))
    })
}
