//! The boards and the rules of a call.

use slidetab::text::{BoardReader, ReadError, Target};
use slidetab::{Metric, Puzzle, Rules};

use super::Call;
use super::failure::{Failure, parsed};
use crate::host::{Update, post};

impl Call {
    pub(super) fn puzzle(&self) -> Result<Puzzle, Failure> {
        let start = self.read("board", &self.board, BoardReader::single)?;
        Ok(self.target()?.puzzle(start)?.with_metric(self.metric()?)?)
    }

    /// The goal and its rules, for a call that has no board.
    pub(super) fn rules(&self) -> Result<Rules, Failure> {
        let rules = self.target()?.rules(parsed("size", &self.size)?, self.blanks.unwrap_or(1));
        let rules = rules.ok_or_else(|| Failure::input("give the size, such as \"4x4\""))?;
        Ok(rules?.with_metric(self.metric()?)?)
    }

    fn target(&self) -> Result<Target, Failure> {
        self.read("goal", self.goal.as_deref().unwrap_or("standard"), BoardReader::goal)
    }

    fn metric(&self) -> Result<Metric, Failure> {
        Ok(parsed("metric", &self.metric)?.unwrap_or_default())
    }

    fn read<'a, T>(
        &self,
        name: &str,
        text: &'a str,
        read: fn(&mut BoardReader<&'a [u8]>) -> Result<T, ReadError>,
    ) -> Result<T, Failure> {
        let mut reader = BoardReader::new(text.as_bytes())
            .size(parsed("size", &self.size)?)
            .blank(self.blank.as_deref())
            .blanks(self.blanks.unwrap_or(1));
        let found = read(&mut reader).map_err(|error| Failure::reading(name, &error))?;
        for note in reader.take_notes() {
            post(&Update::Warning { text: format!("{name}: {note}") });
        }
        Ok(found)
    }
}
