//! Algorithms and heuristics side by side, on the same puzzles and the same budget.
//!
//! Each search starts afresh on one thread. Tables are made before its clock starts.

mod means;

use std::time::Duration;

pub use means::{Cost, Mean};

use crate::puzzle::Puzzle;
use crate::solver::Solver;
use crate::textbook::{Algorithm, Heuristic, Outcome, Search};

/// A choice of searches to compare.
///
/// Each search of a puzzle gets the solver's budget. If that limits neither time nor nodes,
/// it gets two seconds.
///
/// ```
/// use slidetab::compare::Comparison;
/// use slidetab::search::{Algorithm, Heuristic};
/// use slidetab::{Goal, Puzzle, Solver};
///
/// let puzzle = Puzzle::with_goal("724506831".parse()?, Goal::BlankFirst)?;
/// let solver = Solver::in_memory();
/// let comparison = Comparison::new(&solver, &[Algorithm::Bfs, Algorithm::AStar], Heuristic::ALL);
/// let expanded: Vec<u64> = comparison.rows(&puzzle).map(|row| row.outcome.expanded).collect();
/// assert!(expanded.is_sorted_by(|weaker, stronger| weaker > stronger));
/// assert_eq!(expanded.last(), Some(&26));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Comparison<'a> {
    solver: Solver,
    /// The same, on the budget for one search.
    limited: Solver,
    searches: Vec<Search<'a>>,
}

/// How one search did on one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The algorithm and its heuristic.
    pub search: Search<'a>,
    /// What it found, and what that cost.
    pub outcome: Outcome,
}

impl<'a> Comparison<'a> {
    /// The time for one search. With it, comparing every algorithm and heuristic takes under a minute.
    const DEFAULT_TIME: Duration = Duration::from_secs(2);

    /// Each blind algorithm once, and each informed one with each of `heuristics`.
    pub fn new(solver: &Solver, algorithms: &[Algorithm], heuristics: &[Heuristic]) -> Self {
        let mut searches = Vec::new();
        for search in algorithms.iter().copied().map(Search::new) {
            let blind = search.heuristic().is_none().then_some(search);
            for search in heuristics.iter().map(|&heuristic| search.with(heuristic)).chain(blind) {
                if !searches.contains(&search) {
                    searches.push(search);
                }
            }
        }
        Self {
            solver: solver.clone(),
            limited: solver.with_default_time(Self::DEFAULT_TIME),
            searches,
        }
    }

    /// Adds a row for any search, such as A* with a weight, or with a heuristic of your own.
    #[must_use]
    pub fn and(mut self, search: Search<'a>) -> Self {
        self.searches.push(search);
        self
    }

    /// Applies [`Search::counting_undo`] to all the rows so far.
    #[must_use]
    pub fn counting_undo(mut self) -> Self {
        self.searches.iter_mut().for_each(|search| *search = search.counting_undo());
        self
    }

    /// The searches, in the order of their rows.
    pub fn searches(&self) -> &[Search<'a>] {
        &self.searches
    }

    /// A row for each search. Each runs when the iterator gets to it.
    pub fn rows(&self, puzzle: &Puzzle) -> impl Iterator<Item = Row<'a>> {
        let run = |search| self.limited.search_with_tables_ready(puzzle, search);
        self.searches.iter().map(move |search| Row { search: *search, outcome: run(search) })
    }
}
