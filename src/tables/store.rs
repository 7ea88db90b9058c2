//! The tables in memory, and the memory that they leave.

use std::any::Any;
use std::sync::{Arc, Weak};

use hashbrown::HashMap;
use parking_lot::MutexGuard;

use super::cost::{Cost, Location, TableSpec};
use super::{OVERHEAD, Settings, TableError, TableFile};
use crate::budget::{Limit, Meter};
use crate::engine::classic::pdb::{self, CombinationRank, Pattern, Pdb, PdbCollection, Tier};
use crate::engine::classic::pruning::{self, Pruner};
use crate::engine::general::{Abstraction, Table};
use crate::puzzle::{Labels, Shape};

/// A table that is ready to read, of any kind.
pub(super) trait Opened: Any + Send + Sync {
    fn file(&self) -> &TableFile;
}

impl Opened for Pdb {
    fn file(&self) -> &TableFile {
        &self.file
    }
}

impl Opened for Pruner {
    fn file(&self) -> &TableFile {
        &self.file
    }
}

impl Opened for Table {
    fn file(&self) -> &TableFile {
        &self.file
    }
}

/// A table stays in memory for as long as someone uses it; this only knows where it is.
#[derive(Default)]
pub(super) struct Loaded {
    tables: HashMap<TableSpec, Weak<dyn Opened>>,
    combinations: HashMap<(Shape, usize), Weak<CombinationRank>>,
    reserved: Vec<Weak<u64>>,
    pub has_warned_of_saving: bool,
    /// Why a table that was asked for could not be saved.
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
        let Loaded { tables, combinations, reserved, .. } = &*self.loaded;
        let tables = tables.values().filter_map(Weak::upgrade).map(|it| it.file().payload().len());
        let records = combinations.values().filter_map(Weak::upgrade).map(|rank| rank.bytes());
        let reserved: u64 = reserved.iter().filter_map(Weak::upgrade).map(|bytes| *bytes).sum();
        tables.chain(records).sum::<usize>() as u64 + reserved + self.settings.stacks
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
        let (threads, meter) = (self.settings.threads, self.meter);
        self.get(
            TableSpec::Pruner(shape, depth),
            || pruning::build(shape, depth, threads, meter),
            |file| Pruner::new(shape, file),
        )
    }

    fn pdb(&mut self, pattern: &Pattern) -> Result<Arc<Pdb>, Limit> {
        let (shape, tiles) = (pattern.shape, pattern.symbols.len());
        let shared = self.loaded.combinations.entry((shape, tiles)).or_default();
        let rank = shared.upgrade().unwrap_or_else(|| Arc::new(CombinationRank::new(shape, tiles)));
        *shared = Arc::downgrade(&rank);
        let (threads, meter) = (self.settings.threads, self.meter);
        self.get(
            TableSpec::Pdb(pattern.clone()),
            || pdb::build(pattern, &rank, threads, meter),
            |file| Pdb::new(pattern.clone(), rank.clone(), file),
        )
    }

    pub fn variant(&mut self, abstraction: &Abstraction) -> Result<Arc<Table>, Limit> {
        let meter = self.meter;
        self.get(
            TableSpec::Variant(abstraction.clone()),
            || Table::build(abstraction, meter),
            |file| Table::new(abstraction, file),
        )
    }

    /// The table from memory if it is there, and otherwise from [`Store::fetch`].
    fn get<T: Opened>(
        &mut self,
        spec: TableSpec,
        build: impl FnOnce() -> Result<TableFile, Limit>,
        open: impl Fn(TableFile) -> Result<T, TableError>,
    ) -> Result<Arc<T>, Limit> {
        let Some(table) = self.loaded.tables.get(&spec).and_then(Weak::upgrade) else {
            let table = Arc::new(self.fetch(&spec, build, open)?);
            self.loaded.tables.retain(|_, table| table.strong_count() > 0);
            self.loaded.tables.insert(spec, Arc::<T>::downgrade(&table));
            return Ok(table);
        };
        self.pin_if_asked(table.file());
        let table: Arc<dyn Any + Send + Sync> = table;
        Ok(table.downcast().expect("a spec names one kind of table"))
    }

    fn locate(&self, spec: &TableSpec) -> Location {
        match (self.loaded.tables.get(spec).map(Weak::strong_count), &self.settings.backend) {
            (Some(1..), _) => Location::Memory,
            (_, Some(backend)) if backend.contains(&spec.subject()) => Location::Cache,
            _ => Location::Nowhere,
        }
    }
}
