//! Fixed shares of a search, for machines that do not talk to each other.

use std::{fmt, str::FromStr};

use twox_hash::XxHash3_64;

use crate::puzzle::Shape;

/// One of several fixed, disjoint shares of a search, written `I/N` with I from 1 to N.
///
/// A move sequence belongs to the shard that a hash of its first moves names. That depends
/// only on the board's shape, the blank's cell and N, never on tables, threads or the release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The most shards that one search can have.
    pub const MAX_COUNT: u32 = 4096;

    /// Shard number `index` of `count`, if `1 <= index <= count <= MAX_COUNT`.
    pub fn new(index: u32, count: u32) -> Option<Self> {
        ((1..=count).contains(&index) && count <= Self::MAX_COUNT).then_some(Self { index, count })
    }

    /// How deep duplicates are pruned in a shard. Which of two equivalent solutions survives
    /// decides which shards find one, so this must not depend on what is cached.
    pub(crate) fn pruning(shape: Shape) -> Option<usize> {
        match shape.cells() {
            17..=25 => Some(14),
            ..=crate::engine::classic::pruning::MAX_CELLS => Some(10),
            _ => None,
        }
    }

    /// Shares are made of the shortest prefixes of which there are this many.
    pub(super) fn prefixes_wanted(self) -> usize {
        (64 * self.count as usize).max(8192)
    }

    /// Whether the sequences that start with the moves packed in `prefix` are this shard's.
    pub(super) fn owns(self, prefix: u128) -> bool {
        XxHash3_64::oneshot(&prefix.to_le_bytes()) % u64::from(self.count)
            == u64::from(self.index - 1)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = crate::text::ReadError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(index, count): (&str, &str)| Self::new(index.parse().ok()?, count.parse().ok()?);
        text.split_once('/').and_then(parse).ok_or_else(|| {
            Self::Err::new(format!(
                "a shard is I/N, with I from 1 to N and N at most {}",
                Self::MAX_COUNT
            ))
        })
    }
}

crate::text::serde_as_text!(Shard);
