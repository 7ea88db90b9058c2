//! BFS, A* and IDA* beside the `pathfinding` crate's, on the same boards and heuristic.
//!
//! `cargo bench --bench textbook` prints a Markdown table. The two take turns, and each keeps
//! its best time, so that a busy moment on the machine falls on neither.

use std::hash::{Hash, Hasher};
use std::time::{Duration, Instant};

use pathfinding::prelude::{astar, bfs, idastar};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use slidetab::search::{Algorithm, Outcome, Search};
use slidetab::{Direction, Goal, Puzzle, Shape, Solver, Tile};

const ROUNDS: usize = 5;

/// An algorithm, the side of its boards, how many there are, and the moves that scramble each.
const WORK: [(Algorithm, usize, usize, usize); 6] = [
    (Algorithm::Bfs, 3, 100, 200),
    (Algorithm::Bfs, 4, 10, 18),
    (Algorithm::AStar, 3, 1000, 200),
    (Algorithm::AStar, 4, 20, 60),
    (Algorithm::IdaStar, 3, 1000, 200),
    (Algorithm::IdaStar, 4, 20, 60),
];

fn main() {
    println!(
        "| search | boards | mean length | slidetab | pathfinding | ratio \
         | nodes, ours / theirs | bytes a stored state |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for (algorithm, side, count, scramble) in WORK {
        let shape = Shape::new(side, side).unwrap();
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let puzzles: Vec<_> = (0..count).map(|_| scrambled(shape, scramble, &mut random)).collect();
        measure(algorithm, &puzzles);
    }
}

/// The standard goal after a random walk that never steps straight back.
fn scrambled(shape: Shape, moves: usize, random: &mut ChaCha8Rng) -> Puzzle {
    let (mut board, mut walk) = (Goal::Standard.board(shape), Vec::new());
    while walk.len() < moves {
        let step = Direction::ALL[random.next_u32() as usize % 4];
        if walk.last() != Some(&step.opposite()) && board.slide(step.into()).is_some() {
            walk.push(step);
        }
    }
    Puzzle::with_goal(board, Goal::Standard).unwrap()
}

fn measure(algorithm: Algorithm, puzzles: &[Puzzle]) {
    let shape = puzzles[0].shape();
    let (solver, search, peer) = (Solver::in_memory(), Search::new(algorithm), Peer::new(shape));
    let (mut our_time, mut their_time) = (Duration::MAX, Duration::MAX);
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ours = timed(&mut our_time, puzzles, |puzzle| solver.search(puzzle, &search));
        theirs = timed(&mut their_time, puzzles, |puzzle| peer.search(puzzle, algorithm));
    }
    for (ours, &(length, _)) in ours.iter().zip(&theirs) {
        assert_eq!(ours.answer.length(), Some(length));
    }
    let total = |count: fn(&Outcome) -> u64| ours.iter().map(count).sum::<u64>() as f64;
    let their_nodes = theirs.iter().map(|&(_, nodes)| nodes).sum::<u64>() as f64;
    let bytes = match algorithm {
        Algorithm::IdaStar => String::new(),
        _ => format!("{:.1}", total(|ours| ours.memory) / total(|ours| ours.stored)),
    };
    println!(
        "| {search} | {} of {shape} | {:.1} | {:.3} s | {:.3} s | {:.1}× | {:.1} M / {:.1} M \
         | {bytes} |",
        puzzles.len(),
        total(|ours| ours.answer.length().unwrap()) / puzzles.len() as f64,
        our_time.as_secs_f64(),
        their_time.as_secs_f64(),
        their_time.div_duration_f64(our_time),
        total(|ours| ours.answer.nodes) / 1e6,
        their_nodes / 1e6,
    );
}

fn timed<T>(best: &mut Duration, puzzles: &[Puzzle], solve: impl Fn(&Puzzle) -> T) -> Vec<T> {
    let started = Instant::now();
    let results = puzzles.iter().map(solve).collect();
    *best = started.elapsed().min(*best);
    results
}

/// The peer's state, written for speed: four bits a tile, hashed as one word, with the blank's
/// cell and Manhattan distance carried along.
#[derive(Clone, Copy, Eq)]
struct State {
    tiles: u64,
    blank: u8,
    manhattan: u8,
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.tiles);
    }
}

/// The puzzle as `pathfinding` takes it. Successors come from tables, without allocation.
struct Peer {
    neighbours: Vec<Vec<u8>>,
    /// The steps home for each tile from each cell.
    steps: [[u8; 16]; 16],
}

impl Peer {
    fn new(shape: Shape) -> Self {
        let around =
            |cell| Direction::ALL.iter().filter_map(move |&step| shape.neighbour(cell, step));
        let neighbours = (0..shape.cells()).map(|cell| around(cell).map(|to| to as u8).collect());
        let cols = shape.cols();
        let between =
            |a: usize, b: usize| (a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols);
        let steps = std::array::from_fn(|tile| {
            std::array::from_fn(|cell| {
                tile.checked_sub(1).map_or(0, |home| between(cell, home) as u8)
            })
        });
        Self { neighbours: neighbours.collect(), steps }
    }

    fn start(&self, puzzle: &Puzzle) -> State {
        let mut state = State { tiles: 0, blank: puzzle.start().blank() as u8, manhattan: 0 };
        for (cell, tile) in puzzle.start().tiles().iter().enumerate() {
            if let &Tile::Number(tile) = tile {
                state.tiles |= u64::from(tile) << (4 * cell);
                state.manhattan += self.steps[tile as usize][cell];
            }
        }
        state
    }

    fn successors(&self, state: State) -> impl ExactSizeIterator<Item = State> {
        self.neighbours[usize::from(state.blank)].iter().map(move |&from| {
            let (tile, to) = (state.tiles >> (4 * from) & 15, state.blank);
            let steps = &self.steps[tile as usize];
            State {
                tiles: state.tiles ^ tile << (4 * from) ^ tile << (4 * to),
                blank: from,
                manhattan: state.manhattan + steps[usize::from(to)] - steps[usize::from(from)],
            }
        })
    }

    /// The length of a shortest solution, and the nodes generated. As in our own count, the
    /// step back to the parent is left out.
    fn search(&self, puzzle: &Puzzle, algorithm: Algorithm) -> (u64, u64) {
        let (start, mut nodes) = (self.start(puzzle), 0);
        let mut next = |&state: &State| {
            let successors = self.successors(state);
            nodes += successors.len() as u64 - 1;
            successors
        };
        let priced = |state: &State| next(state).map(|state| (state, 1u32));
        let (h, is_goal) = (|s: &State| s.manhattan.into(), |s: &State| s.manhattan == 0);
        let path = match algorithm {
            Algorithm::AStar => astar(&start, priced, h, is_goal).unwrap().0,
            Algorithm::IdaStar => idastar(&start, priced, h, is_goal).unwrap().0,
            _ => bfs(&start, next, is_goal).unwrap(),
        };
        (path.len() as u64 - 1, nodes)
    }
}
