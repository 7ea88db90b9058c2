//! Pattern databases (Culberson and Schaeffer, 1998), and exact tables as their special case.
//!
//! A *pattern* is some of a goal's tiles. Its pattern database (PDB) holds, for every way of
//! placing them and the blank, the fewest moves *of those tiles* that take them home. The PDBs
//! of a *partition* of the tiles add up to a lower bound (Korf and Felner, 2002), and the PDB of
//! every tile is an exact table. An entry is one bit, bit 1 of its distance; `docs/tables.md`
//! says why that is enough.
//!
//! | folder | job |
//! |---|---|
//! | `index` | numbers a pattern's entries |
//! | `build` | fills them by breadth-first search |
//! | `lookup` | reads them for a user's goal |
//! | `partition` | chooses the patterns, in tiers of rising cost |

mod build;
mod index;
mod lookup;
mod partition;
#[cfg(test)]
mod tests;

use build::build_seconds;
pub(crate) use index::{Symmetry, canonical_goal};
pub(crate) use lookup::{
    Address, Entry, Lookup, LookupCache, MAX_PARTITIONS, MAX_PDBS, Pdb, PdbCollection, PdbIndex,
    Probe, Shift, prefetch,
};
pub(crate) use partition::{Pool, Tier, Tiers};

/// Larger boards get no tables: patterns small enough to fit would say too little.
pub(crate) const MAX_CELLS: usize = crate::engine::classic::pruning::MAX_CELLS;
