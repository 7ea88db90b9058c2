//! What `check`, `generate` and `stress` share: the format of a task file, and its statement's limits.

use slidetab::Shape;
use slidetab::text::{TaskFormat, TaskLimits};

use super::failure::Failure;
use super::rules::RuleArgs;

/// The format that `--size`, `--tiles` and the rules give.
pub fn format(
    size: Option<Shape>,
    tiles: Option<&str>,
    rules: RuleArgs,
) -> Result<TaskFormat, Failure> {
    let shape = size.unwrap_or_else(|| TaskFormat::default().shape());
    let format = TaskFormat::new(shape, tiles.unwrap_or("01")).map_err(Failure::usage)?;
    format.with_moves(rules.blanks(), rules.metric()).map_err(Failure::usage)
}

/// As [`format()`], for tasks that are to be generated.
pub fn generated(
    size: Option<Shape>,
    tiles: Option<&str>,
    rules: RuleArgs,
) -> Result<TaskFormat, Failure> {
    if tiles.is_some_and(|tiles| tiles.contains(['=', '#', '?'])) {
        return Err(Failure::usage(
            "generated tasks have no walls or free cells; `generate --goal` makes such boards",
        ));
    }
    format(size, tiles, rules)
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
