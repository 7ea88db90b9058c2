//! An abstraction's exact table: a byte an entry.

use std::ops::RangeInclusive;

use super::abstraction::Abstraction;
use super::index::Index;
use crate::puzzle::Label;
use crate::tables::{TableError, TableFile};

/// An entry is its distance plus one, and 0 if it cannot reach the goal. This one stands for every
/// greater distance too.
const SATURATED: u8 = u8::MAX;

pub(crate) struct Table {
    pub(super) index: Index,
    pub file: TableFile,
}

impl Table {
    pub fn new(abstraction: &Abstraction, file: TableFile) -> Result<Self, TableError> {
        let index = Index::new(abstraction);
        match file.payload().len() == index.rows * index.columns {
            true => Ok(Self { index, file }),
            false => Err(TableError::Damaged("its length does not fit its rules".into())),
        }
    }

    /// How many entries lie at each distance.
    pub fn histogram(&self) -> &[u64] {
        &self.file.header.histogram
    }

    /// Whether some entries hold less than their whole distance.
    pub fn is_saturated(&self) -> bool {
        self.histogram().len() > SATURATED.into()
    }

    pub fn len(&self) -> usize {
        self.file.payload().len()
    }

    /// An entry's distance, or as much of it as a byte holds; `None` if it cannot reach the goal.
    #[inline]
    pub fn distance(&self, entry: usize) -> Option<u8> {
        Self::decode(self.file.payload()[entry])
    }

    /// The same for a board of classes.
    pub fn distance_of(&self, cells: &[Label]) -> Option<u8> {
        self.distance(self.index.entry(cells))
    }

    #[inline(always)]
    pub(super) fn decode(byte: u8) -> Option<u8> {
        byte.checked_sub(1)
    }

    /// The entries at `distances`, in a table that is unsaturated.
    pub fn entries_at(&self, distances: &RangeInclusive<u64>) -> impl Iterator<Item = usize> {
        (0..self.len())
            .filter(|&entry| self.distance(entry).is_some_and(|it| distances.contains(&it.into())))
    }

    /// The board of an entry, in a table that is not additive.
    pub fn board(&self, entry: usize) -> Vec<Label> {
        let (mut sequence, mut cells) = (Vec::new(), Vec::new());
        self.index.unrank(entry / self.index.columns, &mut sequence);
        Index::lay_out(&sequence, &self.index.blanks(entry % self.index.columns), &mut cells);
        cells
    }
}
