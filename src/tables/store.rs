//! The tables in memory, and the memory that they leave.

use std::any::Any;
use std::sync::{Arc, Weak};

use hashbrown::HashMap;
use parking_lot::MutexGuard;

use super::cost::{Cost, Location, TableSpec};
use super::{OVERHEAD, Settings, TableError, TableFile};
use crate::budget::{Limit, Meter};

/// A table stays in memory for as long as someone uses it; this only knows where it is.
#[derive(Default)]
pub(super) struct Loaded {
    /// Maps the name of each table to the table and its size in bytes.
    held: HashMap<String, (Weak<dyn Any + Send + Sync>, usize)>,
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
    pub meter: &'a Meter<'a>,
}

impl Store<'_> {
    pub fn threads(&self) -> usize {
        self.settings.threads
    }

    pub fn cost(&self, specs: Vec<TableSpec>) -> Cost {
        Cost::new(specs, self.settings.threads, |spec| self.locate(spec))
    }

    /// The memory that tables, reservations and threads take now.
    pub fn bytes_in_use(&self) -> u64 {
        let Loaded { held, reserved, .. } = &*self.loaded;
        let held = held.values().filter(|(it, _)| it.strong_count() > 0).map(|&(_, bytes)| bytes);
        let reserved: u64 = reserved.iter().filter_map(Weak::upgrade).map(|bytes| *bytes).sum();
        held.sum::<usize>() as u64 + reserved + self.settings.stacks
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

    /// The table from memory if it is there, and otherwise from [`Store::fetch`].
    pub fn get<T: AsRef<TableFile> + Any + Send + Sync>(
        &mut self,
        spec: TableSpec,
        build: impl FnOnce() -> Result<TableFile, Limit>,
        open: impl Fn(TableFile) -> Result<T, TableError>,
    ) -> Result<Arc<T>, Limit> {
        if let Some(table) = self.held::<T>(&spec.subject) {
            self.pin_if_asked(T::as_ref(&table));
            return Ok(table);
        }
        let table = self.fetch(&spec, build, open)?;
        Ok(self.hold(spec.subject, table.as_ref().payload().len(), table))
    }

    /// What is in memory under this name.
    pub fn held<T: Any + Send + Sync>(&self, name: &str) -> Option<Arc<T>> {
        self.loaded.held.get(name)?.0.upgrade()?.downcast().ok()
    }

    /// Shares `value` under this name, and counts its `bytes` for as long as it is in use.
    pub fn hold<T: Any + Send + Sync>(&mut self, name: String, bytes: usize, value: T) -> Arc<T> {
        let value = Arc::new(value);
        self.loaded.held.retain(|_, (other, _)| other.strong_count() > 0);
        self.loaded.held.insert(name, (Arc::<T>::downgrade(&value), bytes));
        value
    }

    fn locate(&self, TableSpec { subject, .. }: &TableSpec) -> Location {
        match (self.loaded.held.get(subject), &self.settings.backend) {
            (Some((table, _)), _) if table.strong_count() > 0 => Location::Memory,
            (_, Some(backend)) if backend.contains(subject) => Location::Cache,
            _ => Location::Nowhere,
        }
    }
}
