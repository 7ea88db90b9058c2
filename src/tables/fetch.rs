//! Gets a table that is not in memory: from where tables are kept, or else by building it.

use std::sync::Arc;

use super::{Store, TableSpec};
use crate::budget::{Limit, Progress};
use crate::tables::{TableError, TableFile};

impl Store<'_> {
    pub(super) fn is_cached(&self, spec: &TableSpec) -> bool {
        match &self.settings.storage {
            Some(storage) => storage.has_table(&spec.subject()),
            #[cfg(feature = "native")]
            None => self.settings.cache.as_ref().is_some_and(|c| c.path(&spec.subject()).is_file()),
            #[cfg(not(feature = "native"))]
            None => false,
        }
    }

    /// Loads a file from the caller's storage or the cache, or else builds it and saves it there.
    pub(super) fn fetch<T>(
        &mut self,
        spec: &TableSpec,
        build: impl FnOnce() -> Result<TableFile, Limit>,
        open: impl Fn(TableFile) -> Result<T, TableError>,
    ) -> Result<Arc<T>, Limit> {
        let Some(storage) = &self.settings.storage else {
            #[cfg(feature = "native")]
            if let Some(cache) = &self.settings.cache {
                return self.fetch_from_folder(cache, spec, build, open);
            }
            return Ok(built(build()?, open));
        };
        let subject = spec.subject();
        let load = || storage.load_table(&subject, most_bytes(spec))?.map(&open).transpose();
        match load() {
            Ok(Some(table)) => return Ok(Arc::new(table)),
            Ok(None) => {}
            Err(error) if is_out_of_memory(&error) => return Err(Limit::Memory),
            Err(error) => {
                let text = format!("{subject}: {error}; building it again");
                self.meter.report(&Progress::Warning(text));
                self.expect_room_to_build(spec)?;
            }
        }
        let file = build()?;
        storage.save_table(&file);
        Ok(built(file, open))
    }

    /// A damaged table was costed as a load, and a build needs more room.
    fn expect_room_to_build(&self, spec: &TableSpec) -> Result<(), Limit> {
        let needed = spec.bytes() + spec.scratch_bytes(self.settings.threads);
        let fits = needed as u64 + self.bytes_in_use() <= self.meter.budget().memory_limit();
        fits.then_some(()).ok_or(Limit::Memory)
    }

    #[cfg(feature = "native")]
    fn fetch_from_folder<T>(
        &mut self,
        cache: &crate::tables::Cache,
        spec: &TableSpec,
        build: impl FnOnce() -> Result<TableFile, Limit>,
        open: impl Fn(TableFile) -> Result<T, TableError>,
    ) -> Result<Arc<T>, Limit> {
        let meter = self.meter;
        let subject = spec.subject();
        let load = || cache.load(&subject, most_bytes(spec))?.map(&open).transpose();
        if let Ok(Some(table)) = load() {
            return Ok(Arc::new(table));
        }
        // Another process may have built or mended it while this one waited for the lock.
        let build_time = std::time::Duration::from_secs_f64(spec.build_seconds());
        let _lock = cache.lock(&subject, build_time, meter)?;
        let warn = |text| meter.report(&Progress::Warning(text));
        match load() {
            Ok(Some(table)) => return Ok(Arc::new(table)),
            Ok(None) => {}
            Err(error) if is_out_of_memory(&error) => return Err(Limit::Memory),
            Err(error) => {
                let path = cache.path(&subject);
                warn(format!("{}: {error}; building it again", path.display()));
                let _ = std::fs::remove_file(path);
                self.expect_room_to_build(spec)?;
            }
        }
        let file = build()?;
        if let Err(error) = cache.store(&file) {
            if self.loaded.save_failure.is_none() {
                let folder = cache.folder().display();
                warn(format!("cannot save tables in {folder}: {error}; keeping them in memory"));
            }
            self.loaded.save_failure = Some(error);
        }
        Ok(built(file, open))
    }
}

/// No sound file of this table has a longer payload.
fn most_bytes(spec: &TableSpec) -> u64 {
    2 * spec.bytes() as u64
}

fn is_out_of_memory(error: &TableError) -> bool {
    matches!(error, TableError::Io(error) if error.kind() == std::io::ErrorKind::OutOfMemory)
}

fn built<T>(file: TableFile, open: impl Fn(TableFile) -> Result<T, TableError>) -> Arc<T> {
    Arc::new(open(file).expect("a table just built is sound"))
}
