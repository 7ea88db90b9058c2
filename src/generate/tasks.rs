//! Tasks of "Happy A to B" that tell a right program from a nearly right one.

use super::mix::{Kind, Mix};
use super::random::Random;
use crate::binary::{self, State};
use crate::text::Task;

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
    mix: Mix,
}

impl Tasks {
    /// Tasks with K at most 9, as the judge has them.
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), max_within: 9, mix: Mix::default() }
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
        let distance = binary::distance(start, goal).map(u64::from);
        let within = kind.within(distance, self.max_within, &mut self.random)?;
        Some(Task { within, start, goal })
    }
}

impl Iterator for Tasks {
    type Item = Task;

    fn next(&mut self) -> Option<Task> {
        let kind = self.mix.next(&mut self.random);
        std::iter::repeat_with(|| self.attempt(kind)).flatten().next()
    }
}
