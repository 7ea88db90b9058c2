//! The goals that a solver has met, each with the heuristics that are fitted to it.

use std::sync::Arc;

use hashbrown::HashMap;
use parking_lot::Mutex;

use super::policy::SearchCost;
use crate::pdb::{MAX_CELLS, canonical_goal};
use crate::puzzle::{Label, Labels, Shape};
use crate::search::ida::Heuristics;

/// A stream of ever new goals must not fill the memory.
const MOST_GOALS: usize = 256;

type ByGoal<T> = HashMap<Shape, HashMap<Vec<Label>, Arc<T>>>;

#[derive(Default)]
pub(super) struct Registry {
    /// By the goal as the user wrote it.
    goals: ByGoal<GoalState>,
    /// By the canonical goal, since goals that share tables pay for them together.
    costs: ByGoal<SearchCost>,
}

pub(crate) struct GoalState {
    pub(super) cost: Arc<SearchCost>,
    /// The heuristics that searches use, and their tier, counted from 1; 0 for no tables.
    pub(super) current: Mutex<(Heuristics, usize)>,
    /// Heuristics that were asked for by name, held so that their tables stay in memory.
    pub(super) pinned: Mutex<Option<Heuristics>>,
}

impl GoalState {
    fn new(labels: &Labels, cost: Arc<SearchCost>) -> Arc<Self> {
        let current = Mutex::new((Heuristics::without_tables(labels), 0));
        Arc::new(Self { cost, current, pinned: Mutex::default() })
    }

    /// The heuristics as they are, however weak, and their tier.
    pub fn current(&self) -> (Heuristics, usize) {
        self.current.lock().clone()
    }

    /// Adds `nodes`, searched with `heuristics`, to the goal's search cost.
    pub fn record(&self, nodes: u64, heuristics: &Heuristics) {
        self.cost.add_nodes(nodes, heuristics);
    }
}

impl Registry {
    /// The state of a puzzle's goal. That of a board too large for tables is not kept.
    pub fn goal(registry: &Mutex<Self>, labels: &Labels) -> Arc<GoalState> {
        if labels.shape.cells() > MAX_CELLS {
            return GoalState::new(labels, Arc::default());
        }
        let Self { goals, costs } = &mut *registry.lock();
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

    /// Forgets the goals that no search is using, which frees their tables.
    pub fn evict_unused(&mut self) {
        fn evict<T>(all: &mut ByGoal<T>) {
            all.values_mut().for_each(|map| map.retain(|_, item| Arc::strong_count(item) > 1));
        }
        evict(&mut self.goals);
        evict(&mut self.costs);
    }
}
