//! A puzzle as searches see it: small numbers in place of the user's tiles.
//!
//! Tiles are labelled from 1 in the order in which the goal first shows them, so that goals
//! which differ only in what their tiles are called look the same.
//!
//! ```text
//! goal   N O        1 2
//!        O _   ->   2 0
//! ```

use hashbrown::HashMap;

use super::{Board, Direction, Shape, Solvability, Tile};

/// Stands for all the tiles that are equal to one another.
pub(crate) type Label = u16;
pub(crate) const BLANK: Label = 0;

/// Two boards with the same tiles, as one label a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Labels {
    pub shape: Shape,
    pub start: Vec<Label>,
    pub goal: Vec<Label>,
}

impl Labels {
    /// Fails if the two boards do not hold the same tiles. They must have one shape.
    pub fn new(start_board: &Board, goal_board: &Board) -> Result<Self, Solvability> {
        let shape = goal_board.shape();
        let mut names = LabelMap { small: vec![BLANK; shape.cells()], other: HashMap::new() };
        let mut unplaced = Vec::with_capacity(shape.cells());
        unplaced.push(0u32);
        let label_goal = |&tile: &Tile| {
            let label = names.entry(tile).map_or(BLANK, |label| {
                if *label == BLANK {
                    *label = unplaced.len() as Label;
                    unplaced.push(0);
                }
                *label
            });
            unplaced[usize::from(label)] += 1;
            label
        };
        let goal = goal_board.tiles().iter().map(label_goal).collect();

        let mut start = Vec::with_capacity(shape.cells());
        for &tile in start_board.tiles() {
            let label = names.entry(tile).map_or(BLANK, |label| *label);
            let left = &mut unplaced[usize::from(label)];
            if *left == 0 || (label == BLANK && tile != Tile::Blank) {
                let count = |board: &Board| board.tiles().iter().filter(|&&t| t == tile).count();
                let (in_start, in_goal) = (count(start_board), count(goal_board));
                return Err(Solvability::DifferentTiles { tile, in_start, in_goal });
            }
            *left -= 1;
            start.push(label);
        }
        Ok(Self { shape, start, goal })
    }

    /// The puzzle of a goal that has already been reached.
    pub fn solved(goal: &Board) -> Self {
        Self::new(goal, goal).expect("a board has its own tiles")
    }

    /// The tile that each label stands for, given the board that the goal was labelled from.
    pub fn tiles(&self, goal: &Board) -> Vec<Tile> {
        let mut tiles = vec![Tile::Blank; self.kinds()];
        for (&label, &tile) in self.goal.iter().zip(goal.tiles()) {
            tiles[usize::from(label)] = tile;
        }
        tiles
    }

    /// Labels two boards of other numbers afresh. They must hold the same, with 0 for the blank.
    pub fn relabelled(shape: Shape, start: &[Label], goal: &[Label]) -> Self {
        let mut fresh: HashMap<_, _> = HashMap::from([(BLANK, BLANK)]);
        let mut label = |&old: &Label| {
            let next = fresh.len() as Label;
            *fresh.entry(old).or_insert(next)
        };
        let goal = goal.iter().map(&mut label).collect();
        Self { shape, goal, start: start.iter().map(label).collect() }
    }

    /// The puzzle of distinct tiles in which each cell's tile must go to `homes[cell]`.
    pub fn from_homes(shape: Shape, homes: &[u16], goal_blank: usize) -> Self {
        let label = |home: usize| match home == goal_blank {
            true => BLANK,
            false => (home + usize::from(home < goal_blank)) as Label,
        };
        let start = homes.iter().map(|&home| label(home.into())).collect();
        Self { shape, start, goal: (0..homes.len()).map(label).collect() }
    }

    /// For each cell of a start with distinct tiles, the goal cell of what it holds.
    pub fn homes(&self) -> Vec<u16> {
        // Labels count up through the goal, so a label says where its home is.
        let goal_blank = self.goal_blank();
        let home = |&label: &Label| match usize::from(label) {
            0 => goal_blank as u16,
            number => label - Label::from(number <= goal_blank),
        };
        self.start.iter().map(home).collect()
    }

    /// The puzzle that is left after legal `moves`.
    pub fn after(&self, moves: &[Direction]) -> Self {
        let (mut rest, mut blank, offsets) =
            (self.clone(), self.start_blank(), self.shape.offsets());
        for &step in moves {
            let to = blank.wrapping_add_signed(offsets[step as usize]);
            rest.start.swap(blank, to);
            blank = to;
        }
        rest
    }

    /// The puzzle of going from the goal to the start.
    pub fn reversed(&self) -> Self {
        Self::relabelled(self.shape, &self.goal, &self.start)
    }

    /// How many arrangements the tiles have, reachable or not.
    pub fn arrangements(&self) -> f64 {
        arrangements(tally(self.goal.iter().copied(), self.kinds()))
    }

    /// The blank's cell at the start.
    pub fn start_blank(&self) -> usize {
        blank_of(&self.start)
    }

    /// The blank's cell in the goal.
    pub fn goal_blank(&self) -> usize {
        blank_of(&self.goal)
    }

    /// The number of labels, the blank's included.
    pub fn kinds(&self) -> usize {
        self.goal.iter().max().map_or(1, |&last| usize::from(last) + 1)
    }

    /// Whether no two tiles are equal.
    pub fn is_distinct(&self) -> bool {
        self.kinds() == self.shape.cells()
    }

    /// Whether the goal, which was labelled from `goal`, can be reached.
    pub fn solvability(&self, goal: &Board) -> Solvability {
        super::solvability::decide(self, goal)
    }

    /// Whether distinct tiles pass the parity rule.
    pub fn has_right_parity(&self) -> bool {
        !super::solvability::parity(self).is_unsolvable()
    }

    /// The least length from `bound` up that a solution can have: each move takes the blank
    /// to a square of the other colour, so all solutions have one parity.
    pub fn round_to_parity(&self, bound: u64) -> u64 {
        let steps = self.shape.steps_between(self.start_blank(), self.goal_blank()) as u64;
        bound.saturating_add((bound ^ steps) & 1)
    }
}

/// How many of `labels` there are of each of so many `kinds`.
pub(crate) fn tally(labels: impl Iterator<Item = Label>, kinds: usize) -> Vec<usize> {
    let mut counts = vec![0; kinds];
    labels.for_each(|label| counts[usize::from(label)] += 1);
    counts
}

/// The number of orders of some items, given how many there are of each kind.
pub(crate) fn arrangements(counts: impl IntoIterator<Item = usize>) -> f64 {
    let alike = counts.into_iter().flat_map(|count| 1..=count);
    (1..).zip(alike).map(|(placed, alike): (u32, usize)| f64::from(placed) / alike as f64).product()
}

/// The board whose labels are `cells`, where `tiles` is from [`Labels::tiles`].
pub(crate) fn board_of(shape: Shape, cells: &[Label], tiles: &[Tile]) -> Board {
    let tiles = cells.iter().map(|&label| tiles[usize::from(label)]);
    Board::new(shape, tiles.collect()).expect("moves keep a board whole")
}

/// The blank's cell on a board of labels.
#[inline]
pub(crate) fn blank_of(cells: &[Label]) -> usize {
    cells.iter().position(|&label| label == BLANK).expect("a board has a blank")
}

/// The label of each tile, `BLANK` while it has none. The usual tiles need no hashing.
struct LabelMap {
    small: Vec<Label>,
    other: HashMap<Tile, Label>,
}

impl LabelMap {
    #[inline]
    fn entry(&mut self, tile: Tile) -> Option<&mut Label> {
        match tile {
            Tile::Blank => None,
            Tile::Number(n) if (n as usize) < self.small.len() => Some(&mut self.small[n as usize]),
            _ => Some(self.other.entry(tile).or_insert(BLANK)),
        }
    }
}
