//! Chooses the eight partitions of the 24-puzzle in `data/partitions.txt`, and prints their drawing.
//!
//! ```text
//! cargo run --release --example fit_partitions -- 1
//! ```
//!
//! The argument is a seed. The nodes of IDA\* are proportional to the mean of `BRANCHING`⁻ʰ over
//! all boards (Korf, Reid and Edelkamp, 2001). A local search lowers that mean on a sample, among
//! all partitions into compact patterns. It builds 3 GB of tables, and keeps them in the cache.

#[allow(dead_code)]
#[path = "../src/generate/random.rs"]
mod random;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use random::Random;
use slidetab::search::Heuristic;
use slidetab::{Board, Estimator, Goal, Solver, Tile};

/// A set of tiles, one bit each. In the goal, tile `n` is in cell `n`.
type Pattern = u32;
type Partition = [Pattern; 4];

/// Korf and Felner's partition, which is always the first.
const FIRST: &str = "_aabbaaabbccabbccdddccddd";
const PARTITIONS: usize = 8;
/// The most patterns that a search can carry, the mirrored ones included.
const MOST_PATTERNS: usize = 32;
/// The most steps between each two tiles of a compact pattern, added up.
const MOST_SPREAD: usize = 35;
const BRANCHING: f64 = 2.2;
const BOARDS: usize = 12_000;
const RESTARTS: usize = 300;

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).ok_or("usage: fit_partitions SEED")?;
    let mut random = Random::new(seed.parse()?);
    let tiles_of = |letter| FIRST.match_indices(letter).map(|(cell, _)| 1 << cell).sum();
    let first: Partition = ['a', 'b', 'c', 'd'].map(tiles_of);
    let all = compact_partitions();
    let sample = Sample::new(first, &mut random)?;
    let mut gains = BTreeMap::new();
    for pattern in patterns(&all) {
        let table = Table::new(pattern)?;
        gains.insert(pattern, Vec::from_iter(sample.boards.iter().map(|it| table.gain(it))));
    }
    let candidate = |&partition: &Partition| {
        let sum = |of: Partition, board: usize| of.iter().map(|it| gains[it][board]).sum::<i32>();
        let gain = |board| sum(partition, board).max(sum(partition.map(mirrored), board));
        let share = |board: usize| sample.weights[board] * BRANCHING.powi(-gain(board));
        Candidate { partition, shares: (0..BOARDS).map(|board| share(board) as f32).collect() }
    };
    let (first, all) = (candidate(&first), all.iter().map(candidate).collect::<Vec<_>>());

    let mut best = fill(vec![&first], &all);
    for _ in 0..RESTARTS {
        let mut kept = best.clone();
        random.shuffle(&mut kept[1..]);
        kept.truncate(1 + random.index(PARTITIONS - 1));
        kept.push(&all[random.index(all.len())]);
        let mut chosen = if fits(&kept) { fill(kept, &all) } else { continue };
        // Each partition in turn gives way to the best one, given the others.
        for _ in 1..chosen.len() {
            chosen.remove(1);
            chosen = fill(chosen, &all);
        }
        if nodes(&chosen) < nodes(&best) {
            best = chosen;
        }
    }
    eprintln!("{:.3} of the first partition's nodes", nodes(&best) / nodes(&[&first]));
    best[1..].sort_by_key(|candidate| candidate.partition);
    for row in 0..5 {
        let drawings: Vec<_> = best.iter().map(|it| drawing(it.partition, row)).collect();
        println!("{}", drawings.join(" "));
    }
    Ok(())
}

/// A partition, and each sampled board's share of the nodes that it and its mirror leave.
struct Candidate {
    partition: Partition,
    shares: Vec<f32>,
}

/// Adds the best partition that fits, again and again.
fn fill<'a>(mut chosen: Vec<&'a Candidate>, all: &'a [Candidate]) -> Vec<&'a Candidate> {
    while chosen.len() < PARTITIONS {
        let least = least_shares(&chosen);
        let nodes = |it: &Candidate| least.iter().zip(&it.shares).map(|(a, &b)| a.min(b)).sum();
        let fitting = all.iter().filter(|&it| fits(&[&chosen[..], &[it]].concat()));
        let best = fitting.map(|it| (it, nodes(it))).min_by(|a, b| f32::total_cmp(&a.1, &b.1));
        chosen.push(best.expect("a partition that is already chosen fits").0);
    }
    chosen
}

fn least_shares(chosen: &[&Candidate]) -> Vec<f32> {
    let least = |board| chosen.iter().map(|it| it.shares[board]).fold(f32::INFINITY, f32::min);
    (0..BOARDS).map(least).collect()
}

fn nodes(chosen: &[&Candidate]) -> f32 {
    least_shares(chosen).iter().sum()
}

fn fits(chosen: &[&Candidate]) -> bool {
    patterns(chosen.iter().map(|it| &it.partition)).len() <= MOST_PATTERNS
}

/// The different patterns in some partitions and their mirrors.
fn patterns<'a>(partitions: impl IntoIterator<Item = &'a Partition>) -> BTreeSet<Pattern> {
    partitions.into_iter().flatten().flat_map(|&pattern| [pattern, mirrored(pattern)]).collect()
}

/// Boards like those that a search visits: the likelier, the lower the first partition's bound.
struct Sample {
    boards: Vec<Board>,
    /// A board's share of the nodes of a search with Manhattan distance alone.
    weights: Vec<f64>,
}

impl Sample {
    /// The Metropolis method draws by Manhattan distance, and rejection adds the partition's gain.
    fn new(first: Partition, random: &mut Random) -> Result<Self, Box<dyn Error>> {
        const SWAPS: usize = 300;
        /// Every board on which the partition gains no more than this is kept.
        const LOW_GAIN: i32 = 4;
        let tables = first.iter().map(|&it| Table::new(it)).collect::<Result<Vec<_>, _>>()?;
        let (mut cells, mut boards, mut weights) = (Vec::from_iter(0..25), Vec::new(), Vec::new());
        random.shuffle(&mut cells);
        while boards.len() < BOARDS {
            for _ in 0..SWAPS {
                let (a, b) = (random.index(25), random.index(25));
                let way = |tile, cell| if tile == 0 { 0 } else { steps(tile, cell) as i32 };
                let rise =
                    way(cells[a], b) + way(cells[b], a) - way(cells[a], a) - way(cells[b], b);
                if happens(BRANCHING.powi(-rise), random) {
                    cells.swap(a, b);
                }
            }
            let board = Board::from_numbers(goal().shape(), cells.iter().map(|&it| it as u32))?;
            let gain: i32 = tables.iter().map(|table| table.gain(&board)).sum();
            let chance = BRANCHING.powi(LOW_GAIN - gain).min(1.0);
            if happens(chance, random) {
                boards.push(board);
                weights.push(1.0 / chance);
            }
        }
        Ok(Self { boards, weights })
    }
}

struct Table {
    pattern: Estimator,
    manhattan: Estimator,
}

impl Table {
    fn new(pattern: Pattern) -> Result<Self, Box<dyn Error>> {
        let tiles: Vec<_> = cells_in(pattern).map(|tile| Tile::Number(tile as u32)).collect();
        let solver = Solver::new();
        let manhattan = solver.estimator(&goal(), Heuristic::Manhattan)?;
        Ok(Self { pattern: solver.pattern_estimator(&goal(), &tiles)?, manhattan })
    }

    /// The moves that it sees beyond Manhattan distance.
    fn gain(&self, board: &Board) -> i32 {
        let value = |of: &Estimator| of.estimate(board).expect("six tiles can always go home");
        (value(&self.pattern) - value(&self.manhattan)) as i32
    }
}

fn compact_partitions() -> Vec<Partition> {
    let mut patterns: BTreeSet<Pattern> = (1..25).map(|cell| 1 << cell).collect();
    for _ in 1..6 {
        let grown = |&pattern: &Pattern| {
            let touches = move |&cell: &usize| cells_in(pattern).any(|it| steps(it, cell) == 1);
            cells_in(!pattern).filter(touches).map(move |cell| pattern | 1 << cell)
        };
        patterns = patterns.iter().flat_map(grown).collect();
    }
    patterns.retain(|&pattern| {
        let from = |a| cells_in(pattern).map(move |b| steps(a, b));
        cells_in(pattern).flat_map(from).sum::<usize>() <= 2 * MOST_SPREAD
    });
    let mut partitions = vec![[0; 4]];
    for place in 0..4 {
        let extended = |partition: Partition| {
            let taken: Pattern = partition.iter().sum();
            let next = cells_in(!taken).next().map_or(0, |cell| 1 << cell);
            patterns.iter().filter(move |&it| it & taken == 0 && it & next != 0).map(move |&it| {
                std::array::from_fn(|index| if index == place { it } else { partition[index] })
            })
        };
        partitions = partitions.into_iter().flat_map(extended).collect();
    }
    partitions
}

fn drawing(partition: Partition, row: usize) -> String {
    let owner = |cell: usize| ('a'..).zip(partition).find(|(_, pattern)| pattern >> cell & 1 == 1);
    (5 * row..5 * row + 5).map(|cell| owner(cell).map_or('_', |(letter, _)| letter)).collect()
}

fn goal() -> Board {
    Goal::BlankFirst.board("5x5".parse().expect("a shape"))
}

fn cells_in(pattern: Pattern) -> impl Iterator<Item = usize> {
    (1..25).filter(move |cell| pattern >> cell & 1 == 1)
}

fn mirrored(pattern: Pattern) -> Pattern {
    cells_in(pattern).map(|cell| 1 << (cell % 5 * 5 + cell / 5)).sum()
}

fn steps(a: usize, b: usize) -> usize {
    (a / 5).abs_diff(b / 5) + (a % 5).abs_diff(b % 5)
}

fn happens(chance: f64, random: &mut Random) -> bool {
    (random.below(1 << 30) as f64) < chance * f64::from(1 << 30)
}
