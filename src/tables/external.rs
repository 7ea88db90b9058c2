//! Table files that the caller keeps, where there is no folder to be a cache.

use std::io::{self, ErrorKind};

use super::format::{Header, TableError};
use super::{Buffer, TableFile, names};

/// A place of your own for table files, such as a browser's storage or a database.
///
/// The names and the bytes are those of the files in a cache folder, and they are checked in the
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

impl dyn TableStorage {
    pub(crate) fn has_table(&self, subject: &str) -> bool {
        self.contains(&names::for_subject(subject))
    }

    /// The table `subject`, checked, or `None` if it is not kept.
    pub(crate) fn load_table(
        &self,
        subject: &str,
        most: u64,
    ) -> Result<Option<TableFile>, TableError> {
        let Some(file) = self.load(&names::for_subject(subject)) else { return Ok(None) };
        let (header, offset) = Header::check(&file)?;
        header.expect_table(subject, most)?;
        // Entries are read as words, so they need the alignment of a buffer.
        let mut payload = Buffer::zeroed(header.payload_len)
            .map_err(|_| io::Error::from(ErrorKind::OutOfMemory))?;
        payload.copy_from_slice(&file[offset..]);
        Ok(Some(TableFile { header, bytes: Box::new(payload), offset: 0 }))
    }

    /// Hands over a copy of `table`, unless the system has no memory for one.
    pub(crate) fn save_table(&self, table: &TableFile) {
        let mut file = table.header.encode();
        if file.try_reserve_exact(table.payload().len()).is_ok() {
            file.extend_from_slice(table.payload());
            self.save(&names::for_subject(&table.header.subject), file);
        }
    }
}
