//! The textbook algorithms by name, and a choice of one with its heuristic.

use std::fmt;

use strum::{Display, IntoStaticStr, VariantArray};

use super::{CustomHeuristic, Heuristic, Weight};
use crate::puzzle::{Puzzle, Rule, Unsupported};

/// A textbook search, the blind ones first. All but [`Algorithm::Dfs`] find a shortest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Algorithm {
    /// Breadth-first search, with a closed set.
    Bfs,
    /// Uniform-cost search, with a closed set.
    Dijkstra,
    /// Depth-first search with a closed set; with [`Search::within`], depth-limited backtracking.
    Dfs,
    /// Depth-first iterative deepening.
    Dfid,
    /// A*.
    #[strum(serialize = "astar")]
    AStar,
    /// Iterative-deepening A*.
    #[strum(serialize = "idastar")]
    IdaStar,
    /// Least-cost branch and bound, on the state-space tree.
    LcBnb,
    /// Branch and bound with a queue.
    FifoBnb,
    /// Branch and bound with a stack.
    DfsBnb,
}

impl Algorithm {
    /// Whether it takes a heuristic.
    pub fn is_informed(self) -> bool {
        !matches!(self, Self::Bfs | Self::Dijkstra | Self::Dfs | Self::Dfid)
    }
}

crate::text::by_name!(Algorithm, "an algorithm", ALL);

/// An algorithm and its heuristic, for [`Solver::search`](crate::Solver::search).
///
/// ```
/// use slidetab::search::{Algorithm, Heuristic, Search};
///
/// assert_eq!(Search::new(Algorithm::AStar).to_string(), "astar manhattan");
/// assert_eq!(Search::new(Algorithm::Bfs).with(Heuristic::Tables).heuristic(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Search<'a> {
    algorithm: Algorithm,
    heuristic: Option<Heuristic>,
    custom: Option<&'a CustomHeuristic<'a>>,
    weight: Weight,
    pub(crate) within: Option<u64>,
    pub(crate) counts_undo: bool,
}

impl<'a> Search<'a> {
    /// A search for a solution of any length, with Manhattan distance if it takes a heuristic.
    pub fn new(algorithm: Algorithm) -> Self {
        let heuristic = algorithm.is_informed().then(Heuristic::default);
        Self {
            algorithm,
            heuristic,
            custom: None,
            weight: Weight::ONE,
            within: None,
            counts_undo: false,
        }
    }

    /// Steers by `heuristic`. A blind algorithm stays blind.
    #[must_use]
    pub fn with(mut self, heuristic: Heuristic) -> Self {
        (self.heuristic, self.custom) = (self.algorithm.is_informed().then_some(heuristic), None);
        self
    }

    /// Steers by a heuristic of your own. A blind algorithm stays blind.
    #[must_use]
    pub fn custom(mut self, heuristic: &'a CustomHeuristic<'a>) -> Self {
        (self.heuristic, self.custom) = (None, self.algorithm.is_informed().then_some(heuristic));
        self
    }

    /// Makes A* expand nodes in the order of g + `weight` × h. Other algorithms have no weight.
    ///
    /// That is quicker, and the solution is at most `weight` times as long as the shortest.
    #[must_use]
    pub fn weighted(mut self, weight: Weight) -> Self {
        self.weight = if self.algorithm == Algorithm::AStar { weight } else { Weight::ONE };
        self
    }

    /// Asks for a solution of at most `moves` moves, or a proof that there is none.
    #[must_use]
    pub fn within(mut self, moves: impl Into<Option<u64>>) -> Self {
        self.within = moves.into();
        self
    }

    /// Generates the child that undoes the last move too, as Russell and Norvig's searches do.
    #[must_use]
    pub fn counting_undo(mut self) -> Self {
        self.counts_undo = true;
        self
    }

    /// The algorithm.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The built-in heuristic, unless the algorithm is blind or has a [`CustomHeuristic`].
    pub fn heuristic(&self) -> Option<Heuristic> {
        self.heuristic
    }

    /// The name of the heuristic, built in or not.
    pub fn heuristic_name(&self) -> Option<&'static str> {
        self.custom.map(CustomHeuristic::name).or(self.heuristic.map(Heuristic::name))
    }

    /// The weight of h.
    pub fn weight(&self) -> Weight {
        self.weight
    }

    pub(crate) fn custom_heuristic(&self) -> Option<&'a CustomHeuristic<'a>> {
        self.custom
    }

    /// Fails unless the textbook searches take a puzzle's rules. They take one blank, single-tile
    /// moves, and free cells only if it does not matter which tile ends in which.
    pub fn supports(puzzle: &Puzzle) -> Result<(), Unsupported> {
        let blanks = (puzzle.start().blanks() > 1).then_some(Rule::SeveralBlanks);
        let mut rules = blanks.into_iter().chain(puzzle.relabelled().rules().differences());
        rules.find(|&rule| rule != Rule::Walls).map(Unsupported::Textbook).map_or(Ok(()), Err)
    }
}

impl fmt::Display for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heuristic = self.heuristic_name().map(|name| format!(" {name}")).unwrap_or_default();
        match self.weight {
            Weight::ONE => f.pad(&format!("{}{heuristic}", self.algorithm)),
            weight => f.pad(&format!("{}{heuristic} ×{weight}", self.algorithm)),
        }
    }
}
