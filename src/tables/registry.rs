//! The goals that a solver has met, each with the heuristics that are fitted to it.

use std::any::{Any, TypeId};
use std::sync::Arc;

use hashbrown::HashMap;
use parking_lot::Mutex;

use super::Tiered;
use super::policy::SearchCost;
use crate::puzzle::Shape;

/// A stream of ever new goals must not fill the memory, so only about this many are kept.
const MOST_GOALS: usize = 256;
/// A goal whose tables no other shares counts as this many.
const UNSHARED_WEIGHT: usize = 16;

/// Values of any type, by that type and by a key of [`Tiered`].
#[derive(Default)]
struct Shared(HashMap<(TypeId, Shape), HashMap<Vec<u16>, Value>>);

type Value = Arc<dyn Any + Send + Sync>;

#[derive(Default)]
pub(crate) struct Registry {
    goals: Shared,
    costs: Shared,
    /// The weight of the goals that have come since the unused ones were last forgotten.
    weight: usize,
}

pub(crate) struct GoalState<P: Tiered> {
    pub(super) cost: Arc<SearchCost<P::Tier>>,
    /// The heuristics that searches use, and their tier, counted from 1; 0 for no tables.
    pub(super) current: Mutex<(P::Heuristics, usize)>,
    /// Heuristics that were asked for by name, held so that their tables stay in memory.
    pub(super) pinned: Mutex<Option<P::Heuristics>>,
}

impl<P: Tiered> GoalState<P> {
    fn new(puzzle: &P, cost: Arc<SearchCost<P::Tier>>) -> Arc<Self> {
        let current = Mutex::new((puzzle.without_tables(), 0));
        Arc::new(Self { cost, current, pinned: Mutex::default() })
    }

    /// The heuristics as they are, however weak, and their tier.
    pub fn current(&self) -> (P::Heuristics, usize) {
        self.current.lock().clone()
    }

    /// Adds to the goal's search cost.
    pub fn record(&self, nanoseconds: u64) {
        self.cost.add_time(nanoseconds);
    }
}

impl Registry {
    /// The state of a puzzle's goal.
    pub fn state<P: Tiered>(registry: &Mutex<Self>, puzzle: &P) -> Arc<GoalState<P>> {
        let Some((shape, key)) = puzzle.goal_key() else {
            return GoalState::new(puzzle, Arc::default());
        };
        let registry = &mut *registry.lock();
        if let Some(known) = registry.goals.get(shape, &key) {
            return known;
        }
        if registry.weight >= MOST_GOALS {
            registry.evict_unused();
        }
        let shared = puzzle.tables_key();
        registry.weight += if shared.is_some() { 1 } else { UNSHARED_WEIGHT };
        let cost = shared.map_or_else(Arc::default, |(shape, key)| {
            let known = registry.costs.get(shape, &key);
            known.unwrap_or_else(|| registry.costs.insert(shape, key, Arc::default()))
        });
        registry.goals.insert(shape, key.into_owned(), GoalState::new(puzzle, cost))
    }

    /// Forgets the goals that no search is using, which frees their tables.
    pub fn evict_unused(&mut self) {
        for shared in [&mut self.goals, &mut self.costs] {
            shared.0.values_mut().for_each(|map| map.retain(|_, it| Arc::strong_count(it) > 1));
        }
        self.weight = 0;
    }
}

impl Shared {
    fn get<T: Any + Send + Sync>(&self, shape: Shape, key: &[u16]) -> Option<Arc<T>> {
        self.0.get(&(TypeId::of::<T>(), shape))?.get(key)?.clone().downcast().ok()
    }

    fn insert<T: Any + Send + Sync>(&mut self, shape: Shape, key: Vec<u16>, new: Arc<T>) -> Arc<T> {
        self.0.entry((TypeId::of::<T>(), shape)).or_default().insert(key, new.clone());
        new
    }
}
