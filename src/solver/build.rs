//! Tables that are made on request, whether or not a search has paid for them.

use super::Solver;
use super::tables::TableSpec;
use crate::budget::Limit;
use crate::pdb::{Tier, Tiers};
use crate::puzzle::{Board, Labels, Shape};

/// Why tables were not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// Boards of this shape, with these tiles, have no tables.
    #[error("{0} boards with these tiles are solved without tables")]
    NoTables(Shape),
    /// There are too many boards for a table of them all.
    #[error("{0} boards with these tiles are too many for an exact table")]
    NotExact(Shape),
    /// The budget ran out.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The tables could not be written to the cache.
    #[error("the tables could not be saved: {0}")]
    NotSaved(std::io::Error),
}

impl Solver {
    /// Makes the best tables for `goal` that fit the memory limit, and saves them in the cache.
    /// Later searches use them as soon as they are worth loading. Gives what each file is for.
    pub fn build_tables(&self, goal: &Board) -> Result<Vec<String>, BuildError> {
        let (labels, meter) = (Labels::solved(goal), self.meter());
        if Tiers::for_goal(labels.shape, &labels.goal).0.is_empty() {
            return Err(BuildError::NoTables(labels.shape));
        }
        let (_, tier) = self.tables.require(&labels, &meter, |_| true)?;
        if let Some(error) = self.tables.store(&meter)?.take_save_failure() {
            return Err(BuildError::NotSaved(error));
        }
        Ok(TableSpec::of_tier(&tier, labels.shape).map(|spec| spec.subject()).collect())
    }

    /// Whether [`Solver::build_tables`] would make an exact table for `goal`, which is not there
    /// yet. Every puzzle with that goal would then be a lookup.
    pub fn lacks_exact_table(&self, goal: &Board) -> bool {
        let (labels, meter) = (Labels::solved(goal), self.meter());
        let exact = Tiers::for_goal(labels.shape, &labels.goal).0.pop().filter(Tier::is_exact);
        exact.zip(self.tables.store(&meter).ok()).is_some_and(|(tier, store)| {
            let cost = store.cost(TableSpec::of_tier(&tier, labels.shape));
            cost.builds && store.has_room_for(cost.bytes)
        })
    }

    /// How many boards lie at each distance from `goal`, from an exact table.
    ///
    /// ```
    /// let histogram = slidetab::Solver::in_memory().histogram(&"1 2/3 0".parse()?)?;
    /// assert_eq!(histogram, [1, 2, 2, 2, 2, 2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn histogram(&self, goal: &Board) -> Result<Vec<u64>, BuildError> {
        let labels = Labels::solved(goal);
        if !Tiers::for_goal(labels.shape, &labels.goal).0.iter().any(Tier::is_exact) {
            return Err(BuildError::NotExact(labels.shape));
        }
        let (heuristics, _) = self.tables.require(&labels, &self.meter(), Tier::is_exact)?;
        let table = heuristics.collection.as_ref().and_then(|collection| collection.exact());
        Ok(table.expect("the tier is exact").histogram().to_vec())
    }
}
