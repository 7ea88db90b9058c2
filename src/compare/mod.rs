//! Algorithms and heuristics side by side, on the same puzzles and the same budget.
//!
//! Each search starts afresh on one thread. Tables are made before its clock starts.

mod means;

use std::time::Duration;

pub use means::{Cost, Mean};

use crate::budget::Budget;
use crate::puzzle::Puzzle;
use crate::search::{Algorithm, Heuristic, Outcome, Search};
use crate::solver::Solver;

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
    solver: &'a Solver,
    budget: Budget,
    searches: Vec<Search>,
}

/// How one search did on one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The algorithm and its heuristic.
    pub search: Search,
    /// What it found, and what that cost.
    pub outcome: Outcome,
}

impl<'a> Comparison<'a> {
    /// With this much for each, every algorithm with every heuristic takes under a minute.
    const DEFAULT_TIME: Duration = Duration::from_secs(2);

    /// Each blind algorithm once, and each informed one with each of `heuristics`.
    pub fn new(solver: &'a Solver, algorithms: &[Algorithm], heuristics: &[Heuristic]) -> Self {
        let mut searches = Vec::new();
        for search in algorithms.iter().copied().map(Search::new) {
            let blind = search.heuristic().is_none().then_some(search);
            for search in heuristics.iter().map(|&heuristic| search.with(heuristic)).chain(blind) {
                if !searches.contains(&search) {
                    searches.push(search);
                }
            }
        }
        let budget = solver.current_budget().clone();
        let is_endless = budget.time_limit().is_none() && budget.node_limit().is_none();
        let budget = if is_endless { budget.time(Self::DEFAULT_TIME) } else { budget };
        Self { solver, budget, searches }
    }

    /// The searches, in the order of their rows.
    pub fn searches(&self) -> &[Search] {
        &self.searches
    }

    /// A row for each search. Each runs when the iterator gets to it.
    pub fn rows(&self, puzzle: &Puzzle) -> impl Iterator<Item = Row> {
        self.searches.iter().map(|&search| Row { search, outcome: self.run(puzzle, search) })
    }

    fn run(&self, puzzle: &Puzzle, search: Search) -> Outcome {
        self.solver.search_with_tables_ready(puzzle, &search, &self.budget)
    }
}
