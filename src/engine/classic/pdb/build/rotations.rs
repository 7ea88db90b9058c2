//! What a vertical move does to a permutation's rank, for whole bitsets of permutations.
//!
//! The moving tile leaves one place in the permutation for another: a rotation. For up to 65,536
//! permutations each rotation is a lookup table. Beyond that, ranks come in blocks that differ only
//! in their smallest symbols, so the tables serve within a block and only the block is worked out.
//! Two colours make no blocks, and are rotated as bit masks.

use super::two_colours::TwoColours;
use crate::engine::classic::pdb::index::{PermutationRank, rotate};

/// The most tiles that a vertical move passes, on the widest board that has tables.
pub const MAX_PASSED: usize = 5;

/// The most permutations for which a rotation is a lookup table.
pub const MOST_TABULATED: u32 = 1 << 16;

/// A rotation as one small number: the place that the tile leaves, and how far it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation(pub u16);

impl Rotation {
    pub const BITS: u32 = 9;
    const SPAN: usize = 2 * MAX_PASSED + 1;

    pub fn new(from: usize, to: usize) -> Self {
        Self((from * Self::SPAN + MAX_PASSED + to - from) as u16)
    }

    #[inline]
    pub fn places(self) -> (usize, usize) {
        let (from, shift) = (usize::from(self.0) / Self::SPAN, usize::from(self.0) % Self::SPAN);
        (from, from + shift - MAX_PASSED)
    }

    #[inline]
    pub fn is_identity(self) -> bool {
        usize::from(self.0) % Self::SPAN == MAX_PASSED
    }

    #[inline]
    pub fn inverse(self) -> Self {
        let (from, to) = self.places();
        Self::new(to, from)
    }
}

pub struct Rotations<'a> {
    permutations: &'a PermutationRank,
    smallest: PermutationRank,
    /// By rotation, the new rank of each permutation of the smallest symbols.
    tables: Vec<Vec<u16>>,
    masks: Option<TwoColours>,
}

impl<'a> Rotations<'a> {
    /// Tables for moves that pass at most `passed` tiles.
    pub fn new(permutations: &'a PermutationRank, passed: usize) -> Self {
        let smallest = permutations.smallest(MOST_TABULATED);
        let (tiles, is_additive) = (smallest.tiles(), smallest.is_additive());
        let mut swaps = vec![Vec::new(); tiles - 1];
        let mut permutation = Vec::new();
        for rank in 0..smallest.count() {
            smallest.unrank(rank, &mut permutation);
            for (place, swap) in swaps.iter_mut().enumerate() {
                swap.push(if is_additive {
                    rank.wrapping_add_signed(
                        smallest.passing(permutation[place], permutation[place + 1]),
                    )
                } else {
                    permutation.swap(place, place + 1);
                    let swapped = smallest.rank(&permutation);
                    permutation.swap(place, place + 1);
                    swapped
                } as u16);
            }
        }
        // A longer rotation is a shorter one and then one more swap.
        let mut tables = vec![Vec::new(); tiles * Rotation::SPAN];
        let slot = |from, to| usize::from(Rotation::new(from, to).0);
        for from in 0..tiles {
            tables[slot(from, from)] = (0..smallest.count()).map(|rank| rank as u16).collect();
            let later = (from + 1..tiles).take(passed).map(|to| (to - 1, to));
            let earlier = (0..from).rev().take(passed).map(|to| (to + 1, to));
            for (via, to) in later.chain(earlier) {
                let (shorter, swap) = (&tables[slot(from, via)], &swaps[via.min(to)]);
                tables[slot(from, to)] = shorter.iter().map(|&r| swap[usize::from(r)]).collect();
            }
        }
        let masks = TwoColours::suit(permutations).then(|| TwoColours::new(permutations));
        Self { permutations, smallest, tables, masks }
    }

    /// Calls `visit` with each rank whose bit is set in `words`, and that rank rotated.
    #[inline(always)]
    pub fn for_each(
        &self,
        rotation: Rotation,
        words: impl Iterator<Item = u64>,
        mut visit: impl FnMut(usize, usize),
    ) {
        if self.smallest.count() == self.permutations.count() {
            let table = &self.tables[usize::from(rotation.0)][..];
            return for_each_bit(words, |rank| visit(rank, table[rank].into()));
        }
        if let Some(masks) = &self.masks {
            let rotated = masks.rotation(rotation.places());
            return for_each_bit(words, |rank| visit(rank, rotated(rank)));
        }
        let block_len = self.smallest.count() as usize;
        let (mut end, mut new_start, mut table) = (0, 0, &[][..]);
        let mut permutation = Vec::new();
        for_each_bit(words, |rank| {
            if rank >= end {
                end = rank - rank % block_len + block_len;
                (new_start, table) = self.rotate_block(rotation, rank, &mut permutation);
            }
            visit(rank, new_start + usize::from(table[rank + block_len - end]));
        });
    }

    /// Where the block of `rank` goes, and the rotation that its smallest symbols undergo.
    fn rotate_block(
        &self,
        rotation: Rotation,
        rank: usize,
        permutation: &mut Vec<u8>,
    ) -> (usize, &[u16]) {
        let (from, to) = rotation.places();
        let small = |permutation: &[u8]| {
            permutation.iter().filter(|&&s| self.smallest.has_symbol(s)).count()
        };
        self.permutations.unrank(rank as u32, permutation);
        let small_from = small(&permutation[..from]);
        rotate(permutation, from, to);
        let inner = match self.smallest.has_symbol(permutation[to]) {
            true => Rotation::new(small_from, small(&permutation[..to])),
            false => Rotation::new(0, 0),
        };
        let rotated = self.permutations.rank(permutation);
        ((rotated - rotated % self.smallest.count()) as usize, &self.tables[usize::from(inner.0)])
    }
}

#[inline(always)]
fn for_each_bit(words: impl Iterator<Item = u64>, mut visit: impl FnMut(usize)) {
    for (index, mut word) in words.enumerate() {
        while word != 0 {
            visit(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_and_blocks_agree_with_rotating_the_order_itself() {
        let mixed = [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4];
        let two_colours = [[0; 11].as_slice(), &[1; 9]].concat();
        for symbols in [&[0, 1, 1, 2, 3, 4][..], &[0, 1, 2, 3, 4, 5, 6, 7, 8], &mixed, &two_colours]
        {
            let (permutations, mut permutation) = (PermutationRank::new(symbols), Vec::new());
            let rotations = Rotations::new(&permutations, MAX_PASSED);
            for (from, to) in [(0, 5), (5, 0), (2, 3), (4, 1)] {
                let words =
                    (0..permutations.count() / 64).map(|i| u64::from(i % 4 == 0) << (i % 61));
                let mut visited = 0;
                rotations.for_each(Rotation::new(from, to), words, |rank, rotated| {
                    permutations.unrank(rank as u32, &mut permutation);
                    rotate(&mut permutation, from, to);
                    assert_eq!(permutations.rank(&permutation) as usize, rotated);
                    visited += 1;
                });
                assert_eq!(visited, (permutations.count() / 64).div_ceil(4));
            }
        }
    }
}
