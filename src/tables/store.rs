//! The tables in memory, and the memory that they leave.

use std::sync::{Arc, Weak};

use hashbrown::HashMap;
use parking_lot::MutexGuard;

use super::cost::{Cost, Location, TableSpec};
use super::{OVERHEAD, Settings};
use crate::budget::{Limit, Meter};
use crate::engine::classic::pdb::{self, CombinationRank, Pattern, Pdb, PdbCollection, Tier};
use crate::engine::classic::pruning::{self, Pruner};
use crate::engine::general::{Abstraction, Table};
use crate::puzzle::{Labels, Shape};

/// A variant's table that takes fewer seconds to build is not worth a file.
const WORTH_SAVING: f64 = 0.02;

/// A table stays in memory for as long as someone uses it; this only knows where it is.
#[derive(Default)]
pub(super) struct Loaded {
    pdbs: HashMap<Pattern, Weak<Pdb>>,
    pruners: HashMap<(Shape, usize), Weak<Pruner>>,
    combinations: HashMap<(Shape, usize), Weak<CombinationRank>>,
    variants: HashMap<Abstraction, Weak<Table>>,
    reserved: Vec<Weak<u64>>,
    /// Why the last table could not be saved. It is reported once.
    pub save_failure: Option<std::io::Error>,
}

/// Bytes that count as in use until this is dropped.
pub(crate) type Reserved = Arc<u64>;

/// One search's exclusive access to the tables in memory.
pub(crate) struct Store<'a> {
    pub(super) loaded: MutexGuard<'a, Loaded>,
    pub(super) settings: &'a Settings,
    pub(super) meter: &'a Meter<'a>,
}

impl Store<'_> {
    pub fn cost(&self, specs: impl Iterator<Item = TableSpec>) -> Cost {
        Cost::new(specs, self.settings.threads, |spec| self.locate(spec))
    }

    /// The memory that tables, reservations and threads take now.
    pub fn bytes_in_use(&self) -> u64 {
        let Loaded { pdbs, pruners, combinations, variants, reserved, .. } = &*self.loaded;
        let pdbs = pdbs.values().filter_map(Weak::upgrade).map(|pdb| pdb.file.payload().len());
        let pruners = pruners.values().filter_map(Weak::upgrade).map(|p| p.file.payload().len());
        let records = combinations.values().filter_map(Weak::upgrade).map(|rank| rank.bytes());
        let variants = variants.values().filter_map(Weak::upgrade).map(|table| table.len());
        let reserved: u64 = reserved.iter().filter_map(Weak::upgrade).map(|bytes| *bytes).sum();
        pdbs.chain(pruners).chain(records).chain(variants).sum::<usize>() as u64
            + reserved
            + self.settings.stacks
    }

    /// What the memory limit leaves beside the program and all that is in use.
    pub fn spare_memory(&self) -> u64 {
        self.meter.budget().memory_limit().saturating_sub(OVERHEAD + self.bytes_in_use())
    }

    /// Whether the memory limit has room for `bytes` more.
    pub fn has_room_for(&self, bytes: u64) -> bool {
        OVERHEAD + self.bytes_in_use() + bytes <= self.meter.budget().memory_limit()
    }

    pub fn reserve(&mut self, bytes: u64) -> Reserved {
        let reservation = Arc::new(bytes);
        self.loaded.reserved.retain(|other| other.strong_count() > 0);
        self.loaded.reserved.push(Arc::downgrade(&reservation));
        reservation
    }

    pub fn take_save_failure(&mut self) -> Option<std::io::Error> {
        self.loaded.save_failure.take()
    }

    /// Loads or builds the tables of `tier`, and fits them to the goal.
    pub fn tier(
        &mut self,
        tier: &Tier,
        Labels { shape, goal, .. }: &Labels,
    ) -> Result<(PdbCollection, Option<Arc<Pruner>>), Limit> {
        let pruner = tier.pruning.map(|depth| self.pruner(*shape, depth)).transpose()?;
        let in_order = tier.patterns.iter().map(|pattern| self.pdb(pattern));
        let _held = in_order.collect::<Result<Vec<_>, _>>()?;
        Ok((tier.fit(*shape, goal, |pattern| self.pdb(&pattern))?, pruner))
    }

    pub fn pruner(&mut self, shape: Shape, depth: usize) -> Result<Arc<Pruner>, Limit> {
        if let Some(pruner) = self.loaded.pruners.get(&(shape, depth)).and_then(Weak::upgrade) {
            return Ok(pruner);
        }
        let (threads, meter) = (self.settings.threads, self.meter);
        let pruner = self.fetch(
            &TableSpec::Pruner(shape, depth),
            || pruning::build(shape, depth, threads, meter),
            |file| Pruner::new(shape, file),
        )?;
        self.loaded.pruners.insert((shape, depth), Arc::downgrade(&pruner));
        Ok(pruner)
    }

    fn pdb(&mut self, pattern: &Pattern) -> Result<Arc<Pdb>, Limit> {
        if let Some(pdb) = self.loaded.pdbs.get(pattern).and_then(Weak::upgrade) {
            return Ok(pdb);
        }
        let (shape, tiles) = (pattern.shape, pattern.symbols.len());
        let shared = self.loaded.combinations.entry((shape, tiles)).or_default();
        let rank = shared.upgrade().unwrap_or_else(|| Arc::new(CombinationRank::new(shape, tiles)));
        *shared = Arc::downgrade(&rank);
        let (threads, meter) = (self.settings.threads, self.meter);
        let pdb = self.fetch(
            &TableSpec::Pdb(pattern.clone()),
            || pdb::build(pattern, &rank, threads, meter),
            |file| Pdb::new(pattern.clone(), rank.clone(), file),
        )?;
        self.loaded.pdbs.retain(|_, pdb| pdb.strong_count() > 0);
        self.loaded.pdbs.insert(pattern.clone(), Arc::downgrade(&pdb));
        Ok(pdb)
    }

    /// Walls seldom come again, so a batch of such boards would only fill the cache. Their tables
    /// are saved on request alone.
    pub fn variant(&mut self, abstraction: &Abstraction) -> Result<Arc<Table>, Limit> {
        let (spec, meter) = (TableSpec::Variant(abstraction.clone()), self.meter);
        let held = self.loaded.variants.get(abstraction).and_then(Weak::upgrade);
        if let Some(table) = held.filter(|_| !self.settings.saves_all || self.is_cached(&spec)) {
            return Ok(table);
        }
        let (build, open) =
            (|| Table::build(abstraction, meter), |file| Table::new(abstraction, file));
        let is_worth_saving = !abstraction.space.has_walls() && spec.build_seconds() > WORTH_SAVING;
        let table = match self.settings.saves_all || is_worth_saving || self.is_cached(&spec) {
            true => self.fetch(&spec, build, open)?,
            false => Arc::new(open(build()?).expect("a table just built is sound")),
        };
        self.loaded.variants.retain(|_, table| table.strong_count() > 0);
        self.loaded.variants.insert(abstraction.clone(), Arc::downgrade(&table));
        Ok(table)
    }

    fn locate(&self, spec: &TableSpec) -> Location {
        let Loaded { pdbs, pruners, variants, .. } = &*self.loaded;
        let users = match *spec {
            TableSpec::Pdb(ref pattern) => pdbs.get(pattern).map(Weak::strong_count),
            TableSpec::Pruner(shape, depth) => pruners.get(&(shape, depth)).map(Weak::strong_count),
            TableSpec::Variant(ref abstraction) => {
                variants.get(abstraction).map(Weak::strong_count)
            }
        };
        match users {
            Some(1..) => Location::Memory,
            _ if self.is_cached(spec) => Location::Cache,
            _ => Location::Nowhere,
        }
    }
}
