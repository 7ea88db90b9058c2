//! The questions that can be asked of a puzzle, one a file. Each is written once for both
//! engines, and gets the tables that pay for it from `tables`.

mod anytime;
mod approach;
mod batch;
mod build;
mod effort;
mod estimate;
mod first_moves;
mod growth;
mod guide;
mod improver;
mod job;
mod listing;
mod lookup;
mod paths;
mod proof;
mod query;
mod review;
mod shard;
mod shorten;
mod textbook;
mod verify;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::answer::{Answer, Status};
use crate::budget::{Budget, Cancel, Limit, Meter, Observer, Progress, available_threads};
use crate::engine::with_engine;
use crate::puzzle::{Puzzle, Solvability};
#[cfg(feature = "native")]
use crate::tables::Cache;
use crate::tables::TableManager;
use anytime::Aim;
use job::Job;

pub use build::BuildError;
pub use estimate::Estimator;
pub use first_moves::FirstMoves;
pub use guide::{Guide, Hint, NoHint};
pub use listing::{Lengths, SolutionCount};
pub use lookup::Lookup;
pub use query::Query;
pub use review::{Review, ReviewedMove};
pub use shorten::{Saving, Shortened};
pub use verify::Verdict;

/// The memory that a searching thread takes, and the threads that `tables::OVERHEAD` covers.
const THREAD_BYTES: u64 = 1 << 20;
const FREE_THREADS: usize = 4;

/// Solves puzzles of any shape, goal and tiles.
///
/// It makes tables when they have become worth their cost and keeps them, so one solver should
/// serve many puzzles. It can be shared between threads, and its clones share its tables.
///
/// ```
/// use slidetab::{Puzzle, Solver};
///
/// let puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse()?, "1 2 3/4 5 6/7 8 0".parse()?)?;
/// let solver = Solver::in_memory();
/// assert_eq!(solver.solve(&puzzle).moves, Some("DR".parse()?));
/// assert_eq!(solver.distance(&puzzle)?, Some(2));
/// assert!(!solver.within(&puzzle, 1)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    budget: Budget,
    threads_wanted: usize,
    observer: Option<Arc<Observer>>,
    tables: TableManager,
}

/// A budget that ran out before the question was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("{limit}; a solution needs at least {lower_bound} moves")]
#[non_exhaustive]
pub struct Unfinished {
    /// What ran out.
    pub limit: Limit,
    /// No solution is shorter than this.
    pub lower_bound: u64,
}

impl Unfinished {
    /// The length of an answer's solution, unless it has hit a limit.
    pub(crate) fn or_length(answer: &Answer) -> Result<Option<u64>, Self> {
        match answer.status {
            Status::Limit(limit) => {
                Err(Self { limit, lower_bound: answer.lower_bound.unwrap_or(0) })
            }
            _ => Ok(answer.length()),
        }
    }
}

impl Solver {
    /// A solver that uses every core, and the cache that the environment names, if any.
    pub fn new() -> Self {
        let solver = Self::in_memory();
        #[cfg(feature = "native")]
        let solver = solver.cache(Cache::from_environment());
        solver
    }

    /// A solver that uses every core and touches no file.
    pub fn in_memory() -> Self {
        let solver = Self {
            budget: Budget::new(),
            threads_wanted: 1,
            observer: None,
            tables: TableManager::default(),
        };
        solver.threads(available_threads())
    }

    /// Keeps tables in `cache` between runs, or with `None` only in memory.
    #[cfg(feature = "native")]
    #[must_use]
    pub fn cache(mut self, cache: impl Into<Option<Cache>>) -> Self {
        self.tables.settings.backend = cache.into().map(|cache| Arc::new(cache) as _);
        self
    }

    /// Keeps tables in `storage` between runs, in place of any cache. It needs no feature.
    #[must_use]
    pub fn storage(mut self, storage: impl crate::TableStorage + 'static) -> Self {
        self.tables.settings.backend = Some(Arc::new(storage));
        self
    }

    /// Uses this many threads, or as many as the memory limit has room for.
    /// The moves that it finds do not depend on it.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads_wanted = if cfg!(feature = "native") { threads.max(1) } else { 1 };
        self.fit_threads()
    }

    /// Holds the work on each puzzle to `budget`. Tables made so far are kept.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self.fit_threads()
    }

    /// Calls `observer`, from any thread, with reports on long work and with warnings.
    #[must_use]
    pub fn on_progress(mut self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// The budget that the work on each puzzle is held to.
    pub fn current_budget(&self) -> &Budget {
        &self.budget
    }

    /// This solver on another budget, for one call or several. The two share their tables.
    ///
    /// ```
    /// use slidetab::{Budget, Goal, Limit, Puzzle, Solver, Status};
    ///
    /// let puzzle = Puzzle::with_goal("8 6 7/2 5 4/3 0 1".parse()?, Goal::Standard)?;
    /// let solver = Solver::in_memory();
    /// let brief = solver.with_budget(Budget::new().nodes(10)).solve(&puzzle);
    /// assert_eq!(brief.status, Status::Limit(Limit::Nodes));
    /// assert_eq!(solver.solve(&puzzle).status, Status::Solved);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_budget(&self, budget: Budget) -> Self {
        self.clone().budget(budget)
    }

    /// This solver, for calls that `cancel` can stop. Calls made on `self` go on.
    #[must_use]
    pub fn with_cancel(&self, cancel: Cancel) -> Self {
        self.with_budget(self.budget.clone().cancel_with(cancel))
    }

    /// The alphabetically first of the shortest solutions, or why there is none.
    ///
    /// If the budget runs out, the answer has the bound proven so far and a quick solution.
    pub fn solve(&self, puzzle: &Puzzle) -> Answer {
        self.answer(puzzle, Query::Shortest)
    }

    /// Answers `query` about `puzzle`.
    pub fn answer(&self, puzzle: &Puzzle, query: Query) -> Answer {
        self.ask(puzzle, None, query)
    }

    /// As [`Puzzle::solvability`], but where no rule decides it, a search does. That gets 30
    /// seconds, unless the budget limits time or nodes.
    pub fn solvability(&self, puzzle: &Puzzle) -> Result<Solvability, Unfinished> {
        let by_rule = puzzle.solvability();
        if by_rule.is_solvable().is_some() {
            return Ok(by_rule);
        }
        let answer =
            self.run(puzzle, None, |job| with_engine!(job.puzzle, it => job.on(it).decide()));
        Ok(Solvability::Searched { is_reached: Unfinished::or_length(&answer)?.is_some() })
    }

    /// The fewest moves, or `None` if the goal cannot be reached.
    pub fn distance(&self, puzzle: &Puzzle) -> Result<Option<u64>, Unfinished> {
        self.length(puzzle, Query::AnyShortest)
    }

    /// Whether the goal can be reached in at most `moves` moves.
    pub fn within(&self, puzzle: &Puzzle, moves: u64) -> Result<bool, Unfinished> {
        Ok(self.length(puzzle, Query::AnyWithin(moves))?.is_some())
    }

    fn length(&self, puzzle: &Puzzle, query: Query) -> Result<Option<u64>, Unfinished> {
        Unfinished::or_length(
            &self.with_budget(self.budget.clone().without_fallback()).answer(puzzle, query),
        )
    }

    /// This solver, limited to `time` unless its budget already limits time or nodes.
    pub(crate) fn with_default_time(&self, time: Duration) -> Self {
        self.with_budget(self.budget.clone().or_time(time))
    }

    /// As many of the threads wanted as the memory limit has room for.
    fn thread_count(&self) -> usize {
        self.tables.settings.threads
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter::start(&self.budget, self.observer.as_deref())
    }

    /// Threads beyond the first few get at most a quarter of the memory.
    fn fit_threads(mut self) -> Self {
        let wanted = self.threads_wanted.saturating_sub(FREE_THREADS) as u64;
        let more =
            if wanted == 0 { 0 } else { wanted.min(self.budget.memory_limit() / 4 / THREAD_BYTES) };
        self.tables.settings.threads = self.threads_wanted.min(FREE_THREADS + more as usize);
        self.tables.settings.stacks = more * THREAD_BYTES;
        self
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solver = f.debug_struct("Solver");
        solver
            .field("budget", &self.budget)
            .field("threads", &self.thread_count())
            .finish_non_exhaustive()
    }
}
