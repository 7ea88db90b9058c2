//! Tables: their file format, where they are kept, and which of them pay.
//!
//! `policy` says which tables pay, `cost` what they cost, and `store` holds them in memory. The
//! `registry` knows each goal's current heuristics, and `fetch` loads a file from a `backend`
//! or builds it.

mod backend;
mod buffer;
#[cfg(feature = "native")]
mod cache;
#[cfg(feature = "native")]
mod cached;
mod cost;
mod fetch;
mod file;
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

use backend::Backend;
pub use backend::TableStorage;
pub(crate) use buffer::Buffer;
#[cfg(feature = "native")]
pub use cache::Cache;
#[cfg(feature = "native")]
pub use cached::CachedTable;
pub(crate) use cost::{Cost, TableSpec};
pub(crate) use file::TableFile;
pub(crate) use format::Header;
pub use format::TableError;
use manager::Settings;
pub(crate) use manager::{OVERHEAD, TableManager};
pub(crate) use policy::WorkEstimate;
pub(crate) use registry::GoalState;
pub(crate) use store::{Reserved, Store};
pub(crate) use tiered::Tiered;
