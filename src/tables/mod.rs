//! Tables: their file format, where they are kept, and which of them pay.
//!
//! `policy` says which tables pay, `cost` what they cost, and `store` holds them in memory. The
//! `registry` knows each goal's current heuristics, and `fetch` loads or builds a file.

mod buffer;
#[cfg(feature = "native")]
mod cache;
mod cost;
mod external;
mod fetch;
mod format;
mod manager;
#[cfg(feature = "native")]
mod mapped;
#[cfg_attr(not(feature = "native"), allow(dead_code, reason = "only a folder has other files"))]
mod names;
mod policy;
mod registry;
mod store;
mod tiered;

pub(crate) use buffer::Buffer;
#[cfg(feature = "native")]
pub use cache::{Cache, CachedTable};
pub(crate) use cost::{Cost, TableSpec};
pub use external::TableStorage;
pub(crate) use format::Header;
pub use format::TableError;
use manager::Settings;
pub(crate) use manager::{OVERHEAD, TableManager};
pub(crate) use policy::{WorkEstimate, nanoseconds_a_node};
pub(crate) use registry::GoalState;
pub(crate) use store::{Reserved, Store};
pub(crate) use tiered::Tiered;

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
