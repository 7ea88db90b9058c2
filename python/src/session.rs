//! One call from Python: its options, and the solver that they make.

use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use slidetab::{Budget, Lookup, Metric, Rules, Solver};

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
            let options = Options::new(keywords)?;
            let shared = tables.solver(options.cache());
            let Options { spelling, budget, threads, progress, .. } = options;
            Ok(Self { spelling, budget, threads, progress, shared })
        })
    }

    /// The name of the metric, if one was given.
    #[getter]
    fn metric(&self) -> Option<&'static str> {
        self.spelling.metric.map(Metric::name)
    }
}

impl Session {
    pub fn solver(&self, budget: Budget) -> Solver {
        self.threads.into_iter().fold(self.shared.with_budget(budget), Solver::threads)
    }

    /// The exact table of `rules`, if it is in memory and no other thread is building a table.
    ///
    /// One that is only in the cache is left to the solver, which loads it once that pays.
    pub fn lookup(&self, rules: &Rules) -> Option<Lookup> {
        self.solver(self.budget.clone().time(Duration::ZERO)).cache(None).lookup(rules)
    }
}
