//! One call from Python: its options, and the solver that they make.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use slidetab::{Budget, Cache, Solver};

use crate::error::{Result, guard};
use crate::options::Options;
use crate::spelling::Spelling;
use crate::tables::Tables;

#[pyclass(module = "slidetab._native", frozen)]
pub struct Session {
    pub spelling: Spelling,
    pub budget: Budget,
    pub threads: Option<usize>,
    pub progress: Option<Py<PyAny>>,
    /// Held for as long as the tables are in use; see [`Tables::solver`].
    pub shared: Arc<Solver>,
}

#[pymethods]
impl Session {
    #[new]
    fn new(tables: &Tables, keywords: &Bound<'_, PyDict>) -> Result<Self> {
        guard(|| {
            let Options { spelling, budget, threads, cache, progress } = Options::new(keywords)?;
            let shared = tables.solver(cache.unwrap_or_else(Cache::from_environment));
            Ok(Self { spelling, budget, threads, progress, shared })
        })
    }
}

impl Session {
    pub fn solver(&self, budget: Budget) -> Solver {
        self.threads.into_iter().fold(self.shared.with_budget(budget), Solver::threads)
    }
}
