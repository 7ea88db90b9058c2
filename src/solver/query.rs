//! What is asked of the solver.

use serde::{Deserialize, Serialize};

use crate::engine::classic::ida::Shard;

/// A question about a puzzle. The default asks for a shortest solution.
///
/// ```
/// use slidetab::{Goal, Puzzle, Query, Solver, Status};
///
/// let puzzle = Puzzle::with_goal("8 6 7/2 5 4/3 0 1".parse()?, Goal::Standard)?;
/// let answer = Solver::in_memory().answer(&puzzle, Query::Within(30));
/// assert_eq!((answer.status, answer.lower_bound), (Status::TooFar, Some(31)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Query {
    /// The alphabetically first of the shortest solutions.
    #[default]
    Shortest,
    /// That solution, if it has at most this many moves.
    Within(u64),
    /// The best solution of at most this many moves in one share of the search.
    ///
    /// All the shards together find a solution exactly when there is one.
    Shard(u64, Shard),
    /// A short solution, soon, with no promise that it is the shortest.
    ///
    /// If the budget has a time limit, that time goes into making it shorter. More time never
    /// gives a longer solution.
    Fast,
    /// Any shortest solution. Its proof is several times as quick as that of the first.
    AnyShortest,
    /// Any solution of at most this many moves, as soon as one is found.
    AnyWithin(u64),
}
