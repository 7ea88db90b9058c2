//! Chooses the patterns for a goal.

mod choice;
mod tiers;

pub use tiers::{Tier, Tiers};
