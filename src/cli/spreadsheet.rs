//! CSV for a spreadsheet: in a sheet's own dialect, and with no text that could run as a formula.

use std::io::{self, Write};

use slidetab::text::Sheet;

/// A spreadsheet may split at any of these, whichever one the file uses. It then sees no quotes,
/// which count only at the start of a cell, so a line end inside a cell also starts a new one.
const BREAKS: [char; 5] = [',', ';', '\t', '\r', '\n'];
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// How a CSV file is written.
#[derive(Clone, Copy)]
pub struct Dialect {
    separator: u8,
    /// It also decides the encoding.
    pub byte_order_mark: &'static [u8],
}

impl Default for Dialect {
    fn default() -> Self {
        Self { separator: b',', byte_order_mark: b"" }
    }
}

impl Dialect {
    pub fn of(sheet: &Sheet) -> Self {
        Self { separator: sheet.separator(), byte_order_mark: sheet.byte_order_mark() }
    }

    /// Writes the lines that `write` gives to a CSV writer. A struct gets a header if `with_header`.
    pub fn write(
        self,
        out: &mut dyn Write,
        with_header: bool,
        write: impl FnOnce(&mut csv::Writer<Vec<u8>>) -> csv::Result<()>,
    ) -> io::Result<()> {
        let mut format = csv::WriterBuilder::new();
        format.delimiter(self.separator).has_headers(with_header).buffer_capacity(256);
        let mut csv = format.from_writer(Vec::new());
        write(&mut csv)?;
        let lines =
            self.escape_formulas(csv.into_inner().map_err(csv::IntoInnerError::into_error)?);
        let encode = match self.byte_order_mark {
            b"\xff\xfe" => u16::to_le_bytes,
            b"\xfe\xff" => u16::to_be_bytes,
            _ => return out.write_all(&lines),
        };
        String::from_utf8_lossy(&lines)
            .encode_utf16()
            .try_for_each(|unit| out.write_all(&encode(unit)))
    }

    /// Puts an apostrophe wherever a cell could start with a formula: `x;=1` becomes `x;'=1`.
    /// Bytes that are not UTF-8 are kept.
    fn escape_formulas(self, lines: Vec<u8>) -> Vec<u8> {
        if lines.iter().all(|byte| byte.is_ascii() && !FORMULA_SIGNS.contains(&(*byte).into())) {
            return lines;
        }
        let mut escaped = Vec::with_capacity(lines.len());
        // Where a cell may have started, if nothing visible has followed.
        let (mut cell_start, mut is_quoted) = (Some(0), false);
        for chunk in lines.utf8_chunks() {
            for c in chunk.valid().chars() {
                escaped.extend(c.encode_utf8(&mut [0; 4]).as_bytes());
                let is_break =
                    if c == char::from(self.separator) { !is_quoted } else { BREAKS.contains(&c) };
                if is_break {
                    cell_start = Some(escaped.len());
                } else if c == '"' {
                    is_quoted = !is_quoted;
                    cell_start = cell_start.and(Some(escaped.len()));
                } else if !(c.is_whitespace() || c.is_control() || c == '\u{feff}')
                    && let Some(start) = cell_start.take()
                    && FORMULA_SIGNS.contains(&c)
                {
                    escaped.insert(start, b'\'');
                }
            }
            escaped.extend(chunk.invalid());
        }
        escaped
    }
}
