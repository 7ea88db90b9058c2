//! Table files: their format, their bytes in memory, and the cache folder that keeps them.

mod buffer;
#[cfg(feature = "native")]
mod cache;
mod external;
mod format;
#[cfg(feature = "native")]
mod mapped;
#[cfg_attr(not(feature = "native"), allow(dead_code, reason = "only a folder has other files"))]
mod names;

pub(crate) use buffer::Buffer;
#[cfg(feature = "native")]
pub use cache::{Cache, CachedTable};
pub use external::TableStorage;
pub(crate) use format::Header;
pub use format::TableError;

use std::ops::Deref;

/// A table's header and payload, just built or read back and checked.
pub(crate) struct TableFile {
    pub header: Header,
    bytes: Box<dyn Deref<Target = [u8]> + Send + Sync>,
    offset: usize,
}

impl TableFile {
    pub fn new(subject: &str, histogram: Vec<u64>, payload: Buffer) -> Self {
        Self {
            header: Header::new(subject, histogram, &payload),
            bytes: Box::new(payload),
            offset: 0,
        }
    }

    #[inline]
    pub fn payload(&self) -> &[u8] {
        &self.bytes[self.offset..]
    }
}
