//! Numbers the orders in which a pattern's tiles can stand, equal tiles included.
//!
//! Each symbol adds a digit: where its tiles stand among those with smaller symbols, counted
//! from the end. For distinct tiles that is the number of smaller ones behind it, with weight
//! `symbol!`. One tile passing another then changes the rank by a constant, which is what lets
//! a search keep the rank up to date with a few additions.

use super::{MAX_CELLS, choose, place_in};

#[derive(Clone, Debug)]
pub(super) struct Orders {
    /// How many tiles have each symbol.
    counts: Vec<usize>,
    /// For each symbol, the number of orders of the smaller ones; then that of all.
    weights: Vec<u32>,
}

impl Orders {
    /// The orders of `symbols`, of which there must be fewer than 2^32.
    pub fn new(symbols: &[u8]) -> Self {
        let counts = counts(symbols);
        let mut weights = vec![1];
        weights.extend(digit_ranges(&counts).scan(1, |weight, range| {
            *weight *= range as u32;
            Some(*weight)
        }));
        Self { counts, weights }
    }

    /// The number of orders of `symbols`, however large.
    pub fn count_of(symbols: &[u8]) -> f64 {
        digit_ranges(&counts(symbols)).map(|range| range as f64).product()
    }

    pub fn count(&self) -> u32 {
        self.weights[self.counts.len()]
    }

    pub fn tiles(&self) -> usize {
        self.counts.iter().sum()
    }

    /// The orders of as many of the smallest symbols as have at most `most` between them.
    /// An order's rank, modulo their count, is the rank of those symbols alone.
    pub fn smallest(&self, most: u32) -> Self {
        let weights: Vec<u32> = self.weights.iter().copied().filter(|&w| w <= most).collect();
        Self { counts: self.counts[..weights.len() - 1].to_vec(), weights }
    }

    pub fn has_symbol(&self, symbol: u8) -> bool {
        usize::from(symbol) < self.counts.len()
    }

    pub fn rank(&self, order: &[u8]) -> u32 {
        // Bit i of a symbol's mask: the i-th tile from the end has that symbol.
        let mut masks = [0u64; MAX_CELLS];
        for (place, &symbol) in order.iter().rev().enumerate() {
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

    /// Writes the order with this rank into `order`.
    pub fn unrank(&self, rank: u32, order: &mut Vec<u8>) {
        order.clear();
        for (symbol, &count) in self.counts.iter().enumerate() {
            let mut digit = u64::from(rank % self.weights[symbol + 1] / self.weights[symbol]);
            let len = order.len() + count;
            let mut behind = len;
            for ordinal in (1..=count).rev() {
                behind -= 1;
                while choose(behind, ordinal) > digit {
                    behind -= 1;
                }
                digit -= choose(behind, ordinal);
                order.insert(len - 1 - behind, symbol as u8);
            }
        }
    }

    /// Whether [`Orders::passing`] holds: no symbol but the smallest repeats.
    pub fn is_additive(&self) -> bool {
        self.counts.iter().skip(1).all(|&count| count == 1)
    }

    /// What the rank gains when `moving` goes from just before `other` to just behind it.
    pub fn passing(&self, moving: u8, other: u8) -> i32 {
        self.weights[usize::from(moving.max(other))] as i32 * other.cmp(&moving) as i32
    }
}

/// Moves the tile at place `from` of an order to place `to`.
pub(super) fn rotate(order: &mut [u8], from: usize, to: usize) {
    if from < to {
        order[from..=to].rotate_left(1);
    } else {
        order[to..=from].rotate_right(1);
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
            let (orders, mut order) = (Orders::new(symbols), Vec::new());
            assert_eq!((orders.count(), Orders::count_of(symbols)), (count, count.into()));
            for rank in 0..count {
                orders.unrank(rank, &mut order);
                assert_eq!(orders.rank(&order), rank);
                order.sort_unstable();
                assert_eq!(order, symbols);
            }
        }
    }

    #[test]
    fn passing_a_tile_adds_a_constant() {
        let (orders, mut order) = (Orders::new(&[0, 0, 1, 2, 3]), Vec::new());
        assert!(orders.is_additive() && !Orders::new(&[0, 1, 1]).is_additive());
        for rank in 0..orders.count() {
            orders.unrank(rank, &mut order);
            let gain = orders.passing(order[2], order[3]);
            order.swap(2, 3);
            assert_eq!(orders.rank(&order), rank.wrapping_add_signed(gain));
        }
    }
}
