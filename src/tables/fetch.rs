//! Gets a table that is not in memory: from the backend, or else by building it.

use std::io::ErrorKind;
use std::time::Duration;

use super::{Backend, Store, TableError, TableFile, TableSpec};
use crate::budget::{Limit, Progress};

impl Store<'_> {
    /// Loads the table. If it is missing or damaged, builds it and saves it.
    pub(super) fn fetch<T: AsRef<TableFile>>(
        &mut self,
        spec: &TableSpec,
        build: impl FnOnce() -> Result<TableFile, Limit>,
        open: impl Fn(TableFile) -> Result<T, TableError>,
    ) -> Result<T, Limit> {
        let (settings, subject) = (self.settings, &spec.subject);
        let build = || build().map(|file| open(file).expect("a table just built is sound"));
        let backend = settings.backend.as_deref().filter(|backend| {
            settings.saves_all || spec.is_worth_saving || backend.contains(subject)
        });
        let Some(backend) = backend else { return build() };

        // No sound file has a payload of twice the estimate.
        let load = || backend.load(subject, 2 * spec.bytes as u64)?.map(&open).transpose();
        let (mut found, mut lock) = (load(), None);
        if !matches!(found, Ok(Some(_))) {
            let build_time = Duration::from_secs_f64(spec.build_seconds);
            lock = backend.lock(subject, build_time, self.meter)?;
        }
        if lock.is_some() {
            // Another process may have built the table while this one waited.
            found = load();
        }
        let mut is_pinned = settings.saves_all;
        match found {
            Ok(Some(table)) => {
                self.pin_if_asked(table.as_ref());
                return Ok(table);
            }
            Ok(None) => {}
            Err(TableError::Io(error)) if error.kind() == ErrorKind::OutOfMemory => {
                return Err(Limit::Memory);
            }
            Err(error) => {
                self.warn(format!("{}: {error}; building it again", backend.describe(subject)));
                is_pinned |= backend.discard(subject);
                self.expect_room_to_build(spec)?;
            }
        }
        let table = build()?;
        self.save(backend, table.as_ref(), is_pinned);
        Ok(table)
    }

    /// A table that is asked for may have been built before, and may have been evicted since.
    pub(super) fn pin_if_asked(&mut self, file: &TableFile) {
        if let Some(backend) = self.settings.backend.as_deref()
            && self.settings.saves_all
            && !backend.pin(&file.header.subject)
        {
            self.save(backend, file, true);
        }
    }

    fn save(&mut self, backend: &dyn Backend, file: &TableFile, is_pinned: bool) {
        let Err(error) = backend.save(file, is_pinned) else { return };
        if !std::mem::replace(&mut self.loaded.has_warned_of_saving, true) {
            self.warn(format!("cannot save tables in {error}; keeping them in memory"));
        }
        if self.settings.saves_all {
            self.loaded.save_failure = Some(error);
        }
    }

    /// The memory was checked for loading the damaged table, and a build needs more.
    fn expect_room_to_build(&self, spec: &TableSpec) -> Result<(), Limit> {
        let needed = spec.bytes + spec.scratch_bytes;
        let fits = needed as u64 + self.bytes_in_use() <= self.meter.budget().memory_limit();
        fits.then_some(()).ok_or(Limit::Memory)
    }

    fn warn(&self, text: String) {
        self.meter.report(&Progress::Warning(text));
    }
}
