//! Tables that are made on request, whether or not a search has paid for them.

use super::Solver;
use crate::budget::Limit;
use crate::engine::{Engine, ExactTable, with_engine};
use crate::puzzle::{Rules, Shape, Unsupported};
use crate::tables::{Cost, Tiered};

/// Why tables or a heuristic were not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// Boards of this shape, with these tiles, have no tables.
    #[error("{0} boards with these tiles are solved without tables")]
    NoTables(Shape),
    /// There are too many boards for a table of them all.
    #[error("{0} boards with these tiles are too many for an exact table")]
    NotExact(Shape),
    /// The heuristic does not take the rules.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// The budget ran out.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The tables could not be written to the cache.
    #[error("the tables could not be saved: {0}")]
    NotSaved(std::io::Error),
}

impl Solver {
    /// Makes the best tables for a goal that fit the memory limit, and saves them in the cache.
    /// Later searches use them as soon as they are worth loading. Gives what each file is for.
    pub fn build_tables(&self, rules: impl Into<Rules>) -> Result<Vec<String>, BuildError> {
        with_engine!(&rules.into().form(), goal => self.build(goal))
    }

    fn build(&self, goal: &impl Engine) -> Result<Vec<String>, BuildError> {
        if goal.tiers().is_empty() {
            return Err(BuildError::NoTables(goal.shape()));
        }
        let (mut tables, meter) = (self.tables.clone(), self.meter());
        tables.settings.saves_all = true;
        let (_, tier) = tables.require(goal, &meter, |_| true)?;
        if let Some(error) = tables.store(&meter)?.take_save_failure() {
            return Err(BuildError::NotSaved(error));
        }
        Ok(goal.specs(&tier, 1).into_iter().map(|spec| spec.subject).collect())
    }

    /// Whether [`Solver::build_tables`] would make an exact table, which is not there yet. Every
    /// puzzle with that goal would then be a lookup.
    pub fn lacks_exact_table(&self, rules: impl Into<Rules>) -> bool {
        with_engine!(&rules.into().form(), goal => self.lacks_exact(goal))
    }

    fn lacks_exact<P: Tiered>(&self, goal: &P) -> bool {
        let (exact, meter) = (goal.tiers().pop().filter(P::is_exact), self.meter());
        exact.zip(self.tables.store(&meter).ok()).is_some_and(|(tier, store)| {
            let cost = store.cost(goal.specs(&tier, store.threads()));
            cost.builds && store.has_room_for(cost.bytes)
        })
    }

    /// How many boards lie at each distance from a goal, from an exact table. Tiles that may end in
    /// each other's places count as equal.
    ///
    /// ```
    /// let goal: slidetab::Board = "1 2/3 0".parse()?;
    /// let histogram = slidetab::Solver::in_memory().histogram(&goal)?;
    /// assert_eq!(histogram, [1, 2, 2, 2, 2, 2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn histogram(&self, rules: impl Into<Rules>) -> Result<Vec<u64>, BuildError> {
        let rules = rules.into();
        let table = self.exact_table(&rules)?;
        Ok(table.ok_or(BuildError::NotExact(rules.goal().shape()))?.histogram().to_vec())
    }

    /// Loads or builds a goal's exact table; `None` if it has too many boards for one.
    pub(crate) fn exact_table(&self, rules: &Rules) -> Result<Option<ExactTable>, Limit> {
        with_engine!(&rules.form(), goal => self.require_exact(goal))
    }

    fn require_exact<E: Engine>(&self, goal: &E) -> Result<Option<ExactTable>, Limit> {
        if !goal.has_exact_table() {
            return Ok(None);
        }
        Ok(goal.exact_table(&self.tables.require(goal, &self.meter(), E::is_exact)?.0))
    }

    /// The goal's exact table, if it has one whose cost `is_acceptable`.
    pub(crate) fn exact_table_if<E: Engine>(
        &self,
        goal: &E,
        is_acceptable: impl Fn(Cost) -> bool,
    ) -> Option<ExactTable> {
        let is_wanted = |tier: &E::Tier, cost| E::is_exact(tier) && is_acceptable(cost);
        let (heuristics, _) = self.tables.strongest(goal, &self.meter(), is_wanted).ok()??;
        goal.exact_table(&heuristics).filter(|table| !table.is_saturated())
    }
}
