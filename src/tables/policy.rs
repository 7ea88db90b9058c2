//! Decides which PDB tier pays.
//!
//! Every goal starts without tables, and the time that its searches take is added up. Once that
//! time, projected over the work ahead, would have paid for a stronger tier, that tier is due.
//! As in the ski-rental problem, the time spent on tables then never much exceeds the time that
//! they save.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use super::{Cost, OVERHEAD, TableManager, Tiered};
use crate::budget::{Limit, Meter};

/// The first tables save nearly all the work, so they are due at this share of their cost.
const FIRST_SHARE: f64 = 0.25;
/// A tier is skipped for a stronger one in the cache that costs at most this many times as much.
const SKIP_FACTOR: f64 = 3.0;
/// Below this many seconds of work, even estimating the tiers' costs would take too long.
const NEGLIGIBLE: f64 = 3e-4;

/// The searching done for one canonical goal since its tables last changed.
pub(super) struct SearchCost<T> {
    tiers: OnceLock<Vec<T>>,
    /// The tier reached, counted from 1; 0 for none.
    reached: AtomicUsize,
    nanoseconds: AtomicU64,
    boards: AtomicU64,
    candidates: Mutex<Option<Candidates>>,
}

/// The stronger tiers that fit one memory limit, each with its number and cost.
struct Candidates {
    memory_limit: u64,
    tiers: Vec<(usize, Cost)>,
}

/// The work that tables could still save.
#[derive(Clone, Copy)]
pub(crate) struct WorkEstimate {
    /// The seconds of one core that this board is sure to need.
    pub seconds: f64,
    /// How many more boards of the batch have this goal.
    pub boards_ahead: usize,
    /// No table is begun that could not be ready and of use in this time.
    pub seconds_left: f64,
}

impl<T> Default for SearchCost<T> {
    fn default() -> Self {
        let (tiers, reached, nanoseconds, boards, candidates) = Default::default();
        Self { tiers, reached, nanoseconds, boards, candidates }
    }
}

impl<T> SearchCost<T> {
    pub fn add_board(&self) {
        self.boards.fetch_add(1, Relaxed);
    }

    pub fn add_time(&self, nanoseconds: u64) {
        self.nanoseconds.fetch_add(nanoseconds, Relaxed);
    }

    /// The goal's tiers, weakest first.
    pub fn tiers(&self, puzzle: &impl Tiered<Tier = T>) -> &[T] {
        self.tiers.get_or_init(|| puzzle.tiers())
    }

    /// Notes that `tier` is loaded. If it is new, the count starts again.
    pub fn reach(&self, tier: usize) {
        if self.reached.fetch_max(tier, Relaxed) < tier {
            self.nanoseconds.store(0, Relaxed);
            self.boards.store(1, Relaxed);
            self.forget_candidates();
        }
    }

    /// Notes that `tier` did not fit the memory, so that searches stay at `current`.
    pub fn refuse(&self, tier: usize, current: usize) {
        self.reached.fetch_min(current, Relaxed);
        if let Some(candidates) = &mut *self.candidates.lock() {
            candidates.tiers.retain(|&(number, _)| number < tier);
        }
    }

    /// Forgets the tiers' estimated costs, because more tables are now in memory.
    pub fn forget_candidates(&self) {
        *self.candidates.lock() = None;
    }

    /// The strongest tier above `current` whose load or build time the searches have paid for.
    pub fn next_tier(
        &self,
        manager: &TableManager,
        current: usize,
        puzzle: &impl Tiered<Tier = T>,
        work: WorkEstimate,
        meter: &Meter<'_>,
    ) -> Result<Option<usize>, Limit> {
        let reached = self.reached.load(Relaxed);
        if reached > current {
            return Ok(Some(reached));
        }
        let projected = self.projected_seconds(work) / manager.settings.threads as f64;
        if projected < NEGLIGIBLE || self.tiers(puzzle).is_empty() {
            return Ok(None);
        }
        let mut candidates = self.candidates(manager, puzzle, meter)?;
        candidates.retain(|&(tier, _)| tier > current);
        let share = if current == 0 { FIRST_SHARE } else { 1.0 };
        let is_paid = |cost: Cost| {
            share * cost.seconds <= projected && 1.5 * cost.seconds <= work.seconds_left
        };
        let Some(&(paid, paid_cost)) = candidates.iter().rfind(|(_, cost)| is_paid(*cost)) else {
            return Ok(None);
        };
        let most = (SKIP_FACTOR * paid_cost.seconds).min(work.seconds_left);
        let cached = candidates.iter().filter(|(_, cost)| !cost.builds && cost.seconds <= most);
        Ok(Some(cached.fold(paid, |best, &(tier, _)| best.max(tier))))
    }

    /// The seconds of one core spent so far, and likely to be spent on the boards ahead.
    fn projected_seconds(&self, work: WorkEstimate) -> f64 {
        let spent = self.nanoseconds.load(Relaxed) as f64 * 1e-9 + work.seconds;
        // The first boards say little about the rest, so their mean is taken low.
        let a_board = spent / (self.boards.load(Relaxed) + 4) as f64;
        spent + a_board * work.boards_ahead as f64
    }

    fn candidates(
        &self,
        manager: &TableManager,
        puzzle: &impl Tiered<Tier = T>,
        meter: &Meter<'_>,
    ) -> Result<Vec<(usize, Cost)>, Limit> {
        let memory_limit = meter.budget().memory_limit();
        match &*self.candidates.lock() {
            Some(known) if known.memory_limit == memory_limit => return Ok(known.tiers.clone()),
            _ => {}
        }
        let store = manager.store(meter)?;
        let stronger = (1..).zip(self.tiers(puzzle)).skip(self.reached.load(Relaxed));
        let tiers: Vec<_> = stronger
            .map(|(number, tier)| (number, store.cost(puzzle.specs(tier, store.threads()))))
            .filter(|(_, cost)| OVERHEAD + cost.bytes <= memory_limit)
            .collect();
        *self.candidates.lock() = Some(Candidates { memory_limit, tiers: tiers.clone() });
        Ok(tiers)
    }
}
