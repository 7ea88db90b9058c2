//! Algorithms and heuristics side by side, on the same puzzles and the same budget.
//!
//! Each search starts afresh on one thread. Tables are made before its clock starts.

mod means;

use std::time::Duration;

pub use means::{Cost, Mean};

use crate::puzzle::Puzzle;
use crate::solver::Solver;
use crate::textbook::{Algorithm, CustomHeuristic, Heuristic, Outcome, Search};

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
    /// The same, on the budget for one search.
    limited: Solver,
    searches: Vec<Search>,
    /// For each search, the user's heuristic, if it has one.
    customs: Vec<Option<CustomHeuristic<'a>>>,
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
        let budget = solver.current_budget().clone().or_time(Self::DEFAULT_TIME);
        let customs = vec![None; searches.len()];
        Self { solver, limited: solver.with_budget(budget), searches, customs }
    }

    /// Adds a row for any search, such as A* with a weight.
    #[must_use]
    pub fn and(mut self, search: Search) -> Self {
        self.searches.push(search);
        self.customs.push(None);
        self
    }

    /// Adds a row for `search` steered by `custom`, unless its algorithm is blind.
    /// Charts tell heuristics apart by their names.
    #[must_use]
    pub fn and_with(mut self, search: Search, custom: &CustomHeuristic<'a>) -> Self {
        if search.algorithm().is_informed() {
            self.searches.push(search.named_for(custom));
            self.customs.push(Some(custom.clone()));
        }
        self
    }

    /// Applies [`Search::counting_undo`] to all the rows so far.
    #[must_use]
    pub fn counting_undo(mut self) -> Self {
        self.searches.iter_mut().for_each(|search| *search = search.counting_undo());
        self
    }

    /// The searches, in the order of their rows.
    pub fn searches(&self) -> &[Search] {
        &self.searches
    }

    /// A row for each search. Each runs when the iterator gets to it.
    pub fn rows(&self, puzzle: &Puzzle) -> impl Iterator<Item = Row> {
        let searches = self.searches.iter().enumerate();
        searches.map(|(row, &search)| Row { search, outcome: self.run(puzzle, row) })
    }

    fn run(&self, puzzle: &Puzzle, row: usize) -> Outcome {
        match &self.customs[row] {
            Some(custom) => self.limited.search_with(puzzle, &self.searches[row], custom),
            None => self.limited.search_with_tables_ready(puzzle, &self.searches[row]),
        }
    }
}
