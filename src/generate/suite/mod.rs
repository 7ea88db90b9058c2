//! A judge's test suite: tasks made to catch the usual mistakes, random ones, and a slow file.

mod far;
mod traps;
mod visited;

use super::task_boards::pair;
use super::{AnsweredTask, Tasks};
use crate::budget::Limit;
use crate::judge::Judge;
use crate::solver::{Solver, Unfinished};
use crate::text::{Task, TaskFormat, TaskLimits};
use far::FarTasks;

/// A suite is held in memory, and so are thousands of boards while its traps are chosen.
const MOST_TASKS: u64 = 1_000_000;
const MOST_CELLS: usize = 256;
/// How many random pairs of boards are tried for one that meets, but not within K moves.
const MOST_TRIALS: usize = 64;

/// The files of a test suite, each with as many tasks as the limits allow.
///
/// Wherever the format and the limits let them change an answer, it catches these mistakes:
/// no goal test before the first move; a depth-first search with one visited set, in any order of
/// moves; `<` for `<=`; "exactly K moves"; a blank that wraps round a row; and ignoring the
/// blank's place. Where tiles repeat, it has a task in one colour. Some task needs exactly the
/// largest K. The last file is the worst case for time: its boards meet, but not in K moves.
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
    /// K is too large: no boards were found that are more than this many moves apart.
    #[error(
        "the largest K is too large for these boards: the last file needs boards that meet, but \
         not in K moves, and none were found that are more than {0} moves apart"
    )]
    TooNear(u64),
    /// The solver's budget ran out.
    #[error(transparent)]
    Limit(#[from] Limit),
}

impl From<Unfinished> for SuiteError {
    fn from(unfinished: Unfinished) -> Self {
        Self::Limit(unfinished.limit)
    }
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
        let max = limits.within;
        let mut source = Tasks::new(format, seed, solver).max_within(max);
        let mut far = FarTasks::new(&source.boards, seed, solver);
        let traps = traps::all(&mut source.boards, max);
        let extra = u64::from(!any_needs(&traps, max, &mut source.judge)?);
        let needed = (traps.len() as u64 + extra).div_ceil(limits.tasks) + 1;
        if files < needed {
            return Err(SuiteError::TooFewFiles(needed));
        }
        let mut files = vec![Vec::new(); files as usize - 1];
        for (file, task) in (0..files.len()).cycle().zip(traps.iter().cloned()) {
            files[file].push(AnsweredTask { answer: source.judge.answer(&task)?, task });
        }
        for file in &mut files {
            for task in source.by_ref().take(limits.tasks as usize - file.len()) {
                file.push(task?);
            }
            source.boards.random.shuffle(file);
        }

        let mut slow = Vec::new();
        while (slow.len() as u64) < limits.tasks {
            let Some(task) = random_slow_task(&mut source, max)? else { break };
            slow.push(AnsweredTask { task, answer: false });
        }
        for _ in slow.len() as u64..limits.tasks {
            slow.push(far.task(max.saturating_add(1), max)?);
        }
        if !any_needs(files.iter().flatten().map(|each| &each.task), max, &mut source.judge)? {
            // Replace a random task. One may happen to equal a trap, so match each trap only once.
            let mut unmatched = traps;
            let spare = files.iter_mut().flatten().find(|each| {
                let place = unmatched.iter().position(|trap| *trap == each.task);
                place.map(|place| unmatched.swap_remove(place)).is_none()
            });
            *spare.expect("there is room for one more task than the traps") = far.task(max, max)?;
        }
        files.push(slow);
        Ok(Self { files })
    }

    /// The text of each file, and of its answers.
    pub fn texts(&self) -> impl Iterator<Item = (String, String)> {
        self.files.iter().map(|file| {
            let answers = file.iter().map(|each| if each.answer { "Yes\n" } else { "No\n" });
            (Task::file(file.iter().map(|each| &each.task)), answers.collect())
        })
    }
}

/// Whether any of `tasks` has both its K and its distance at `moves`.
fn any_needs<'a>(
    tasks: impl IntoIterator<Item = &'a Task>,
    moves: u64,
    judge: &mut Judge,
) -> Result<bool, Unfinished> {
    for task in tasks.into_iter().filter(|task| task.within == moves) {
        if judge.answer(task)? && judge.exact_distance(&task.puzzle())? == Some(moves) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A task that makes a search do the most: K at its limit, the answer `No`, the blank in the
/// middle, and the tiles in equal numbers. Its boards do meet, so that counting their tiles saves
/// nothing. It is `None` if random boards are too near for that.
fn random_slow_task(source: &mut Tasks, within: u64) -> Result<Option<Task>, Unfinished> {
    let Tasks { boards, judge, .. } = source;
    let mut tiles = boards.balanced_tiles();
    let mut shuffled = || {
        boards.random.shuffle(&mut tiles);
        boards.around(boards.middle(), tiles.clone())
    };
    for _ in 0..MOST_TRIALS {
        let task = Task::new(pair(shuffled(), shuffled()), within);
        if !task.puzzle().solvability().is_unsolvable() && !judge.answer(&task)? {
            return Ok(Some(task));
        }
    }
    Ok(None)
}
