//! A judge's test suite: tasks made to catch the usual mistakes, random ones, and a slow file.

mod traps;
mod visited;

use super::task_boards::pair;
use super::{AnsweredTask, Tasks};
use crate::solver::{Solver, Unfinished};
use crate::text::{Task, TaskFormat, TaskLimits};

/// A suite is held in memory, and so are thousands of boards while its traps are chosen.
const MOST_TASKS: u64 = 1_000_000;
const MOST_CELLS: usize = 256;
/// How many goals are tried for one that is solvable, but not within K.
const MOST_TRIALS: usize = 64;

/// The files of a test suite, each with as many tasks as the limits allow.
///
/// Wherever the format and the limits let them change an answer, it catches these mistakes:
/// no goal test before the first move; a depth-first search with one visited set, in any order of
/// moves; `<` for `<=`; "exactly K moves"; a blank that wraps round a row; and ignoring the
/// blank's place. Where tiles repeat, it has a task in one colour. The last file is the worst case
/// for time.
///
/// ```
/// use slidetab::text::{TaskFormat, TaskLimits};
/// use slidetab::{Solver, generate::Suite};
///
/// let solver = Solver::in_memory();
/// let suite = Suite::new(TaskFormat::default(), TaskLimits::default(), 5, 1, &solver)?;
/// let (input, output) = suite.texts().last().unwrap();
/// assert!(input.starts_with("10\n9\n") && output == "No\n".repeat(10));
/// # Ok::<(), slidetab::generate::SuiteError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suite {
    /// The tasks of each file.
    pub files: Vec<Vec<AnsweredTask>>,
}

/// Why no suite was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SuiteError {
    /// The guarantees need this many files.
    #[error(
        "this suite needs at least {0} files, to catch each mistake and have a worst case for time"
    )]
    TooFewFiles(u64),
    /// There would be no task or too many, or the boards are too large.
    #[error(
        "a suite has from 1 to {MOST_TASKS} tasks in all, on boards of at most {MOST_CELLS} cells"
    )]
    Size,
    /// The solver's budget ran out.
    #[error(transparent)]
    Unfinished(#[from] Unfinished),
}

impl Suite {
    /// A suite of `files` files that keep to `limits`.
    pub fn new(
        format: TaskFormat,
        limits: TaskLimits,
        files: u64,
        seed: u64,
        solver: &Solver,
    ) -> Result<Self, SuiteError> {
        if !(1..=MOST_TASKS).contains(&files.saturating_mul(limits.tasks))
            || format.shape().cells() > MOST_CELLS
        {
            return Err(SuiteError::Size);
        }
        let mut source = Tasks::new(format, seed, solver).max_within(limits.within);
        let traps = traps::all(&mut source.boards, limits.within);
        let needed = (traps.len() as u64).div_ceil(limits.tasks) + 1;
        if files < needed {
            return Err(SuiteError::TooFewFiles(needed));
        }
        let mut files = vec![Vec::new(); files as usize - 1];
        for (file, task) in (0..files.len()).cycle().zip(traps) {
            files[file].push(AnsweredTask { answer: source.judge.answer(&task)?, task });
        }
        for file in &mut files {
            for task in source.by_ref().take(limits.tasks as usize - file.len()) {
                file.push(task?);
            }
            source.boards.random.shuffle(file);
        }
        let slowest = (0..limits.tasks).map(|_| slow_task(&mut source, limits.within));
        files.push(slowest.collect::<Result<_, _>>()?);
        Ok(Self { files })
    }

    /// The text of each file, and of its answers.
    pub fn texts(&self) -> impl Iterator<Item = (String, String)> {
        self.files.iter().map(|file| {
            let tasks: String = file.iter().map(|each| format!("{}\n", each.task)).collect();
            let answers = file.iter().map(|each| if each.answer { "Yes\n" } else { "No\n" });
            (format!("{}\n{tasks}", file.len()), answers.collect())
        })
    }
}

/// A task that makes a search do the most: K at its limit, the answer `No`, the blank in the
/// middle, and the tiles in equal numbers. If it can, it has boards that do meet, so that
/// counting their tiles saves nothing.
fn slow_task(source: &mut Tasks, within: u64) -> Result<AnsweredTask, Unfinished> {
    let Tasks { boards, judge, .. } = source;
    let shape = boards.shape;
    let middle = shape.rows() / 2 * shape.cols() + shape.cols() / 2;
    let mut tiles: Vec<_> = boards.tiles.iter().copied().cycle().take(shape.cells() - 1).collect();
    let mut shuffled = || {
        boards.random.shuffle(&mut tiles);
        boards.around(middle, tiles.clone())
    };
    for _ in 0..MOST_TRIALS {
        let task = Task::new(pair(shuffled(), shuffled()), within);
        if !task.puzzle().solvability().is_unsolvable() && !judge.answer(&task)? {
            return Ok(AnsweredTask { task, answer: false });
        }
    }
    let start = shuffled();
    let goal = boards.spoiled(&start);
    let task = Task::new(pair(start, goal), within);
    Ok(AnsweredTask { answer: judge.answer(&task)?, task })
}
