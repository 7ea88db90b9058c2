//! The folder of table files, shared safely between processes.
//!
//! A file appears by a rename, so it is whole or absent. It is checked whenever it is loaded,
//! and never changed in place. A lock only spares two processes the same work; no answer rests
//! on it, so it does no harm that locks may be advisory, or that a lock's file is deleted.

use std::any::Any;
use std::fs::{self, File, TryLockError};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use twox_hash::XxHash3_64;

use super::file::read_header;
use super::format::{Header, TableError, version_of};
use super::{Backend, TableFile, mapped, names};
use crate::budget::{Limit, Meter, Progress};
use crate::puzzle::Shape;

/// A wait for another process is reported once it has lasted this long.
const QUIET_WAIT: Duration = Duration::from_secs(2);

/// A folder in which tables are kept between runs. It is made when first needed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    /// The cache in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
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

    /// Where the files are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The tables in the folder, by name. Other files are left out.
    pub fn list(&self) -> io::Result<Vec<CachedTable>> {
        let is_table = |name: &String| names::split(name).is_some_and(|(_, rest)| rest.is_empty());
        let names = self.file_names()?.into_iter().filter(is_table);
        Ok(names.map(|name| CachedTable { path: self.folder.join(name) }).collect())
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

    fn path(&self, subject: &str) -> PathBuf {
        self.folder.join(names::for_subject(subject))
    }

    /// A crash that tears the file is caught by its checksum, so there is no wait for the disk.
    fn write(&self, table: &TableFile) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let name = names::for_subject(&table.header.subject);
        let mut part = tempfile::Builder::new()
            .prefix(&format!("{name}."))
            .suffix(names::PART)
            .make_in(&self.folder, |path| File::create_new(path))?;
        part.as_file_mut().write_all(&table.header.encode())?;
        part.as_file_mut().write_all(table.payload())?;
        part.persist(self.folder.join(name))?;
        Ok(())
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

impl Backend for Cache {
    fn contains(&self, subject: &str) -> bool {
        self.path(subject).is_file()
    }

    fn load(&self, subject: &str, most: u64) -> Result<Option<TableFile>, TableError> {
        let file = match self.contains(subject).then(|| File::open(self.path(subject))) {
            None => return Ok(None),
            Some(Err(error)) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Some(file) => file?,
        };
        let len = file.metadata()?.len();
        // Other rules' searches are so long that a copy in huge pages pays for itself.
        let map = || (version_of(subject) == 1).then(|| mapped::map(&file, len))?;
        TableFile::read(&file, len, subject, most, map).map(Some)
    }

    fn save(&self, table: &TableFile) -> io::Result<()> {
        self.write(table).map_err(|error| {
            io::Error::new(error.kind(), format!("{}: {error}", self.folder.display()))
        })
    }

    fn describe(&self, subject: &str) -> String {
        self.path(subject).display().to_string()
    }

    fn discard(&self, subject: &str) {
        let _ = fs::remove_file(self.path(subject));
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

/// A table file on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CachedTable {
    path: PathBuf,
}

impl CachedTable {
    /// The table file at `path`, inside a cache or not.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The shape in the file's name, if it is named as those in a cache are.
    pub fn shape(&self) -> Option<Shape> {
        let (name, _) = names::split(self.path.file_name()?.to_str()?)?;
        name.split('-').nth(1)?.parse().ok()
    }

    /// What the table is for, as its header says: its kind, its shape, then its details.
    pub fn subject(&self) -> Result<String, TableError> {
        Ok(read_header(&mut File::open(&self.path)?)?.0.subject)
    }

    /// Checks the whole file against its checksum, and a name of ours against what it holds.
    pub fn verify(&self) -> Result<(), TableError> {
        self.verify_from(File::open(&self.path)?).map(drop)
    }

    /// As [`CachedTable::verify`], on the file's bytes as `reader` gives them, and returns what
    /// the table is for. It reads them once and in little memory, so the file may be a pipe.
    pub fn verify_from(&self, mut reader: impl Read) -> Result<String, TableError> {
        let (header, start, offset) = read_header(&mut reader)?;
        check_payload(&header, start[offset..].chain(reader))?;
        let name = self.path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        if names::split(name).is_some() && names::for_subject(&header.subject) != name {
            return Err(TableError::WrongTable { found: header.subject, wanted: name.to_owned() });
        }
        Ok(header.subject)
    }
}

/// Checks a payload as it streams by, and stops if it is too long, for it may be endless.
fn check_payload(header: &Header, payload: impl Read) -> Result<(), TableError> {
    let mut payload = BufReader::with_capacity(1 << 16, payload);
    let (mut hasher, mut len) = (XxHash3_64::new(), 0);
    while let chunk @ [_, ..] = payload.fill_buf()? {
        hasher.write(chunk);
        let taken = chunk.len();
        payload.consume(taken);
        len += taken as u64;
        if len > header.payload_len {
            return Err(TableError::Damaged("it holds more than its header promises".into()));
        }
    }
    header.expect_len(len)?;
    header.expect_checksum(hasher.finish())
}
