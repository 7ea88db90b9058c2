//! Tasks that tell a right program from a nearly right one.

use super::mix::{Kind, MIX};
use super::random::Random;
use super::task_boards::{TaskBoards, pair};
use crate::binary::{self, State};
use crate::judge::Judge;
use crate::solver::{Solver, Unfinished};
use crate::text::{Task, TaskFormat};

/// A task and its answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct AnsweredTask {
    /// The question.
    pub task: Task,
    /// `true` for `Yes`.
    pub answer: bool,
}

/// An endless stream of tasks: half `Yes`, and most with K at the distance or one less.
///
/// If the format has a tile for every cell but the blank, no tile repeats on a board.
/// Otherwise each cell is drawn alone.
///
/// ```
/// use slidetab::{Solver, generate::Tasks, text::TaskFormat};
///
/// let format = TaskFormat::new("4x4".parse()?, "RGB")?;
/// let tasks = Tasks::new(format, 7, &Solver::in_memory()).max_within(12);
/// let tasks = tasks.take(10).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(tasks.iter().filter(|task| task.answer).count(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Tasks {
    pub(super) boards: TaskBoards,
    pub(super) judge: Judge,
    /// Tasks of "Happy A to B" have their own stream, so a suite's other draws do not change them.
    binary_random: Option<Random>,
    format: TaskFormat,
    max_within: u64,
    /// The kinds that are left of the current ten tasks.
    kinds: Vec<Kind>,
}

impl Tasks {
    /// Tasks with K at most 9, as the judge has them. `solver` finds the distances that need tables.
    pub fn new(format: TaskFormat, seed: u64, solver: &Solver) -> Self {
        let (shape, tiles) = (format.shape(), format.tiles());
        Self {
            boards: TaskBoards { shape, tiles, random: Random::new(seed) },
            judge: Judge::new(solver),
            binary_random: (format == TaskFormat::default()).then(|| Random::new(seed)),
            format,
            max_within: 9,
            kinds: Vec::new(),
        }
    }

    /// Lets K go up to `max`.
    #[must_use]
    pub fn max_within(self, max: u64) -> Self {
        Self { max_within: max, ..self }
    }

    fn random(&mut self) -> &mut Random {
        self.binary_random.as_mut().unwrap_or(&mut self.boards.random)
    }

    /// A pair of boards that may suit `kind`, with K at 0, and their distance.
    fn candidate(&mut self, kind: Kind) -> Result<(Task, Option<u64>), Unfinished> {
        let Self { boards, format, .. } = self;
        if let Some(random) = &mut self.binary_random {
            let [start, goal] = [(); 2].map(|()| State::from_index(random.index(State::COUNT)));
            let distance = binary::distance(start, goal).map(u64::from);
            return Ok((Task::binary([start, goal], 0), distance));
        }
        // The distances that longer walks lead to would take long to prove.
        let longest = if boards.shape.cells() <= 16 { 64 } else { 24 };
        let lengths = self.max_within.saturating_add(1).min(longest) + 1;
        // Take the longer of two lengths, since a walk's distance falls short of its length.
        let length = boards.random.below(lengths).max(boards.random.below(lengths));
        let goal = boards.with_blanks(format.blanks());
        let mut start = boards.walk(goal.clone(), length);
        if matches!(kind, Kind::Unreachable) {
            start = boards.spoiled(&start);
        }
        let puzzle =
            pair(start, goal).with_metric(format.metric()).expect("the format was checked");
        let distance = self.judge.exact_distance(&puzzle)?;
        Ok((Task::new(puzzle, 0), distance))
    }

    fn of_kind(&mut self, kind: Kind) -> Result<AnsweredTask, Unfinished> {
        loop {
            let (mut task, distance) = self.candidate(kind)?;
            if let Some(within) = kind.within(distance, self.max_within, self.random()) {
                task.within = within;
                let answer = distance.is_some_and(|distance| distance <= within);
                return Ok(AnsweredTask { task, answer });
            }
        }
    }
}

impl Iterator for Tasks {
    type Item = Result<AnsweredTask, Unfinished>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.kinds.is_empty() {
            let mut kinds = MIX;
            self.random().shuffle(&mut kinds);
            self.kinds.extend(kinds);
        }
        let kind = match self.kinds.pop()? {
            // With one kind of tile, any two boards meet.
            Kind::Unreachable if self.boards.tiles.len() == 1 => Kind::Far,
            kind => kind,
        };
        Some(self.of_kind(kind))
    }
}
