//! Ranks the placements of k tiles: a combination of cells, and a zero-tile region of the rest.
//!
//! ```text
//! . # . .     These four tiles leave two regions, so     0 # 1 1
//! # . # .     this combination has two placements.       # 1 # 1
//! . . # .                                                1 1 # 1
//! ```
//!
//! A combination's rank finds a record: the number of its first placement, then each cell's region in four bits.
//! Combinations with an even number of tiles on dark squares come first; every move changes sides.

use super::{Bitboard, Cells, MaskRank, MaskRankView, cells_in, choose, combinations};
use crate::puzzle::Shape;

/// A combination's record and whatever follows it: long enough that no cell's lookup needs checking.
pub type Record = [u8; 4 + 64 / 2];

pub struct CombinationRank {
    pub bitboard: Bitboard,
    tiles: usize,
    ranks: MaskRank,
    record_len: usize,
    records: Vec<u8>,
    /// How many placements have each parity.
    pub counts: [usize; 2],
}

impl CombinationRank {
    pub fn new(shape: Shape, tiles: usize) -> Self {
        let (bitboard, cells) = (Bitboard::new(shape), shape.cells());
        let record_len = Self::record_len(shape);
        let mut records = vec![0; choose(cells, tiles) as usize * record_len + size_of::<Record>()];
        let mut counts = [0; 2];
        for parity in 0..2 {
            let before = counts[0];
            let combinations = combinations(cells, tiles).zip(records.chunks_exact_mut(record_len));
            for (combination, record) in combinations
                .filter(|&(combination, _)| bitboard.parity(combination) as usize == parity)
            {
                record[..4].copy_from_slice(&((before + counts[parity]) as u32).to_le_bytes());
                for (number, region) in bitboard.regions(combination).enumerate() {
                    assert!(
                        number < 16,
                        "a combination with so many regions is too large to be planned"
                    );
                    for cell in cells_in(if number == 0 { 0 } else { region }) {
                        record[4 + cell / 2] |= (number as u8) << (cell % 2 * 4);
                    }
                    counts[parity] += 1;
                }
            }
        }
        Self { bitboard, tiles, ranks: MaskRank::new(cells, tiles), record_len, records, counts }
    }

    pub fn record_len(shape: Shape) -> usize {
        4 + shape.cells().div_ceil(2)
    }

    pub fn len(&self) -> usize {
        self.counts[0] + self.counts[1]
    }

    pub fn bytes(&self) -> usize {
        self.records.len() + self.ranks.bytes()
    }

    /// Every placement's tiles and region, in the order of their numbers.
    pub fn all(&self) -> impl Iterator<Item = (Cells, Cells)> {
        let bitboard = self.bitboard;
        let side = move |parity| {
            combinations(bitboard.all.count_ones() as usize, self.tiles)
                .filter(move |&combination| bitboard.parity(combination) == parity)
        };
        (0..2).flat_map(side).flat_map(move |combination| {
            bitboard.regions(combination).map(move |region| (combination, region))
        })
    }

    pub fn records(&self) -> Records<'_> {
        Records { ranks: self.ranks.view(), record_len: self.record_len, records: &self.records }
    }
}

/// What a lookup needs of [`CombinationRank`], with no pointer to follow first.
#[derive(Clone, Copy)]
pub struct Records<'a> {
    ranks: MaskRankView<'a>,
    record_len: usize,
    records: &'a [u8],
}

impl<'a> Records<'a> {
    /// The record of the combination `tiles`. Finding it does not yet read it.
    #[inline(always)]
    pub fn record(&self, tiles: Cells) -> &'a Record {
        let start = self.ranks.rank(tiles) * self.record_len;
        self.records[start..start + size_of::<Record>()].try_into().expect("the length is right")
    }

    #[inline]
    pub fn placement(&self, tiles: Cells, blank: usize) -> usize {
        placement_in(self.record(tiles), blank)
    }
}

/// The placement with the blank in `blank`, given its combination's record.
#[inline(always)]
pub fn placement_in(record: &Record, blank: usize) -> usize {
    let region = record[4 + blank % 64 / 2] >> (blank % 2 * 4) & 15;
    first_placement(record) + usize::from(region)
}

#[inline(always)]
pub fn first_placement(record: &Record) -> usize {
    u32::from_le_bytes([record[0], record[1], record[2], record[3]]) as usize
}

/// Whether a combination leaves all other cells joined, on a board of at most 32 `cells`.
#[inline(always)]
pub fn has_one_region(record: &Record, cells: usize) -> bool {
    u128::from_le_bytes(std::array::from_fn(|byte| record[4 + byte])) << (128 - 4 * cells) == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placements_are_numbered_without_gaps_and_their_count_is_foreseen() {
        for (rows, cols, tiles) in
            [(2, 2, 3), (3, 3, 4), (7, 2, 5), (4, 4, 8), (5, 5, 4), (6, 6, 3)]
        {
            let placements = CombinationRank::new(Shape::new(rows, cols).unwrap(), tiles);
            let bitboard = placements.bitboard;
            for (number, (combination, region)) in placements.all().enumerate() {
                assert!(
                    cells_in(region)
                        .all(|c| placements.records().placement(combination, c) == number)
                );
                assert_eq!(bitboard.parity(combination) == 0, number < placements.counts[0]);
                let (record, cells) = (placements.records().record(combination), rows * cols);
                assert!(
                    cells > 32
                        || has_one_region(record, cells) == (combination | region == bitboard.all)
                );
            }
            assert_eq!(placements.all().count(), placements.len());
            let foreseen = bitboard.mean_regions(tiles) * choose(rows * cols, tiles) as f64;
            let ratio = foreseen / placements.len() as f64;
            assert!((0.99..1.8).contains(&ratio), "{rows}x{cols}, {tiles}: {ratio}");
        }
    }

    #[test]
    fn the_memory_limit_is_charged_for_records_and_ranks() {
        let (records, ranks) = (12_650 * 17 + 36, 4 * (4096 + 8192));
        assert_eq!(CombinationRank::new(Shape::new(5, 5).unwrap(), 4).bytes(), records + ranks);
    }
}
