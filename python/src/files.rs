//! Files of boards and of tasks: read, answered and made.

use std::fmt::Write;

use pyo3::prelude::*;
use slidetab::Limit;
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

#[pyfunction]
pub fn read_boards(py: Python<'_>, session: &Session, file: &[u8]) -> Result<Vec<PyBoard>> {
    guard(|| {
        let (spelling, file) = (session.spelling.clone(), file.to_vec());
        let (boards, notes) = session.run(py, move |work| {
            let mut reader = spelling.reader(&file);
            let boards = reader.by_ref().map(|board| work.check().and(Ok(PyBoard(board?))));
            Ok((boards.collect::<Result<_>>()?, reader.take_notes()))
        })?;
        notes.iter().try_for_each(|note| warn(py, note))?;
        Ok(boards)
    })
}

fn format(spelling: &Spelling, tiles: &str) -> Result<TaskFormat> {
    let shape = spelling.size.unwrap_or_else(|| TaskFormat::default().shape());
    Ok(TaskFormat::new(shape, tiles)?.with_moves(spelling.blanks(), spelling.metric())?)
}

/// What `prepare`'s function makes of each task of a file.
fn map_tasks<T: Send + 'static, F: FnMut(Task) -> Result<T>>(
    session: &Session,
    (file, tiles, strict): (&[u8], &Object<'_>, Strict<'_>),
    prepare: impl FnOnce(&Work) -> F + Send + 'static,
) -> Result<Vec<T>> {
    let (py, spelling, file) = (tiles.py(), &session.spelling, file.to_vec());
    let format = format(spelling, &text("tiles", tiles)?)?;
    // In "Happy A to B" itself, the mark of a wall or a free cell is a typo.
    let is_other_puzzle = spelling.size.is_some() || format != TaskFormat::default();
    let lenient = if is_other_puzzle { format.with_any_rules() } else { format };
    let limits = match strict {
        Some((t, k)) => Some(TaskLimits::new(whole("max_t", &t)?, whole("max_k", &k)?)),
        None => None,
    };
    let caller = Caller { boards: Some((0, None)), ..Caller::default() };
    let (results, notes) = session.run_for(py, &caller, move |work| {
        let mut reader = match limits {
            Some(limits) => TaskReader::strict(&file[..], limits).format(format),
            None => TaskReader::new(&file[..]).format(lenient),
        };
        let (mut handle, mut results) = (prepare(work), Vec::new());
        for (number, task) in (1u64..).zip(reader.by_ref()) {
            work.check()?;
            results.push(handle(task?).map_err(|error| error.at(format_args!("task {number}")))?);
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
    file: &[u8],
    tiles: &Object<'_>,
    strict: Strict<'_>,
) -> Result<Vec<u8>> {
    guard(|| {
        map_tasks(session, (file, tiles, strict), |work| {
            let mut judge = Judge::new(&work.solver);
            move |task| Ok(judge.answer(&task)?.into())
        })
    })
}

#[pyfunction]
pub fn read_tasks(
    session: &Session,
    file: &[u8],
    tiles: &Object<'_>,
    strict: Strict<'_>,
) -> Result<Vec<(PyBoard, PyBoard, u64)>> {
    let parts = |task: Task| {
        let puzzle = task.puzzle();
        Ok((PyBoard(puzzle.start().clone()), PyBoard(puzzle.goal().clone()), task.within))
    };
    guard(|| map_tasks(session, (file, tiles, strict), move |_| parts))
}

#[pyfunction]
pub fn generate_tasks(
    session: &Session,
    count: &Object<'_>,
    seed: &Object<'_>,
    tiles: &Object<'_>,
    max_k: &Object<'_>,
) -> Result<String> {
    guard(|| {
        let (count, seed, max_k) =
            (whole("count", count)?, whole("seed", seed)?, whole("max_k", max_k)?);
        let (py, tiles) = (tiles.py(), text("tiles", tiles)?);
        if tiles.contains(['=', '#', '?']) {
            return Err(Error::input("generated tasks have no walls or free cells"));
        }
        let (format, room) = (format(&session.spelling, &tiles)?, session.budget.memory_limit());
        session.run(py, move |work| {
            let mut file = format!("{count}\n");
            for (_, made) in
                (0..count).zip(Tasks::new(format, seed, &work.solver).max_within(max_k))
            {
                let _ = writeln!(file, "{}", made?.task);
                if file.len() as u64 > room {
                    return Err(Limit::Memory.into());
                }
                work.check()?;
            }
            Ok(file)
        })
    })
}
