//! Remarks on the text that a reader skipped.

use std::fmt;

use super::error::quoted;

/// Text that a reader skipped. It prints as `line 1: the remark`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    line: u64,
    remark: String,
}

impl Note {
    pub(super) fn new(line: u64, remark: impl fmt::Display) -> Self {
        Self { line, remark: remark.to_string() }
    }

    pub(super) fn skipped(line: u64, text: &str, role: &str) -> Self {
        Self::new(line, format!("skipped {} as {role}", quoted(text)))
    }

    /// The line in question, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.remark)
    }
}

/// The notes that wait to be taken. An input gets only so many, so that memory stays constant.
#[derive(Debug, Default)]
pub(super) struct Notes {
    waiting: Vec<Note>,
    made: usize,
}

impl Notes {
    const MOST: usize = 32;

    pub fn push(&mut self, note: Note) {
        if self.made < Self::MOST {
            self.made += 1;
            let place = self.waiting.partition_point(|other| other.line <= note.line);
            self.waiting.insert(place, note);
        }
    }

    /// Gives the waiting notes, in the order of their lines.
    #[inline]
    pub fn take(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.waiting)
    }
}
