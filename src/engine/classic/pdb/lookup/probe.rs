//! A lookup that follows from the one before, in stages that a search can overlap.

use super::fitted::{FittedPdb, PdbIndex, Slide};
use super::prefetch::prefetch;
use crate::engine::classic::pdb::index::{Record, Records, placement_in};
use crate::puzzle::Label;

/// Follows one tile through one table.
///
/// A lookup comes in three stages, each of which waits on memory once: [`Probe::slide`],
/// [`Entry::address`] and [`Address::read`]. A search that takes many lookups through each
/// stage together lets those waits overlap.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pdb: &'a FittedPdb,
    slides: &'a [Slide; 256],
    gains: Option<&'a [i32; 64]>,
    records: Records<'a>,
    bits: Bits<'a>,
}

impl<'a> Probe<'a> {
    pub fn new(pdb: &'a FittedPdb, label: Label) -> Self {
        Self {
            pdb,
            slides: &pdb.slides,
            gains: pdb.gains.as_ref().map(|gains| &gains[usize::from(label)]),
            records: pdb.table.placements.records(),
            bits: Bits { bytes: pdb.table.file.payload(), stride: pdb.table.stride / 8 },
        }
    }

    /// The PDB's index and entry once the tile has made `slide`, which is four times the blank's
    /// cell plus its move. The board's shorter side must be at most `PASSED + 1`.
    #[inline(always)]
    pub fn slide<const CELLS: usize, const PASSED: usize>(
        &self,
        index: PdbIndex,
        cells: &[u8; CELLS],
        slide: u8,
    ) -> (PdbIndex, Entry<'a>) {
        let (blank, slide) = (slide / 4, &self.slides[usize::from(slide)]);
        let rank =
            self.pdb.rank_after::<CELLS, PASSED>(self.gains, index.rank, cells, blank, slide);
        let index = PdbIndex { cells: index.cells ^ slide.cells, rank };
        let record = self.records.record(index.cells);
        prefetch(&record[0]);
        (index, Entry { record, bits: self.bits, rank, blank: slide.blank })
    }
}

/// A table's payload, and the bytes in it for each placement.
#[derive(Clone, Copy)]
struct Bits<'a> {
    bytes: &'a [u8],
    stride: usize,
}

/// An entry whose placement is yet to be read.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    record: &'a Record,
    bits: Bits<'a>,
    rank: u32,
    blank: u8,
}

impl<'a> Entry<'a> {
    /// Reads as `false`.
    pub const NONE: Self =
        Self { record: &[0; _], bits: Bits { bytes: &[0], stride: 0 }, rank: 0, blank: 0 };

    #[inline(always)]
    pub fn address(&self) -> Address<'a> {
        let first = placement_in(self.record, self.blank.into()) * self.bits.stride;
        let byte = &self.bits.bytes[first + self.rank as usize / 8];
        prefetch(byte);
        Address { byte, bit: self.rank as u8 % 8 }
    }
}

/// An entry's bit, yet to be read.
#[derive(Clone, Copy)]
pub struct Address<'a> {
    byte: &'a u8,
    bit: u8,
}

impl Address<'_> {
    /// Reads as `false`.
    pub const NONE: Self = Self { byte: &0, bit: 0 };

    /// Bit 1 of the entry's distance.
    #[inline(always)]
    pub fn read(self) -> bool {
        *self.byte >> (self.bit % 8) & 1 != 0
    }
}
