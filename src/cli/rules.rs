//! The flags for the rules that a board's own cells do not show.

use std::fmt;

use clap::builder::{PossibleValue, TypedValueParser};
use slidetab::text::Target;
use slidetab::{Board, Metric, Puzzle};

use super::argument::one_of;
use super::failure::with_cure;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct RuleArgs {
    /// How many blanks each board has; a move then names one, as in r2c3U [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    blanks: Option<u16>,
    /// What counts as one move: a tile, or a slide of any number in a line [default: single-tile]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = metric())]
    metric: Option<Metric>,
}

impl RuleArgs {
    pub fn is_given(self) -> bool {
        self.blanks.is_some() || self.metric.is_some()
    }

    pub fn blanks(self) -> usize {
        self.blanks.map_or(1, usize::from)
    }

    pub fn metric(self) -> Metric {
        self.metric.unwrap_or_default()
    }

    /// The puzzle of a board, or a message that says what to do.
    pub fn pose(self, target: &Target, start: Board) -> Result<Puzzle, String> {
        let puzzle = target.puzzle(start).and_then(|puzzle| puzzle.with_metric(self.metric()));
        puzzle.map_err(|error| with_cure(&error, error.cure()))
    }
}

fn metric() -> impl TypedValueParser<Value = Metric> {
    let name = |metric: &Metric| PossibleValue::new(metric.name()).alias(metric.abbreviation());
    one_of(Metric::ALL.iter().map(name))
}

/// The flags that were given, each after a space.
impl fmt::Display for RuleArgs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.blanks.iter().try_for_each(|blanks| write!(f, " --blanks {blanks}"))?;
        self.metric.iter().try_for_each(|metric| write!(f, " --metric {metric}"))
    }
}
