//! One table file on disk, to be listed or verified without loading it.

use std::fs::File;
use std::hash::Hasher;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use twox_hash::XxHash3_64;

use super::file::read_header;
use super::{Header, TableError, names};
use crate::puzzle::Shape;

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
        let own_names = [names::for_subject(&header.subject), names::evictable(&header.subject)];
        if names::split(name).is_some() && own_names.iter().all(|own| own != name) {
            return Err(TableError::WrongTable { found: header.subject, wanted: name.to_owned() });
        }
        Ok(header.subject)
    }
}

/// Checks a payload as it streams by, and stops if it is too long, because it may be endless.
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
