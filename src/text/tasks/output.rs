//! The lines that a program printed for a task file.

use std::io::{self, Read};

use crate::text::error::{ReadError, quoted};
use crate::text::scanner::Scanner;

/// More of a line than a message shows.
const LONGEST_LINE: usize = 64;

/// Reads an output in any encoding and with any line ends. Spaces around a line and empty lines
/// at the end do not count; all else does, comments included.
pub(crate) struct OutputReader<R>(Scanner<R>);

/// One line of an output.
pub(crate) enum OutputLine {
    Answer(bool),
    /// The start of an answer, at which the output ends with no line end.
    Cut(String),
    /// Anything else, described for a message.
    Other(String),
}

impl<R: Read> OutputReader<R> {
    pub fn new(input: R) -> Self {
        Self(Scanner::new(input))
    }

    /// The next line, if there is one. Nothing should be read after one that is no answer.
    pub fn line(&mut self) -> io::Result<Option<OutputLine>> {
        let line = |text: String| match text.trim() {
            cut @ ("Y" | "Ye" | "N") if !text.ends_with('\n') => OutputLine::Cut(quoted(cut)),
            "Yes" => OutputLine::Answer(true),
            "No" => OutputLine::Answer(false),
            "" => OutputLine::Other("an empty line".into()),
            text => OutputLine::Other(quoted(text)),
        };
        match self.text() {
            Ok(text) => Ok(text.map(line)),
            Err(error) => match error.io_error() {
                Some(io) => Err(io::Error::new(io.kind(), io.to_string())),
                None => Ok(Some(OutputLine::Other(format!("no answer ({})", error.cause())))),
            },
        }
    }

    /// The next line, with its line end if it has one.
    fn text(&mut self) -> Result<Option<String>, ReadError> {
        let (scanner, mut text) = (&mut self.0, String::new());
        scanner.mark();
        scanner.skip_while(|c| c == ' ')?;
        while let Some(c) = scanner.peek()?.filter(|&c| c != '\n') {
            if text.len() < LONGEST_LINE {
                text.push(c);
            } else if c != ' ' {
                return Ok(Some(text + "..."));
            }
            scanner.advance();
        }
        text.extend(scanner.take_comment().map(|comment| format!("#{comment}")));
        let line_end = scanner.peek()?;
        scanner.advance();
        let is_end = text.is_empty()
            && scanner.skip_while(|c| c == ' ' || c == '\n')?.is_none()
            && !scanner.has_comment();
        text.extend(line_end);
        Ok((!is_end).then_some(text))
    }
}
