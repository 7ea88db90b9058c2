//! The beam, one layer of boards after another.
//!
//! Three things make a wide beam cheap and useful:
//!
//! - A layer keeps its parents' order, so memory is read in sequence, and a byte a parent (which
//!   of its children were kept) is all that is needed to trace the solution back.
//! - The cut-off score comes from a sample, so nothing is sorted.
//! - Boards compete most with those whose blank is in the same cell. Otherwise the beam fills
//!   with variations on one corner of the board, and stalls.

use super::{Beam, Reached, Score};
use crate::budget::Limit;
use crate::puzzle::{Direction, Shape};

/// The candidates whose scores decide the cut-off.
const SAMPLE: usize = 512;
/// A candidate has 22 bits for its parent, and a layer may pass the width by a quarter.
const WIDEST: usize = 3 << 20;
/// The most entries in the table of recent boards. More would only miss the processor's cache.
const MOST_RECENT: usize = 1 << 16;

/// A child that has a score, but is not made yet.
#[derive(Clone, Copy, Default)]
struct Candidate {
    score: i32,
    /// Its parent's place in the layer, its move in two bits, and its blank's cell in eight.
    id: u32,
    hash: u64,
}

impl Candidate {
    #[inline(always)]
    fn parent(self) -> usize {
        (self.id >> 10) as usize
    }

    #[inline(always)]
    fn step(self) -> Direction {
        Direction::from_bits(self.id as usize >> 8)
    }

    #[inline(always)]
    fn blank(self) -> u8 {
        self.id as u8
    }

    /// What it competes with: the score less its blank cell's allowance, ties broken at random.
    #[inline(always)]
    fn rank(self, allowances: &[i32; 256]) -> i64 {
        let score = self.score - allowances[usize::from(self.blank())];
        i64::from(score) << 32 | i64::from(self.id.wrapping_mul(0x9e37_79b9))
    }
}

pub(super) fn search<S: Score>(beam: &Beam<'_>, score: &S) -> Result<(Reached, u64), Limit> {
    let Beam { labels, longest, meter, .. } = *beam;
    // Two layers, three candidates a board, and a byte a move; a layer may be a quarter over.
    let bytes_a_board = 5 * (2 * size_of::<S::Board>() + 66 + longest) as u64 / 4;
    let width = beam.width.min((beam.memory / bytes_a_board) as usize).clamp(1, WIDEST);
    let mut layers = Layers::new(score, labels.shape, labels.start_blank() as u8, width);
    let patience = 2 * labels.shape.cells();
    let (mut best, mut best_depth, mut best_place) = (0, 0, 0);
    let mut nodes = 0;
    for depth in 0..longest {
        if layers.goal.is_some() || layers.candidates.is_empty() || depth > best_depth + patience {
            break;
        }
        nodes += layers.candidates.len() as u64;
        meter.spend(layers.candidates.len() as u64)?;
        layers.select();
        layers.drop_recent();
        if let Some((score, place)) = layers.advance().filter(|&(score, _)| score < best) {
            (best, best_depth, best_place) = (score, depth + 1, place);
        }
    }
    let reached = match layers.goal {
        Some(place) => Reached::Goal(layers.path_to(layers.kept.len(), place)),
        None => Reached::Near(layers.path_to(best_depth, best_place)),
    };
    Ok((reached, nodes))
}

/// The moves from one cell that do not undo the last, each with the cell that it leads to.
#[derive(Clone, Copy, Default)]
struct Onward {
    moves: [(u8, u8); 4],
    len: u8,
}

struct Layers<'a, S: Score> {
    score: &'a S,
    width: usize,
    /// By the blank's cell and the move that took it there; the fifth is for the start.
    onward: Box<[[Onward; 5]; 256]>,
    /// A board's hash is the sum, over its tiles, of the tile's key times its cell's.
    keys: [[u64; 256]; 2],
    goal_hash: u64,
    /// Parts of the hashes of recent boards. A clash only loses a board or keeps one twice.
    recent: Vec<u32>,
    /// The current layer, with its boards' blanks, and room for the next.
    nodes: [(Vec<S::Board>, Vec<u8>); 2],
    /// The children of the current layer, and the best score among them for each blank cell.
    candidates: Vec<Candidate>,
    best_by_cell: [i32; 256],
    chosen: Vec<Candidate>,
    /// For each board of each earlier layer, a bit for each move to a child that was kept.
    kept: Vec<Vec<u8>>,
    /// The goal's place in the current layer, if it is there.
    goal: Option<usize>,
}

impl<'a, S: Score> Layers<'a, S> {
    fn new(score: &'a S, shape: Shape, blank: u8, width: usize) -> Self {
        let mut onward = Box::new([[Onward::default(); 5]; 256]);
        for (cell, last) in (0..shape.cells()).flat_map(|cell| (0..5).map(move |last| (cell, last)))
        {
            let Onward { moves, len } = &mut onward[cell][last];
            for step in Direction::ALL.into_iter().filter(|step| step.opposite() as usize != last) {
                let Some(to) = shape.neighbour(cell, step) else { continue };
                moves[usize::from(*len)] = (step as u8, to as u8);
                *len += 1;
            }
        }
        let key = |seed: usize| twox_hash::XxHash3_64::oneshot(&(seed as u64).to_le_bytes());
        let mut keys = [0, 256].map(|first| std::array::from_fn(|index| key(first + index)));
        let board = score.start();
        keys[0][usize::from(S::tile(&board, blank))] = 0;
        let hash_of = |tile: &dyn Fn(u8) -> u8| {
            let terms = (0..shape.cells())
                .map(|c| keys[0][usize::from(tile(c as u8))].wrapping_mul(keys[1][c]));
            terms.fold(0, u64::wrapping_add)
        };
        let hash = hash_of(&|cell| S::tile(&board, cell));
        let room = width + width / 4 + 4;
        let mut layers = Self {
            score,
            width,
            onward,
            goal_hash: hash_of(&|cell| score.goal()[usize::from(cell)]),
            keys,
            recent: vec![0; (16 * width).next_power_of_two().clamp(1 << 12, MOST_RECENT)],
            nodes: [(); 2].map(|()| (Vec::with_capacity(room), Vec::with_capacity(room))),
            candidates: Vec::with_capacity(3 * room),
            best_by_cell: [i32::MAX; 256],
            chosen: vec![Candidate::default(); room],
            kept: Vec::new(),
            goal: None,
        };
        layers.nodes[1].0.push(board);
        layers.admit(Candidate { score: 0, id: blank.into(), hash }, 4);
        layers.nodes.swap(0, 1);
        layers
    }

    /// Leaves about `width` of the candidates in `chosen`, in their order.
    fn select(&mut self) {
        let best = self.best_by_cell.into_iter().fold(i32::MAX, i32::min);
        let allowances =
            self.best_by_cell.map(|own| own.saturating_sub(best).min(1 << 20) * S::DIVERSITY / 100);
        let count = self.candidates.len();
        let cut_off = if count <= self.width {
            i64::MAX
        } else {
            let sample = self.candidates.iter().step_by((count / SAMPLE) | 1);
            let mut ranks: Vec<i64> = sample.map(|candidate| candidate.rank(&allowances)).collect();
            let place = ranks.len() * self.width / count;
            *ranks.select_nth_unstable(place).1
        };
        let room = self.chosen.capacity();
        self.chosen.resize(room, Candidate::default());
        let mut len = 0;
        for &candidate in &self.candidates {
            self.chosen[len.min(room - 1)] = candidate;
            len += usize::from(candidate.rank(&allowances) <= cut_off);
        }
        self.chosen.truncate(len.min(room - 1));
    }

    /// Drops the chosen boards that were met before. In a loop of its own, the misses overlap.
    fn drop_recent(&mut self) {
        let (shift, mut len) = (64 - self.recent.len().ilog2(), 0);
        for index in 0..self.chosen.len() {
            let child = self.chosen[index];
            let (slot, tag) = ((child.hash >> shift) as usize, (child.hash >> 12) as u32 | 1);
            self.chosen[len] = child;
            len += usize::from(std::mem::replace(&mut self.recent[slot], tag) != tag);
        }
        self.chosen.truncate(len);
    }

    /// Makes the chosen children the current layer. Gives the best one's score and place.
    fn advance(&mut self) -> Option<(i32, usize)> {
        let mut kept = vec![0; self.nodes[0].0.len()];
        let mut best = (i32::MAX, 0);
        self.nodes[1].0.clear();
        self.nodes[1].1.clear();
        self.candidates.clear();
        self.best_by_cell.fill(i32::MAX);
        for index in 0..self.chosen.len() {
            let child = self.chosen[index];
            let [(parents, blanks), (children, _)] = &mut self.nodes;
            children.push(parents[child.parent()]);
            self.score.slide(&mut children[index], blanks[child.parent()], child.blank());
            kept[child.parent()] |= 1 << child.step() as u8;
            best = best.min((child.score, index));
            self.admit(child, child.step() as usize);
        }
        self.kept.push(kept);
        self.nodes.swap(0, 1);
        (best.0 < i32::MAX).then_some(best)
    }

    /// Scores the children of the board just added to the next layer, while it is at hand.
    #[inline(always)]
    fn admit(&mut self, parent: Candidate, last: usize) {
        let (nodes, blanks) = &mut self.nodes[1];
        let (place, board, blank) = (nodes.len() - 1, &nodes[nodes.len() - 1], parent.blank());
        blanks.push(blank);
        let is_home = |(cell, &tile): (usize, &u8)| S::tile(board, cell as u8) == tile;
        if parent.hash == self.goal_hash && self.score.goal().iter().enumerate().all(is_home) {
            self.goal = Some(place);
        }
        let Onward { moves, len } = self.onward[usize::from(blank)][last];
        for &(step, to) in &moves[..usize::from(len)] {
            let score = parent.score
                + self.score.change(board, blank, Direction::from_bits(step.into()), to);
            let id = (place as u32) << 10 | u32::from(step) << 8 | u32::from(to);
            let [tile_keys, cell_keys] = &self.keys;
            let way = cell_keys[usize::from(blank)].wrapping_sub(cell_keys[usize::from(to)]);
            let hash = parent
                .hash
                .wrapping_add(tile_keys[usize::from(S::tile(board, to))].wrapping_mul(way));
            self.candidates.push(Candidate { score, id, hash });
            let best = &mut self.best_by_cell[usize::from(to)];
            *best = score.min(*best);
        }
    }

    /// The moves to the board at `place` in the layer at `depth`.
    fn path_to(&self, depth: usize, mut place: usize) -> Vec<Direction> {
        let step_back = |kept: &Vec<u8>| {
            let (mut parent, mut rest) = (0, place);
            while rest >= kept[parent].count_ones() as usize {
                rest -= kept[parent].count_ones() as usize;
                parent += 1;
            }
            place = parent;
            let mut steps =
                Direction::ALL.into_iter().filter(|&step| kept[parent] >> step as u8 & 1 == 1);
            steps.nth(rest).expect("the parent has that many children")
        };
        let mut moves: Vec<Direction> = self.kept[..depth].iter().rev().map(step_back).collect();
        moves.reverse();
        moves
    }
}
