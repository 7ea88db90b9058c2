//! The textbook algorithms and heuristics by name, and a choice of one of each.

use std::fmt;

/// A textbook search. All but [`Algorithm::Dfs`] find a shortest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    AStar,
    /// Iterative-deepening A*.
    IdaStar,
    /// Least-cost branch and bound, on the state-space tree.
    LcBnb,
    /// Branch and bound with a queue.
    FifoBnb,
    /// Branch and bound with a stack.
    DfsBnb,
}

impl Algorithm {
    /// Every algorithm, the blind ones first.
    pub const ALL: &[Self] = &[
        Self::Bfs,
        Self::Dijkstra,
        Self::Dfs,
        Self::Dfid,
        Self::AStar,
        Self::IdaStar,
        Self::LcBnb,
        Self::FifoBnb,
        Self::DfsBnb,
    ];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bfs => "bfs",
            Self::Dijkstra => "dijkstra",
            Self::Dfs => "dfs",
            Self::Dfid => "dfid",
            Self::AStar => "astar",
            Self::IdaStar => "idastar",
            Self::LcBnb => "lc-bnb",
            Self::FifoBnb => "fifo-bnb",
            Self::DfsBnb => "dfs-bnb",
        }
    }

    /// The algorithm with this name, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|algorithm| algorithm.name().eq_ignore_ascii_case(name))
    }

    /// Whether it takes a heuristic.
    pub fn is_informed(self) -> bool {
        !matches!(self, Self::Bfs | Self::Dijkstra | Self::Dfs | Self::Dfid)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A lower bound on the moves left. Each holds for any goal, and for repeated tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The tiles out of place, the blank not counted.
    Misplaced,
    /// The rows and columns between each tile and its place.
    #[default]
    Manhattan,
    /// Manhattan distance, plus 2 for each tile that must leave its line to let others pass.
    LinearConflict,
    /// The solver's exact or pattern tables; linear conflict for a board that has none.
    Tables,
}

impl Heuristic {
    /// Every heuristic, the weakest first.
    pub const ALL: &[Self] =
        &[Self::Misplaced, Self::Manhattan, Self::LinearConflict, Self::Tables];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Misplaced => "misplaced",
            Self::Manhattan => "manhattan",
            Self::LinearConflict => "linear-conflict",
            Self::Tables => "tables",
        }
    }

    /// The heuristic with this name, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|heuristic| heuristic.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// An algorithm and its heuristic, for [`Solver::search`](crate::Solver::search).
///
/// ```
/// use slidetab::search::{Algorithm, Heuristic, Search};
///
/// assert_eq!(Search::new(Algorithm::AStar).to_string(), "astar manhattan");
/// assert_eq!(Search::new(Algorithm::Bfs).with(Heuristic::Tables).heuristic(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Search {
    algorithm: Algorithm,
    heuristic: Option<Heuristic>,
    pub(crate) within: Option<u64>,
}

impl Search {
    /// A search for a solution of any length, with Manhattan distance if it takes a heuristic.
    pub fn new(algorithm: Algorithm) -> Self {
        let heuristic = algorithm.is_informed().then(Heuristic::default);
        Self { algorithm, heuristic, within: None }
    }

    /// Steers by `heuristic`. A blind algorithm stays blind.
    #[must_use]
    pub fn with(mut self, heuristic: Heuristic) -> Self {
        self.heuristic = self.heuristic.and(Some(heuristic));
        self
    }

    /// Asks for a solution of at most `moves` moves, or a proof that there is none.
    #[must_use]
    pub fn within(mut self, moves: impl Into<Option<u64>>) -> Self {
        self.within = moves.into();
        self
    }

    /// The algorithm.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The heuristic, unless the algorithm is blind.
    pub fn heuristic(&self) -> Option<Heuristic> {
        self.heuristic
    }
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.heuristic {
            Some(heuristic) => f.pad(&format!("{} {heuristic}", self.algorithm)),
            None => self.algorithm.fmt(f),
        }
    }
}
