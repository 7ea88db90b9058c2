//! Reads pattern databases for a goal as the user wrote it.
//!
//! A [`Pdb`] is in a canonical orientation; `fitted` translates the user's cells and tiles to it,
//! and a [`PdbCollection`] holds all those of one tier. The rest are ways to read them: `descent`
//! and `layers` for an exact table, a `probe` that follows one move, and a `cache` of recent entries.

mod cache;
mod collection;
mod descent;
mod fitted;
mod layers;
mod prefetch;
mod probe;
mod table;

pub use cache::{Lookup, LookupCache, Shift};
pub use collection::{MAX_PARTITIONS, MAX_PDBS, PdbCollection};
pub use fitted::{FittedPdb, PdbIndex};
pub use prefetch::prefetch;
pub use probe::{Address, Entry, Probe};
pub use table::Pdb;
