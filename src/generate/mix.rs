//! The kinds of task in a generated file, and the K that each calls for.

use super::random::Random;

/// What a task is there to catch.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    /// K is the distance: catches `<` for `<=`.
    Exact,
    /// K is more than the distance: catches "exactly K moves".
    Spare,
    /// K is one less than the distance: catches a search that goes too deep.
    OneShort,
    /// K is less than the distance by any amount.
    Far,
    /// The boards never meet: catches a search with no end, or no test of the tiles.
    Unreachable,
}

/// Every ten tasks hold these, in random order, so that even the judge's ten are half `Yes`.
pub(super) const MIX: [Kind; 10] = {
    use Kind::*;
    [Exact, Exact, Exact, Exact, Spare, OneShort, OneShort, OneShort, Far, Unreachable]
};

impl Kind {
    /// A K of at most `max` that makes boards at `distance` a task of this kind, if any does.
    pub fn within(self, distance: Option<u64>, max: u64, random: &mut Random) -> Option<u64> {
        let mut between = |low: u64, high: u64| {
            Some(low + random.below(high.checked_sub(low)?.saturating_add(1)))
        };
        let within = match (self, distance) {
            (Self::Unreachable, None) => between(0, max)?,
            (Self::Exact, Some(distance)) => distance,
            (Self::Spare, Some(distance)) => between(distance + max.min(1), max)?,
            (Self::OneShort, Some(distance)) => distance.checked_sub(1)?,
            (Self::Far, Some(distance)) => between(0, max.min(distance.checked_sub(1)?))?,
            _ => return None,
        };
        (within <= max).then_some(within)
    }
}
