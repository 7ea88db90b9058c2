//! Prices every move of a game, by how far the goal is before and after it.
//!
//! The positions are proven one by one, those nearest the goal first, for as long as that is
//! affordable. Beams take the rest, and `routes` lets each position gain from what its neighbours
//! have found.

mod routes;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;

use super::job::Share;
use super::{Aim, Job, Solver};
use crate::answer::{Answer, Status};
use crate::budget::{Limit, on_threads};
use crate::engine::{Engine, IdleWorkers, with_engine};
use crate::puzzle::{IllegalMove, Move, Puzzle, Solution};
use routes::Routes;

/// The nodes of all the beams together, and the most for one position, unless there is a limit.
const USUAL_NODES: u64 = 110_000_000;
const USUAL_NODES_A_POSITION: u64 = 27_000_000;
/// With a limit, passes begin at this many nodes and each has four times those of the last.
const FIRST_PASS_NODES: u64 = 1 << 19;
const MOST_PASSES: u32 = 12;

/// What [`Solver::review`] makes of some moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The moves that were played from its start, as it counts them.
    pub played: Solution,
    /// The shortest solution of the start that was found, or why there is none.
    pub answer: Answer,
    /// Each of those moves with its price. There are none if there is no solution.
    pub moves: Vec<ReviewedMove>,
    routes: Routes,
}

/// A move and its price. Unless it is `exact`, "fewest" means the fewest that were found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place, from 1.
    pub number: usize,
    /// The move.
    pub played: Move,
    /// The fewest moves to the goal after it.
    pub left: u64,
    /// 1 + `left` − the fewest before it, so 0 for a best move.
    pub lost: u64,
    /// The moves that would have lost nothing, in order.
    pub best: Vec<Move>,
    /// Whether these are proven.
    pub exact: bool,
}

impl Review {
    /// What all the moves lost together.
    pub fn lost(&self) -> u64 {
        self.moves.iter().map(|reviewed| reviewed.lost).sum()
    }

    /// The fewest moves to the goal after the last move.
    pub fn left(&self) -> Option<u64> {
        self.moves.last().map(|last| last.left).or(self.answer.length())
    }

    /// Whether every figure is proven.
    pub fn is_exact(&self) -> bool {
        self.answer.is_optimal() && self.moves.iter().all(|reviewed| reviewed.exact)
    }

    /// The shortest solution that was found of the position after this many moves.
    pub fn solution_after(&self, moves: usize) -> Option<Solution> {
        self.routes.solution(moves)
    }
}

impl Solver {
    /// Says what each of `moves` lost against the best. They need not reach the goal.
    ///
    /// The budget is for the whole review, and where it runs out, figures are left unproven. If it
    /// limits neither time nor nodes, a board of up to 16 open cells gets 20 seconds for proofs,
    /// and what is not proven gets a few seconds of beams.
    ///
    /// ```
    /// use slidetab::{Goal, Move, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("1 2 3/4 0 6/7 5 8".parse()?, Goal::Standard)?;
    /// let review = Solver::in_memory().review(&puzzle, &"DLR".parse()?)?;
    /// assert_eq!((review.lost(), review.left()), (2, Some(1)));
    /// assert_eq!((review.moves[1].lost, &review.moves[1].best[..]), (2, &[Move::Right][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&self, puzzle: &Puzzle, moves: &Solution) -> Result<Review, IllegalMove> {
        let moves = puzzle.counted(moves);
        let end = puzzle.start().after(&moves)?;
        let has_one_blank = end.blanks() == 1;
        let plain = |it: Move| Move { blank: it.blank.filter(|_| !has_one_blank), ..it };
        let moves = Vec::from_iter(moves.iter().map(plain));
        let mut routes =
            Routes::new(moves.len() + 1, puzzle.metric(), self.budget.memory_limit() / 4);
        if puzzle.is_goal(&end) {
            routes.offer(moves.len(), &Solution::default());
        }
        let proofs = Mutex::new(vec![None; moves.len() + 1]);
        let game = Game { puzzle, moves, routes: Mutex::new(routes), proofs };
        let answer =
            self.run(puzzle, None, |job| with_engine!(job.puzzle, it => game.study(job.on(it))));
        let moves = (0..game.moves.len()).map_while(|index| game.price(index)).collect();
        let played = Solution::from_iter(game.moves).with_metric(puzzle.metric());
        Ok(Review {
            puzzle: puzzle.clone(),
            played,
            answer,
            moves,
            routes: game.routes.into_inner(),
        })
    }
}

/// A game, and what is known of its positions. Each is numbered by the moves that lead to it.
struct Game<'a> {
    puzzle: &'a Puzzle,
    moves: Vec<Move>,
    routes: Mutex<Routes>,
    /// The best moves of each position whose route is proven to be a shortest one.
    proofs: Mutex<Vec<Option<Vec<Move>>>>,
}

impl Game<'_> {
    /// Searches all positions, and gives the answer for the start, which is that of `job`.
    fn study<E: Engine>(&self, job: Job<'_, E>) -> Answer {
        if let Err(answer) = self.find_any_route(job) {
            return answer;
        }
        job.try_proof(|job| self.for_each(job, &self.unproven(), &|at, job| self.prove(at, job)));
        job.with_share(1.0, Duration::MAX, |beams| {
            let budget = job.meter.budget();
            if budget.time_limit().is_none() && budget.node_limit().is_none() {
                return self.run_pass(beams, USUAL_NODES, USUAL_NODES_A_POSITION);
            }
            for pass in (0..MOST_PASSES).take_while(|_| beams.meter.spend(0).is_ok()) {
                self.run_pass(beams, FIRST_PASS_NODES << (2 * pass), u64::MAX);
            }
        });
        let solution = self.routes.lock().solution(0);
        let bound = match (&solution, &self.proofs.lock()[0]) {
            (Some(shortest), Some(_)) => shortest.len() as u64,
            _ => job.puzzle.lower_bound(&job.puzzle.without_tables()),
        };
        job.reply(Status::Solved, solution, bound)
    }

    /// Gives every position a route, or else says why the start has none.
    fn find_any_route<E: Engine>(&self, job: Job<'_, E>) -> Result<(), Answer> {
        let end = self.moves.len();
        if self.routes.lock().length(end).is_none() {
            let answer = if job.is_undecided { job.decide() } else { job.by_beams(0) };
            let Some(solution) = &answer.moves else { return Err(answer) };
            self.routes.lock().offer(0, solution);
            self.search_by_beams(job, &[end], 0);
        }
        let mut routes = self.routes.lock();
        routes.share(&self.moves, 0..end);
        routes.length(0).map(drop).ok_or_else(|| job.reply(Status::Limit(Limit::Memory), None, 0))
    }

    fn prove(&self, position: usize, job: Job<'_>) {
        // If a neighbour's solution gives a shortest one, that saves the proof's last iteration.
        let known = {
            let (mut routes, near) = (self.routes.lock(), job.solver.thread_count());
            routes.share(&self.moves, position.saturating_sub(near)..position + near);
            routes.solution(position)
        };
        with_engine!(job.puzzle, it => {
            let answer = job.on(it).anytime(Aim::Shortest, known);
            let Some(solution) = &answer.moves else { return };
            self.routes.lock().offer(position, solution);
            if answer.is_optimal() && self.routes.lock().length(position) == answer.length() {
                // No move follows the last position.
                let is_last = position == self.moves.len();
                let best = if is_last { Ok(Vec::new()) } else { job.on(it).first_moves(solution) };
                self.proofs.lock()[position] = best.ok();
            }
        });
    }

    /// Divides `nodes` among the unproven positions, or among as many as they are of use to.
    fn run_pass<E: Engine>(&self, job: Job<'_, E>, nodes: u64, most_each: u64) {
        let (unproven, shape) = (self.unproven(), self.puzzle.shape());
        let least_each = 30 * shape.cells() as u64 * (shape.rows() + shape.cols()) as u64;
        let stride = (unproven.len() as u64 * least_each).div_ceil(nodes).max(1);
        let chosen = Vec::from_iter(unproven.into_iter().rev().step_by(stride as usize));
        self.search_by_beams(job, &chosen, (nodes / chosen.len().max(1) as u64).min(most_each));
    }

    fn search_by_beams<E: Engine>(&self, job: Job<'_, E>, positions: &[usize], nodes_each: u64) {
        self.for_each(job, positions, &|position, job| {
            if let Some(found) =
                with_engine!(job.puzzle, it => job.on(it).by_beams(nodes_each).moves)
            {
                self.routes.lock().offer(position, &found);
            }
        });
    }

    /// The positions without a proof, those nearest the goal first.
    fn unproven(&self) -> Vec<usize> {
        let (routes, proofs) = (self.routes.lock(), self.proofs.lock());
        let mut positions = Vec::from_iter((0..proofs.len()).filter(|&at| proofs[at].is_none()));
        positions.sort_by_cached_key(|&position| routes.length(position).unwrap_or(0));
        positions
    }

    /// Does `work` on each of `positions`, on all threads, until the budget of `job` is spent.
    fn for_each<E: Engine>(
        &self,
        job: Job<'_, E>,
        positions: &[usize],
        work: &(dyn Fn(usize, Job<'_>) + Sync),
    ) {
        let threads = job.solver.thread_count();
        let workers = threads.min(positions.len()).max(1);
        let (idle_workers, next) = (&IdleWorkers::new(threads, workers), AtomicUsize::new(0));
        on_threads(workers, || {
            let (mut board, mut at) = (self.puzzle.start().clone(), 0);
            while job.meter.spend(0).is_ok() {
                let index = next.fetch_add(1, Relaxed);
                let Some(&position) = positions.get(index) else { break };
                let back = self.moves[position.min(at)..at].iter().rev().map(|it| it.opposite());
                let on = self.moves[at..position.max(at)].iter().copied();
                back.chain(on).for_each(|played| _ = board.slide(played));
                at = position;
                let form = self.puzzle.with_start(board.clone()).solvable_form();
                let share = Share { idle_workers, boards_ahead: positions.len() - index - 1 };
                work(position, Job { share, is_undecided: false, ..job.on(&form) });
            }
            idle_workers.join();
        });
        self.routes.lock().share(&self.moves, 0..self.moves.len());
    }

    /// The price of the move with this index, if the puzzle has a solution.
    fn price(&self, index: usize) -> Option<ReviewedMove> {
        let (routes, proofs, played) = (self.routes.lock(), self.proofs.lock(), self.moves[index]);
        let left = routes.length(index + 1)?;
        let lost = 1 + left - routes.length(index)?;
        let proven = proofs[index].clone().filter(|_| proofs[index + 1].is_some());
        let exact = proven.is_some();
        let best = proven.unwrap_or_else(|| match (routes.first_move(index), lost) {
            (Some(other), 0) if other != played => vec![played.min(other), played.max(other)],
            (known, _) => Vec::from_iter(known),
        });
        Some(ReviewedMove { number: index + 1, played, left, lost, best, exact })
    }
}
