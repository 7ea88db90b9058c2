//! The distances at which boards are wanted, and why there may be none.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::budget::Limit;
use crate::puzzle::Shape;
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

/// Why no board at a given distance was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DistanceError {
    /// It is proven that no board is farther from the goal than this.
    #[error("no board is that far from the goal: the farthest are {0} moves away")]
    BeyondFarthest(u64),
    /// No board is farther from the goal than this, though the farthest may be nearer.
    #[error("no board is that far from the goal: none is more than {0} moves away")]
    BeyondBound(u64),
    /// The request needs an exact table, and these boards are too many for one.
    #[error("this needs an exact table, and {0} boards with these tiles are too many for one")]
    NoExactTable(Shape),
    /// Even draws were asked for, and no method can make them.
    #[error(
        "boards at this distance cannot be drawn evenly: they are too many to list, and too rare or too hard to find at random"
    )]
    NotEven,
    /// Different boards were asked for, and there are only this many.
    #[error("too few such boards exist: there are only {0}")]
    TooFew(u64),
    /// None was found, though there may be one. The farthest found was this far.
    #[error("found no board that far from the goal: the farthest found is {0} moves away")]
    NotFound(u64),
    /// The solver's budget ran out.
    #[error(transparent)]
    Limit(#[from] Limit),
}
