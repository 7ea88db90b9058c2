//! The questions about a chunk of a batch. Each answers with the bytes of an array.
//!
//! Numbers go as `float64`: infinite if the goal is unreachable, and NaN if a limit was reached.

use std::ops::Range;
use std::sync::LazyLock;
use std::thread;

use pyo3::prelude::*;
use slidetab::search::Heuristic;
use slidetab::{Answer, Direction, Estimator, Move, Puzzle, Query, Rule, Rules, Status};

use crate::arguments::{Object, parsed};
use crate::chunk::{Chunk, PyChunk};
use crate::error::{Error, Result, guard};
use crate::fields::{self, Fields, Style};
use crate::questions::{QueryFlags, proven_length, query, unfinished};
use crate::session::Session;
use crate::worker::Work;

/// Fewer rows than this are not worth a thread.
const ROWS_A_THREAD: usize = 512;

/// What `distances` is to find.
#[derive(Clone, Copy, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wanted {
    first_moves: bool,
    masks_limits: bool,
}

/// A board's distance, and whether a shortest solution starts in each of [`Direction::ALL`].
struct Label(f64, [bool; 4]);

impl Label {
    fn new(distance: f64, moves: &[Move]) -> Self {
        Self(distance, Direction::ALL.map(|to| moves.iter().any(|it| it.direction() == to)))
    }
}

/// Runs `task` on the chunk as long work, and reports when it is done.
fn run<T: Send + 'static>(
    py: Python<'_>,
    session: &Session,
    chunk: &PyChunk,
    task: impl FnOnce(&Work, &Chunk) -> Result<T> + Send + 'static,
) -> Result<T> {
    let shared = chunk.0.clone();
    let result = session.run_for(py, &chunk.0.caller(), move |work| task(work, &shared))?;
    chunk.0.report_done(py, session).map(|()| result)
}

/// Shares rows that each take about as long out among the threads, and joins their results.
fn spread<T: Send>(
    threads: Option<usize>,
    rows: usize,
    task: impl Fn(Range<usize>) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    let threads = threads.unwrap_or(*CORES).min(rows / ROWS_A_THREAD).max(1);
    let share = |index: usize| task(rows * index / threads..rows * (index + 1) / threads);
    thread::scope(|scope| {
        let spawn = |index| thread::Builder::new().spawn_scoped(scope, move || share(index));
        let others: Vec<_> = (1..threads).map(|index| (index, spawn(index))).collect();
        others.into_iter().try_fold(share(0)?, |mut all, (index, other)| {
            all.extend(match other {
                Ok(other) => other.join().map_err(|payload| Error::panic(&*payload))??,
                Err(_) => share(index)?,
            });
            Ok(all)
        })
    })
}

/// The bytes of the distances, and of the mask of first moves.
#[pyfunction]
pub fn distances(
    py: Python<'_>,
    session: &Session,
    chunk: &PyChunk,
    wanted: Wanted,
) -> Result<(Vec<u8>, Vec<u8>)> {
    guard(|| {
        let labels = match py.detach(|| look_up(session, &chunk.0, wanted))? {
            Some(labels) => chunk.0.report_done(py, session).map(|()| labels)?,
            None => run(py, session, chunk, move |work, chunk| search(work, chunk, wanted))?,
        };
        let distances = labels.iter().flat_map(|label| label.0.to_ne_bytes());
        Ok((distances.collect(), labels.iter().flat_map(|label| label.1.map(u8::from)).collect()))
    })
}

/// A row's puzzle, unless what is wanted cannot be said of it.
fn posed(chunk: &Chunk, index: usize, wanted: Wanted) -> Result<Puzzle> {
    let puzzle = chunk.puzzle(index)?;
    if wanted.first_moves && puzzle.rules().blanks() > 1 {
        let rule = Rule::SeveralBlanks;
        let error = Error::input(format!("a mask of four directions is not available with {rule}"));
        return Err(error.in_row(chunk.row(index)));
    }
    chunk.check_reach(index, &puzzle).map(|()| puzzle)
}

/// Every row straight from the goal's exact table, if that is in memory and has them all. A chunk
/// then takes milliseconds, so it needs no thread to watch for signals.
fn look_up(session: &Session, chunk: &Chunk, wanted: Wanted) -> Result<Option<Vec<Label>>> {
    if !chunk.has_one_goal() || chunk.len() == 0 {
        return Ok(None);
    }
    let Some(lookup) = session.lookup(posed(chunk, 0, wanted)?.rules()) else { return Ok(None) };
    let label = |index| {
        let board = chunk.start(index)?;
        let found = match wanted.first_moves {
            true => lookup.first_moves(&board),
            false => lookup.distance(&board).map(|distance| (distance, Vec::new())),
        };
        if let Some((distance, moves)) = found {
            return Ok(Some(Label::new(distance as f64, &moves)));
        }
        // A board that is solvable, yet not in the table, has another shape, other tiles or walls.
        let is_unsolvable = posed(chunk, index, wanted)?.solvability().is_unsolvable();
        Ok(is_unsolvable.then(|| Label::new(f64::INFINITY, &[])))
    };
    let labels = spread(session.threads, chunk.len(), |rows| rows.map(label).collect())?;
    Ok(labels.into_iter().collect())
}

/// Every row from the solver, which gets the tables that the rows pay for.
fn search(work: &Work, chunk: &Chunk, wanted: Wanted) -> Result<Vec<Label>> {
    let puzzles = (0..chunk.len()).map(|index| posed(chunk, index, wanted));
    let (puzzles, mut labels) = (puzzles.collect::<Result<Vec<_>>>()?, Vec::new());
    let mut push = |answer: &Answer, moves: Result<Vec<Move>>| {
        work.check()?;
        let label = match answer.status {
            Status::Unsolvable(why) if chunk.must_reach => Err(Error::unreachable(why)),
            _ => proven_length(answer).and_then(|distance| {
                Ok(Label::new(distance.map_or(f64::INFINITY, |it| it as f64), &moves?))
            }),
        };
        labels.push(match label {
            Ok(label) => label,
            Err(Error::Limit { .. }) if wanted.masks_limits => Label::new(f64::NAN, &[]),
            Err(error) => {
                work.cancel.cancel();
                return Err(error.in_row(chunk.row(labels.len())));
            }
        });
        work.count();
        Ok(())
    };
    let solver = work.solver_with(false);
    if wanted.first_moves {
        solver.first_moves_all(&puzzles, |_, first| {
            push(&first.answer, first.moves.map_err(|limit| unfinished(limit, &first.answer)))
        })?;
    } else {
        solver.answer_all(&puzzles, Query::AnyShortest, |_, it| push(&it, Ok(Vec::new())))?;
    }
    Ok(labels)
}

/// A row on which the heuristic has no value is an error, unless the package `fills` it.
#[pyfunction]
pub fn heuristics(
    session: &Session,
    chunk: &PyChunk,
    name: &Object<'_>,
    fills: bool,
) -> Result<Vec<u8>> {
    guard(|| {
        let (heuristic, threads): (Heuristic, _) = (parsed("heuristic", name)?, session.threads);
        run(name.py(), session, chunk, move |work, chunk| {
            spread(threads, chunk.len(), |rows| {
                let (mut bytes, mut ready) = (Vec::new(), None::<(Rules, Estimator)>);
                for index in rows {
                    work.check()?;
                    let puzzle = chunk.puzzle(index)?;
                    let (goal, estimator) = match ready.filter(|(goal, _)| goal == puzzle.rules()) {
                        Some(ready) => ready,
                        None => match work.solver.estimator(&puzzle, heuristic) {
                            Ok(estimator) => (Rules::from(&puzzle), estimator),
                            Err(why) => return Err(Error::from(why).in_row(chunk.row(index))),
                        },
                    };
                    let value = estimator.estimate(puzzle.start());
                    if value.is_none() && !fills {
                        return Err(
                            Error::unreachable(puzzle.solvability()).in_row(chunk.row(index))
                        );
                    }
                    bytes.extend(value.map_or(f64::INFINITY, |value| value as f64).to_ne_bytes());
                    ready = Some((goal, estimator));
                }
                Ok(bytes)
            })
        })
    })
}

#[pyfunction]
pub fn solvable_mask(py: Python<'_>, session: &Session, chunk: &PyChunk) -> Result<Vec<u8>> {
    guard(|| {
        let threads = session.threads;
        run(py, session, chunk, move |work, chunk| {
            let is_solvable = |index| {
                work.check()?;
                let verdict = work.solver.solvability(&chunk.puzzle(index)?);
                let verdict = verdict.map_err(|why| Error::from(why).in_row(chunk.row(index)))?;
                Ok((!verdict.is_unsolvable()).into())
            };
            spread(threads, chunk.len(), |rows| rows.map(is_solvable).collect())
        })
    })
}

#[pyfunction]
pub fn solve_all<'py>(
    py: Python<'py>,
    session: &Session,
    chunk: &PyChunk,
    flags: QueryFlags<'_>,
    style: (Object<'_>, bool),
    no_fallback: bool,
) -> Result<Vec<Fields<'py>>> {
    guard(|| {
        let (query, style) = (query(flags)?, Style::new(style)?);
        let (puzzles, answers) = run(py, session, chunk, move |work, chunk| {
            let puzzles = (0..chunk.len()).map(|index| chunk.puzzle(index));
            let (puzzles, mut answers) = (puzzles.collect::<Result<Vec<_>>>()?, Vec::new());
            work.solver_with(!no_fallback).answer_all(&puzzles, query, |_, answer| {
                answers.push(answer);
                work.count();
                work.check()
            })?;
            Ok((puzzles, answers))
        })?;
        let pairs = puzzles.iter().zip(&answers);
        pairs.map(|(puzzle, answer)| fields::answer(py, puzzle, answer, style)).collect()
    })
}
