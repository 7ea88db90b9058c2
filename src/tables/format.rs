//! The table file: a checked header, then a payload that is read in place.
//!
//! ```text
//! 0        8         12              16                24       a multiple of 64
//! SLIDETAB | version | header length | header checksum | header | zeros | payload
//! ```
//!
//! Format 1 holds the tables of the classic puzzle. Format 2 has the same header, and holds those
//! of other rules, a byte an entry. The first word of a subject says which format and metric it has.
//!
//! This module knows bytes, not puzzles, and is the only one that uses bincode.
//! `build.rs` includes it, so it imports nothing else of ours.

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

const MAGIC: &[u8; 8] = b"SLIDETAB";
const NEWEST_VERSION: u32 = 2;
const PREAMBLE_LEN: usize = 24;
/// The payload starts on a cache line.
const ALIGNMENT: usize = 64;
/// No payload starts further into its file than this.
pub(crate) const MAX_HEADER_LEN: usize = 1 << 16;

/// Why a table file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The file could not be read or written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file does not start as table files do.
    #[error("not a slidetab table file")]
    NotATable,
    /// The file is in a format that this release does not know.
    #[error(
        "table format {0} is from a newer slidetab; this one reads up to format {NEWEST_VERSION}"
    )]
    NewerFormat(u32),
    /// The file is not as it was written; the text says how.
    #[error("damaged table: {0}")]
    Damaged(String),
    /// The file is sound, but holds another table than the one wanted.
    #[error("holds the table {found:?}, not {wanted:?}")]
    #[non_exhaustive]
    WrongTable {
        /// What the file holds.
        found: String,
        /// What it should hold.
        wanted: String,
    },
}

fn damaged(how: &str) -> TableError {
    TableError::Damaged(how.to_owned())
}

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Metric {
    SingleTile,
    MultiTile,
}

/// The format version and the metric of the table `subject`.
fn kind_of(subject: &str) -> (u32, Metric) {
    match subject.split(' ').next() {
        Some("stm") => (2, Metric::SingleTile),
        Some("mtm") => (2, Metric::MultiTile),
        _ => (1, Metric::SingleTile),
    }
}

/// The format version that holds the table `subject`.
pub(crate) fn version_of(subject: &str) -> u32 {
    kind_of(subject).0
}

/// What a table file says of itself. The order of the fields is part of the format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Header {
    /// What the table is for, as a line of text that names exactly one table.
    pub subject: String,
    metric: Metric,
    /// How many entries lie at each distance.
    pub histogram: Vec<u64>,
    pub payload_len: u64,
    pub checksum: u64,
}

/// Without a limit, a corrupt length makes bincode allocate until the process aborts.
fn encoding() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<MAX_HEADER_LEN>()
}

impl Header {
    pub fn new(subject: &str, histogram: Vec<u64>, payload: &[u8]) -> Self {
        Self {
            subject: subject.to_owned(),
            metric: kind_of(subject).1,
            histogram,
            payload_len: payload.len() as u64,
            checksum: XxHash3_64::oneshot(payload),
        }
    }

    /// Everything that stands before the payload.
    pub fn encode(&self) -> Vec<u8> {
        let header = bincode::serde::encode_to_vec(self, encoding())
            .expect("text and numbers always encode");
        let mut bytes = MAGIC.to_vec();
        bytes.extend(version_of(&self.subject).to_le_bytes());
        bytes.extend((header.len() as u32).to_le_bytes());
        bytes.extend(XxHash3_64::oneshot(&header).to_le_bytes());
        bytes.extend(header);
        bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
        bytes
    }

    /// Reads the header from the start of a file, and gives the payload's offset with it.
    pub fn decode(file: &[u8]) -> Result<(Self, usize), TableError> {
        let cut = || damaged("it ends inside its header");
        let rest = file.strip_prefix(MAGIC).ok_or(TableError::NotATable)?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(cut)?;
        let version = u32::from_le_bytes(*version);
        match version {
            1..=NEWEST_VERSION => {}
            0 => return Err(damaged("its format version is 0")),
            newer => return Err(TableError::NewerFormat(newer)),
        }
        let (len, rest) = rest.split_first_chunk().ok_or_else(cut)?;
        let (checksum, rest) = rest.split_first_chunk().ok_or_else(cut)?;
        let len = u32::from_le_bytes(*len) as usize;
        let encoded = rest.get(..len).ok_or_else(cut)?;
        let offset = (PREAMBLE_LEN + len).next_multiple_of(ALIGNMENT);
        let padding = file.get(PREAMBLE_LEN + len..offset).ok_or_else(cut)?;
        if XxHash3_64::oneshot(encoded) != u64::from_le_bytes(*checksum)
            || padding.iter().any(|&byte| byte != 0)
        {
            return Err(damaged("its header fails its checksum"));
        }
        let (header, _): (Self, _) = bincode::serde::decode_from_slice(encoded, encoding())
            .map_err(|_| damaged("its header does not decode"))?;
        match (version, header.metric) == kind_of(&header.subject) {
            true => Ok((header, offset)),
            false => Err(damaged("its format or metric is not that of its table")),
        }
    }

    /// Reads the header as [`Header::decode`] does, and checks the payload against it.
    pub fn check(file: &[u8]) -> Result<(Self, usize), TableError> {
        let (header, offset) = Self::decode(file)?;
        let payload = &file[offset..];
        header.expect_len(payload.len() as u64)?;
        header.expect_checksum(XxHash3_64::oneshot(payload))?;
        Ok((header, offset))
    }

    /// Fails unless the payload should have this checksum.
    pub fn expect_checksum(&self, checksum: u64) -> Result<(), TableError> {
        if checksum == self.checksum {
            return Ok(());
        }
        Err(damaged("its entries fail their checksum"))
    }

    /// Fails unless the payload should be `len` bytes long.
    pub fn expect_len(&self, len: u64) -> Result<(), TableError> {
        if len == self.payload_len {
            return Ok(());
        }
        let promised = self.payload_len;
        Err(TableError::Damaged(format!(
            "it holds {len} bytes where its header promises {promised}"
        )))
    }

    /// Fails unless this is the header of the table `wanted`.
    pub fn expect_subject(&self, wanted: &str) -> Result<(), TableError> {
        if self.subject == wanted {
            return Ok(());
        }
        Err(TableError::WrongTable { found: self.subject.clone(), wanted: wanted.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flipped_bit_and_every_cut_is_noticed() {
        let payload = b"some entries";
        let file = [&Header::new("test", vec![1, 2], payload).encode(), &payload[..]].concat();
        assert!(Header::check(&file).is_ok());
        for bit in 0..file.len() * 8 {
            let mut flipped = file.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(Header::check(&flipped).is_err(), "bit {bit}");
            assert!(Header::check(&file[..bit / 8]).is_err(), "cut at {}", bit / 8);
        }
    }

    #[test]
    fn a_header_with_another_metric_than_its_subject_is_refused() {
        let header = Header::new("mtm 2x2", Vec::new(), b"");
        assert_eq!(Header::decode(&header.encode()).unwrap().0, header);
        let mislabelled = Header { metric: Metric::SingleTile, ..header };
        assert!(matches!(Header::decode(&mislabelled.encode()), Err(TableError::Damaged(_))));
    }

    #[test]
    fn a_huge_length_under_a_valid_checksum_allocates_nothing() {
        let header = [&[253][..], &(1u64 << 60).to_le_bytes()].concat();
        let mut file = [&MAGIC[..], &[1, 0, 0, 0, 9, 0, 0, 0]].concat();
        file.extend(XxHash3_64::oneshot(&header).to_le_bytes());
        file.extend(header);
        file.resize(64, 0);
        let error = Header::decode(&file).unwrap_err();
        assert_eq!(error.to_string(), "damaged table: its header does not decode");
    }
}
