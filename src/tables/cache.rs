//! The folder of table files, shared safely between processes.
//!
//! A file appears by a rename, so it is whole or absent. It is checked whenever it is loaded,
//! and never changed in place. A lock only spares two processes the same work; no answer rests
//! on it, so it does no harm that locks may be advisory, or that a lock's file is deleted.
//!
//! The time at which an evictable file was last modified stands for its last use.

use std::any::Any;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;

use super::format::version_of;
use super::{Backend, CachedTable, TableError, TableFile, mapped, names};
use crate::budget::{Limit, Meter, Progress};
use crate::text::parse_memory;

const DEFAULT_SIZE_LIMIT: u64 = 4 << 30;
/// A wait for another process is reported once it has lasted this long.
const QUIET_WAIT: Duration = Duration::from_secs(2);

/// A folder in which tables are kept between runs. It is made when first needed.
///
/// ```
/// use slidetab::{Cache, Solver};
///
/// let solver = Solver::in_memory().cache(Cache::new("tables").size_limit(500 << 20));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: PathBuf,
    size_limit: Option<u64>,
    maps_files: bool,
}

impl Cache {
    /// The cache in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), size_limit: None, maps_files: false }
    }

    /// The folder that `SLIDETAB_CACHE` names, or else the platform's, if there is one.
    pub fn from_environment() -> Option<Self> {
        let named = std::env::var_os("SLIDETAB_CACHE").filter(|folder| !folder.is_empty());
        let platform = || {
            let base = etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir();
            base.is_absolute().then(|| base.join("slidetab"))
        };
        named.map(PathBuf::from).or_else(platform).map(Self::new)
    }

    /// Holds the tables to this many bytes in all. The default is the size in
    /// `SLIDETAB_CACHE_LIMIT`, or else 4 GiB.
    ///
    /// To make room, it evicts the least recently used of the tables that searches built. Those
    /// from [`Solver::build_tables`](crate::Solver::build_tables) are pinned, as are files that
    /// are copied in: they count towards the limit, but stay even if they exceed it.
    #[must_use]
    pub fn size_limit(self, bytes: u64) -> Self {
        Self { size_limit: Some(bytes), ..self }
    }

    /// Maps large files into memory rather than copy them, which makes a short run quicker.
    ///
    /// If another program then overwrites such a file in place, as root's `cp` does, this process
    /// dies by SIGBUS or reads wrong entries. So it is not for a process that lives long.
    #[must_use]
    pub fn mapping_files(self) -> Self {
        Self { maps_files: true, ..self }
    }

    /// Where the files are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The tables in the folder, by name. Other files are left out.
    pub fn list(&self) -> io::Result<Vec<CachedTable>> {
        let is_table = |name: &String| names::split(name).is_some_and(|(_, rest)| rest.is_empty());
        let names = self.file_names()?.into_iter().filter(is_table);
        Ok(names.map(|name| CachedTable::at(self.folder.join(name))).collect())
    }

    /// Deletes what killed builds left behind. Builds that are still running keep theirs.
    pub fn sweep(&self) {
        for name in self.file_names().unwrap_or_default() {
            let Some((table, _)) = names::split(&name).filter(|(_, rest)| !rest.is_empty()) else {
                continue;
            };
            if let Ok(Some(_lock)) = self.try_lock(table) {
                let _ = fs::remove_file(self.folder.join(&name));
            }
        }
    }

    /// Where a table is if it is pinned, and where if it is evictable.
    fn paths(&self, subject: &str) -> [PathBuf; 2] {
        [names::for_subject(subject), names::evictable(subject)].map(|name| self.folder.join(name))
    }

    fn find(&self, subject: &str) -> Option<PathBuf> {
        self.paths(subject).into_iter().find(|path| path.is_file())
    }

    /// A crash that tears the file is caught by its checksum, so there is no wait for the disk.
    fn write(&self, table: &TableFile, is_pinned: bool) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let (subject, header) = (&table.header.subject, table.header.encode());
        let room = self.make_room((header.len() + table.payload().len()) as u64);
        if !is_pinned {
            room?;
        }
        let mut options = File::options();
        // A file that may be mapped is read-only, so that it is not overwritten by mistake.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o444);
        let mut part = tempfile::Builder::new()
            .prefix(&format!("{}.", names::for_subject(subject)))
            .suffix(names::PART)
            .make_in(&self.folder, |path| options.write(true).create_new(true).open(path))?;
        part.as_file_mut().write_all(&header)?;
        part.as_file_mut().write_all(table.payload())?;
        let [pinned, evictable] = self.paths(subject);
        part.persist(if is_pinned { pinned } else { evictable })?;
        // Other processes may have taken the same room meanwhile.
        let _ = self.make_room(0);
        Ok(())
    }

    /// Evicts tables until `len` more bytes fit the size limit, or fails. If evicting all that it
    /// may would not be enough, it evicts only what exceeds the limit already.
    fn make_room(&self, len: u64) -> io::Result<()> {
        let limit = self.size_limit.map_or_else(default_size_limit, Ok)?;
        let (mut total, mut evictable) = (0, Vec::new());
        for table in self.list()? {
            let Ok(file) = fs::metadata(table.path()) else { continue };
            total += file.len();
            if names::is_evictable(table.path()) {
                evictable.push((file.modified()?, file.len(), table));
            }
        }
        let pinned = total - evictable.iter().map(|(_, len, _)| len).sum::<u64>();
        let target = if pinned + len <= limit { limit - len } else { limit };
        evictable.sort_by_key(|&(last_use, ..)| last_use);
        for (_, len, table) in evictable {
            if total > target && (fs::remove_file(table.path()).is_ok() || !table.path().exists()) {
                total -= len;
            }
        }
        let is_full =
            || io::Error::other(format!("the cache's limit of {limit} bytes leaves no room"));
        (total + len <= limit).then_some(()).ok_or_else(is_full)
    }

    fn try_lock(&self, table: &str) -> io::Result<Option<Lock>> {
        let path = self.folder.join(format!("{table}{}", names::LOCK));
        let file = File::options().read(true).append(true).create(true).open(&path);
        // Another user's file may only be readable, which is enough to lock it.
        let file = file.or_else(|_| File::open(&path))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Lock { path, _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    fn file_names(&self) -> io::Result<Vec<String>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?.collect::<io::Result<Vec<_>>>()?,
        };
        let files = entries.iter().filter(|entry| entry.path().is_file());
        let mut names: Vec<_> = files.filter_map(|e| e.file_name().into_string().ok()).collect();
        names.sort();
        Ok(names)
    }
}

fn default_size_limit() -> io::Result<u64> {
    let Some(text) = std::env::var_os("SLIDETAB_CACHE_LIMIT").filter(|text| !text.is_empty())
    else {
        return Ok(DEFAULT_SIZE_LIMIT);
    };
    let size = parse_memory(&text.to_string_lossy());
    size.map_err(|_| io::Error::other("SLIDETAB_CACHE_LIMIT is not a size, such as 512M or 2G"))
}

impl Backend for Cache {
    fn contains(&self, subject: &str) -> bool {
        self.find(subject).is_some()
    }

    fn load(&self, subject: &str, most: u64) -> Result<Option<TableFile>, TableError> {
        let Some(path) = self.find(subject) else { return Ok(None) };
        let file = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        if names::is_evictable(&path) {
            // Only the file's owner can record its use.
            let _ = file.set_modified(SystemTime::now());
        }
        let len = file.metadata()?.len();
        // Searches under other rules are so long that a copy in huge pages pays for itself.
        let map =
            || (self.maps_files && version_of(subject) == 1).then(|| mapped::map(&file, len))?;
        TableFile::read(&file, len, subject, most, map).map(Some)
    }

    fn save(&self, table: &TableFile, is_pinned: bool) -> io::Result<()> {
        self.write(table, is_pinned).map_err(|error| {
            io::Error::new(error.kind(), format!("{}: {error}", self.folder.display()))
        })
    }

    fn pin(&self, subject: &str) -> bool {
        let [pinned, evictable] = self.paths(subject);
        pinned.is_file() || fs::rename(evictable, pinned).is_ok()
    }

    fn describe(&self, subject: &str) -> String {
        let path = self.find(subject);
        path.unwrap_or_else(|| self.folder.join(names::for_subject(subject))).display().to_string()
    }

    fn discard(&self, subject: &str) -> bool {
        let Some(path) = self.find(subject) else { return false };
        let _ = fs::remove_file(&path);
        !names::is_evictable(&path)
    }

    /// Does without the lock where locks fail, or if its holder takes far longer than `build_time`.
    fn lock(
        &self,
        subject: &str,
        build_time: Duration,
        meter: &Meter<'_>,
    ) -> Result<Option<Box<dyn Any>>, Limit> {
        let _ = fs::create_dir_all(&self.folder);
        self.sweep();
        let (name, started) = (names::for_subject(subject), meter.elapsed());
        let stages = [
            (QUIET_WAIT, "waiting for it"),
            (2 * QUIET_WAIT + 4 * build_time, "it may be suspended, so going on without it"),
        ];
        for (end, next_step) in stages {
            while meter.elapsed() - started < end {
                match self.try_lock(&name) {
                    Ok(None) => meter.check()?,
                    outcome => return Ok(outcome.ok().flatten().map(|lock| Box::new(lock) as _)),
                }
                std::thread::sleep(Duration::from_millis(10));
            }
            let path = self.describe(subject);
            let text = format!("another process is building {path}; {next_step}");
            meter.report(&Progress::Warning(text));
        }
        Ok(None)
    }
}

/// The right to build one table. The system releases it if the process dies.
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
