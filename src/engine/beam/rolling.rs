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
use crate::puzzle::{Direction, Labels, PackedMoves, Shape};

/// The memory that it takes for each board of its width.
pub(crate) const BYTES_A_BOARD: u64 = 6 * (size_of::<Path>() as u64 + 8) + 128;
/// The most moves that are not yet final. A path holds 64.
const MOST_LOOKAHEAD: u32 = 62;

/// Each visit raises a cell's potential by this much of a tile's mean distance. Without that, the
/// blank circles for ever in a patch that it has already sorted.
const VISIT_COST: f32 = 0.5;

/// A cell's row in the high byte, and its column in the low.
type Place = u16;

/// What each of [`Direction::ALL`] adds to a place.
const OFFSETS: [u16; 4] = [256, u16::MAX, 1, 0u16.wrapping_sub(256)];

#[derive(Clone, Copy)]
struct Path {
    moves: PackedMoves<u128>,
    score: i64,
    hash: u32,
}

/// The one board, at the end of one path.
struct Board {
    shape: Shape,
    /// By place: the home of the tile there. The blank's own entry is left stale.
    homes: Box<[Place; 1 << 16]>,
    blank: Place,
    moves: PackedMoves<u128>,
}

/// Moves that bring the tiles near home, and the nodes generated. It stops where a move no longer
/// saves one later, given that each step left to a tile will cost `rate` moves.
pub(crate) fn sort_roughly(
    labels: &Labels,
    width: usize,
    rate: f64,
    meter: &Meter<'_>,
) -> Result<(Vec<Direction>, u64), Limit> {
    let cells = labels.shape.cells();
    let mut beam = Rolling::new(labels, width);
    beam.fit_potential();
    // A wider beam can afford to follow the tiles more closely, and gains by it.
    let refresh = cells.div_ceil((width / 2).clamp(1, 64));
    let total = |moves: usize, left: usize| (moves + (left as f64 * rate) as usize, moves);
    let mut left = beam.board.manhattan();
    let (mut moves, mut cheapest) = (Vec::new(), total(0, left));
    let (mut nodes, mut counted) = (0, 0);
    for depth in 1.. {
        nodes += beam.expand();
        let oldest = beam.select();
        moves.extend((depth > beam.lookahead as usize).then_some(oldest));
        let [row, col] = beam.board.blank.to_be_bytes().map(usize::from);
        beam.potential.raise(row, col, VISIT_COST * left as f32 / cells as f32);
        if nodes >= counted + 4096 {
            meter.spend(nodes - std::mem::replace(&mut counted, nodes))?;
        }
        if depth % refresh == 0 {
            beam.fit_potential();
        }
        if depth % cells.div_ceil(2) == 0 {
            left = beam.board.manhattan();
            cheapest = cheapest.min(total(moves.len(), left));
            if moves.len() > cheapest.1 + cells + left / 4 {
                break;
            }
        }
    }
    meter.record(nodes - counted);
    moves.truncate(cheapest.1);
    Ok((moves, nodes))
}

struct Rolling {
    board: Board,
    potential: Potential,
    width: usize,
    lookahead: u32,
    paths: Vec<Path>,
    /// Their children, and for each a rank that ends in its index.
    children: Vec<Path>,
    ranks: Vec<i64>,
    ordered: Vec<i64>,
    /// The hashes of recent boards.
    recent: Vec<u32>,
}

impl Rolling {
    fn new(labels: &Labels, width: usize) -> Self {
        let place = |cell: usize| {
            let (row, col) = labels.shape.row_col(cell);
            (row << 8 | col) as Place
        };
        let mut homes: Box<[Place; 1 << 16]> = vec![0; 1 << 16].try_into().expect("that many");
        for (cell, home) in labels.homes().into_iter().enumerate() {
            homes[usize::from(place(cell))] = place(home.into());
        }
        let (blank, start) =
            (place(labels.start_blank()), Path { moves: PackedMoves(0), score: 0, hash: 1 });
        Self {
            board: Board { shape: labels.shape, homes, blank, moves: start.moves },
            potential: Potential::new(labels.shape),
            width,
            lookahead: (16 * (width.ilog2() + 1)).min(MOST_LOOKAHEAD),
            paths: vec![start],
            children: Vec::new(),
            ranks: Vec::new(),
            ordered: Vec::new(),
            recent: vec![0; (16 * width).next_power_of_two()],
        }
    }

    fn fit_potential(&mut self) {
        let board = &self.board;
        self.potential
            .fit(|row, col| board.displacement((row << 8 | col) as Place).map(|way| way as f32));
    }

    /// Scores the children of every path, and gives their number.
    fn expand(&mut self) -> u64 {
        let Self { board, potential, paths, children, ranks, recent, .. } = self;
        children.resize(4 * paths.len(), paths[0]);
        ranks.resize(4 * paths.len(), 0);
        let (mut len, shift) = (0, 32 - recent.len().ilog2());
        // Where every child is a recent board, the recent boards are forgotten.
        loop {
            for path in &*paths {
                board.walk_to(path.moves);
                let blank = board.blank;
                for step in Direction::ALL {
                    if !board.allows(step) || path.moves.last(1).eq([step.opposite()]) {
                        continue;
                    }
                    let to = blank.wrapping_add(OFFSETS[step as usize]);
                    let [rows, cols] = board.displacement(to);
                    // The tile goes against the step, so its squared distance gains this.
                    let score =
                        path.score + i64::from(1 - 2 * [rows, -cols, cols, -rows][step as usize]);
                    let tile = board.homes[usize::from(to)];
                    let hash = path.hash.wrapping_add(
                        key(tile).wrapping_mul(u32::from(to).wrapping_sub(blank.into())),
                    );
                    let [col, row] = to.to_le_bytes().map(usize::from);
                    ranks[len] = (score + potential.at(row, col)) << 24 | len as i64;
                    children[len] = Path { moves: path.moves.then(step), score, hash };
                    let slot = &mut recent[(hash >> shift) as usize];
                    len += usize::from(std::mem::replace(slot, hash) != hash);
                }
            }
            if len > 0 {
                break;
            }
            recent.fill(0);
        }
        children.truncate(len);
        ranks.truncate(len);
        let step = Direction::ALL.into_iter().find(|&step| board.allows(step));
        board.lengthen(step.expect("the board has more than one cell"));
        len as u64
    }

    /// Keeps the best children that agree with the very best on its oldest move, and gives that.
    fn select(&mut self) -> Direction {
        let Self { paths, children, ranks, ordered, lookahead, width, .. } = self;
        let oldest =
            |path: &Path| Direction::from_bits((path.moves.0 >> (2 * *lookahead)) as usize);
        let best = ranks.iter().copied().fold(i64::MAX, i64::min);
        let settled = oldest(&children[best as usize % (1 << 24)]);
        if oldest(&children[0]) != oldest(&children[children.len() - 1]) {
            let disagreeing =
                ranks.iter_mut().zip(&*children).filter(|(_, child)| oldest(child) != settled);
            disagreeing.for_each(|(rank, _)| *rank = i64::MAX);
        }
        ordered.clone_from(ranks);
        let cut_off =
            if ordered.len() > *width { *ordered.select_nth_unstable(*width).1 } else { i64::MAX };
        paths.resize(*width + 1, children[0]);
        let mut len = 0;
        for (&child, &rank) in children.iter().zip(&*ranks) {
            paths[len] = child;
            len += usize::from(rank < cut_off);
        }
        paths.truncate(len);
        settled
    }
}

impl Board {
    /// The rows and columns by which the tile at `place` is past its home.
    #[inline(always)]
    fn displacement(&self, place: Place) -> [i32; 2] {
        let [here, home] = [place, self.homes[usize::from(place)]].map(Place::to_be_bytes);
        [0, 1].map(|axis| i32::from(here[axis]) - i32::from(home[axis]))
    }

    fn manhattan(&self) -> usize {
        let places = (0..self.shape.rows())
            .flat_map(|row| (0..self.shape.cols()).map(move |col| (row << 8 | col) as Place));
        let ways =
            places.filter(|&place| place != self.blank).flat_map(|place| self.displacement(place));
        ways.map(|way| way.unsigned_abs() as usize).sum()
    }

    #[inline(always)]
    fn allows(&self, step: Direction) -> bool {
        let [row, col] = self.blank.to_be_bytes().map(usize::from);
        [row + 1 < self.shape.rows(), col > 0, col + 1 < self.shape.cols(), row > 0][step as usize]
    }

    #[inline(always)]
    fn slide(&mut self, step: Direction) {
        let to = self.blank.wrapping_add(OFFSETS[step as usize]);
        self.homes[usize::from(self.blank)] = self.homes[usize::from(to)];
        self.blank = to;
    }

    /// Goes to the end of another path of the same length.
    #[inline(always)]
    fn walk_to(&mut self, moves: PackedMoves<u128>) {
        let differing = (129 - (self.moves.0 ^ moves.0).leading_zeros()) / 2;
        let (mut back, mut on) = (self.moves.0, moves.0.unbounded_shl(128 - 2 * differing));
        for _ in 0..differing {
            self.slide(Direction::from_bits(!back as usize));
            back >>= 2;
        }
        for _ in 0..differing {
            self.slide(Direction::from_bits((on >> 126) as usize));
            on <<= 2;
        }
        self.moves = moves;
    }

    /// Makes one more move, of any kind, to keep in step with the paths.
    fn lengthen(&mut self, step: Direction) {
        self.slide(step);
        self.moves = self.moves.then(step);
    }
}

/// A board's hash is the sum of each tile's key times its place.
#[inline(always)]
fn key(tile: Place) -> u32 {
    let mixed = (u64::from(tile) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}
