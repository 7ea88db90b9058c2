//! Boards squeezed into 64-bit words, to be stored, hashed and compared.

use crate::puzzle::{Label, Labels};

pub trait Packing: Copy {
    /// A packed board.
    type Key: AsRef<[u64]> + AsMut<[u64]> + Clone + PartialEq;

    fn pack(self, cells: &[Label]) -> Self::Key;

    fn unpack(self, key: &Self::Key, cells: &mut [Label]);

    /// Slides the tile at `from` to the blank at `to`, and gives it. The blank's bits are 0.
    fn slide(self, key: &mut Self::Key, from: usize, to: usize) -> Label;
}

/// Four bits a cell in one word, for boards up to the 15-puzzle.
#[derive(Clone, Copy)]
pub struct Nibbles;

impl Nibbles {
    pub const MOST_CELLS: usize = 16;
}

impl Packing for Nibbles {
    type Key = [u64; 1];

    fn pack(self, cells: &[Label]) -> [u64; 1] {
        [cells.iter().rfold(0, |word, &label| word << 4 | u64::from(label))]
    }

    #[inline(always)]
    fn unpack(self, &[word]: &[u64; 1], cells: &mut [Label]) {
        for (cell, label) in cells.iter_mut().enumerate().take(Self::MOST_CELLS) {
            *label = (word >> (4 * cell)) as Label & 15;
        }
    }

    #[inline(always)]
    fn slide(self, [word]: &mut [u64; 1], from: usize, to: usize) -> Label {
        let label = *word >> (4 * from) & 15;
        *word ^= label << (4 * from) | label << (4 * to);
        label as Label
    }
}

/// As few bits a cell as the kinds of tile allow, rounded up to divide a word.
#[derive(Clone, Copy)]
pub struct Words {
    bits: usize,
}

impl Words {
    pub fn new(labels: &Labels) -> Self {
        let needed = labels.kinds().next_power_of_two().ilog2();
        Self { bits: needed.next_power_of_two() as usize }
    }

    #[inline]
    fn label(self, key: &[u64], cell: usize) -> u64 {
        key[cell * self.bits / 64] >> (cell * self.bits % 64) & ((1 << self.bits) - 1)
    }

    #[inline]
    fn toggle(self, key: &mut [u64], cell: usize, label: u64) {
        key[cell * self.bits / 64] ^= label << (cell * self.bits % 64);
    }
}

impl Packing for Words {
    type Key = Vec<u64>;

    fn pack(self, cells: &[Label]) -> Vec<u64> {
        let mut key = vec![0; (cells.len() * self.bits).div_ceil(64)];
        for (cell, &label) in cells.iter().enumerate() {
            self.toggle(&mut key, cell, label.into());
        }
        key
    }

    fn unpack(self, key: &Vec<u64>, cells: &mut [Label]) {
        for (cell, label) in cells.iter_mut().enumerate() {
            *label = self.label(key, cell) as Label;
        }
    }

    #[inline]
    fn slide(self, key: &mut Vec<u64>, from: usize, to: usize) -> Label {
        let label = self.label(key, from);
        self.toggle(key, from, label);
        self.toggle(key, to, label);
        label as Label
    }
}
