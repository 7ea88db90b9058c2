//! The tokens of a task file, and what stands between them.

use std::io::Read;

use crate::text::error::{ReadError, quoted};
use crate::text::scanner::Scanner;

/// Far longer than any number of 64 bits.
pub(super) const LONGEST_WORD: usize = 64;

/// Whether a character parts two tokens on a line.
pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ' ' | ',' | ';' | '"' | '\'')
}

/// Whether a token that is `len` long so far ends before `c`.
#[inline]
pub(super) fn ends_at(c: char, len: usize) -> bool {
    is_separator(c) || c == '\n' || (c == '/' && len > 0)
}

/// Skips to the next token, on whichever line.
pub(super) fn skip_separators(scanner: &mut Scanner<impl Read>) -> Result<Option<char>, ReadError> {
    scanner.skip_while(|c| is_separator(c) || c == '\n')
}

/// The characters up to the next separator, line end or slash, held without allocating.
pub(super) struct Word {
    bytes: [u8; LONGEST_WORD],
    len: usize,
}

impl Word {
    pub fn read(scanner: &mut Scanner<impl Read>) -> Result<Self, ReadError> {
        let mut word = Self { bytes: [0; LONGEST_WORD], len: 0 };
        while let Some(c) = scanner.peek()? {
            if ends_at(c, word.len) {
                break;
            }
            let Some(room) = word.bytes.get_mut(word.len..word.len + c.len_utf8()) else {
                return Err(scanner.too_long(quoted(word.text()), LONGEST_WORD));
            };
            word.len += c.encode_utf8(room).len();
            scanner.advance();
        }
        Ok(word)
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len]).expect("only whole characters are stored")
    }
}

/// Reads a number, which a fault calls `name`.
pub(super) fn number(text: &str, name: &str) -> Result<u64, String> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    // A spreadsheet writes `2.0`; `1.000` may be a thousand.
    text.strip_suffix(".0").unwrap_or(text).parse().map_err(|_| {
        let fault = if is_digits(text) {
            "does not fit 64 bits"
        } else if text.strip_prefix('-').is_some_and(is_digits) {
            "is negative"
        } else {
            "is not a whole number"
        };
        format!("{name} {fault}: {}", quoted(text))
    })
}
