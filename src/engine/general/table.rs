//! An abstraction's exact table: a byte an entry.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::abstraction::Abstraction;
use super::index::Index;
use crate::budget::Limit;
use crate::puzzle::Label;
use crate::tables::{Store, TableError, TableFile, TableSpec};

/// An entry is its distance plus one, and 0 if it cannot reach the goal. This one stands for every
/// greater distance too.
const SATURATED: u8 = u8::MAX;

/// A table that is built in fewer seconds than this is not worth saving.
const WORTH_SAVING: f64 = 0.02;

pub(crate) struct Table {
    pub(super) index: Index,
    pub file: TableFile,
}

impl Table {
    pub fn spec(abstraction: &Abstraction) -> TableSpec {
        let build_seconds = abstraction.build_seconds();
        TableSpec {
            subject: abstraction.subject(),
            bytes: abstraction.entries(),
            scratch_bytes: abstraction.scratch_bytes(),
            build_seconds,
            index_seconds: 0.0,
            // The same walls seldom come again, so a batch of such boards would only fill the cache.
            is_worth_saving: !abstraction.space.has_walls() && build_seconds > WORTH_SAVING,
        }
    }

    /// Loads or builds the table.
    pub fn load(abstraction: &Abstraction, store: &mut Store<'_>) -> Result<Arc<Self>, Limit> {
        let meter = store.meter;
        let build = || Self::build(abstraction, meter);
        store.get(Self::spec(abstraction), build, |file| {
            let index = Index::new(abstraction);
            match file.payload().len() == index.rows * index.columns {
                true => Ok(Self { index, file }),
                false => Err(TableError::Damaged("its length does not fit its rules".into())),
            }
        })
    }

    /// How many entries lie at each distance.
    pub fn histogram(&self) -> &[u64] {
        &self.file.header.histogram
    }

    /// Whether some entries hold less than their whole distance.
    pub fn is_saturated(&self) -> bool {
        self.histogram().len() > SATURATED.into()
    }

    /// The distance of a board of classes, or as much of it as a byte holds; `None` if it cannot
    /// reach the goal.
    pub fn distance_of(&self, cells: &[Label]) -> Option<u8> {
        Self::decode(self.file.payload()[self.index.entry(cells)])
    }

    #[inline(always)]
    pub(super) fn decode(byte: u8) -> Option<u8> {
        byte.checked_sub(1)
    }

    /// The entries at `distances`, in a table that is unsaturated.
    pub fn entries_at(&self, distances: &RangeInclusive<u64>) -> impl Iterator<Item = usize> {
        let is_wanted = |byte| Self::decode(byte).is_some_and(|it| distances.contains(&it.into()));
        self.file.payload().iter().enumerate().filter(move |it| is_wanted(*it.1)).map(|it| it.0)
    }

    /// The board of an entry, in a table that is not additive.
    pub fn board(&self, entry: usize) -> Vec<Label> {
        let (mut sequence, mut cells) = (Vec::new(), Vec::new());
        self.index.unrank(entry / self.index.columns, &mut sequence);
        Index::lay_out(&sequence, &self.index.blanks(entry % self.index.columns), &mut cells);
        cells
    }
}

impl AsRef<TableFile> for Table {
    fn as_ref(&self) -> &TableFile {
        &self.file
    }
}
