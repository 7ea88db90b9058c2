//! Ranks the permutations of a pattern's tiles, equal tiles included.
//!
//! Each symbol adds a digit: where its tiles stand among those with smaller symbols, counted
//! from the end. For distinct tiles that is the number of smaller ones behind it, with weight
//! `symbol!`: a Lehmer code. One tile passing another then changes the rank by a constant, which
//! is what lets a search keep the rank up to date with a few additions.

use super::{MAX_CELLS, choose, place_in};

#[derive(Clone, Debug)]
pub struct PermutationRank {
    /// How many tiles have each symbol.
    counts: Vec<usize>,
    /// For each symbol, the number of permutations of the smaller ones; then that of all.
    weights: Vec<u32>,
}

impl PermutationRank {
    /// The permutations of `symbols`, of which there must be fewer than 2^32.
    pub fn new(symbols: &[u8]) -> Self {
        let counts = counts(symbols);
        let mut weights = vec![1];
        weights.extend(digit_ranges(&counts).scan(1, |weight, range| {
            *weight *= range as u32;
            Some(*weight)
        }));
        Self { counts, weights }
    }

    /// The number of permutations of `symbols`, however large.
    pub fn count_of(symbols: &[u8]) -> f64 {
        digit_ranges(&counts(symbols)).map(|range| range as f64).product()
    }

    pub fn count(&self) -> u32 {
        self.weights[self.counts.len()]
    }

    /// How many tiles have each symbol.
    pub fn counts(&self) -> &[usize] {
        &self.counts
    }

    pub fn tiles(&self) -> usize {
        self.counts.iter().sum()
    }

    /// The permutations of as many of the smallest symbols as have at most `most` between them.
    /// A permutation's rank, modulo their count, is the rank of those symbols alone.
    pub fn smallest(&self, most: u32) -> Self {
        let weights: Vec<u32> = self.weights.iter().copied().filter(|&w| w <= most).collect();
        Self { counts: self.counts[..weights.len() - 1].to_vec(), weights }
    }

    pub fn has_symbol(&self, symbol: u8) -> bool {
        usize::from(symbol) < self.counts.len()
    }

    pub fn rank(&self, permutation: &[u8]) -> u32 {
        // Bit i of a symbol's mask: the i-th tile from the end has that symbol.
        let mut masks = [0u64; MAX_CELLS];
        for (place, &symbol) in permutation.iter().rev().enumerate() {
            masks[usize::from(symbol)] |= 1 << place;
        }
        let (mut rank, mut so_far) = (0, 0);
        for (&mask, &weight) in masks.iter().zip(&self.weights[..self.counts.len()]) {
            so_far |= mask;
            for (place, ordinal) in super::cells_in(mask).zip(1..) {
                let behind = place_in(so_far, place);
                rank += weight * choose(behind, ordinal) as u32;
            }
        }
        rank
    }

    /// Writes the permutation with this rank into `permutation`.
    pub fn unrank(&self, rank: u32, permutation: &mut Vec<u8>) {
        permutation.clear();
        for (symbol, &count) in self.counts.iter().enumerate() {
            let mut digit = u64::from(rank % self.weights[symbol + 1] / self.weights[symbol]);
            let len = permutation.len() + count;
            let mut behind = len;
            for ordinal in (1..=count).rev() {
                behind -= 1;
                while choose(behind, ordinal) > digit {
                    behind -= 1;
                }
                digit -= choose(behind, ordinal);
                permutation.insert(len - 1 - behind, symbol as u8);
            }
        }
    }

    /// Whether [`PermutationRank::passing`] holds: no symbol but the smallest repeats.
    pub fn is_additive(&self) -> bool {
        self.counts.iter().skip(1).all(|&count| count == 1)
    }

    /// What the rank gains when `moving` goes from just before `other` to just behind it.
    pub fn passing(&self, moving: u8, other: u8) -> i32 {
        self.weights[usize::from(moving.max(other))] as i32 * other.cmp(&moving) as i32
    }
}

/// Moves the tile at place `from` of a permutation to place `to`.
pub fn rotate(permutation: &mut [u8], from: usize, to: usize) {
    if from < to {
        permutation[from..=to].rotate_left(1);
    } else {
        permutation[to..=from].rotate_right(1);
    }
}

fn counts(symbols: &[u8]) -> Vec<usize> {
    let mut counts = vec![0; symbols.iter().max().map_or(0, |&last| usize::from(last) + 1)];
    symbols.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
    counts
}

/// How many values each symbol's digit takes.
fn digit_ranges(counts: &[usize]) -> impl Iterator<Item = u64> {
    counts.iter().scan(0, |so_far, &count| {
        *so_far += count;
        Some(choose(*so_far, count))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rank_is_one_order_of_the_symbols() {
        for (symbols, count) in [(&[0, 1, 2, 3, 4][..], 120), (&[0, 0, 1, 1, 1, 2, 3, 3], 1680)] {
            let (permutations, mut permutation) = (PermutationRank::new(symbols), Vec::new());
            assert_eq!(
                (permutations.count(), PermutationRank::count_of(symbols)),
                (count, count.into())
            );
            for rank in 0..count {
                permutations.unrank(rank, &mut permutation);
                assert_eq!(permutations.rank(&permutation), rank);
                permutation.sort_unstable();
                assert_eq!(permutation, symbols);
            }
        }
    }

    #[test]
    fn passing_a_tile_adds_a_constant() {
        let (permutations, mut permutation) = (PermutationRank::new(&[0, 0, 1, 2, 3]), Vec::new());
        assert!(permutations.is_additive() && !PermutationRank::new(&[0, 1, 1]).is_additive());
        for rank in 0..permutations.count() {
            permutations.unrank(rank, &mut permutation);
            let gain = permutations.passing(permutation[2], permutation[3]);
            permutation.swap(2, 3);
            assert_eq!(permutations.rank(&permutation), rank.wrapping_add_signed(gain));
        }
    }
}
