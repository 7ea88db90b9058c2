//! Tasks of "Happy A to B" that tell a right program from a nearly right one.

use super::random::Random;
use crate::binary::{self, State};
use crate::text::Task;

/// What a task is there to catch.
#[derive(Clone, Copy, Debug)]
enum Kind {
    /// K is the distance: catches `<` for `<=`.
    Exact,
    /// K is more than the distance: catches "exactly K moves".
    Spare,
    /// K is one less than the distance: catches a search that goes too deep.
    OneShort,
    /// K is less than the distance by any amount.
    Far,
    /// The boards have different numbers of `1`s.
    Unreachable,
}

/// Every ten tasks hold these, in random order, so that even the judge's ten are half `Yes`.
const MIX: [Kind; 10] = {
    use Kind::*;
    [Exact, Exact, Exact, Exact, Spare, OneShort, OneShort, OneShort, Far, Unreachable]
};

/// An endless stream of tasks: half `Yes`, and most with K at the distance or one less.
///
/// ```
/// let tasks = slidetab::generate::Tasks::new(7).take(10);
/// assert_eq!(tasks.filter(|task| task.answer()).count(), 5);
/// ```
#[derive(Clone, Debug)]
pub struct Tasks {
    random: Random,
    max_within: u64,
    kinds: Vec<Kind>,
}

impl Tasks {
    /// Tasks with K at most 9, as the judge has them.
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), max_within: 9, kinds: Vec::new() }
    }

    /// Lets K go up to `max`.
    #[must_use]
    pub fn max_within(mut self, max: u64) -> Self {
        self.max_within = max;
        self
    }

    /// A random pair, if it suits `kind`.
    fn attempt(&mut self, kind: Kind) -> Option<Task> {
        let [start, goal] = [(); 2].map(|()| State::from_index(self.random.index(State::COUNT)));
        let max = self.max_within;
        let mut between = |low: u64, high: u64| {
            Some(low + self.random.below(high.checked_sub(low)?.saturating_add(1)))
        };
        let within = match (kind, binary::distance(start, goal).map(u64::from)) {
            (Kind::Unreachable, None) => between(0, max)?,
            (Kind::Exact, Some(distance)) => distance,
            (Kind::Spare, Some(distance)) => between(distance + max.min(1), max)?,
            (Kind::OneShort, Some(distance)) => distance.checked_sub(1)?,
            (Kind::Far, Some(distance)) => between(0, max.min(distance.checked_sub(1)?))?,
            _ => return None,
        };
        (within <= max).then_some(Task { within, start, goal })
    }
}

impl Iterator for Tasks {
    type Item = Task;

    fn next(&mut self) -> Option<Task> {
        if self.kinds.is_empty() {
            self.kinds.extend(MIX);
            self.random.shuffle(&mut self.kinds);
        }
        let kind = self.kinds.pop()?;
        std::iter::repeat_with(|| self.attempt(kind)).flatten().next()
    }
}
