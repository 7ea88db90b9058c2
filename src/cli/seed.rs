//! The seed of a command that makes random choices.

use std::hash::{BuildHasher, RandomState};

use super::failure::note;

/// The seed that was given, or else a fresh one, which is shown so that the run can be repeated.
pub fn or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        // The standard library keys each `RandomState` from the system's source of randomness.
        let seed = RandomState::new().hash_one(());
        note(format_args!("slidetab: using --seed {seed}"));
        seed
    })
}
