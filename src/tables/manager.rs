//! Supplies searches with the tables that they have paid for.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::registry::Registry;
use super::store::Loaded;
use super::{Backend, Cost, GoalState, Store, Tiered, WorkEstimate};
use crate::budget::{Limit, Meter};

/// The memory that the program takes apart from tables and stored nodes.
pub(crate) const OVERHEAD: u64 = 12 << 20;

/// A tier, and the heuristics that its tables give.
type Fitted<P> = (<P as Tiered>::Heuristics, <P as Tiered>::Tier);

/// Supplies searches with tables. Clones share the tables, but not the settings.
#[derive(Clone, Default)]
pub(crate) struct TableManager {
    /// This is locked for as long as a table is being built.
    loaded: Arc<Mutex<Loaded>>,
    registry: Arc<Mutex<Registry>>,
    pub settings: Settings,
}

#[derive(Clone)]
pub(crate) struct Settings {
    pub backend: Option<Arc<dyn Backend>>,
    pub threads: usize,
    /// The memory that those threads take beyond [`OVERHEAD`].
    pub stacks: u64,
    /// Whether the tables were asked for, so that all of them are saved and none is evicted.
    pub saves_all: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { backend: None, threads: 1, stacks: 0, saves_all: false }
    }
}

impl TableManager {
    /// Waits for another thread's build, but no longer than this search's own budget allows.
    pub fn store<'a>(&'a self, meter: &'a Meter<'a>) -> Result<Store<'a>, Limit> {
        loop {
            match self.loaded.try_lock_for(Duration::from_millis(10)) {
                Some(loaded) => return Ok(Store { loaded, settings: &self.settings, meter }),
                None => meter.check()?,
            }
        }
    }

    /// The memory that the program and its tables leave a search. Even the smallest limit leaves a
    /// little, for searches that store next to nothing.
    pub fn search_memory(&self, meter: &Meter<'_>) -> Result<u64, Limit> {
        let least = (meter.budget().memory_limit() / 8).min(1 << 20);
        Ok(self.store(meter)?.spare_memory().max(least))
    }

    /// The state of a puzzle's goal, with one more board counted for it.
    pub fn goal<P: Tiered>(&self, puzzle: &P) -> Arc<GoalState<P>> {
        let goal = Registry::state(&self.registry, puzzle);
        goal.cost.add_board();
        goal
    }

    /// Whether a search that uses the tier `current` should stop, to get a stronger one.
    pub fn is_upgrade_due<P: Tiered>(
        &self,
        goal: &GoalState<P>,
        current: usize,
        puzzle: &P,
        work: WorkEstimate,
        meter: &Meter<'_>,
    ) -> Result<bool, Limit> {
        Ok(goal.cost.next_tier(self, current, puzzle, work, meter)?.is_some())
    }

    /// The heuristics of the strongest tier that the searches have paid for, and its number.
    pub fn upgrade<P: Tiered>(
        &self,
        goal: &GoalState<P>,
        puzzle: &P,
        work: WorkEstimate,
        meter: &Meter<'_>,
    ) -> Result<(P::Heuristics, usize), Limit> {
        loop {
            let (heuristics, current) = goal.current();
            let Some(next) = goal.cost.next_tier(self, current, puzzle, work, meter)? else {
                return Ok((heuristics, current));
            };
            let mut store = self.store(meter)?;
            if goal.current.lock().1 != current {
                continue;
            }
            match self.load(&goal.cost.tiers(puzzle)[next - 1], puzzle, heuristics, &mut store) {
                Ok(stronger) => {
                    *goal.current.lock() = (stronger, next);
                    goal.cost.reach(next);
                }
                // The search goes on with what it has.
                Err(Limit::Memory) => goal.cost.refuse(next, current),
                Err(limit) => return Err(limit),
            }
        }
    }

    /// The strongest tier that `is_wanted` at its present cost and that fits the memory limit.
    /// Its tables stay in memory, where searches get them for nothing.
    pub fn strongest<P: Tiered>(
        &self,
        puzzle: &P,
        meter: &Meter<'_>,
        is_wanted: impl Fn(&P::Tier, Cost) -> bool,
    ) -> Result<Option<Fitted<P>>, Limit> {
        let (goal, mut store) = (self.goal(puzzle), self.store(meter)?);
        for tier in goal.cost.tiers(puzzle).iter().rev() {
            if !is_wanted(tier, store.cost(puzzle.specs(tier, store.threads()))) {
                continue;
            }
            match self.load(tier, puzzle, goal.current().0, &mut store) {
                Ok(heuristics) => {
                    *goal.pinned.lock() = Some(heuristics.clone());
                    goal.cost.forget_candidates();
                    return Ok(Some((heuristics, tier.clone())));
                }
                Err(Limit::Memory) => {}
                Err(limit) => return Err(limit),
            }
        }
        Ok(None)
    }

    /// As [`TableManager::strongest`], but if no tier fits, reports what the smallest needs.
    pub fn require<P: Tiered>(
        &self,
        puzzle: &P,
        meter: &Meter<'_>,
        is_wanted: impl Fn(&P::Tier) -> bool,
    ) -> Result<Fitted<P>, Limit> {
        if let Some(found) = self.strongest(puzzle, meter, |tier, _| is_wanted(tier))? {
            return Ok(found);
        }
        let (goal, store) = (self.goal(puzzle), self.store(meter)?);
        let tiers = goal.cost.tiers(puzzle).iter().filter(|tier| is_wanted(tier));
        let least = tiers.map(|tier| store.cost(puzzle.specs(tier, store.threads())).bytes).min();
        Err(meter.refuse_memory(OVERHEAD + store.bytes_in_use() + least.unwrap_or(0)))
    }

    /// Loads or builds `tier` within the memory limit, evicting other goals' tables if need be.
    pub fn load<P: Tiered>(
        &self,
        tier: &P::Tier,
        puzzle: &P,
        old: P::Heuristics,
        store: &mut Store<'_>,
    ) -> Result<P::Heuristics, Limit> {
        let fits = |store: &Store<'_>| {
            store.has_room_for(store.cost(puzzle.specs(tier, store.threads())).bytes)
        };
        if !fits(store) {
            self.registry.lock().evict_unused();
        }
        if !fits(store) {
            return Err(Limit::Memory);
        }
        puzzle.load(tier, old, store)
    }
}
