//! Rotates the permutations of two colours, where they are too many for a table a rotation.
//!
//! Such a permutation is a bit mask, with the last tile lowest, and masks rank in numeric order.

use super::rotations::MOST_TABULATED;
use crate::engine::classic::pdb::index::{MaskRank, PermutationRank, combinations};

pub struct TwoColours {
    tiles: usize,
    /// By rank.
    masks: Vec<u64>,
    ranks: MaskRank,
}

impl TwoColours {
    pub fn suit(permutations: &PermutationRank) -> bool {
        permutations.counts().len() == 2 && permutations.count() > MOST_TABULATED
    }

    /// The memory that it takes.
    pub fn bytes(permutations: &PermutationRank) -> f64 {
        8.0 * f64::from(permutations.count()) + f64::from(16 << (permutations.tiles() / 2))
    }

    pub fn new(permutations: &PermutationRank) -> Self {
        let (tiles, ones) = (permutations.tiles(), permutations.counts()[1]);
        let mut masks = Vec::with_capacity(permutations.count() as usize);
        masks.extend(combinations(tiles, ones));
        Self { tiles, masks, ranks: MaskRank::new(tiles, ones) }
    }

    /// What becomes of a rank when the tile at place `from` goes to place `to`.
    #[inline(always)]
    pub fn rotation(&self, (from, to): (usize, usize)) -> impl Fn(usize) -> usize {
        let [from, to] = [from, to].map(|place| (self.tiles - 1 - place) as u32);
        // The tiles that are passed each go one bit the other way.
        let passed = ((2u64 << from.max(to)) - (1 << from.min(to))) ^ 1 << from;
        let (shift, ranks) = (if from < to { 63 } else { 1 }, self.ranks.view());
        move |rank| {
            let mask = self.masks[rank];
            let others = mask & !(passed | 1 << from);
            ranks.rank(others | (mask & passed).rotate_left(shift) | (mask >> from & 1) << to)
        }
    }
}
