//! Chooses the patterns for a goal.

mod choice;
mod pool;
mod tiers;

pub use pool::Pool;
pub use tiers::{Tier, Tiers};
