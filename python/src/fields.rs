//! Results as the keyword arguments of the package's dataclasses.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use slidetab::text::{Notation, Target};
use slidetab::{Answer, Progress, Puzzle, Record, Solution, Status};

use crate::arguments::{Object, parsed};
use crate::board::PyBoard;
use crate::error::{Error, Result};

pub type Fields<'py> = Bound<'py, PyDict>;

/// Adds `name: value` pairs to a dictionary, and gives it back.
macro_rules! with_fields {
    ($fields:expr, { $($name:ident: $value:expr),* $(,)? }) => {{
        let fields: $crate::fields::Fields<'_> = $fields;
        $(fields.set_item(pyo3::intern!(fields.py(), stringify!($name)), $value)?;)*
        fields
    }};
}
pub(crate) use with_fields;

/// How moves are written: `notation` and `runs`.
#[derive(Clone, Copy)]
pub struct Style {
    pub notation: Notation,
    has_counts: bool,
}

impl Style {
    pub fn new((notation, has_counts): (Object<'_>, bool)) -> Result<Self> {
        match parsed("notation", &notation)? {
            Notation::Numbers if has_counts => Err(Error::input(
                "runs counts letters, so it cannot be used with notation='numbers'",
            )),
            notation => Ok(Self { notation, has_counts }),
        }
    }

    pub fn write(self, puzzle: &Puzzle, moves: &Solution) -> String {
        let written = self.notation.display(puzzle.start(), moves);
        if self.has_counts { written.with_counts() } else { written }.to_string()
    }
}

pub fn answer<'py>(
    py: Python<'py>,
    puzzle: &Puzzle,
    answer: &Answer,
    style: Style,
) -> Result<Fields<'py>> {
    if let Status::Unsupported(why) = answer.status {
        return Err(why.into());
    }
    let record = Record::with_moves(puzzle, answer, |moves| style.write(puzzle, moves));
    let goal = match record.goal {
        Target::Named(goal) => goal.name().into_py_any(py),
        Target::Written(board) => PyBoard(board).into_py_any(py),
    };
    Ok(with_fields!(PyDict::new(py), {
        board: PyBoard(record.board),
        goal: goal?,
        status: record.status,
        length: record.length,
        moves: record.moves,
        optimal: record.optimal,
        lower_bound: record.lower_bound,
        reason: record.reason,
        nodes: record.nodes,
        seconds: record.seconds,
        summary: answer.summary(),
        notation: style.notation.name(),
        metric: puzzle.metric().name(),
        path: answer.moves.as_ref().map(Solution::to_string),
    }))
}

pub fn progress<'py>(py: Python<'py>, progress: &Progress) -> Result<Fields<'py>> {
    let fields = PyDict::new(py);
    Ok(match progress {
        Progress::Searching { lower_bound, nodes, elapsed, fraction, .. } => with_fields!(fields, {
            kind: "search",
            fraction: fraction,
            lower_bound: lower_bound,
            nodes: nodes,
            seconds: elapsed.as_secs_f64(),
        }),
        Progress::Building { table, fraction, .. } => {
            with_fields!(fields, { kind: "table", fraction: fraction, table: table })
        }
        Progress::Testing { runs, fraction, .. } => {
            with_fields!(fields, { kind: "stress", fraction: fraction, done: runs })
        }
        _ => with_fields!(fields, { kind: "other" }),
    })
}

pub fn boards_done(py: Python<'_>, done: usize, total: Option<usize>) -> Result<Fields<'_>> {
    let fraction = total.filter(|&total| total > 0).map(|total| done as f64 / total as f64);
    Ok(
        with_fields!(PyDict::new(py), { kind: "boards", fraction: fraction, done: done, total: total }),
    )
}
