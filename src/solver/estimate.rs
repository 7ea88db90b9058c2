//! The raw value of a heuristic on a board.

use std::fmt;
use std::sync::Arc;

use super::{BuildError, Solver};
use crate::budget::{Limit, Meter};
use crate::engine::classic::heuristic::{
    IncrementalHeuristic, LinearConflict, Manhattan, Misplaced,
};
use crate::engine::classic::pdb::{PdbCollection, Tier};
use crate::puzzle::{Board, Label, Labels, Rule, Rules, Tile, Unsupported};
use crate::tables::{Cost, OVERHEAD, Tiered};
use crate::textbook::Heuristic;

/// The seconds of one core that the tables of [`Heuristic::Tables`] may take to build.
const MOST_BUILD_SECONDS: f64 = 1.0;

type Value = dyn Fn(&[Label]) -> Option<u32> + Send + Sync;

/// A heuristic that is ready for one goal.
///
/// ```
/// use slidetab::{Goal, Solver, search::Heuristic};
///
/// let goal = Goal::BlankFirst.board("3x3".parse()?);
/// let manhattan = Solver::in_memory().estimator(&goal, Heuristic::Manhattan)?;
/// assert_eq!(manhattan.estimate(&"724506831".parse()?), Some(18));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Estimator {
    goal: Board,
    value: Arc<Value>,
}

impl Estimator {
    /// The heuristic's own value, not rounded up to the parity that every solution has.
    ///
    /// `None` if the board differs from the goal in shape or tiles, or if a table has no entry
    /// for it because it cannot reach the goal.
    pub fn estimate(&self, board: &Board) -> Option<u64> {
        (board.shape() == self.goal.shape()).then_some(())?;
        (self.value)(&Labels::new(board, &self.goal).ok()?.start).map(u64::from)
    }

    fn new(goal: &Board, heuristic: impl IncrementalHeuristic + Send + Sync + 'static) -> Self {
        Self { goal: goal.clone(), value: Arc::new(move |cells| Some(heuristic.value(cells))) }
    }

    fn of_tables(goal: &Board, labels: &Labels, pdbs: Option<Arc<PdbCollection>>) -> Self {
        match pdbs {
            Some(pdbs) => {
                Self { goal: goal.clone(), value: Arc::new(move |cells| pdbs.value(cells)) }
            }
            None => Self::new(goal, LinearConflict::new(labels)),
        }
    }
}

impl fmt::Debug for Estimator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Estimator").field("goal", &self.goal).finish_non_exhaustive()
    }
}

fn labels_of(rules: &Rules) -> Result<Labels, Unsupported> {
    match rules.differences().find(|&rule| rule != Rule::Walls) {
        Some(rule) => Err(Unsupported::Heuristics(rule)),
        None => Ok(Labels::solved(rules.goal())),
    }
}

impl Solver {
    /// Prepares `heuristic` for a goal. Only making tables can run out of budget.
    ///
    /// It takes walls for tiles, and no other rule beside the classic ones.
    pub fn estimator(
        &self,
        rules: impl Into<Rules>,
        heuristic: Heuristic,
    ) -> Result<Estimator, BuildError> {
        let rules = rules.into();
        let (goal, labels) = (rules.goal(), &labels_of(&rules)?);
        Ok(match heuristic {
            Heuristic::Misplaced => Estimator::new(goal, Misplaced::new(labels)),
            Heuristic::Manhattan => Estimator::new(goal, Manhattan::new(labels)),
            Heuristic::LinearConflict => Estimator::new(goal, LinearConflict::new(labels)),
            Heuristic::Tables => {
                Estimator::of_tables(goal, labels, self.fixed_tables(labels, &self.meter())?)
            }
        })
    }

    /// Prepares the strongest tables for a goal that are cached or in memory, and that fit the
    /// memory limit; linear conflict if there are none. [`Solver::build_tables`] makes them.
    pub fn cached_estimator(&self, rules: impl Into<Rules>) -> Result<Estimator, BuildError> {
        let rules = rules.into();
        let (goal, labels) = (rules.goal(), &labels_of(&rules)?);
        let strongest = self.tables.strongest(labels, &self.meter(), |_, cost| !cost.builds)?;
        Ok(Estimator::of_tables(goal, labels, strongest.and_then(|(found, _)| found.collection)))
    }

    /// Prepares the pattern database of some `tiles`, with Manhattan distance for the others.
    ///
    /// ```
    /// use slidetab::{Board, Solver, Tile};
    ///
    /// let goal: Board = "123/456/780".parse()?;
    /// let pair = Solver::in_memory().pattern_estimator(&goal, &[1, 2].map(Tile::Number))?;
    /// // The two cannot pass each other within their row.
    /// assert_eq!(pair.estimate(&"213/456/870".parse()?), Some(6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pattern_estimator(
        &self,
        rules: impl Into<Rules>,
        tiles: &[Tile],
    ) -> Result<Estimator, BuildError> {
        let (rules, meter) = (rules.into(), self.meter());
        let (goal, labels) = (rules.goal(), &labels_of(&rules)?);
        let has = |cell: usize| tiles.contains(&goal.tiles()[cell]);
        let tier = Tier::of_pattern(labels, has).ok_or(BuildError::NoTables(goal.shape()))?;
        let store = &mut self.tables.store(&meter)?;
        let heuristics = self.tables.load(&tier, labels, labels.without_tables(), store)?;
        Ok(Estimator::of_tables(goal, labels, heuristics.collection))
    }

    /// The PDBs of [`Heuristic::Tables`]. They depend on the goal and the memory limit alone,
    /// never on the cache, so that node counts are the same on every run.
    pub(crate) fn fixed_tables(
        &self,
        labels: &Labels,
        meter: &Meter<'_>,
    ) -> Result<Option<Arc<PdbCollection>>, Limit> {
        let room = meter.budget().memory_limit().saturating_sub(OVERHEAD) / 2;
        let strongest = self.tables.strongest(labels, meter, |tier, _| {
            tier.build_seconds() <= MOST_BUILD_SECONDS
                && Cost::from_nothing(labels.specs(tier, 1)).bytes <= room
        })?;
        Ok(strongest.and_then(|(found, _)| found.collection))
    }
}
