//! Table files in memory, and the folder that keeps them between runs.

mod buffer;
#[cfg(feature = "native")]
mod folder;
#[cfg(feature = "native")]
mod mapped;
#[cfg(feature = "native")]
mod names;

pub(crate) use buffer::Buffer;
#[cfg(feature = "native")]
pub use folder::{Cache, CachedTable};

use std::ops::Deref;

use crate::format::Header;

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
