//! Sorts a large board roughly, with a narrow beam that looks a few dozen moves ahead.
//!
//! The score is each tile's squared distance from home, so the farthest tiles move first, plus a
//! [`Potential`] for the blank. At each depth the best path's oldest move is made final, and the
//! paths that disagree with it are dropped.
//!
//! Boards are too large to copy. There is one, which is walked from path to path; as paths are in
//! alphabetical order, neighbours differ only in their last few moves.

use super::potential::Potential;
use crate::budget::{Limit, Meter};
use crate::puzzle::{Labels, Move, PackedMoves};

const POWER: f64 = 2.0;
const REDUCTION_RATE: f64 = 4.5;

/// The memory that it takes for each board of its width.
pub(crate) const BYTES_A_BOARD: u64 = 4 * (size_of::<Path>() as u64 + 8) + 128;

#[derive(Clone, Copy)]
struct Path {
    /// Only the last 64 are held.
    moves: PackedMoves<u128>,
    score: i64,
    hash: u32,
    blank: u16,
}

/// The one board, at the end of one path.
struct Board {
    /// For each cell, the home of the tile in it.
    homes: Vec<u16>,
    blank: usize,
    moves: PackedMoves<u128>,
    offsets: [isize; 4],
}

impl Board {
    #[inline(always)]
    fn slide(&mut self, step: Move) {
        let to = self.blank.wrapping_add_signed(self.offsets[step as usize]);
        // The blank's own entry is left stale.
        self.homes[self.blank] = self.homes[to];
        self.blank = to;
    }

    /// Goes to the end of another path of the same length.
    #[inline(always)]
    fn walk_to(&mut self, moves: PackedMoves<u128>) {
        let differing = (129 - (self.moves.0 ^ moves.0).leading_zeros()) / 2;
        self.moves.last(differing).rev().for_each(|step| self.slide(step.opposite()));
        moves.last(differing).for_each(|step| self.slide(step));
        self.moves = moves;
    }

    /// Makes one more move, of any kind, to keep in step with the paths.
    fn lengthen(&mut self, step: Move) {
        self.slide(step);
        self.moves = self.moves.then(step);
    }
}

/// Moves that bring the tiles near home, until that no longer pays, and the nodes generated.
pub(crate) fn sort_roughly(
    labels: &Labels,
    width: usize,
    meter: &Meter<'_>,
) -> Result<(Vec<Move>, u64), Limit> {
    let (shape, homes, blank, mut total) = (labels.shape, &labels.homes(), labels.start_blank(), 0);
    let (cells, neighbours) = (shape.cells(), shape.neighbours());
    let places: Vec<[i16; 2]> =
        (0..cells).map(|c| shape.displacement(0, c).map(|x| x as i16)).collect();
    let lookahead = (8 * (width.ilog2() + 1)).clamp(16, 62);
    let costs: [i32; 512] =
        std::array::from_fn(|way| (64.0 * (way as f64 - 256.0).abs().powf(POWER)) as i32);
    let cost = |way: i16| costs[(way + 256) as usize % 512];
    let mut potential = Potential::new(shape, homes, blank, &costs);
    let start = Path { moves: PackedMoves(0), score: 0, hash: 0, blank: blank as u16 };
    let mut board =
        Board { homes: homes.to_vec(), blank, moves: start.moves, offsets: shape.offsets() };
    let (mut paths, mut children, mut ranks, mut scratch) =
        (vec![start], Vec::new(), Vec::new(), Vec::new());
    let mut recent = vec![0u32; (16 * width).next_power_of_two()];
    let (mut moves, mut nodes) = (Vec::new(), 0);
    let manhattan = |board: &Board| -> usize {
        let tiles = board.homes.iter().enumerate().filter(|&(cell, _)| cell != board.blank);
        tiles.map(|(cell, &home)| shape.steps_between(cell, home.into())).sum()
    };
    let mut cheapest = ((manhattan(&board) as f64 * REDUCTION_RATE) as usize, 0);
    for depth in 1.. {
        children.clear();
        ranks.clear();
        for path in &paths {
            board.walk_to(path.moves);
            for (step, to) in Move::ALL.into_iter().zip(neighbours[board.blank]) {
                let undoes = depth > 1 && path.moves.last(1).eq([step.opposite()]);
                let Some(to) = to.filter(|_| !undoes) else { continue };
                let tile = board.homes[usize::from(to)];
                let [home, old, new] = [tile, to, path.blank].map(|cell| places[usize::from(cell)]);
                let gain = |axis: usize| {
                    i64::from(cost(new[axis] - home[axis]) - cost(old[axis] - home[axis]))
                };
                let hash = path.hash ^ key(tile, to) ^ key(tile, path.blank);
                let slot = hash as usize & (recent.len() - 1);
                if std::mem::replace(&mut recent[slot], hash) != hash {
                    let score = path.score + gain(0) + gain(1);
                    ranks.push((score + potential.at(to.into())) << 24 | children.len() as i64);
                    children.push(Path { moves: path.moves.then(step), score, hash, blank: to });
                }
            }
        }
        total += children.len() as u64;
        nodes += children.len() as u64;
        let Some(&best) = ranks.iter().min() else { break };
        let best = children[best as usize % (1 << 24)].moves;
        let step =
            Move::ALL.into_iter().find(|&step| neighbours[board.blank][step as usize].is_some());
        board.lengthen(step.expect("the board has more than one cell"));

        let settled = |path: PackedMoves<u128>| path.0 >> (2 * lookahead) & 3;
        if depth > lookahead as usize {
            moves.push(Move::from_bits(settled(best) as usize));
        }
        scratch.clear();
        let agrees = |(_, child): &(&i64, &Path)| settled(child.moves) == settled(best);
        scratch.extend(ranks.iter().zip(&children).filter(agrees).map(|(&rank, _)| rank));
        let cut_off =
            if scratch.len() > width { *scratch.select_nth_unstable(width).1 } else { i64::MAX };
        paths.clear();
        paths.extend(
            ranks
                .iter()
                .zip(&children)
                .filter(agrees)
                .filter(|&(&rank, _)| rank < cut_off)
                .map(|(_, &child)| child),
        );

        if nodes >= 4096 {
            meter.spend(std::mem::take(&mut nodes))?;
        }
        if depth % cells.div_ceil(4) == 0 {
            potential.relax(&board.homes, board.blank, 4);
            // Stops where these moves and the reduction after them are fewest in all.
            let left = manhattan(&board);
            cheapest = cheapest.min((depth + (left as f64 * REDUCTION_RATE) as usize, moves.len()));
            if moves.len() > cheapest.1 + cells + left / 2 {
                break;
            }
        }
    }
    moves.truncate(cheapest.1);
    meter.record(nodes);
    Ok((moves, total))
}

#[inline(always)]
fn key(tile: u16, cell: u16) -> u32 {
    let mixed =
        (u64::from(tile) << 16 | u64::from(cell) | 1 << 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}
