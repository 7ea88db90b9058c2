//! Tables made because they were asked for, rather than earned.

use super::Solver;
use super::workshop::OVERHEAD;
use crate::budget::{Limit, Meter};
use crate::heuristic::Tables;
use crate::puzzle::{Board, Labels, Puzzle, Shape};
use crate::search::tuned::Tools;
use crate::table::{Ladder, Level};

/// The seconds of one core that the tables behind a named search may take to build.
const MODEST: f64 = 1.0;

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
        let (labels, meter) = (solved(goal), self.meter());
        let ladder = Ladder::for_goal(labels.shape, &labels.goal);
        if ladder.0.is_empty() {
            return Err(BuildError::NoTables(labels.shape));
        }
        let (_, level) = self.best_of(&ladder.0, &labels, &meter)?.ok_or(Limit::Memory)?;
        #[cfg(feature = "native")]
        if let Some(error) = self.workshop.wait_for_store(&meter)?.save_failure.take() {
            return Err(BuildError::NotSaved(error));
        }
        Ok(level.needs(labels.shape).map(|need| need.subject()).collect())
    }

    /// How many boards lie at each distance from `goal`, from an exact table.
    ///
    /// ```
    /// let histogram = slidetab::Solver::in_memory().histogram(&"1 2/3 0".parse()?)?;
    /// assert_eq!(histogram, [1, 2, 2, 2, 2, 2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn histogram(&self, goal: &Board) -> Result<Vec<u64>, BuildError> {
        let labels = solved(goal);
        let mut levels = Ladder::for_goal(labels.shape, &labels.goal).0;
        levels.retain(Level::is_exact);
        if levels.is_empty() {
            return Err(BuildError::NotExact(labels.shape));
        }
        let (tools, _) = self.best_of(&levels, &labels, &self.meter())?.ok_or(Limit::Memory)?;
        let table = tools.guide.as_ref().and_then(|guide| guide.exact());
        Ok(table.expect("the level is exact").histogram().to_vec())
    }

    /// The `tables` heuristic of a named search. It depends on the goal and the memory limit
    /// alone, never on the cache, so that node counts are the same on every run.
    pub(crate) fn estimator(&self, labels: &Labels, meter: &Meter<'_>) -> Result<Tables, Limit> {
        let mut levels = Ladder::for_goal(labels.shape, &labels.goal).0;
        let room = meter.budget().memory_limit().saturating_sub(OVERHEAD) / 2;
        levels.retain(|level| {
            level.build_seconds() <= MODEST && level.build_bytes(labels.shape) <= room
        });
        let guide = self.best_of(&levels, labels, meter)?.and_then(|(tools, _)| tools.guide);
        Ok(Tables::new(labels, guide))
    }

    /// The tools of the last of `levels` that fits the memory limit.
    pub(super) fn best_of<'a>(
        &self,
        levels: &'a [Level],
        labels: &Labels,
        meter: &Meter<'_>,
    ) -> Result<Option<(Tools, &'a Level)>, Limit> {
        let desk = self.workshop.desk(labels);
        let mut store = self.workshop.wait_for_store(meter)?;
        for level in levels.iter().rev() {
            match self.workshop.equip(level, labels, &desk.fitted().0, &mut store, meter) {
                Ok(tools) => {
                    desk.keep(&tools);
                    return Ok(Some((tools, level)));
                }
                Err(Limit::Memory) => {}
                Err(limit) => return Err(limit),
            }
        }
        Ok(None)
    }
}

/// The puzzle of a goal that has already been reached.
fn solved(goal: &Board) -> Labels {
    let labels = Puzzle::new(goal.clone(), goal.clone()).ok().and_then(|p| p.labels().ok());
    labels.expect("a board reaches itself")
}
