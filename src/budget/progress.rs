//! What long work tells its caller on the way.

use std::time::Duration;

/// Receives reports, from any thread.
pub(crate) type Observer = dyn Fn(&Progress) + Send + Sync;

/// A report from work that is still running.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// A search is running.
    #[non_exhaustive]
    Searching {
        /// No solution is shorter than this; the search now looks for one of this length.
        lower_bound: u64,
        /// Nodes generated for this puzzle so far.
        nodes: u64,
        /// Time spent on this puzzle so far.
        elapsed: Duration,
        /// An estimate of how much of the search at this bound is done, from 0 to 1.
        fraction: Option<f64>,
    },
    /// A table is being built.
    #[non_exhaustive]
    Building {
        /// What the table is for.
        table: String,
        /// How much of it is done, from 0 to 1.
        fraction: f64,
    },
    /// A program is being tested.
    #[non_exhaustive]
    Testing {
        /// How often it has been run so far.
        runs: u64,
        /// How much of the test is done, from 0 to 1; `None` while a failing file is shrunk.
        fraction: Option<f64>,
    },
    /// Some work was not begun, because the memory limit has no room for it.
    #[non_exhaustive]
    MemoryNeeded {
        /// The limit would have to be at least this.
        bytes: u64,
    },
    /// A proof of optimality is plainly out of reach. The search goes on all the same.
    Hopeless,
    /// Something went wrong that changes no answer, such as a damaged file in the cache.
    Warning(String),
}
