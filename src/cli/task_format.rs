//! What `check`, `generate` and `stress` share: a task file's format, and its statement's limits.

use slidetab::Shape;
use slidetab::text::{TaskFormat, TaskLimits};

use super::failure::Failure;
use super::rules::RuleArgs;

#[derive(clap::Args, Default)]
pub struct FormatArgs {
    /// The boards' shape [default: 3x3]
    #[arg(long, value_name = "RxC")]
    pub size: Option<Shape>,
    /// The tiles, one character each; the blank is x [default: 01]
    #[arg(long, value_name = "CHARS")]
    pub tiles: Option<String>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

impl FormatArgs {
    pub fn is_given(&self) -> bool {
        self.size.is_some() || self.tiles.is_some() || self.rules.is_given()
    }

    pub fn format(&self) -> Result<TaskFormat, Failure> {
        let shape = self.size.unwrap_or_else(|| TaskFormat::default().shape());
        let tiles = self.tiles.as_deref().unwrap_or("01");
        let format = TaskFormat::new(shape, tiles).map_err(Failure::usage)?;
        format.with_moves(self.rules.blanks(), self.rules.metric()).map_err(Failure::usage)
    }

    /// The format, for tasks that are to be generated.
    pub fn generated(&self) -> Result<TaskFormat, Failure> {
        if self.tiles.as_ref().is_some_and(|tiles| tiles.contains(['=', '#', '?'])) {
            return Err(Failure::usage(
                "generated tasks have no walls or free cells; `generate --goal` makes such boards",
            ));
        }
        self.format()
    }
}

/// The limits that `--max-t` and `--max-k` give.
pub fn limits(max_t: Option<u64>, max_k: Option<u64>) -> TaskLimits {
    let usual = TaskLimits::default();
    TaskLimits::new(max_t.unwrap_or(usual.tasks), max_k.unwrap_or(usual.within))
}

/// A line of an answer file.
pub fn answer_line(answer: bool) -> &'static [u8] {
    if answer { b"Yes\n" } else { b"No\n" }
}
