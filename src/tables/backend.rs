//! Where table files are kept between runs: the cache folder, or a storage of the caller's own.

use std::any::Any;
use std::io;
use std::time::Duration;

use super::{TableError, TableFile, names};
use crate::budget::{Limit, Meter};

/// A place of your own for table files, such as a browser's storage or a database.
///
/// The names and the bytes are those of pinned files in a cache folder, and they are checked in the
/// same way. So no answer rests on what is kept: a file may be lost or damaged at any time, and is
/// then built again. See [`Solver::storage`](crate::Solver::storage).
pub trait TableStorage: Send + Sync {
    /// Whether [`TableStorage::load`] is likely to give a file. It is asked often.
    fn contains(&self, name: &str) -> bool;

    /// The bytes of a file, if they are there. If not, the table is built next.
    fn load(&self, name: &str) -> Option<Vec<u8>>;

    /// Takes the file of a table that was just built, in place of any of that name.
    fn save(&self, name: &str, file: Vec<u8>);
}

/// What the solver needs of either place. A table is named by its subject.
pub(crate) trait Backend: Send + Sync {
    fn contains(&self, subject: &str) -> bool;

    /// The table, checked, or `None` if it is not here. Its payload has at most `most` bytes.
    fn load(&self, subject: &str, most: u64) -> Result<Option<TableFile>, TableError>;

    /// Saves a table whole or not at all. The error starts with the name of this place.
    /// A table that is pinned is never evicted.
    fn save(&self, table: &TableFile, is_pinned: bool) -> io::Result<()>;

    /// Pins a table that is here, and says whether that succeeded.
    fn pin(&self, subject: &str) -> bool {
        self.contains(subject)
    }

    /// What messages call the table's file.
    fn describe(&self, subject: &str) -> String {
        subject.to_owned()
    }

    /// Removes a damaged table, if this place can, and says whether it was pinned.
    fn discard(&self, _subject: &str) -> bool {
        false
    }

    /// Waits until no other process is building the table, which takes about `build_time`.
    /// Others then wait until the guard is dropped. There is none where locking is not possible.
    fn lock(
        &self,
        _subject: &str,
        _build_time: Duration,
        _meter: &Meter<'_>,
    ) -> Result<Option<Box<dyn Any>>, Limit> {
        Ok(None)
    }
}

impl<S: TableStorage> Backend for S {
    fn contains(&self, subject: &str) -> bool {
        TableStorage::contains(self, &names::for_subject(subject))
    }

    fn load(&self, subject: &str, most: u64) -> Result<Option<TableFile>, TableError> {
        let file = TableStorage::load(self, &names::for_subject(subject));
        file.map(|file| TableFile::read(&file[..], file.len() as u64, subject, most, || None))
            .transpose()
    }

    fn save(&self, table: &TableFile, _is_pinned: bool) -> io::Result<()> {
        let mut file = table.header.encode();
        file.try_reserve_exact(table.payload().len()).map_err(|_| {
            io::Error::new(io::ErrorKind::OutOfMemory, "the storage: no memory for a copy")
        })?;
        file.extend_from_slice(table.payload());
        TableStorage::save(self, &names::for_subject(&table.header.subject), file);
        Ok(())
    }
}
