//! One plain engine for every [`Space`](crate::puzzle::Space): walls, free cells, several blanks
//! and multi-tile moves, in any combination.
//!
//! An *abstraction* is the same puzzle with some labels merged. Its exact table is a pattern
//! database for the puzzle, and with nothing merged it is the puzzle's own exact table.
//!
//! | file | job |
//! |---|---|
//! | `abstraction`, `index` | say which table is meant, and number its entries |
//! | `table`, `build` | hold them, and fill them by breadth-first search |
//! | `tiers` | chooses the abstractions, in tiers of rising cost |
//! | `lookup`, `bound` | read a table through a symmetry; the lower bound that they give |
//! | `layer` | a batch of nodes, and their children |
//! | `ida`, `maximum`, `transpositions` | prove |
//! | `beam`, `score` | find short solutions |
//! | `cycles` | finds some solution where a beam stalls |
//! | `windows` | shortens a given one |

mod abstraction;
mod beam;
mod bound;
mod build;
mod cycles;
mod ida;
mod index;
mod layer;
mod lookup;
mod maximum;
mod score;
mod table;
mod tiers;
mod transpositions;
mod windows;

pub(crate) use abstraction::Abstraction;
pub(crate) use beam::Beam;
pub(crate) use bound::Bound;
pub(crate) use cycles::by_cycles;
pub(crate) use ida::Iteration;
pub(crate) use score::Score;
pub(crate) use table::Table;
pub(crate) use tiers::Tier;
pub(crate) use windows::{Traced, shorten};
