//! What the table manager needs to know of a puzzle, in either of its forms.

use std::sync::Arc;

use parking_lot::Mutex;

use super::registry::Registry;
use super::{GoalState, Store, TableSpec};
use crate::budget::Limit;
use crate::engine::classic::ida::Heuristics;
use crate::engine::classic::pdb::{self, MAX_CELLS, Tiers};
use crate::engine::general::{self as variant, Bound};
use crate::puzzle::{Labels, Space};

/// A goal whose lower bound can be strengthened by tiers of tables.
pub(crate) trait Tiered: Sized {
    type Tier: Clone;
    type Heuristics: Clone;

    fn state(&self, registry: &Mutex<Registry>) -> Arc<GoalState<Self>>;
    fn without_tables(&self) -> Self::Heuristics;
    /// Weakest first.
    fn tiers(&self) -> Vec<Self::Tier>;
    fn is_exact(tier: &Self::Tier) -> bool;
    /// The files that a tier needs, in the order of building.
    fn specs(&self, tier: &Self::Tier) -> impl Iterator<Item = TableSpec>;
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

impl Tiered for Labels {
    type Tier = pdb::Tier;
    type Heuristics = Heuristics;

    fn state(&self, registry: &Mutex<Registry>) -> Arc<GoalState> {
        Registry::classic(registry, self)
    }

    fn without_tables(&self) -> Heuristics {
        Heuristics::without_tables(self)
    }

    fn tiers(&self) -> Vec<pdb::Tier> {
        if self.shape.cells() > MAX_CELLS {
            Vec::new()
        } else {
            Tiers::for_goal(self.shape, &self.goal).0
        }
    }

    fn is_exact(tier: &pdb::Tier) -> bool {
        tier.is_exact()
    }

    fn specs(&self, tier: &pdb::Tier) -> impl Iterator<Item = TableSpec> {
        TableSpec::of_tier(tier, self.shape)
    }

    fn load(
        &self,
        tier: &pdb::Tier,
        old: Heuristics,
        store: &mut Store<'_>,
    ) -> Result<Heuristics, Limit> {
        let (collection, pruner) = store.tier(tier, self)?;
        Ok(Heuristics { collection: Some(Arc::new(collection)), pruner, ..old })
    }
}

impl Tiered for Space {
    type Tier = variant::Tier;
    type Heuristics = Arc<Bound>;

    fn state(&self, registry: &Mutex<Registry>) -> Arc<GoalState<Self>> {
        registry.lock().variant(self)
    }

    fn without_tables(&self) -> Arc<Bound> {
        Arc::new(Bound::without_tables(self))
    }

    fn tiers(&self) -> Vec<variant::Tier> {
        variant::Tier::all(self)
    }

    fn is_exact(tier: &variant::Tier) -> bool {
        tier.is_exact
    }

    fn specs(&self, tier: &variant::Tier) -> impl Iterator<Item = TableSpec> {
        tier.abstractions(self).into_iter().map(TableSpec::Variant)
    }

    fn load(
        &self,
        tier: &variant::Tier,
        _: Arc<Bound>,
        store: &mut Store<'_>,
    ) -> Result<Arc<Bound>, Limit> {
        Bound::new(self, tier, |abstraction| store.variant(abstraction)).map(Arc::new)
    }
}
