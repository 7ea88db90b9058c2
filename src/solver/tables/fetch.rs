//! Gets a table that is not in memory: from the cache folder, or else by building it.

use std::sync::Arc;

use super::{Store, TableSpec};
use crate::budget::Limit;
#[cfg(feature = "native")]
use crate::budget::Progress;
use crate::storage::{TableError, TableFile};

#[cfg(feature = "native")]
impl Store<'_> {
    pub(super) fn is_cached(&self, spec: &TableSpec) -> bool {
        self.settings.cache.as_ref().is_some_and(|cache| cache.path(&spec.subject()).is_file())
    }

    /// Loads a file from the cache, or else builds it and saves it there.
    pub(super) fn fetch<T>(
        &mut self,
        spec: &TableSpec,
        build: impl FnOnce() -> Result<TableFile, Limit>,
        open: impl Fn(TableFile) -> Result<T, TableError>,
    ) -> Result<Arc<T>, Limit> {
        let meter = self.meter;
        let built = |file| Arc::new(open(file).expect("a table just built is sound"));
        let Some(cache) = &self.settings.cache else { return build().map(built) };
        let subject = spec.subject();
        let load = || cache.load(&subject, 2 * spec.bytes() as u64)?.map(&open).transpose();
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
            Err(TableError::Io(error)) if error.kind() == std::io::ErrorKind::OutOfMemory => {
                return Err(Limit::Memory);
            }
            Err(error) => {
                let path = cache.path(&subject);
                warn(format!("{}: {error}; building it again", path.display()));
                let _ = std::fs::remove_file(path);
                // It was costed as a load, and a build needs more room.
                let needed = spec.bytes() + spec.scratch_bytes(self.settings.threads);
                if needed as u64 + self.bytes_in_use() > meter.budget().memory_limit() {
                    return Err(Limit::Memory);
                }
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
        Ok(built(file))
    }
}

#[cfg(not(feature = "native"))]
impl Store<'_> {
    pub(super) fn is_cached(&self, _: &TableSpec) -> bool {
        false
    }

    pub(super) fn fetch<T>(
        &mut self,
        _: &TableSpec,
        build: impl FnOnce() -> Result<TableFile, Limit>,
        open: impl Fn(TableFile) -> Result<T, TableError>,
    ) -> Result<Arc<T>, Limit> {
        Ok(Arc::new(open(build()?).expect("a table just built is sound")))
    }
}
