//! The distances at which boards are wanted.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::text::ReadError;

/// One distance, a range of them with both its ends, or the greatest there is.
/// It parses from `20`, `20..25`, `20..max` or `max`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distances {
    /// Any of these that some board has.
    Between(RangeInclusive<u64>),
    /// That of the farthest boards. It needs an exact table.
    Farthest,
}

impl FromStr for Distances {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let is_max = |text: &str| text.trim().eq_ignore_ascii_case("max");
        if is_max(text) {
            return Ok(Self::Farthest);
        }
        let ends = text.split_once("..=").or_else(|| text.split_once(".."));
        let (least, most) = ends.unwrap_or((text, text));
        let most = if is_max(most) { Ok(u64::MAX) } else { most.trim().parse() };
        match (least.trim().parse(), most) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self::Between(least..=most)),
            (Ok(_), Ok(_)) => Err(ReadError::new("the smaller distance comes first")),
            _ => Err(ReadError::new("expected a distance, a range such as 20..25, or max")),
        }
    }
}
