//! Turns bytes, as editors and shells save them, into plain characters.
//!
//! Whatever the encoding, what comes out has `\n` for a line end, a space for any other white
//! space, ASCII for full-width forms, and no comments. The scanner never reads further ahead
//! than the character asked for, so a reader on a pipe waits only when it must.

use std::io::{ErrorKind, Read};

use super::ReadError;

/// Small enough to stay in the processor's cache between the copy and the parse.
const BUFFER_LEN: usize = 1 << 17;
/// Most inputs are a few lines, so the buffer starts at one page.
const FIRST_BUFFER_LEN: usize = 1 << 12;
/// The most bytes from one [`Scanner::mark`] to the next. It is what ends an endless comment,
/// run of commas or pair of brackets, which would never pass any other limit.
const LONGEST_GAP: usize = 8 << 20;
const CTRL_Z: char = '\x1a';
/// After a `#`, these would pass for comments and silently take the rest of their row with them.
const SPREADSHEET_ERRORS: [&str; 8] =
    ["N/A", "DIV/0!", "NAME?", "NULL!", "NUM!", "REF!", "SPILL!", "VALUE!"];

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Unknown,
    Utf8,
    Utf16 { big_endian: bool },
}

pub(super) struct Scanner<R> {
    input: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    exhausted: bool,
    read_since_mark: usize,
    encoding: Encoding,
    peeked: Option<char>,
    /// The last character was a CR, so an LF now is part of the same line end.
    after_cr: bool,
    in_comment: bool,
    line: u64,
}

impl<R: Read> Scanner<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            buffer: vec![0; FIRST_BUFFER_LEN],
            start: 0,
            end: 0,
            exhausted: false,
            read_since_mark: 0,
            encoding: Encoding::Unknown,
            peeked: None,
            after_cr: false,
            in_comment: false,
            line: 1,
        }
    }

    /// The line of the next character.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the line end just passed was that of a comment.
    pub fn line_had_comment(&self) -> bool {
        self.in_comment
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::at(self.line, cause)
    }

    /// Notes that the input has just yielded something: a task, a line of tiles or a move.
    #[inline]
    pub fn mark(&mut self) {
        self.read_since_mark = 0;
    }

    /// The next character, which stays the next until [`Scanner::advance`].
    #[inline(always)]
    pub fn peek(&mut self) -> Result<Option<char>, ReadError> {
        if self.peeked.is_none() {
            self.peeked = match self.buffer[..self.end].get(self.start) {
                Some(&byte @ (b' ' | b'$'..=b'~')) if self.encoding == Encoding::Utf8 => {
                    self.start += 1;
                    self.after_cr = false;
                    Some(byte.into())
                }
                _ => self.next_plain()?,
            };
        }
        Ok(self.peeked)
    }

    #[inline]
    pub fn advance(&mut self) {
        self.line += u64::from(self.peeked.take() == Some('\n'));
    }

    /// Skips the characters that `skip` accepts, and peeks at the one after them.
    pub fn skip_while(&mut self, skip: impl Fn(char) -> bool) -> Result<Option<char>, ReadError> {
        while self.peek()?.is_some_and(&skip) {
            self.advance();
        }
        self.peek()
    }

    /// Skips the white space that has already arrived, and gives the raw bytes after it, for
    /// a faster parser to take from with [`Scanner::consume`]. They may be none at any time.
    pub fn buffered(&mut self) -> &[u8] {
        if matches!(self.peeked, Some(' ' | '\n')) {
            self.advance();
        }
        if self.encoding != Encoding::Utf8 || self.peeked.is_some() {
            return &[];
        }
        while let Some(&byte @ (b' ' | b'\r' | b'\n')) = self.buffer[..self.end].get(self.start) {
            self.line += u64::from(byte == b'\r' || (byte == b'\n' && !self.after_cr));
            self.after_cr = byte == b'\r';
            self.start += 1;
        }
        &self.buffer[self.start..self.end]
    }

    /// Takes whole lines, each with its LF, from the front of [`Scanner::buffered`].
    pub fn consume(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.line += lines;
        if bytes > 0 {
            self.after_cr = false;
            self.mark();
        }
    }

    /// Whether more than a line end has arrived and is still unread.
    pub fn has_buffered_text(&self) -> bool {
        let unread = &self.buffer[self.start..self.end];
        unread.iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace())
    }

    pub fn input(&mut self) -> &mut R {
        &mut self.input
    }

    fn next_plain(&mut self) -> Result<Option<char>, ReadError> {
        self.in_comment = false;
        let mut comment = String::new();
        while let Some(c) = self.decode()? {
            let after_cr = std::mem::replace(&mut self.after_cr, c == '\r');
            return Ok(Some(match c {
                '\n' if after_cr => continue,
                '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
                '\0' => return Err(self.fault("this is not text: it holds a zero byte")),
                _ if self.in_comment => {
                    comment.extend((comment.len() < 8).then_some(c));
                    match SPREADSHEET_ERRORS.contains(&comment.as_str()) {
                        true => {
                            return Err(self.fault(format!("#{comment} is a spreadsheet error")));
                        }
                        false => continue,
                    }
                }
                '#' | '＃' => {
                    self.in_comment = true;
                    continue;
                }
                // Byte order marks, also of files joined together, and zero-width characters.
                '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => continue,
                CTRL_Z => return self.expect_end().map(|()| None),
                char::REPLACEMENT_CHARACTER => {
                    return Err(self.fault("this is not text in UTF-8 or UTF-16"));
                }
                '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
                _ if c.is_whitespace() => ' ',
                _ => c,
            }));
        }
        Ok(None)
    }

    /// Ctrl-Z ends a DOS text file, but must not hide what comes after it.
    fn expect_end(&mut self) -> Result<(), ReadError> {
        while let Some(c) = self.decode()? {
            if !c.is_whitespace() && c != CTRL_Z {
                return Err(self.fault("the text goes on after a Ctrl-Z, which marks its end"));
            }
        }
        Ok(())
    }

    /// The next character as written; bytes that are none give the replacement character.
    fn decode(&mut self) -> Result<Option<char>, ReadError> {
        if self.encoding == Encoding::Unknown {
            self.encoding = match *self.fill(2)? {
                [0xff, 0xfe] | [1..=0x7f, 0] => Encoding::Utf16 { big_endian: false },
                [0xfe, 0xff] | [0, 1..=0x7f] => Encoding::Utf16 { big_endian: true },
                _ => Encoding::Utf8,
            };
        }
        let Some(&first) = self.fill(1)?.first() else { return Ok(None) };
        let (c, len) = match self.encoding {
            Encoding::Utf16 { big_endian } => self.decode_utf16(big_endian)?,
            _ if first.is_ascii() => (Some(first.into()), 1),
            // A no-break space in Windows-1252 or Latin-1, which starts no UTF-8 character.
            _ if first == 0xa0 => (Some(' '), 1),
            _ => {
                let bytes = self.fill(first.leading_ones().min(4) as usize)?;
                let c = str::from_utf8(bytes).ok().and_then(|text| text.chars().next());
                (c, c.map_or(1, char::len_utf8))
            }
        };
        self.start += len;
        Ok(Some(c.unwrap_or(char::REPLACEMENT_CHARACTER)))
    }

    fn decode_utf16(&mut self, big_endian: bool) -> Result<(Option<char>, usize), ReadError> {
        let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        for len in [2, 4] {
            let units = self.fill(len)?.as_chunks().0.iter().copied().map(unit);
            if let Some(Ok(c)) = char::decode_utf16(units).next() {
                return Ok((Some(c), len));
            }
        }
        Ok((None, self.fill(2)?.len()))
    }

    /// The next `len` bytes, or as many as the input has left.
    fn fill(&mut self, len: usize) -> Result<&[u8], ReadError> {
        while self.end - self.start < len && !self.exhausted {
            if self.read_since_mark > LONGEST_GAP {
                let most = LONGEST_GAP >> 20;
                return Err(
                    self.fault(format!("nothing but spaces, marks or comments for {most} MiB"))
                );
            }
            if self.end == self.buffer.len() {
                self.buffer.resize(BUFFER_LEN, 0);
            }
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.exhausted = true,
                Ok(read) => {
                    self.end += read;
                    self.read_since_mark += read;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(&self.buffer[self.start..self.end.min(self.start + len)])
    }
}
