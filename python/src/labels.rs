//! The questions about a chunk of a batch. Each answers with the bytes of an array.

use std::ops::Range;
use std::sync::LazyLock;
use std::thread;

use pyo3::prelude::*;
use slidetab::search::Heuristic;
use slidetab::{Board, Direction, Estimator, Lookup, Move, Query, Rules};

use crate::arguments::{Object, parsed};
use crate::chunk::{Chunk, PyChunk};
use crate::error::{Error, Result, guard};
use crate::fields::{self, Fields, Style};
use crate::questions::{QueryFlags, proven_length, query, unfinished};
use crate::session::Session;
use crate::worker::Work;

/// Stands for a distance that a limit left unknown, until the package masks it.
pub const UNKNOWN: i64 = i64::MIN;
/// Fewer rows than this are not worth a thread.
const ROWS_A_THREAD: usize = 512;

/// A board's distance, and its optimal first moves.
type Row = ([u8; 8], [bool; 4]);

fn number(value: Option<u64>) -> [u8; 8] {
    value.map_or(-1, u64::cast_signed).to_ne_bytes()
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

/// The distances of a chunk's rows, in order.
struct Column<'a> {
    work: &'a Work,
    chunk: &'a Chunk,
    masks_limits: bool,
    bytes: Vec<u8>,
}

impl Column<'_> {
    fn push(&mut self, distance: Result<Option<u64>>) -> Result<()> {
        self.work.check()?;
        self.bytes.extend(match distance {
            Ok(distance) => number(distance),
            Err(Error::Limit { .. }) if self.masks_limits => UNKNOWN.to_ne_bytes(),
            Err(error) => {
                self.work.cancel.cancel();
                return Err(error.in_row(self.chunk.row(self.bytes.len() / 8)));
            }
        });
        self.work.count();
        Ok(())
    }
}

/// Every row straight from the goal's exact table, if that is at hand and has them all. A chunk
/// then takes milliseconds, so it needs no thread to watch for signals.
fn look_up(
    py: Python<'_>,
    session: &Session,
    PyChunk(chunk): &PyChunk,
    read: impl Fn(&Lookup, &Board) -> Option<(u64, [bool; 4])> + Sync,
) -> Result<Option<Vec<Row>>> {
    if !chunk.has_one_goal() || chunk.len() == 0 {
        return Ok(None);
    }
    let Some(lookup) = session.shared.lookup(&chunk.puzzle(0)?) else { return Ok(None) };
    // A board that is solvable, yet not in the table, has another shape, other tiles or walls.
    let row = |index| match read(&lookup, &chunk.start(index)?) {
        Some((distance, moves)) => Ok(Some((number(Some(distance)), moves))),
        None => {
            let is_unsolvable = chunk.puzzle(index)?.solvability().is_unsolvable();
            Ok(is_unsolvable.then_some((number(None), [false; 4])))
        }
    };
    let rows =
        py.detach(|| spread(session.threads, chunk.len(), |rows| rows.map(row).collect()))?;
    let rows: Option<Vec<_>> = rows.into_iter().collect();
    rows.iter().try_for_each(|_| chunk.report_done(py, session))?;
    Ok(rows)
}

#[pyfunction]
pub fn distances(
    py: Python<'_>,
    session: &Session,
    chunk: &PyChunk,
    masks_limits: bool,
) -> Result<Vec<u8>> {
    guard(|| {
        let read = |lookup: &Lookup, board: &Board| Some((lookup.distance(board)?, [false; 4]));
        if let Some(rows) = look_up(py, session, chunk, read)? {
            return Ok(rows.iter().flat_map(|row| row.0).collect());
        }
        run(py, session, chunk, move |work, chunk| {
            let mut column = Column { work, chunk, masks_limits, bytes: Vec::new() };
            let (solver, puzzles) = (work.solver_with(false), chunk.puzzles()?);
            solver.answer_all(&puzzles, Query::AnyShortest, |_, answer| {
                column.push(proven_length(&answer))
            })?;
            Ok(column.bytes)
        })
    })
}

/// The distances, and for each board a byte for each of `Direction::ALL`.
#[pyfunction]
pub fn first_moves(
    py: Python<'_>,
    session: &Session,
    chunk: &PyChunk,
    masks_limits: bool,
) -> Result<(Vec<u8>, Vec<u8>)> {
    let several_blanks =
        || Error::input("a mask of four directions is not available with several blanks");
    let directions =
        |moves: &[Move]| Direction::ALL.map(|to| moves.iter().any(|it| it.direction() == to));
    let read = |lookup: &Lookup, board: &Board| {
        lookup.first_moves(board).map(|(distance, moves)| (distance, directions(&moves)))
    };
    guard(|| {
        if chunk.0.len() > 0 && chunk.0.start(0)?.blanks() > 1 {
            return Err(several_blanks());
        }
        if let Some(rows) = look_up(py, session, chunk, read)? {
            let mask = rows.iter().flat_map(|row| row.1.map(u8::from)).collect();
            return Ok((rows.iter().flat_map(|row| row.0).collect(), mask));
        }
        run(py, session, chunk, move |work, chunk| {
            let mut column = Column { work, chunk, masks_limits, bytes: Vec::new() };
            let mut mask = Vec::new();
            work.solver_with(false).first_moves_all(&chunk.puzzles()?, |_, first| {
                let moves = first.moves.as_deref().unwrap_or_default();
                if moves.iter().any(|it| it.blank().is_some()) {
                    return Err(several_blanks());
                }
                mask.extend(directions(moves).map(u8::from));
                column.push(match first.moves {
                    Ok(_) => proven_length(&first.answer),
                    Err(limit) => Err(unfinished(limit, &first.answer)),
                })
            })?;
            Ok((column.bytes, mask))
        })
    })
}

#[pyfunction]
pub fn heuristics(session: &Session, chunk: &PyChunk, name: &Object<'_>) -> Result<Vec<u8>> {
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
                    bytes.extend(number(estimator.estimate(puzzle.start())));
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
            let (puzzles, mut answers) = (chunk.puzzles()?, Vec::new());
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
