//! Decides when tables are worth having, and keeps them.
//!
//! Every goal starts with the tools that are free. The time that its searches take is entered
//! in an account, shared by all goals that share tables. Once that time, projected over the
//! work ahead, would have paid for a higher level, the level is loaded or built. So the time
//! spent on tables never much exceeds the time that they save.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};
use std::time::Duration;

use hashbrown::HashMap;

use crate::budget::{Limit, Meter};
use crate::puzzle::{Label, Labels, Shape};
use crate::search::tuned::Tools;
use crate::table::{Ladder, Level, MAX_CELLS, Price, Store, canonical_goal};

/// The first tables save nearly all the work, so they are made at this share of their price.
const FIRST_SHARE: f64 = 0.25;
/// A level is passed over for a higher one in the cache that costs at most this many times as much.
const LEAP: f64 = 5.0;
/// Below this many seconds of work, even pricing the levels would cost too much.
const TRIFLE: f64 = 3e-4;
/// The memory that the program takes apart from tables and stored nodes.
pub(super) const OVERHEAD: u64 = 12 << 20;
/// A stream of ever new goals must not fill the memory.
const MOST_GOALS: usize = 256;

type ByGoal<T> = HashMap<Shape, HashMap<Vec<Label>, Arc<T>>>;

#[derive(Default)]
pub(super) struct Workshop {
    /// Locked for as long as a table is being built.
    pub store: Mutex<Store>,
    ledger: Mutex<(ByGoal<Desk>, ByGoal<Account>)>,
}

/// One goal as the user wrote it, with the tools that have been fitted to it.
pub(super) struct Desk {
    account: Arc<Account>,
    /// The tools, and how many levels up they are.
    fitted: Mutex<(Tools, usize)>,
    /// Tools that were asked for by name, kept so that their tables stay in memory.
    kept: Mutex<Option<Tools>>,
}

/// The work done for one canonical goal since its tables last changed.
#[derive(Default)]
struct Account {
    ladder: OnceLock<Ladder>,
    /// How many levels up it is: 0 for none.
    height: AtomicUsize,
    nanoseconds: AtomicU64,
    boards: AtomicU64,
    /// The higher levels and their prices, once they have been asked for.
    offers: Mutex<Option<Vec<(usize, Price)>>>,
}

/// The work that tables could still save.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// The seconds of one core that this board is sure to need.
    pub seconds: f64,
    /// How many more boards of the batch have this goal.
    pub boards_ahead: usize,
    pub threads: usize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

impl Desk {
    /// Enters `nodes` searched with `tools` in the account.
    pub fn record(&self, nodes: u64, tools: &Tools) {
        self.account.nanoseconds.fetch_add(nodes * nanoseconds_a_node(tools), Relaxed);
    }

    /// Keeps the tables of `tools` in memory, from where searches get them for nothing.
    pub fn keep(&self, tools: &Tools) {
        *lock(&self.kept) = Some(tools.clone());
        *lock(&self.account.offers) = None;
    }

    /// The tools as they are, however poor, and their height.
    pub fn fitted(&self) -> (Tools, usize) {
        lock(&self.fitted).clone()
    }
}

pub(super) fn nanoseconds_a_node(tools: &Tools) -> u64 {
    tools.tables().map_or(50, |(guide, _)| 20 + 25 * guide.layers() as u64)
}

impl Workshop {
    /// The desk for a puzzle's goal, with one more board entered in its account.
    pub fn desk(&self, labels: &Labels) -> Arc<Desk> {
        let new = |account| {
            Arc::new(Desk {
                account,
                fitted: Mutex::new((Tools::free(labels), 0)),
                kept: Mutex::default(),
            })
        };
        if labels.shape.cells() > MAX_CELLS {
            return new(Arc::default());
        }
        let (desks, accounts) = &mut *lock(&self.ledger);
        let known = desks.get(&labels.shape).and_then(|desks| desks.get(&labels.goal)).cloned();
        let desk = known.unwrap_or_else(|| {
            if desks.values().map(HashMap::len).sum::<usize>() >= MOST_GOALS {
                desks.clear();
                accounts.clear();
            }
            let (shape, goal) = canonical_goal(labels.shape, &labels.goal);
            let desk = new(accounts.entry(shape).or_default().entry(goal).or_default().clone());
            desks.entry(labels.shape).or_default().insert(labels.goal.clone(), desk.clone());
            desk
        });
        desk.account.boards.fetch_add(1, Relaxed);
        desk
    }

    /// The best tools that the work so far and ahead has earned, and their height.
    pub fn tools(
        &self,
        desk: &Desk,
        labels: &Labels,
        outlook: Outlook,
        meter: &Meter<'_>,
    ) -> Result<(Tools, usize), Limit> {
        loop {
            let fitted = desk.fitted();
            let Some(height) = self.earned(desk, fitted.1, labels, outlook, meter)? else {
                return Ok(fitted);
            };
            let mut store = self.wait_for_store(meter)?;
            if lock(&desk.fitted).1 != fitted.1 {
                continue;
            }
            let account = &desk.account;
            match self.equip(
                &ladder(account, labels).0[height - 1],
                labels,
                &fitted.0,
                &mut store,
                meter,
            ) {
                Ok(tools) => {
                    *lock(&desk.fitted) = (tools, height);
                    if account.height.fetch_max(height, Relaxed) < height {
                        account.nanoseconds.store(0, Relaxed);
                        account.boards.store(1, Relaxed);
                        *lock(&account.offers) = None;
                    }
                }
                // The search goes on with what it has.
                Err(Limit::Memory) => {
                    account.height.fetch_min(fitted.1, Relaxed);
                    lock(&account.offers).get_or_insert_default().retain(|offer| offer.0 < height);
                }
                Err(limit) => return Err(limit),
            }
        }
    }

    /// The height that tools now at `height` should climb to, if any.
    pub fn earned(
        &self,
        desk: &Desk,
        height: usize,
        labels: &Labels,
        outlook: Outlook,
        meter: &Meter<'_>,
    ) -> Result<Option<usize>, Limit> {
        let account = &desk.account;
        let reached = account.height.load(Relaxed);
        if reached > height {
            return Ok(Some(reached));
        }
        let spent = account.nanoseconds.load(Relaxed) as f64 * 1e-9 + outlook.seconds;
        // The first boards say little about the rest, so their mean is taken low.
        let a_board = spent / (account.boards.load(Relaxed) + 4) as f64;
        let projected = (spent + a_board * outlook.boards_ahead as f64) / outlook.threads as f64;
        if projected < TRIFLE || labels.shape.cells() > MAX_CELLS {
            return Ok(None);
        }
        if lock(&account.offers).is_none() {
            let store = self.wait_for_store(meter)?;
            let offers = offers(
                ladder(account, labels),
                account.height.load(Relaxed),
                labels.shape,
                &store,
                meter,
            );
            *lock(&account.offers) = Some(offers);
        }
        let time_left = meter.time_left().map_or(f64::INFINITY, |left| left.as_secs_f64());
        let share = if height == 0 { FIRST_SHARE } else { 1.0 };
        let is_earned =
            |price: Price| share * price.seconds <= projected && 1.5 * price.seconds <= time_left;
        let offers = lock(&account.offers);
        let offers = offers.iter().flatten().filter(|offer| offer.0 > height);
        let Some(earned) = offers.clone().rfind(|offer| is_earned(offer.1)) else {
            return Ok(None);
        };
        let is_a_leap = |price: Price| {
            !price.builds && price.seconds <= (LEAP * earned.1.seconds).min(time_left)
        };
        Ok(Some(
            offers.filter(|offer| is_a_leap(offer.1)).fold(earned.0, |to, offer| to.max(offer.0)),
        ))
    }

    /// Loads or builds `level` within the memory limit, letting other goals' tables go if need be.
    pub fn equip(
        &self,
        level: &Level,
        labels: &Labels,
        old: &Tools,
        store: &mut Store,
        meter: &Meter<'_>,
    ) -> Result<Tools, Limit> {
        let fits = |store: &Store| {
            let needed = OVERHEAD + store.price(level.needs(labels.shape)).bytes;
            needed + store.bytes_in_use() <= meter.budget().memory_limit()
        };
        if !fits(store) {
            let (desks, accounts) = &mut *lock(&self.ledger);
            desks
                .values_mut()
                .for_each(|desks| desks.retain(|_, desk| Arc::strong_count(desk) > 1));
            accounts
                .values_mut()
                .for_each(|all| all.retain(|_, account| Arc::strong_count(account) > 1));
        }
        if !fits(store) {
            return Err(Limit::Memory);
        }
        let (guide, pruner) = level.equip(labels.shape, &labels.goal, store, meter)?;
        Ok(Tools { conflicts: old.conflicts.clone(), guide: Some(Arc::new(guide)), pruner })
    }

    /// Waits for another thread's build, but no longer than this search's own budget allows.
    pub fn wait_for_store(&self, meter: &Meter<'_>) -> Result<MutexGuard<'_, Store>, Limit> {
        loop {
            match self.store.try_lock() {
                Ok(store) => return Ok(store),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => meter.check()?,
            }
            std::thread::sleep(Duration::from_micros(500));
        }
    }
}

/// What the memory limit leaves beside the program and all that `store` counts.
pub(super) fn spare_memory(store: &Store, meter: &Meter<'_>) -> u64 {
    meter.budget().memory_limit().saturating_sub(OVERHEAD + store.bytes_in_use())
}

fn ladder<'a>(account: &'a Account, labels: &Labels) -> &'a Ladder {
    account.ladder.get_or_init(|| Ladder::for_goal(labels.shape, &labels.goal))
}

/// The levels above `height` that fit the memory, each with its height and price.
fn offers(
    ladder: &Ladder,
    height: usize,
    shape: Shape,
    store: &Store,
    meter: &Meter<'_>,
) -> Vec<(usize, Price)> {
    let priced =
        (1..).zip(&ladder.0).skip(height).map(|(to, level)| (to, store.price(level.needs(shape))));
    priced.filter(|offer| OVERHEAD + offer.1.bytes <= meter.budget().memory_limit()).collect()
}
