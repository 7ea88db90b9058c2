//! The all-pairs table as a file: the one built in, or an exported copy.

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use super::State;
use super::layout::{Layout, SUBJECT};
use crate::tables::{Header, TableError};

static BUILT_IN: LazyLock<Table> = LazyLock::new(|| {
    let file: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/binary.slidetab"));
    let (header, offset) = Header::decode(file).expect("the build wrote this header");
    Table { file: file.into(), header, offset }
});

#[inline]
pub(crate) fn built_in_layout() -> Layout<'static> {
    static LAYOUT: LazyLock<Layout> = LazyLock::new(|| BUILT_IN.layout());
    *LAYOUT
}

/// The distances between all pairs of boards, in the table file format.
///
/// ```
/// use slidetab::binary::Table;
///
/// let exported = Table::built_in().as_bytes().to_vec();
/// let table = Table::from_bytes(exported)?;
/// assert_eq!(table.distance("x00/000/111".parse()?, "111/000/x00".parse()?), Some(22));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Table {
    file: Cow<'static, [u8]>,
    header: Header,
    offset: usize,
}

impl Table {
    /// The table inside the program.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// Loads an exported table, and checks it against its checksum.
    pub fn from_bytes(file: impl Into<Cow<'static, [u8]>>) -> Result<Self, TableError> {
        let file = file.into();
        let (header, offset) = Header::check(&file)?;
        header.expect_subject(SUBJECT)?;
        if Layout::new(&file[offset..]).is_none() {
            return Err(TableError::Damaged("it is too short to hold its index".into()));
        }
        Ok(Self { file, header, offset })
    }

    /// The whole file, as `slidetab tables export` writes it.
    pub fn as_bytes(&self) -> &[u8] {
        &self.file
    }

    /// The fewest moves that turn `a` into `b`, or `None` if their numbers of `1`s differ.
    pub fn distance(&self, a: State, b: State) -> Option<u8> {
        self.layout().distance(a, b)
    }

    /// How many ordered pairs of boards lie at each distance.
    pub fn histogram(&self) -> &[u64] {
        &self.header.histogram
    }

    /// The XXH3 checksum of the entries.
    pub fn checksum(&self) -> u64 {
        self.header.checksum
    }

    /// Proves the table right: its checksum, then every entry against its neighbours.
    ///
    /// Only the true distances are 0 at the goal and, everywhere else, one more than at the
    /// nearest neighbour.
    pub fn verify(&self) -> Result<(), TableError> {
        Header::check(&self.file)?;
        let layout = self.layout();
        let mut histogram = Vec::new();
        for goal in State::all() {
            for start in State::all().filter(|start| start.ones() == goal.ones()) {
                let neighbours = start.neighbours().into_iter().flatten();
                let nearest = neighbours.filter_map(|next| layout.distance(next, goal)).min();
                let due = if start == goal { Some(0) } else { nearest.map(|d| usize::from(d) + 1) };
                let entry = layout.distance(start, goal).map(usize::from);
                let Some(distance) = entry.filter(|_| entry == due) else {
                    return Err(TableError::Damaged(format!(
                        "the entry for {start} to {goal} disagrees with its neighbours"
                    )));
                };
                histogram.resize(histogram.len().max(distance + 1), 0);
                histogram[distance] += 1;
            }
        }
        if histogram != self.header.histogram {
            return Err(TableError::Damaged("its histogram disagrees with its entries".into()));
        }
        Ok(())
    }

    fn layout(&self) -> Layout<'_> {
        Layout::new(&self.file[self.offset..]).expect("the length was checked on loading")
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("header", &self.header).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sealed(payload: &[u8], histogram: &[u64]) -> Result<Table, TableError> {
        let header = Header::new(SUBJECT, histogram.to_vec(), payload);
        Table::from_bytes([&header.encode(), payload].concat())
    }

    #[test]
    fn a_wrong_entry_under_a_right_checksum_fails_verification() {
        let payload = &BUILT_IN.file[BUILT_IN.offset..];
        for place in [1, 9_300, 50_000, payload.len() - 1] {
            let mut wrong = payload.to_vec();
            wrong[place] ^= 2;
            let error = sealed(&wrong, BUILT_IN.histogram()).unwrap().verify().unwrap_err();
            assert!(error.to_string().contains("disagrees with its neighbours"), "{error}");
        }
        let error = sealed(payload, &[1]).unwrap().verify().unwrap_err();
        assert!(error.to_string().contains("histogram"), "{error}");
        assert!(sealed(&payload[..100], &[]).is_err());
    }
}
