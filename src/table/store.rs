//! Supplies tables from memory, from the cache or by building, and knows what each would cost.

use std::sync::{Arc, Weak};

use hashbrown::HashMap;

use super::pattern::{Pattern, Size};
use super::pattern_table::PatternTable;
use super::placements::Placements;
use super::{Pruner, builder, pruner};
#[cfg(feature = "native")]
use crate::budget::Progress;
use crate::budget::{Limit, Meter};
#[cfg(feature = "native")]
use crate::cache::Cache;
use crate::cache::TableFile;
use crate::format::TableError;
use crate::puzzle::Shape;

/// A file that a level needs.
#[derive(Clone, Debug)]
pub(crate) enum Need {
    Table(Pattern),
    /// For a shape, to a depth.
    Pruner(Shape, usize),
}

// The figures below are rough measurements. They decide only when a table is worth having.

/// The seconds that one core takes to build a table of this size.
pub(super) fn build_seconds(size: Size) -> f64 {
    // Longer bitsets no longer stay in the processor's cache.
    let per_order = if size.orders > 1000.0 { 1.7e-8 } else { 1e-8 };
    size.sets * (size.orders * per_order + 4e-6) + size.orders.min(65_536.0) * 2e-7
}

impl Need {
    pub fn subject(&self) -> String {
        match self {
            Self::Table(pattern) => pattern.subject(),
            Self::Pruner(shape, depth) => Pruner::subject(*shape, *depth),
        }
    }

    pub(super) fn build_seconds(&self) -> f64 {
        match *self {
            Self::Table(ref pattern) => build_seconds(pattern.size()),
            Self::Pruner(shape, depth) => {
                pruner::sequences(shape, depth).iter().sum::<f64>() * 1.5e-7
            }
        }
    }

    fn load_seconds(&self) -> f64 {
        let sets = if let Self::Table(pattern) = self { pattern.size().sets } else { 0.0 };
        self.bytes() * 4e-10 + sets * 5e-8
    }

    /// The memory that it takes once it is there, at most.
    fn bytes(&self) -> f64 {
        match *self {
            Self::Table(ref pattern) => {
                let size = pattern.size();
                size.payload() + size.sets * Placements::record_len(pattern.shape) as f64
            }
            Self::Pruner(shape, depth) => {
                pruner::sequences(shape, depth).iter().sum::<f64>() / 2.0 + 65_536.0
            }
        }
    }

    /// The further memory that it takes while it is built.
    fn scratch_bytes(&self, threads: usize) -> f64 {
        match *self {
            Self::Table(ref pattern) => {
                builder::scratch_bytes(pattern.size(), pattern.symbols.len())
            }
            Self::Pruner(shape, depth) => {
                let sequences = pruner::sequences(shape, depth);
                let most = sequences.iter().copied().fold(0.0, f64::max);
                most * 80.0 * threads.clamp(1, shape.cells()) as f64
                    + sequences.iter().sum::<f64>() * 3.0
            }
        }
    }
}

/// What it would take to get some files.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Price {
    pub seconds: f64,
    /// The most memory in use at any moment, beyond what is in use now.
    pub bytes: u64,
    /// Whether some are not in the cache.
    pub builds: bool,
}

/// Tables stay in memory for as long as someone uses them; the store only knows where they are.
#[derive(Default)]
pub(crate) struct Store {
    #[cfg(feature = "native")]
    pub cache: Option<Cache>,
    pub threads: usize,
    tables: HashMap<Pattern, Weak<PatternTable>>,
    pruners: HashMap<(Shape, usize), Weak<Pruner>>,
    placements: HashMap<(Shape, usize), Weak<Placements>>,
    reserved: Vec<Weak<u64>>,
    /// Why the last table could not be saved. It is reported once.
    #[cfg(feature = "native")]
    pub save_failure: Option<std::io::Error>,
}

impl Store {
    pub fn price(&self, needs: impl Iterator<Item = Need>) -> Price {
        let (mut seconds, mut held, mut peak) = (0.0, 0.0, 0.0f64);
        for need in needs.filter(|need| !self.is_in_memory(need)) {
            held += need.bytes();
            if self.is_cached(&need) {
                seconds += need.load_seconds();
            } else {
                seconds += need.build_seconds() / self.threads.max(1) as f64;
                peak = peak.max(held + need.scratch_bytes(self.threads));
            }
        }
        Price { seconds, bytes: peak.max(held) as u64, builds: peak > 0.0 }
    }

    /// The memory that tables and reservations take now.
    pub fn bytes_in_use(&self) -> u64 {
        let tables = self.tables.values().filter_map(Weak::upgrade).map(|t| t.file.payload().len());
        let pruners =
            self.pruners.values().filter_map(Weak::upgrade).map(|p| p.file.payload().len());
        let placements = self.placements.values().filter_map(Weak::upgrade).map(|p| p.bytes());
        let reserved = self.reserved.iter().filter_map(Weak::upgrade).map(|bytes| *bytes);
        tables.chain(pruners).chain(placements).map(|bytes| bytes as u64).chain(reserved).sum()
    }

    /// Counts `bytes` as in use for as long as the result is held.
    pub fn reserve(&mut self, bytes: u64) -> Arc<u64> {
        let reservation = Arc::new(bytes);
        self.reserved.retain(|other| other.strong_count() > 0);
        self.reserved.push(Arc::downgrade(&reservation));
        reservation
    }

    pub(super) fn table(
        &mut self,
        pattern: &Pattern,
        meter: &Meter<'_>,
    ) -> Result<Arc<PatternTable>, Limit> {
        if let Some(table) = self.tables.get(pattern).and_then(Weak::upgrade) {
            return Ok(table);
        }
        let (shape, tiles, threads) = (pattern.shape, pattern.symbols.len(), self.threads);
        let shared = self.placements.entry((shape, tiles)).or_default();
        let placements =
            shared.upgrade().unwrap_or_else(|| Arc::new(Placements::new(shape, tiles)));
        *shared = Arc::downgrade(&placements);
        let table = self.fetch(
            &Need::Table(pattern.clone()),
            meter,
            || builder::build(pattern, &placements, threads, meter),
            |file| PatternTable::new(pattern.clone(), placements.clone(), file),
        )?;
        self.tables.retain(|_, table| table.strong_count() > 0);
        self.tables.insert(pattern.clone(), Arc::downgrade(&table));
        Ok(table)
    }

    pub fn pruner(
        &mut self,
        shape: Shape,
        depth: usize,
        meter: &Meter<'_>,
    ) -> Result<Arc<Pruner>, Limit> {
        if let Some(pruner) = self.pruners.get(&(shape, depth)).and_then(Weak::upgrade) {
            return Ok(pruner);
        }
        let threads = self.threads;
        let build = || pruner::build(shape, depth, threads, meter);
        let pruner =
            self.fetch(&Need::Pruner(shape, depth), meter, build, |file| Pruner::new(shape, file))?;
        self.pruners.insert((shape, depth), Arc::downgrade(&pruner));
        Ok(pruner)
    }

    fn is_in_memory(&self, need: &Need) -> bool {
        let users = match *need {
            Need::Table(ref pattern) => self.tables.get(pattern).map(Weak::strong_count),
            Need::Pruner(shape, depth) => self.pruners.get(&(shape, depth)).map(Weak::strong_count),
        };
        users > Some(0)
    }
}

#[cfg(feature = "native")]
impl Store {
    fn is_cached(&self, need: &Need) -> bool {
        self.cache.as_ref().is_some_and(|cache| cache.path(&need.subject()).is_file())
    }

    /// Loads a file from the cache, or else builds it and saves it there.
    fn fetch<T>(
        &mut self,
        need: &Need,
        meter: &Meter<'_>,
        build: impl FnOnce() -> Result<TableFile, Limit>,
        open: impl Fn(TableFile) -> Result<T, TableError>,
    ) -> Result<Arc<T>, Limit> {
        let built = |file| Arc::new(open(file).expect("a table just built is sound"));
        let Some(cache) = &self.cache else { return build().map(built) };
        let subject = need.subject();
        let load = || cache.load(&subject, 2 * need.bytes() as u64)?.map(&open).transpose();
        if let Ok(Some(table)) = load() {
            return Ok(Arc::new(table));
        }
        // Another process may have built or mended it while this one waited for the lock.
        let _lock = cache.lock(&subject, meter)?;
        let warn = |text| meter.report(&Progress::Warning(text));
        match load() {
            Ok(Some(table)) => return Ok(Arc::new(table)),
            Ok(None) => {}
            Err(TableError::Io(error)) if error.kind() == std::io::ErrorKind::OutOfMemory => {
                return Err(Limit::Memory);
            }
            Err(error) => {
                let path = cache.path(&subject);
                warn(format!("{}: {error}; building it again", path.display()));
                let _ = std::fs::remove_file(path);
                // It was priced as a load, and a build needs more room.
                let needed = need.bytes() + need.scratch_bytes(self.threads);
                if needed as u64 + self.bytes_in_use() > meter.budget().memory_limit() {
                    return Err(Limit::Memory);
                }
            }
        }
        let file = build()?;
        if let Err(error) = cache.store(&file) {
            if self.save_failure.is_none() {
                let folder = cache.folder().display();
                warn(format!("cannot save tables in {folder}: {error}; keeping them in memory"));
            }
            self.save_failure = Some(error);
        }
        Ok(built(file))
    }
}

#[cfg(not(feature = "native"))]
impl Store {
    fn is_cached(&self, _: &Need) -> bool {
        false
    }

    fn fetch<T>(
        &mut self,
        _: &Need,
        _: &Meter<'_>,
        build: impl FnOnce() -> Result<TableFile, Limit>,
        open: impl Fn(TableFile) -> Result<T, TableError>,
    ) -> Result<Arc<T>, Limit> {
        Ok(Arc::new(open(build()?).expect("a table just built is sound")))
    }
}
