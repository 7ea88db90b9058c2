//! The scanner's decoder in WebAssembly.
//!
//! `encoding_rs` links the tables of every East Asian encoding, which are a fifth of a page's
//! download. A byte order mark can only name UTF-16, and this decodes it to the same bytes.

use std::collections::VecDeque;
use std::io::{self, Read};

/// Gives UTF-8 where a byte order mark names UTF-16, and otherwise the bytes as they are.
pub(super) struct Decoder<R> {
    input: R,
    has_begun: bool,
    /// Makes a code unit of two bytes, if the input is UTF-16.
    unit: Option<fn([u8; 2]) -> u16>,
    undecoded: Vec<u8>,
    ready: VecDeque<u8>,
}

pub(super) fn decoder<R: Read>(input: R) -> Decoder<R> {
    Decoder { input, has_begun: false, unit: None, undecoded: Vec::new(), ready: VecDeque::new() }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.has_begun, true) {
            let mut start = Vec::new();
            self.input.by_ref().take(3).read_to_end(&mut start)?;
            self.unit = match start[..] {
                [0xff, 0xfe, _] => Some(u16::from_le_bytes),
                [0xfe, 0xff, _] => Some(u16::from_be_bytes),
                _ => None,
            };
            match self.unit {
                Some(_) => self.undecoded = start.split_off(2),
                None => self.ready = start.into(),
            }
        }
        while self.ready.is_empty() {
            let Some(unit) = self.unit else { return self.input.read(out) };
            let mut chunk = [0; 4096];
            let len = self.input.read(&mut chunk)?;
            if len == 0 {
                let is_cut = !std::mem::take(&mut self.undecoded).is_empty();
                self.ready.extend(if is_cut { "\u{fffd}" } else { "" }.bytes());
                break;
            }
            self.undecoded.extend(&chunk[..len]);
            let mut units: Vec<_> =
                self.undecoded.as_chunks().0.iter().copied().map(unit).collect();
            // A high surrogate waits for its partner.
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
            self.undecoded.drain(..2 * units.len());
            self.ready.extend(String::from_utf16_lossy(&units).bytes());
        }
        self.ready.read(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_the_bytes_that_the_native_decoder_gives() {
        const BYTES: [u8; 5] = [0, b'1', 0xd8, 0xdc, 0x20];
        let all = |reader: Box<dyn Read + '_>| {
            io::BufReader::new(reader).bytes().map(Result::unwrap).collect::<Vec<_>>()
        };
        for mark in [&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"] {
            for (len, code) in
                (0..6).flat_map(|len| (0..5usize.pow(len)).map(move |code| (len, code)))
            {
                let tail = (0..len).map(|place| BYTES[code / 5usize.pow(place) % 5]);
                let file: Vec<u8> = mark.iter().copied().chain(tail).collect();
                let (first, second) = file.split_at(code % (file.len() + 1));
                let mut native = encoding_rs_io::DecodeReaderBytesBuilder::new();
                let native = all(Box::new(native.utf8_passthru(true).build(&file[..])));
                assert_eq!(all(Box::new(decoder(first.chain(second)))), native, "{file:x?}");
            }
        }
    }
}
