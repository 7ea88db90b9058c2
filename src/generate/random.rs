//! Random choices that a seed fixes for good.
//!
//! ChaCha's stream is specified, but the `rand` crate may change how it makes ranges and
//! shuffles of it, which would change what a user's seed gives. So those two are here.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug)]
pub(super) struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A uniform number below `count`.
    pub fn below(&mut self, count: u64) -> u64 {
        // Draws past the last whole multiple of `count` would favour small numbers.
        let end = u64::MAX - u64::MAX % count;
        loop {
            let draw = self.0.next_u64();
            if draw < end {
                return draw % count;
            }
        }
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    /// An index into `weights`, with a chance in proportion to its weight. One must be positive.
    pub fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> usize {
        const STEPS: u64 = 1 << f64::MANTISSA_DIGITS;
        let fraction = (self.below(STEPS) + 1) as f64 / STEPS as f64;
        let target = fraction * weights.clone().sum::<f64>();
        let sums = weights.scan(0.0, |sum, weight| {
            *sum += weight;
            Some(*sum)
        });
        sums.take_while(|&sum| sum < target).count()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}
