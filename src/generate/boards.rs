//! Random boards that can reach a goal.

use std::collections::BTreeMap;
use std::time::Duration;

use super::layers::Layers;
use super::random::Random;
use super::shuffle::shuffled;
use super::uniform::Uniform;
use crate::budget::{Budget, Limit, Meter};
use crate::puzzle::{Board, Direction, Metric, Move, Rules, Shape};
use crate::solver::Solver;

/// How often a walk may get stuck before the distance is given up as out of reach.
const MOST_WALKS: usize = 200;
/// With an exact table, walks are quick. After this many, the board is drawn from the table.
const MOST_EXACT_WALKS: usize = 50_000;
/// The walks that get stuck before the exact table is worth its cost.
const WALKS_WITHOUT_TABLE: usize = 4;
/// The time for one board where neither an exact table nor the budget ensures an end.
const DEFAULT_TIME: Duration = Duration::from_secs(30);

/// An endless stream of boards, each drawn uniformly from all that can reach the goal.
///
/// ```
/// use slidetab::{Goal, Puzzle, Solver, generate::Boards};
///
/// let (goal, solver) = (Goal::Snail.board("3x3".parse()?), Solver::in_memory());
/// let mut boards = Boards::new(&goal, 7);
/// let any = Puzzle::new(boards.next().unwrap(), goal.clone())?;
/// assert!(any.solvability().is_solvable() == Some(true));
/// let near = Puzzle::new(boards.at_distance(12, &solver)?, goal)?;
/// assert_eq!(solver.distance(&near)?, Some(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Boards {
    pub(super) random: Random,
    pub(super) layers: Layers,
    /// The draws for each distance that walks have failed to reach.
    beyond_walks: BTreeMap<u64, Uniform>,
}

/// Why no board at a given distance was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DistanceError {
    /// It is proven that no board is further from the goal than this.
    #[error("no board is that far from the goal: the farthest are {0} moves away")]
    BeyondFarthest(u64),
    /// No board is further from the goal than this, though the farthest may be nearer.
    #[error("no board is that far from the goal: none is more than {0} moves away")]
    BeyondBound(u64),
    /// The request needs an exact table, and these boards are too many for one.
    #[error("this needs an exact table, and {0} boards with these tiles are too many for one")]
    NoExactTable(Shape),
    /// Different boards were asked for, and there are only this many.
    #[error("too few such boards exist: there are only {0}")]
    TooFew(u64),
    /// None was found, though there may be one. The farthest found was this far.
    #[error("found no board that far from the goal: the farthest found is {0} moves away")]
    NotFound(u64),
    /// The solver's budget ran out.
    #[error(transparent)]
    Limit(#[from] Limit),
}

impl Boards {
    /// Boards that can reach a goal by its rules. Where walls leave few shuffles solvable, each
    /// board is the end of a long random walk.
    pub fn new(rules: impl Into<Rules>, seed: u64) -> Self {
        Self {
            random: Random::new(seed),
            layers: Layers::new(rules.into()),
            beyond_walks: BTreeMap::new(),
        }
    }

    /// A random board whose shortest solution has exactly `distance` moves.
    ///
    /// It is the end of a random walk on which `solver` proves every move to lead further away.
    /// So all such boards can be drawn, though not all are equally likely. Where an exact table
    /// fits, a board is found if there is one. Elsewhere the walks get 30 seconds, unless the
    /// solver's budget limits time or nodes.
    pub fn at_distance(&mut self, distance: u64, solver: &Solver) -> Result<Board, DistanceError> {
        if self.layers.has_table() {
            return self.with_table(distance, solver);
        }
        let bound = self.layers.diameter_bound();
        if distance > bound {
            return Err(DistanceError::BeyondBound(bound));
        }
        let limited = solver.with_default_time(DEFAULT_TIME);
        let (mut farthest, meter) = (0, limited.meter());
        for _ in 0..MOST_WALKS {
            match self.walk(distance, &limited, &meter, &mut farthest) {
                Ok(Some(board)) => return Ok(board),
                Ok(None) => {}
                Err(Limit::Time) if solver.current_budget().time_limit().is_none() => break,
                Err(limit) => return Err(limit.into()),
            }
        }
        Err(DistanceError::NotFound(farthest))
    }

    fn with_table(&mut self, distance: u64, solver: &Solver) -> Result<Board, DistanceError> {
        let meter = solver.meter();
        if !self.beyond_walks.contains_key(&distance) {
            for walks in 1..=MOST_EXACT_WALKS {
                if let Some(board) = self.walk(distance, solver, &meter, &mut 0)? {
                    return Ok(board);
                }
                if walks >= WALKS_WITHOUT_TABLE {
                    // A variant's table is quicker to draw from than to walk on.
                    if !self.layers.rules.is_classic() {
                        break;
                    }
                    match self.layers.farthest(solver) {
                        Ok(farthest) if distance > farthest => {
                            return Err(DistanceError::BeyondFarthest(farthest));
                        }
                        Ok(_) => {}
                        Err(DistanceError::Limit(Limit::Memory)) if walks < MOST_WALKS => {}
                        Err(error) => return Err(error),
                    }
                }
            }
        }
        let draws = self.beyond_walks.entry(distance);
        let draws = draws.or_insert_with(|| Uniform::new(distance..=distance));
        draws.next(&mut self.layers, &mut self.random, solver)
    }

    /// Walks away from the goal to `distance`, backing out of dead ends for a while.
    /// Raises `farthest` to the distance that it reaches.
    fn walk(
        &mut self,
        distance: u64,
        solver: &Solver,
        meter: &Meter<'_>,
        farthest: &mut u64,
    ) -> Result<Option<Board>, Limit> {
        let goal = self.layers.space.filled_goal(|spare| self.random.shuffle(spare));
        let mut board = self.layers.naming.any(&goal, &mut self.random);
        // For each board on the way: the move that led to it, and the moves still to try.
        let mut trail = vec![(None::<Move>, self.shuffled_moves(&board))];
        let mut retreats = 0;
        while retreats < 50 {
            let depth = trail.len() as u64 - 1;
            *farthest = depth.max(*farthest);
            if depth == distance {
                return Ok(Some(board));
            }
            let (last, untried) = trail.last_mut().expect("the goal stays on the trail");
            let Some(next) = untried.pop() else {
                let Some(last) = *last else { break };
                board.slide(last.opposite());
                trail.pop();
                retreats += 1;
                continue;
            };
            let is_undo = last.is_some_and(|last: Move| {
                next.blank().is_none() && next.direction() == last.direction().opposite()
            });
            let mut child = board.clone();
            if is_undo || child.slide(next).is_none() {
                continue;
            }
            meter.check()?;
            if !self.is_nearer(&child, depth, solver, meter)? {
                board = child;
                trail.push((Some(next), self.shuffled_moves(&board)));
            }
        }
        Ok(None)
    }

    /// Whether `board`, one move from a board at `depth`, is no farther from the goal.
    fn is_nearer(
        &self,
        board: &Board,
        depth: u64,
        solver: &Solver,
        meter: &Meter<'_>,
    ) -> Result<bool, Limit> {
        if let Some(is_farther) = self.layers.is_at(board, depth + 1) {
            return Ok(!is_farther);
        }
        let budget = solver.current_budget().clone();
        let solver = solver.with_budget(meter.time_left().into_iter().fold(budget, Budget::time));
        solver
            .within(&self.layers.puzzle_of(board.clone()), depth)
            .map_err(|unfinished| unfinished.limit)
    }

    /// The moves of a board, and some that leave it.
    fn shuffled_moves(&mut self, board: &Board) -> Vec<Move> {
        let shape = board.shape();
        let longest = if self.layers.space.metric == Metric::MultiTile {
            shape.rows().max(shape.cols())
        } else {
            2
        };
        let runs =
            |(blank, way)| (1..longest).filter_map(move |tiles| Move::new(blank, way, tiles));
        let mut moves: Vec<Move> = match board.blanks() {
            1 => Direction::ALL.into_iter().flat_map(|way| runs((None, way))).collect(),
            _ => board.legal_moves().collect(),
        };
        self.random.shuffle(&mut moves);
        moves
    }
}

impl Iterator for Boards {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        Some(shuffled(&self.layers, &mut self.random))
    }
}
