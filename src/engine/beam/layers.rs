//! The beam, one layer of boards after another.
//!
//! Three things make a wide beam cheap and useful:
//!
//! - A layer keeps its parents' order, so memory is read in sequence, and a byte or two a board
//!   are all that is needed to trace the solution back.
//! - The cut-off score comes from a sample, so nothing is sorted.
//! - Boards compete most with those whose blank is in the same cell. Otherwise the beam fills
//!   with variations on one corner of the board, and stalls.

use crate::puzzle::{BLANK, Direction, Label, Metric, Slide, Space};

/// The candidates whose scores decide the cut-off.
const SAMPLE: usize = 512;
/// A candidate has 22 bits for its parent, and a layer may pass the width by a quarter.
const WIDEST: usize = 3 << 20;
/// The most entries in the table of recent boards. More would only miss the processor's cache.
const MOST_RECENT: usize = 1 << 16;

/// In place of a last move, for a blank that may go any way.
const ANY_WAY: usize = 4;
/// What it costs to go on with another blank. Otherwise idle moves of the others fill the beam.
const OTHER_BLANK: i32 = 20;
/// In a [`Trail`], this many parents are passed over, with no child after them.
const SKIP: usize = 63;

/// A score that is kept up step by step. Lower is better, and only differences matter.
pub(super) trait Score {
    type Board: Copy;

    /// A board's rank is its score, less this percentage of the amount by which the best board
    /// with its blank's cell trails the best of all.
    const DIVERSITY: i32;

    /// Its own number for the tiles with this label.
    fn name(&self, label: Label) -> u8;

    fn board(&self, cells: &[Label]) -> Self::Board;

    /// The name of the tile in `cell`.
    fn tile(board: &Self::Board, cell: u8) -> u8;

    /// What the score gains if a blank makes `step`, from `blank` to `to`.
    fn change(&self, board: &Self::Board, blank: u8, step: Direction, to: u8) -> i32;

    fn slide(&self, board: &mut Self::Board, blank: u8, to: u8);
}

/// One search of a board whose open cells can be numbered in a byte.
#[derive(Clone, Copy)]
pub(crate) struct Beam<'a> {
    pub space: &'a Space,
    pub start: &'a [Label],
    pub width: usize,
    /// Only a solution of at most this many moves is wanted.
    pub longest: usize,
    /// The bytes that it may hold. It is narrower than `width` if need be.
    pub memory: u64,
}

/// How far a beam got.
pub(crate) struct Reached {
    /// If it stalled or ran out of moves, these lead to the best board that it met.
    pub slides: Vec<Slide>,
    pub is_goal: bool,
    /// The nodes that it generated.
    pub nodes: u64,
}

/// A child that has a score, but is not made yet.
#[derive(Clone, Copy, Default)]
struct Candidate {
    score: i32,
    /// Its parent's place in the layer, its direction in two bits, and in eight the cell where
    /// the blank that moved has stopped.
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

impl Beam<'_> {
    /// `watch` sees each layer with the number of its children, and may end the search.
    pub(super) fn search<S: Score, E>(
        &self,
        score: &S,
        mut watch: impl FnMut(&[S::Board], u64) -> Result<(), E>,
    ) -> Result<Reached, E> {
        let mut layers = Layers::new(self, score);
        let is_plain = !layers.is_multi_tile && layers.blanks.is_none();
        let advance = if is_plain { Layers::advance::<true> } else { Layers::advance::<false> };
        let patience = 2 * self.space.len();
        let (mut best, mut best_depth, mut best_place) = (0, 0, 0);
        let mut nodes = 0;
        for depth in 0..self.longest {
            let children = layers.candidates.len() as u64;
            if layers.goal.is_some() || children == 0 || depth > best_depth + patience {
                break;
            }
            nodes += children;
            watch(&layers.nodes[0].0, children)?;
            layers.select();
            layers.drop_recent();
            if let Some((score, place)) = advance(&mut layers).filter(|&(score, _)| score < best) {
                (best, best_depth, best_place) = (score, depth + 1, place);
            }
        }
        let slides = match layers.goal {
            Some(place) => self.trace(&layers.trails, place),
            None => self.trace(&layers.trails[..best_depth], best_place),
        };
        Ok(Reached { slides, is_goal: layers.goal.is_some(), nodes })
    }

    /// The moves to the board at `place` in the last of these layers.
    fn trace(&self, trails: &[Trail], mut place: usize) -> Vec<Slide> {
        let step_back = |trail: &Trail| {
            let mut parent = 0;
            let mut links = trail.links.iter().map(|&link| usize::from(link)).filter(|link| {
                parent += link >> 2;
                link >> 2 != SKIP
            });
            let link = links.nth(place).expect("the layer has that many boards");
            let end = trail.ends.get(std::mem::replace(&mut place, parent));
            (Direction::from_bits(link), end.copied())
        };
        let moves: Vec<_> = trails.iter().rev().map(step_back).collect();
        let mut cells = self.start.to_vec();
        let play = |(way, end): (Direction, Option<u8>)| {
            let fits = |it: &Slide| it.way == way && end.is_none_or(|end| it.to == u16::from(end));
            let slide = self.space.slides(&cells).into_iter().find(fits).expect("it is legal");
            self.space.slide(&mut cells, slide);
            slide
        };
        moves.into_iter().rev().map(play).collect()
    }
}

/// The moves that led to the boards of one layer.
struct Trail {
    /// For each board, how far its parent comes after the previous board's, and its direction.
    links: Vec<u8>,
    /// For each board, the cell where its move ended, unless the direction says that too.
    ends: Vec<u8>,
}

/// The steps from one cell that neither undo the last move nor belong to it, each with the cell
/// that it leads to.
#[derive(Clone, Copy, Default)]
struct Onward {
    moves: [(u8, u8); 4],
    len: u8,
}

struct Layers<'a, S: Score> {
    score: &'a S,
    space: &'a Space,
    width: usize,
    is_multi_tile: bool,
    /// The blanks' name, if there are several.
    blanks: Option<u8>,
    /// By the blank's cell and the move that took it there, or [`ANY_WAY`].
    onward: Box<[[Onward; 5]; 256]>,
    /// A board's hash is the sum, over its tiles, of the tile's key times its cell's.
    keys: [[u64; 256]; 2],
    /// The cells that the goal names, each with its tile, and its hash if it names them all.
    wanted: Vec<(u8, u8)>,
    goal_hash: Option<u64>,
    /// Parts of the hashes of recent boards. A clash only loses a board or keeps one twice.
    recent: Vec<u32>,
    /// The current layer, with its boards' blanks, and room for the next.
    nodes: [(Vec<S::Board>, Vec<u8>); 2],
    /// The children of the current layer, and the best score among them for each blank cell.
    candidates: Vec<Candidate>,
    best_by_cell: [i32; 256],
    chosen: Vec<Candidate>,
    trails: Vec<Trail>,
    /// The goal's place in the current layer, if it is there.
    goal: Option<usize>,
}

impl<'a, S: Score> Layers<'a, S> {
    fn new(beam: &Beam<'a>, score: &'a S) -> Self {
        let Beam { space, start, width, longest, memory } = *beam;
        let is_multi_tile = space.metric == Metric::MultiTile;
        let (children, trail) = match space.blanks() {
            1 if is_multi_tile => (space.shape.rows().max(space.shape.cols()), 2),
            1 => (3, 1),
            blanks => (4 * blanks, 2),
        };
        // A board is in two layers and among the chosen, and a layer may be a quarter over.
        let bytes = 2 * (size_of::<S::Board>() + 1) + size_of::<Candidate>() * (children + 1);
        let bytes = 5 * (bytes + trail * longest) as u64 / 4;
        let width = width.min((memory / bytes) as usize).clamp(1, WIDEST);
        let room = width + width / 4 + 4;

        let mut onward = Box::new([[Onward::default(); 5]; 256]);
        for (cell, last) in (0..space.len()).flat_map(|cell| (0..5).map(move |last| (cell, last))) {
            let Onward { moves, len } = &mut onward[cell][last];
            for (step, to) in Direction::ALL.into_iter().zip(space.neighbours[cell]) {
                let is_redundant =
                    step.opposite() as usize == last || is_multi_tile && step as usize == last;
                let Some(to) = to.filter(|_| !is_redundant) else { continue };
                moves[usize::from(*len)] = (step as u8, to as u8);
                *len += 1;
            }
        }
        let key = |seed: usize| twox_hash::XxHash3_64::oneshot(&(seed as u64).to_le_bytes());
        let mut keys = [0, 256].map(|first| std::array::from_fn(|index| key(first + index)));
        keys[0][usize::from(score.name(BLANK))] = 0;
        let hash_of = |cells: &[Label]| {
            let tile_keys = cells.iter().map(|&label| keys[0][usize::from(score.name(label))]);
            tile_keys.zip(keys[1]).map(|(a, b)| a.wrapping_mul(b)).fold(0, u64::wrapping_add)
        };
        let (hash, goal) = (hash_of(start), space.goal.iter().copied());
        let named = |(cell, label): (usize, Option<Label>)| Some((cell as u8, score.name(label?)));
        let mut layers = Self {
            score,
            space,
            width,
            is_multi_tile,
            blanks: (space.blanks() > 1).then(|| score.name(BLANK)),
            onward,
            wanted: goal.clone().enumerate().filter_map(named).collect(),
            goal_hash: goal.collect::<Option<Vec<_>>>().map(|goal| hash_of(&goal)),
            keys,
            recent: vec![0; (16 * width).next_power_of_two().clamp(1 << 12, MOST_RECENT)],
            nodes: [(); 2].map(|()| (Vec::with_capacity(room), Vec::with_capacity(room))),
            candidates: Vec::with_capacity(children * room),
            best_by_cell: [i32::MAX; 256],
            chosen: vec![Candidate::default(); room],
            trails: Vec::new(),
            goal: None,
        };
        layers.nodes[1].0.push(score.board(start));
        let blank = Space::blanks_of(start).next().expect("a board has a blank");
        layers.admit::<false>(Candidate { score: 0, id: blank.into(), hash }, ANY_WAY);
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
        let (chosen, mut len) = (&mut self.chosen[..room], 0);
        for &candidate in &self.candidates {
            chosen[len.min(room - 1)] = candidate;
            len += usize::from(candidate.rank(&allowances) <= cut_off);
        }
        self.chosen.truncate(len.min(room - 1));
    }

    /// Drops the chosen boards that were met before. In a loop of its own, the misses overlap.
    fn drop_recent(&mut self) {
        let (shift, mut len) = (64 - self.recent.len().ilog2(), 0);
        let (chosen, recent) = (&mut self.chosen[..], &mut self.recent[..]);
        for index in 0..chosen.len() {
            let child = chosen[index];
            let (slot, tag) = ((child.hash >> shift) as usize, (child.hash >> 12) as u32 | 1);
            chosen[len] = child;
            len += usize::from(std::mem::replace(&mut recent[slot], tag) != tag);
        }
        self.chosen.truncate(len);
    }

    /// Makes the chosen children the current layer. Gives the best one's score and place. It is
    /// compiled apart for single steps of one blank, which saves a tenth of the time.
    fn advance<const PLAIN: bool>(&mut self) -> Option<(i32, usize)> {
        let mut links = Vec::with_capacity(self.chosen.len() + self.nodes[0].0.len() / SKIP);
        let (mut best, mut parent) = ((i32::MAX, 0), 0);
        self.nodes[1].0.clear();
        self.nodes[1].1.clear();
        self.candidates.clear();
        self.best_by_cell.fill(i32::MAX);
        for index in 0..self.chosen.len() {
            let child = self.chosen[index];
            while child.parent() - parent >= SKIP {
                links.push((SKIP << 2) as u8);
                parent += SKIP;
            }
            links.push(((child.parent() - parent) << 2) as u8 | child.step() as u8);
            parent = child.parent();
            let [(parents, blanks), (children, _)] = &mut self.nodes;
            // Unlike `push`, this needs no temporary copy of the board.
            children.extend_from_slice(std::slice::from_ref(&parents[parent]));
            let (board, mut blank) = (&mut children[index], blanks[parent]);
            let beside = |cell: u8, way: Direction| {
                self.space.neighbours[usize::from(cell)][way as usize].unwrap_or_default() as u8
            };
            if !PLAIN && self.blanks.is_some() {
                blank = beside(child.blank(), child.step().opposite());
            }
            while !PLAIN && self.is_multi_tile && beside(blank, child.step()) != child.blank() {
                self.score.slide(board, blank, beside(blank, child.step()));
                blank = beside(blank, child.step());
            }
            self.score.slide(board, blank, child.blank());
            best = best.min((child.score, index));
            self.admit::<PLAIN>(child, child.step() as usize);
        }
        self.trails
            .push(Trail { links, ends: if PLAIN { Vec::new() } else { self.nodes[1].1.clone() } });
        self.nodes.swap(0, 1);
        (best.0 < i32::MAX).then_some(best)
    }

    /// Scores the children of the board just added to the next layer, while it is at hand.
    #[inline(always)]
    fn admit<const PLAIN: bool>(&mut self, parent: Candidate, last: usize) {
        let (nodes, blanks) = &mut self.nodes[1];
        let (place, blank) = (nodes.len() - 1, parent.blank());
        blanks.push(blank);
        if self.goal_hash.is_none_or(|hash| hash == parent.hash)
            && self.wanted.iter().all(|&(cell, tile)| S::tile(&nodes[place], cell) == tile)
        {
            self.goal = Some(place);
        }
        self.add_children::<PLAIN>(parent, blank, last);
        let Some(name) = self.blanks.filter(|_| !PLAIN) else { return };
        for from in 0..self.space.len() as u8 {
            if from != blank && S::tile(&self.nodes[1].0[place], from) == name {
                let score = parent.score + OTHER_BLANK;
                self.add_children::<PLAIN>(Candidate { score, ..parent }, from, ANY_WAY);
            }
        }
    }

    /// Scores the children that one blank makes. A multi-tile move adds up the changes of its steps.
    #[inline(always)]
    fn add_children<const PLAIN: bool>(&mut self, parent: Candidate, blank: u8, last: usize) {
        let (nodes, [tile_keys, cell_keys]) = (&self.nodes[1].0, &self.keys);
        let (place, Onward { moves, len }) =
            (nodes.len() - 1, self.onward[usize::from(blank)][last]);
        for &(step, mut to) in &moves[..usize::from(len)] {
            let (Candidate { mut score, mut hash, .. }, mut from) = (parent, blank);
            let (mut board, mut slid) = (&nodes[place], None);
            while PLAIN || self.blanks != Some(S::tile(board, to)) {
                score += self.score.change(board, from, Direction::from_bits(step.into()), to);
                let way = cell_keys[usize::from(from)].wrapping_sub(cell_keys[usize::from(to)]);
                hash =
                    hash.wrapping_add(tile_keys[usize::from(S::tile(board, to))].wrapping_mul(way));
                let id = (place as u32) << 10 | u32::from(step) << 8 | u32::from(to);
                self.candidates.push(Candidate { score, id, hash });
                let best = &mut self.best_by_cell[usize::from(to)];
                *best = score.min(*best);

                let beyond = || self.space.neighbours[usize::from(to)][usize::from(step)];
                let Some(next) = (!PLAIN && self.is_multi_tile).then(beyond).flatten() else {
                    break;
                };
                let slid = slid.get_or_insert_with(|| nodes[place]);
                self.score.slide(slid, from, to);
                (board, from, to) = (slid, to, next as u8);
            }
        }
    }
}
