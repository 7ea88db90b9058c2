//! A table file in memory.

use std::io::{self, ErrorKind, Read};
use std::ops::Deref;

use super::format::MAX_HEADER_LEN;
use super::{Buffer, Header, TableError};

/// Bytes that start on a boundary of eight, since entries are read as words.
pub(super) type Bytes = Box<dyn Deref<Target = [u8]> + Send + Sync>;

/// A table's header and payload, just built or read back and checked.
pub(crate) struct TableFile {
    pub header: Header,
    bytes: Bytes,
    offset: usize,
}

impl TableFile {
    pub fn new(subject: &str, histogram: Vec<u64>, payload: Buffer) -> Self {
        Self {
            header: Header::new(subject, histogram, &payload),
            bytes: Box::new(payload),
            offset: 0,
        }
    }

    /// Reads and checks a file of `len` bytes. No memory is allocated for it until its header
    /// proves to be that of `subject`, with a payload of at most `most` bytes. The file is then
    /// copied, unless `map` gives its bytes in place.
    pub(super) fn read(
        mut file: impl Read,
        len: u64,
        subject: &str,
        most: u64,
        map: impl FnOnce() -> Option<Bytes>,
    ) -> Result<Self, TableError> {
        let (header, start, offset) = read_header(&mut file)?;
        if header.payload_len > most {
            return Err(TableError::Damaged("it is larger than this table can be".into()));
        }
        header.expect_subject(subject)?;
        header.expect_len(len.saturating_sub(offset as u64))?;
        let bytes = match map() {
            Some(bytes) => bytes,
            None => {
                let mut copy =
                    Buffer::zeroed(len).map_err(|_| io::Error::from(ErrorKind::OutOfMemory))?;
                start.as_slice().chain(file).read_exact(&mut copy)?;
                Box::new(copy)
            }
        };
        // The file may have been overwritten since its header was read.
        let (header, offset) = Header::check(&bytes)?;
        header.expect_subject(subject)?;
        Ok(Self { header, bytes, offset })
    }

    #[inline]
    pub fn payload(&self) -> &[u8] {
        &self.bytes[self.offset..]
    }
}

/// The header, the bytes read to get it, and the payload's offset.
pub(super) fn read_header(file: &mut impl Read) -> Result<(Header, Vec<u8>, usize), TableError> {
    let mut start = Vec::new();
    file.take(MAX_HEADER_LEN as u64).read_to_end(&mut start)?;
    let (header, offset) = Header::decode(&start)?;
    Ok((header, start, offset))
}
