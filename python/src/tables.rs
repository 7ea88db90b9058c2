//! The tables that a Python `Solver` keeps between calls, and what a fork does to them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use slidetab::{Cache, Solver};

/// How many forks lie between this process and the one that loaded the module.
static FORKS: AtomicU64 = AtomicU64::new(0);

/// The lock is taken only with the GIL held, so no thread has it during a fork.
#[pyclass(module = "slidetab._native", frozen)]
pub struct Tables(Mutex<Option<Loaded>>);

struct Loaded {
    /// Every call that uses it holds a clone.
    solver: Arc<Solver>,
    cache: Option<Cache>,
    forks: u64,
}

#[pymethods]
impl Tables {
    #[new]
    fn new() -> Self {
        Self(Mutex::default())
    }
}

impl Tables {
    /// The solver that has the tables of `cache` in memory.
    ///
    /// A forked child keeps its parent's, unless a call was under way: that call's threads are
    /// gone, and the locks that they held would never open.
    pub fn solver(&self, cache: Option<Cache>) -> Arc<Solver> {
        let (mut loaded, forks) =
            (self.0.lock().unwrap_or_else(PoisonError::into_inner), FORKS.load(Relaxed));
        let is_usable = |old: &Loaded| {
            old.cache == cache && (old.forks == forks || Arc::strong_count(&old.solver) == 1)
        };
        let kept = loaded.take().filter(is_usable).map(|old| old.solver);
        let solver = kept.unwrap_or_else(|| Arc::new(Solver::in_memory().cache(cache.clone())));
        loaded.insert(Loaded { solver, cache, forks }).solver.clone()
    }
}

#[pyfunction]
pub fn after_fork() {
    FORKS.fetch_add(1, Relaxed);
}
