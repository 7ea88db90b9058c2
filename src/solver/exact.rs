//! A goal's exact table, for callers that read it many times.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::Solver;
use crate::budget::Limit;
use crate::engine::classic::pdb::{PdbCollection, Tier};
use crate::engine::general as variant;
use crate::puzzle::{Label, Labels, Space};

/// The distance to one goal from every board.
#[derive(Clone)]
pub(crate) struct ExactTable(Arc<PdbCollection>);

const IS_EXACT: &str = "the tier is exact";

impl ExactTable {
    /// How many boards lie at each distance.
    pub fn histogram(&self) -> &[u64] {
        self.0.exact().expect(IS_EXACT).histogram()
    }

    /// `None` if the board cannot reach the goal.
    pub fn distance(&self, cells: &[Label]) -> Option<u64> {
        self.0.descend(cells).map(|(moves, _)| moves.len() as u64)
    }

    /// The distance modulo 4, by a single lookup, of a board that can reach the goal.
    pub fn residue(&self, label_at: impl Fn(usize) -> usize, blank: usize) -> u64 {
        self.0.exact_pdb().expect(IS_EXACT).exact_residue(label_at, blank)
    }

    /// Calls `visit` with the labels and distance of each board at most `most` moves from `goal`.
    pub fn visit_within<E>(
        &self,
        goal: &[Label],
        most: u64,
        visit: impl FnMut(&[u8], u64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.0.exact_pdb().expect(IS_EXACT).visit_within(goal, most, visit)
    }
}

impl fmt::Debug for ExactTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ExactTable").field(&self.histogram()).finish()
    }
}

impl Solver {
    /// Loads or builds the exact table of a goal that has one.
    pub(crate) fn exact_table(&self, labels: &Labels) -> Result<ExactTable, Limit> {
        let (heuristics, _) = self.tables.require(labels, &self.meter(), Tier::is_exact)?;
        Ok(ExactTable(heuristics.collection.expect(IS_EXACT)))
    }

    /// The same for a variant.
    pub(crate) fn variant_table(&self, space: &Space) -> Result<Arc<variant::Table>, Limit> {
        let (bound, _) = self.tables.require(space, &self.meter(), |tier| tier.is_exact)?;
        Ok(bound.exact_table().expect(IS_EXACT))
    }

    /// The goal's exact table, if it has one that takes at most `seconds` to load or build.
    pub(crate) fn exact_table_within(&self, labels: &Labels, seconds: f64) -> Option<ExactTable> {
        let meter = self.meter();
        let found = self
            .tables
            .strongest(labels, &meter, |tier, cost| tier.is_exact() && cost.seconds <= seconds);
        found.ok()??.0.collection.map(ExactTable)
    }

    /// The goal's exact table, if its searches already use one.
    pub(super) fn current_exact_table(&self, labels: &Labels) -> Option<ExactTable> {
        let collection = self.tables.goal(labels).current().0.collection;
        collection.filter(|collection| collection.exact().is_some()).map(ExactTable)
    }

    /// This solver, limited to `time` unless its budget already limits time or nodes.
    pub(crate) fn with_default_time(&self, time: Duration) -> Self {
        match (self.budget.time_limit(), self.budget.node_limit()) {
            (None, None) => self.with_budget(self.budget.clone().time(time)),
            _ => self.clone(),
        }
    }
}
