//! No table file causes a panic, even one whose checksums are right, and none that passes
//! verification gives a wrong distance.

#![no_main]

use slidetab::binary::{self, State, Table};
use twox_hash::XxHash3_64;

/// Where the header starts.
const PREAMBLE_LEN: usize = 24;

/// A file with this header and payload, and the header's checksum that gets it decoded.
fn sealed(header: &[u8], payload: &[u8]) -> Vec<u8> {
    let mut file = Table::built_in().as_bytes()[..12].to_vec();
    file.extend((header.len() as u32).to_le_bytes());
    file.extend(XxHash3_64::oneshot(header).to_le_bytes());
    file.extend(header);
    file.resize(file.len().next_multiple_of(64), 0);
    [&file, payload].concat()
}

/// The built-in table, with bytes of its payload replaced as `edits` say and sealed again.
fn edited(edits: &[u8]) -> Vec<u8> {
    let file = Table::built_in().as_bytes();
    let end = PREAMBLE_LEN + usize::from(file[12]);
    let (mut header, mut payload) =
        (file[PREAMBLE_LEN..end].to_vec(), file[end.next_multiple_of(64)..].to_vec());
    for &[a, b, c, byte] in edits.as_chunks().0 {
        let place = u32::from_le_bytes([a, b, c, 0]) as usize % payload.len();
        payload[place] = byte;
    }
    header.splice(header.len() - 8.., XxHash3_64::oneshot(&payload).to_le_bytes());
    sealed(&header, &payload)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Table::from_bytes(bytes.to_vec());
    let _ = Table::from_bytes(sealed(bytes, &[]));

    let table = Table::from_bytes(edited(bytes)).unwrap();
    let pairs = State::all().zip(State::all().skip(bytes.len()).chain(State::all()));
    let is_right =
        pairs.filter(|&(a, b)| table.distance(a, b) != binary::distance(a, b)).count() == 0;
    assert!(is_right || table.verify().is_err());
});
