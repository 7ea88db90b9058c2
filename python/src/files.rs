//! Files of boards and of tasks: read, answered and made.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;
use slidetab::Board;
use slidetab::generate::Tasks;
use slidetab::judge::Judge;
use slidetab::text::{Task, TaskFormat, TaskLimits, TaskReader};

use crate::arguments::{Object, text, whole};
use crate::board::PyBoard;
use crate::error::{Error, Result, guard, warn};
use crate::session::Session;
use crate::spelling::Spelling;
use crate::worker::{Caller, Work};

/// `max_t` and `max_k`, if the file is to be read strictly.
type Strict<'py> = Option<(Object<'py>, Object<'py>)>;

/// A board as part of a result.
fn held(work: &Work, board: Board) -> Result<PyBoard> {
    let bytes = 2 * size_of::<Board>() + size_of_val(board.tiles());
    work.hold(bytes as u64).map(|()| PyBoard(board))
}

#[pyfunction]
pub fn read_boards(py: Python<'_>, session: &Session, file: PyBackedBytes) -> Result<Vec<PyBoard>> {
    guard(|| {
        let spelling = session.spelling.clone();
        let (boards, notes) = session.run_for(py, &Caller::counting(None), move |work| {
            let (mut reader, marks) = (spelling.reader(&file), spelling.marks(&file)?);
            let mut boards = Vec::new();
            while let Some(board) = reader.next() {
                work.check()?;
                let at_line = |error: Error| error.at(format_args!("line {}", reader.line()));
                boards.push(held(work, marks.apply(board?).map_err(at_line)?)?);
                work.count();
            }
            Ok((boards, reader.take_notes()))
        })?;
        notes.iter().try_for_each(|note| warn(py, note))?;
        Ok(boards)
    })
}

fn format(spelling: &Spelling, tiles: &str) -> Result<TaskFormat> {
    spelling.check_for_tasks(tiles)?;
    let shape = spelling.size.unwrap_or_else(|| TaskFormat::default().shape());
    Ok(TaskFormat::new(shape, tiles)?.with_moves(spelling.blanks(), spelling.metric())?)
}

/// As [`format()`], for tasks that are to be generated.
pub fn generated_format(spelling: &Spelling, tiles: &str) -> Result<TaskFormat> {
    if tiles.contains(['=', '#', '?']) {
        return Err(Error::input("generated tasks have no walls or free cells"));
    }
    format(spelling, tiles)
}

/// What `prepare`'s function makes of each task of a file.
fn map_tasks<T: Send + 'static, F: FnMut(&Work, Task) -> Result<T>>(
    session: &Session,
    (file, tiles, strict): (PyBackedBytes, &Object<'_>, Strict<'_>),
    prepare: impl FnOnce(&Work) -> F + Send + 'static,
) -> Result<Vec<T>> {
    let (py, spelling) = (tiles.py(), &session.spelling);
    let format = format(spelling, &text("tiles", tiles)?)?;
    // In "Happy A to B" itself, the mark of a wall or a free cell is a typo.
    let is_other_puzzle = spelling.size.is_some() || format != TaskFormat::default();
    let lenient = if is_other_puzzle { format.with_any_rules() } else { format };
    let limits = match strict {
        Some((t, k)) => Some(TaskLimits::new(whole("max_t", &t)?, whole("max_k", &k)?)),
        None => None,
    };
    let (results, notes) = session.run_for(py, &Caller::counting(None), move |work| {
        let mut reader = match limits {
            Some(limits) => TaskReader::strict(&file[..], limits).format(format),
            None => TaskReader::new(&file[..]).format(lenient),
        };
        let (mut handle, mut results) = (prepare(work), Vec::new());
        for (number, task) in (1u64..).zip(reader.by_ref()) {
            work.check()?;
            results.push(
                handle(work, task?).map_err(|error| error.at(format_args!("task {number}")))?,
            );
            work.count();
        }
        Ok((results, reader.take_notes()))
    })?;
    notes.iter().try_for_each(|note| warn(py, note))?;
    Ok(results)
}

/// The bytes of a `bool` array.
#[pyfunction]
pub fn check(
    session: &Session,
    file: PyBackedBytes,
    tiles: &Object<'_>,
    strict: Strict<'_>,
) -> Result<Vec<u8>> {
    guard(|| {
        map_tasks(session, (file, tiles, strict), |work| {
            let mut judge = Judge::new(&work.solver);
            move |_: &Work, task| Ok(judge.answer(&task)?.into())
        })
    })
}

#[pyfunction]
pub fn read_tasks(
    session: &Session,
    file: PyBackedBytes,
    tiles: &Object<'_>,
    strict: Strict<'_>,
) -> Result<Vec<(PyBoard, PyBoard, u64)>> {
    let parts = |work: &Work, task: Task| {
        let puzzle = task.puzzle();
        Ok((held(work, puzzle.start().clone())?, held(work, puzzle.goal().clone())?, task.within))
    };
    guard(|| map_tasks(session, (file, tiles, strict), move |_| parts))
}

#[pyfunction]
pub fn generate_tasks<'py>(
    session: &Session,
    count: &Object<'_>,
    seed: &Object<'_>,
    tiles: &Object<'py>,
    max_k: &Object<'_>,
) -> Result<Bound<'py, PyString>> {
    guard(|| {
        let (count, seed, max_k) =
            (whole("count", count)?, whole("seed", seed)?, whole("max_k", max_k)?);
        let (py, tiles) = (tiles.py(), text("tiles", tiles)?);
        let format = generated_format(&session.spelling, &tiles)?;
        let caller = Caller::counting(Some(count as usize));
        let file = session.run_for(py, &caller, move |work| {
            // A task is a line for K, and a line for each row of its two boards.
            let shape = format.shape();
            let size = max_k.to_string().len() + 1 + 2 * (shape.cells() + shape.rows());
            let mut file = format!("{count}\n").into_bytes();
            work.reserve(&mut file, count, size)?;
            let tasks = Tasks::new(format, seed, &work.solver).max_within(max_k);
            for (_, made) in (0..count).zip(tasks) {
                work.check()?;
                file.extend(format!("{}\n", made?.task).bytes());
                work.count();
            }
            Ok(file)
        })?;
        Ok(PyString::from_bytes(py, &file)?)
    })
}
