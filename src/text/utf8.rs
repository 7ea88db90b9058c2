//! Gives UTF-8 where a byte order mark names UTF-16, and otherwise the bytes as they are.

use std::io::Read;

#[cfg(feature = "utf-16")]
pub(super) type Utf8<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;
#[cfg(not(feature = "utf-16"))]
pub(super) type Utf8<R> = R;

pub(super) fn utf8<R: Read>(input: R) -> Utf8<R> {
    #[cfg(feature = "utf-16")]
    let input = encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
    input
}
