//! Turns bytes, as editors and shells save them, into plain characters.
//!
//! What comes out has `\n` for a line end, a space for any other white space, ASCII for
//! full-width forms, and no comments. After the first three bytes, which may be a byte order
//! mark, it reads no further than the character asked for, so a pipe is never waited on.

use std::io::{BufReader, ErrorKind, Read};

use super::note::Notes;
use super::utf8::{Utf8, utf8};
use super::{ReadError, ReadErrorKind};

/// Small enough to stay in the processor's cache between the copy and the parse.
const BUFFER_LEN: usize = 1 << 17;
/// Most inputs are a few lines, so the buffer starts at one page.
const FIRST_BUFFER_LEN: usize = 1 << 12;
/// Taking the three bytes of a mark straight from a file would leave every later read unaligned,
/// which makes the kernel's copy three times as slow on AMD processors.
const FIRST_READ_LEN: usize = 64;
/// The most bytes from one [`Scanner::mark`] to the next. It is what ends an endless comment,
/// run of commas or pair of brackets, which would never pass any other limit.
const LONGEST_GAP: usize = 8 << 20;
/// The most bytes that are kept of a comment, which is enough for the largest board.
const LONGEST_COMMENT: usize = 1 << 20;
const CTRL_Z: char = '\x1a';
/// After a `#`, these would pass for comments and silently take the rest of their row with them.
const SPREADSHEET_ERRORS: [&str; 8] =
    ["N/A", "DIV/0!", "NAME?", "NULL!", "NUM!", "REF!", "SPILL!", "VALUE!"];

pub(super) struct Scanner<R> {
    input: Utf8<BufReader<R>>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    exhausted: bool,
    read_since_mark: usize,
    peeked: Option<char>,
    /// The last character was a CR, so an LF now is part of the same line end.
    after_cr: bool,
    comment: Option<String>,
    has_passed_tab: bool,
    line: u64,
    pub notes: Notes,
}

impl<R: Read> Scanner<R> {
    pub fn new(input: R) -> Self {
        let input = BufReader::with_capacity(FIRST_READ_LEN, input);
        Self {
            input: utf8(input),
            buffer: vec![0; FIRST_BUFFER_LEN],
            start: 0,
            end: 0,
            exhausted: false,
            read_since_mark: 0,
            peeked: None,
            after_cr: false,
            comment: None,
            has_passed_tab: false,
            line: 1,
            notes: Notes::default(),
        }
    }

    /// The line of the next character.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn has_comment(&self) -> bool {
        self.comment.is_some()
    }

    /// The text after the `#` of the last comment passed, in plain characters.
    pub fn take_comment(&mut self) -> Option<String> {
        self.comment.take()
    }

    /// Whether a tab has come as a space since the last call.
    pub fn take_tab(&mut self) -> bool {
        std::mem::take(&mut self.has_passed_tab)
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::at(self.line, cause)
    }

    /// The error for something that has more than the `most` bytes allowed.
    pub fn too_long(&self, what: impl std::fmt::Display, most: usize) -> ReadError {
        self.fault(format!("{what} is longer than {most} bytes")).of_kind(ReadErrorKind::TooLarge)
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
                Some(&byte @ (b' ' | b'$'..=b'~')) => {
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

    /// Takes the ASCII characters that have already arrived, up to a quote, a comment or a line end.
    /// It must follow [`Scanner::advance`].
    #[inline]
    pub fn take_ascii(&mut self) -> &str {
        let unread = &self.buffer[self.start..self.end];
        let len = unread.iter().take_while(|byte| matches!(byte, b' ' | b'('..=b'~')).count();
        self.start += len;
        str::from_utf8(&unread[..len]).expect("the bytes are ASCII")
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
        if self.peeked.is_some() {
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

    fn next_plain(&mut self) -> Result<Option<char>, ReadError> {
        let (mut in_comment, mut after_nul) = (false, false);
        while let Some(c) = self.next_char()? {
            // One NUL is padding, as after each ASCII character of UTF-16. More are damage.
            if std::mem::replace(&mut after_nul, c == '\0') && after_nul && !in_comment {
                return Err(self.not_text("this is not text: it holds zero bytes"));
            }
            if after_nul || (std::mem::replace(&mut self.after_cr, c == '\r') && c == '\n') {
                continue;
            }
            self.has_passed_tab |= c == '\t' && !in_comment;
            match plain(c) {
                None => {}
                Some(c) if in_comment && c != '\n' => self.extend_comment(c)?,
                Some('#') => (in_comment, self.comment) = (true, Some(String::new())),
                Some(CTRL_Z) => return self.expect_end().map(|()| None),
                Some(char::REPLACEMENT_CHARACTER) => {
                    return Err(self.not_text("this is not text in UTF-8 or UTF-16"));
                }
                c => return Ok(c),
            }
        }
        Ok(None)
    }

    fn extend_comment(&mut self, c: char) -> Result<(), ReadError> {
        let comment = self.comment.get_or_insert_default();
        comment.extend((comment.len() < LONGEST_COMMENT).then_some(c));
        match SPREADSHEET_ERRORS.contains(&comment.as_str()) {
            true => Err(ReadError::at(self.line, format!("#{comment} is a spreadsheet error"))),
            false => Ok(()),
        }
    }

    fn not_text(&self, cause: &str) -> ReadError {
        self.fault(cause).of_kind(ReadErrorKind::NotText)
    }

    /// Ctrl-Z ends a DOS text file, but must not hide what comes after it.
    fn expect_end(&mut self) -> Result<(), ReadError> {
        while let Some(c) = self.next_char()? {
            if !c.is_whitespace() && c != CTRL_Z && c != '\0' {
                return Err(self.fault("the text goes on after a Ctrl-Z, which marks its end"));
            }
        }
        Ok(())
    }

    /// The next character as written; a byte that starts none gives the replacement character.
    fn next_char(&mut self) -> Result<Option<char>, ReadError> {
        let Some(&first) = self.fill(1)?.first() else { return Ok(None) };
        let (c, len) = match first {
            ..0x80 => (first.into(), 1),
            // The no-break space of Latin-1, which starts no UTF-8 character.
            0xa0 => (' ', 1),
            _ => {
                let bytes = self.fill(first.leading_ones().min(4) as usize)?;
                let c = str::from_utf8(bytes).ok().and_then(|text| text.chars().next());
                c.map_or((char::REPLACEMENT_CHARACTER, 1), |c| (c, c.len_utf8()))
            }
        };
        self.start += len;
        Ok(Some(c))
    }

    /// The next `len` bytes, or as many as the input has left.
    fn fill(&mut self, len: usize) -> Result<&[u8], ReadError> {
        while self.end - self.start < len && !self.exhausted {
            if self.read_since_mark > LONGEST_GAP {
                let most = LONGEST_GAP >> 20;
                let cause = format!("nothing but spaces, marks or comments for {most} MiB");
                return Err(self.fault(cause).of_kind(ReadErrorKind::TooLarge));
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

/// The plain form of a character, unless it is invisible.
fn plain(c: char) -> Option<char> {
    Some(match c {
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        // Byte order marks, also of files joined together; zero-width characters; emoji style.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' => return None,
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '−' => '-',
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}
