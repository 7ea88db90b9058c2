//! What the table manager needs to know of a puzzle, in either of its forms.

use std::borrow::Cow;

use super::{Store, TableSpec};
use crate::budget::Limit;
use crate::puzzle::Shape;

/// A goal whose lower bound can be strengthened by tiers of tables.
pub(crate) trait Tiered: Sized + 'static {
    type Tier: Clone + Send + Sync;
    type Heuristics: Clone + Send + Sync;

    /// Names the goal and its rules; `None` if its heuristics are not worth keeping.
    fn goal_key(&self) -> Option<(Shape, Cow<'_, [u16]>)>;
    /// Names the goal's tables, if other goals share them and so pay for them together.
    fn tables_key(&self) -> Option<(Shape, Vec<u16>)> {
        None
    }
    /// The heuristics that need no table.
    fn without_tables(&self) -> Self::Heuristics;
    /// The goal's tiers, with the weakest first.
    fn tiers(&self) -> Vec<Self::Tier>;
    fn is_exact(tier: &Self::Tier) -> bool;
    /// The files that a tier needs, in the order of building, if so many threads build them.
    fn specs(&self, tier: &Self::Tier, threads: usize) -> Vec<TableSpec>;
    /// Loads or builds them, to take the place of the tables in `old`.
    fn load(
        &self,
        tier: &Self::Tier,
        old: Self::Heuristics,
        store: &mut Store<'_>,
    ) -> Result<Self::Heuristics, Limit>;

    /// Whether the goal's boards are few enough for a table of them all.
    fn has_exact_table(&self) -> bool {
        self.tiers().last().is_some_and(Self::is_exact)
    }
}
