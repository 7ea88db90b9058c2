//! The goals that a solver has met, each with the heuristics that are fitted to it.

use std::sync::Arc;

use hashbrown::HashMap;
use parking_lot::Mutex;

use super::Tiered;
use super::policy::SearchCost;
use crate::engine::classic::pdb::{MAX_CELLS, Tier, canonical_goal};
use crate::puzzle::{Label, Labels, Shape, Space};

/// A stream of ever new goals must not fill the memory.
const MOST_GOALS: usize = 256;
/// Variants share no tables between goals.
const MOST_VARIANTS: usize = 16;

type ByGoal<T> = HashMap<Shape, HashMap<Vec<Label>, Arc<T>>>;

#[derive(Default)]
pub(crate) struct Registry {
    /// By the goal as the user wrote it.
    goals: ByGoal<GoalState>,
    /// By the canonical goal, since goals that share tables pay for them together.
    costs: ByGoal<SearchCost<Tier>>,
    variants: HashMap<Space, Arc<GoalState<Space>>>,
}

pub(crate) struct GoalState<P: Tiered = Labels> {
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
    /// The state of a puzzle's goal. That of a board too large for tables is not kept.
    pub fn classic(registry: &Mutex<Self>, labels: &Labels) -> Arc<GoalState> {
        if labels.shape.cells() > MAX_CELLS {
            return GoalState::new(labels, Arc::default());
        }
        let Self { goals, costs, .. } = &mut *registry.lock();
        if let Some(known) = goals.get(&labels.shape).and_then(|goals| goals.get(&labels.goal)) {
            return known.clone();
        }
        if goals.values().map(HashMap::len).sum::<usize>() >= MOST_GOALS {
            goals.clear();
            costs.clear();
        }
        let (shape, canonical) = canonical_goal(labels.shape, &labels.goal);
        let cost = costs.entry(shape).or_default().entry(canonical).or_default();
        let goal = GoalState::new(labels, cost.clone());
        goals.entry(labels.shape).or_default().insert(labels.goal.clone(), goal.clone());
        goal
    }

    pub fn variant(&mut self, space: &Space) -> Arc<GoalState<Space>> {
        if let Some(known) = self.variants.get(space) {
            return known.clone();
        }
        if self.variants.len() >= MOST_VARIANTS {
            self.variants.retain(|_, goal| Arc::strong_count(goal) > 1);
        }
        let goal = GoalState::new(space, Arc::default());
        self.variants.insert(space.clone(), goal.clone());
        goal
    }

    /// Forgets the goals that no search is using, which frees their tables.
    pub fn evict_unused(&mut self) {
        fn evict<T>(all: &mut ByGoal<T>) {
            all.values_mut().for_each(|map| map.retain(|_, item| Arc::strong_count(item) > 1));
        }
        evict(&mut self.goals);
        evict(&mut self.costs);
        self.variants.retain(|_, goal| Arc::strong_count(goal) > 1);
    }
}
