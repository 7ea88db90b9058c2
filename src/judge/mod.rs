//! Answers tasks of any shape and tiles, and checks a program's answers to them.
//!
//! Tasks are many and mostly easy, and each may have another goal. So a task is first a search
//! bounded by K, with next to no set-up. Goals that differ only in the names of their tiles count
//! as one, and once a goal's searches have cost as much as its exact table, its tasks are lookups:
//! nine tables serve every 8-puzzle task. What is too hard for both goes to the [`Solver`].
//!
//! ```
//! use slidetab::text::{TaskFormat, TaskReader};
//! use slidetab::{Solver, judge::Judge};
//!
//! let format = TaskFormat::new("3x3".parse()?, "12345678")?;
//! let file = "2  2 123 4x6 758 123 456 78x  1 123 4x6 758 123 456 78x";
//! let mut judge = Judge::new(&Solver::in_memory());
//! let mut answers = Vec::new();
//! for task in TaskReader::new(file.as_bytes()).format(format) {
//!     answers.push(judge.answer(&task?)?);
//! }
//! assert_eq!(answers, [true, false]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounded;
mod expect;

use std::fmt;
use std::time::Duration;

use hashbrown::HashMap;

use crate::binary::{self, State};
use crate::engine::ExactTable;
use crate::puzzle::{Form, Label, Labels, Puzzle, Shape, Solvability};
use crate::solver::{Query, Solver, Unfinished};
use crate::text::Task;
use bounded::{BoundedSearch, GaveUp};

pub(crate) use expect::word;
pub use expect::{Difference, ExpectError};

/// The nodes that a bounded search may take, and those for a goal on which one has given up:
/// the solver has tables for that goal by now.
const MOST_NODES: u64 = 1 << 20;
const MOST_NODES_AGAIN: u64 = 1 << 14;
/// The rough cost of a node, and of a search's set-up in nodes.
const SECONDS_A_NODE: f64 = 1e-8;
const SET_UP_NODES: u64 = 16;
/// Below this many nodes, even estimating a table's cost would take too long.
const FIRST_REVIEW: u64 = 1 << 19;
/// A stream of ever new goals must not fill the memory.
const MOST_GOAL_CELLS: usize = 1 << 16;
/// Each goal with a table keeps it in memory, within the solver's limit.
const MOST_TABLES: usize = 256;
/// The time for a distance that no answer depends on, unless the budget says otherwise.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Answers a stream of tasks. It learns which tables pay, so one should serve a whole file.
pub struct Judge {
    solver: Solver,
    search: BoundedSearch,
    /// The goals of the last task's shape, by their labels.
    goals: HashMap<Vec<Label>, GoalRecord>,
    shape: Option<Shape>,
}

#[derive(Default)]
struct GoalRecord {
    table: Option<ExactTable>,
    /// The nodes searched so far, and when a table was last considered.
    nodes: u64,
    reviewed_at: u64,
    has_given_up: bool,
}

/// What is known of the fewest moves between two boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Distance {
    /// This many.
    Exactly(u64),
    /// No moves will do, for this reason.
    Unreachable(Solvability),
    /// The search ran out of budget, with the bound that it had proven.
    Unfinished(Unfinished),
}

impl Task {
    /// `true` for the judge's `Yes`.
    ///
    /// A task of "Happy A to B" is one lookup. Any other is a search with no limit on its time,
    /// which keeps no tables, so a [`Judge`] is quicker for many tasks and safer for hard ones.
    ///
    /// # Panics
    ///
    /// If that search runs out of memory. [`Judge::answer`] returns an error instead.
    #[inline]
    pub fn answer(&self) -> bool {
        self.built_in_answer().unwrap_or_else(|| {
            Judge::new(&Solver::in_memory()).answer(self).expect("the search fits in memory")
        })
    }
}

impl Judge {
    /// A judge that gets its tables from `solver`, and leaves the hard tasks to it. Those are
    /// held to the solver's budget; the others take milliseconds at most.
    pub fn new(solver: &Solver) -> Self {
        let (search, goals) = Default::default();
        Self { solver: solver.clone(), search, goals, shape: None }
    }

    /// `true` for `Yes`.
    pub fn answer(&mut self, task: &Task) -> Result<bool, Unfinished> {
        if let Some(answer) = task.built_in_answer() {
            return Ok(answer);
        }
        let (puzzle, within) = (&*task.puzzle(), task.within);
        if within >= puzzle.shape().diameter_bound() && puzzle.is_classic() {
            return Ok(!puzzle.solvability().is_unsolvable());
        }
        if let Ok(distance) = self.quickly(puzzle, within) {
            return Ok(distance.is_some());
        }
        let answer = self.solver.answer(puzzle, Query::AnyWithin(within));
        Ok(Unfinished::or_length(&answer)?.is_some())
    }

    /// The fewest moves, however far past K. The search gets ten seconds, unless the solver's
    /// budget limits time or nodes.
    pub fn distance(&mut self, puzzle: &Puzzle) -> Distance {
        let found = self.quickly(puzzle, u64::MAX);
        match found.or_else(|GaveUp| self.solver.with_default_time(DEFAULT_TIME).distance(puzzle)) {
            Ok(Some(distance)) => Distance::Exactly(distance),
            Ok(None) => Distance::Unreachable(match puzzle.solvability() {
                Solvability::Undecided => Solvability::Searched { is_reached: false },
                reason => reason,
            }),
            Err(unfinished) => Distance::Unfinished(unfinished),
        }
    }

    /// The fewest moves, within the solver's own budget.
    pub(crate) fn exact_distance(&mut self, puzzle: &Puzzle) -> Result<Option<u64>, Unfinished> {
        self.quickly(puzzle, u64::MAX).or_else(|GaveUp| self.solver.distance(puzzle))
    }

    /// The distance, if it is at most `most`, by lookup or by a bounded search.
    fn quickly(&mut self, puzzle: &Puzzle, most: u64) -> Result<Option<u64>, GaveUp> {
        let at_most = |distance: Option<u64>| distance.filter(|&distance| distance <= most);
        if let Some([start, goal]) = State::pair(puzzle) {
            return Ok(at_most(binary::distance(start, goal).map(u64::from)));
        }
        let labels = match puzzle.form() {
            Ok(Form::Classic(labels)) => labels,
            Ok(Form::General(_)) => return Err(GaveUp),
            Err(_) => return Ok(None),
        };
        self.make_room(&labels);
        let goal = self.goals.entry_ref(&labels.goal[..]).or_default();
        if let Some(table) = &goal.table {
            // Only a damaged table has no way down from a solvable board.
            return table.distance(&labels.start).map(|found| at_most(Some(found))).ok_or(GaveUp);
        }
        let most_nodes = if goal.has_given_up { MOST_NODES_AGAIN } else { MOST_NODES };
        let found = self.search.distance(&labels, most, most_nodes);
        goal.has_given_up |= found.is_err();
        goal.nodes += self.search.nodes + SET_UP_NODES;
        if goal.nodes >= FIRST_REVIEW.max(2 * goal.reviewed_at) {
            goal.reviewed_at = goal.nodes;
            goal.table = self
                .solver
                .exact_table_if(&labels, |cost| cost.seconds <= goal.nodes as f64 * SECONDS_A_NODE);
        }
        found
    }

    fn make_room(&mut self, labels: &Labels) {
        if self.shape.replace(labels.shape) != Some(labels.shape) {
            self.goals.clear();
        }
        if self.goals.len() * labels.shape.cells() > MOST_GOAL_CELLS {
            self.goals.retain(|_, goal| goal.table.is_some());
            if self.goals.len() > MOST_TABLES {
                self.goals.clear();
            }
        }
    }
}

impl fmt::Debug for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Judge").field("solver", &self.solver).finish_non_exhaustive()
    }
}
