//! The state space of a puzzle under any rules: its successors and its goal test.
//!
//! This is the one seam for walls, free cells, several blanks and multi-tile moves. Tables and
//! searches see only the open cells, numbered in reading order, with a label in each.
//!
//! ```text
//! start  5 = 7      goal  7 = ?      cells  0   1      start  2   1      goal  1   -
//!        6 _ 8            ? ? ?             2 3 4             2 0 2            - - -
//! ```

use hashbrown::HashMap;

use super::{
    BLANK, Cell, Direction, Flood, Label, Metric, Move, Puzzle, Shape, Solution, Solvability, Tile,
    tally,
};

/// The steps to a cell that cannot be reached.
pub(crate) const FAR: u16 = u16::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Space {
    pub shape: Shape,
    pub metric: Metric,
    /// Where each open cell is on the board.
    pub places: Vec<u16>,
    /// The same as rows and columns, which spares the inner loops a division.
    pub coordinates: Vec<Cell>,
    /// For each cell, its neighbours in the order of [`Direction::ALL`].
    pub neighbours: Vec<[Option<u16>; 4]>,
    /// The label that each cell must hold in the end, unless it is free.
    pub goal: Vec<Option<Label>>,
    /// How many cells hold each label.
    pub counts: Vec<usize>,
}

/// A [`Move`] as the inner loops hold it, with both its ends as open cells. They order alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slide {
    pub from: u16,
    pub way: Direction,
    pub tiles: u8,
    pub to: u16,
}

impl Slide {
    #[inline]
    pub fn reversed(self) -> Self {
        Self { from: self.to, way: self.way.opposite(), to: self.from, ..self }
    }
}

impl Space {
    /// The space and the start of a [relabelled](Puzzle::relabelled) puzzle. It fails if the start
    /// lacks tiles that the goal wants, or has other walls.
    pub fn new(puzzle: &Puzzle) -> Result<(Self, Vec<Label>), Solvability> {
        let (shape, start, goal) = (puzzle.shape(), puzzle.start().tiles(), puzzle.goal().tiles());
        let differs = |&cell: &usize| (start[cell] == Tile::Wall) != (goal[cell] == Tile::Wall);
        if let Some(cell) = (0..shape.cells()).find(differs) {
            return Err(Solvability::DifferentWalls { cell: Cell::at(shape, cell) });
        }
        let open = (0..shape.cells()).filter(|&cell| start[cell] != Tile::Wall);
        let mut names: HashMap<_, _> = HashMap::from([(Tile::Blank, BLANK)]);
        let mut label = |tile| {
            let next = names.len() as Label;
            *names.entry(tile).or_insert(next)
        };
        let wanted: Vec<_> =
            open.clone().map(|c| (goal[c] != Tile::Free).then(|| label(goal[c]))).collect();
        let cells: Vec<Label> = open.clone().map(|cell| label(start[cell])).collect();
        let counts = tally(cells.iter().copied(), names.len());
        let needs = tally(wanted.iter().flatten().copied(), names.len());
        for &tile in open.clone().map(|cell| &goal[cell]).filter(|&&tile| tile != Tile::Free) {
            let (in_start, in_goal) =
                (counts[usize::from(names[&tile])], needs[usize::from(names[&tile])]);
            if in_start < in_goal {
                return Err(Solvability::DifferentTiles { tile, in_start, in_goal });
            }
        }
        let places = open.map(|cell| cell as u16).collect();
        Ok((Self::on(shape, puzzle.metric(), places, wanted, counts), cells))
    }

    /// The space whose open cells are `places`, in reading order.
    pub fn on(
        shape: Shape,
        metric: Metric,
        places: Vec<u16>,
        goal: Vec<Option<Label>>,
        counts: Vec<usize>,
    ) -> Self {
        let open =
            |place: usize| places.binary_search(&(place as u16)).ok().map(|cell| cell as u16);
        let around = |&place: &u16| {
            Direction::ALL.map(|way| shape.neighbour(place.into(), way).and_then(open))
        };
        Self {
            shape,
            metric,
            neighbours: places.iter().map(around).collect(),
            coordinates: places.iter().map(|&place| Cell::at(shape, place.into())).collect(),
            places,
            goal,
            counts,
        }
    }

    /// The number of open cells.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn blanks(&self) -> usize {
        self.counts[usize::from(BLANK)]
    }

    pub fn has_walls(&self) -> bool {
        self.len() < self.shape.cells()
    }

    /// Whether there are several of some tile that the goal names.
    pub fn has_equal_tiles(&self) -> bool {
        self.goal.iter().flatten().any(|&it| it != BLANK && self.counts[usize::from(it)] > 1)
    }

    pub fn cell(&self, cell: u16) -> Cell {
        self.coordinates[usize::from(cell)]
    }

    /// The rows down and the columns to the right from one cell to another.
    pub fn offset(&self, from: u16, to: u16) -> [isize; 2] {
        let (from, to) = (self.cell(from), self.cell(to));
        [to.row() as isize - from.row() as isize, to.col() as isize - from.col() as isize]
    }

    /// The steps between two cells if there were no walls.
    pub fn straight_steps(&self, from: u16, to: u16) -> usize {
        self.offset(from, to).into_iter().map(isize::unsigned_abs).sum()
    }

    /// The neighbours of `from` that are fewer such steps from `to`.
    pub fn towards(&self, from: u16, to: u16) -> impl Iterator<Item = u16> + use<> {
        let [down, left, right, up] = self.neighbours[usize::from(from)];
        let [rows, cols] = self.offset(from, to);
        let vertical = if rows > 0 { down } else { up.filter(|_| rows < 0) };
        let horizontal = if cols > 0 { right } else { left.filter(|_| cols < 0) };
        vertical.into_iter().chain(horizontal)
    }

    /// For each label, how many end in free cells.
    pub fn spare(&self) -> Vec<usize> {
        let needs = tally(self.goal.iter().flatten().copied(), self.counts.len());
        self.counts.iter().zip(needs).map(|(count, need)| count - need).collect()
    }

    /// A board that meets the goal: `shuffle` orders the labels that fill its free cells.
    pub fn filled_goal(&self, shuffle: impl FnOnce(&mut [Label])) -> Vec<Label> {
        let spare = (0..=Label::MAX)
            .zip(self.spare())
            .flat_map(|(label, count)| std::iter::repeat_n(label, count));
        let mut spare: Vec<Label> = spare.collect();
        shuffle(&mut spare);
        self.goal.iter().filter_map(|wanted| wanted.or_else(|| spare.pop())).collect()
    }

    /// The cells whose goal is `wanted`.
    pub fn cells_wanting(&self, wanted: Option<Label>) -> impl Iterator<Item = u16> + Clone {
        cells_with(&self.goal, wanted)
    }

    /// The cells of a board's blanks, in order.
    pub fn blanks_of(cells: &[Label]) -> impl Iterator<Item = u16> + Clone {
        cells_with(cells, BLANK)
    }

    pub fn is_goal(&self, cells: &[Label]) -> bool {
        self.goal.iter().zip(cells).all(|(wanted, label)| wanted.is_none_or(|it| it == *label))
    }

    /// Calls `visit` with the moves of `blanks`, in order. After the move `last`, it leaves out
    /// those that would make the two into one or none.
    #[inline]
    pub fn for_each_slide(
        &self,
        blanks: &[u16],
        last: Option<Slide>,
        mut visit: impl FnMut(Slide),
    ) {
        let is_multi_tile = self.metric == Metric::MultiTile;
        let is_redundant = |from, way: Direction| match last {
            Some(last) if is_multi_tile => way.is_vertical() == last.way.is_vertical(),
            Some(last) => from == last.to && way == last.way.opposite(),
            None => false,
        };
        for &from in blanks {
            for way in Direction::ALL.into_iter().filter(|&way| !is_redundant(from, way)) {
                let mut end = from;
                for tiles in 1..=if is_multi_tile { u8::MAX } else { 1 } {
                    match self.neighbours[usize::from(end)][way as usize] {
                        Some(to) if blanks.len() == 1 || !blanks.contains(&to) => end = to,
                        _ => break,
                    }
                    visit(Slide { from, way, tiles, to: end });
                }
            }
        }
    }

    /// The moves of a board, in order.
    pub fn slides(&self, cells: &[Label]) -> Vec<Slide> {
        let mut slides = Vec::new();
        self.for_each_slide(&Self::blanks_of(cells).collect::<Vec<_>>(), None, |it| {
            slides.push(it)
        });
        slides
    }

    /// The blank's cell before and after each step of a move.
    #[inline]
    pub fn steps(&self, slide: Slide) -> impl Iterator<Item = (usize, usize)> {
        let mut blank = usize::from(slide.from);
        (0..slide.tiles).map(move |_| {
            let to = self.neighbours[blank][slide.way as usize].unwrap_or(slide.to).into();
            (std::mem::replace(&mut blank, to), to)
        })
    }

    #[inline]
    pub fn slide<T>(&self, cells: &mut [T], slide: Slide) {
        match slide.tiles {
            1 => cells.swap(slide.from.into(), slide.to.into()),
            _ => self.steps(slide).for_each(|(from, to)| cells.swap(from, to)),
        }
    }

    /// The move of one tile between two neighbours.
    pub fn step(&self, from: u16, to: u16) -> Slide {
        let way = self.neighbours[usize::from(from)].iter().position(|&cell| cell == Some(to));
        Slide { from, way: Direction::ALL[way.expect("the cells are neighbours")], tiles: 1, to }
    }

    /// The move that a slide is. It names its blank only if there are several.
    pub fn to_move(&self, Slide { from, way, tiles, .. }: Slide) -> Move {
        Move { blank: (self.blanks() > 1).then(|| self.cell(from)), direction: way, tiles }
    }

    pub fn solution(&self, slides: impl IntoIterator<Item = Slide>) -> Solution {
        Solution::from_iter(slides.into_iter().map(|it| self.to_move(it))).with_metric(self.metric)
    }

    pub fn around(&self, cell: u16) -> impl Iterator<Item = u16> + use<> {
        self.neighbours[usize::from(cell)].into_iter().flatten()
    }

    pub fn cells(&self) -> impl Iterator<Item = u16> + use<> {
        (0..self.len()).map(|cell| cell as u16)
    }

    /// For each cell, whether it is one of `cells`.
    pub fn marks(&self, cells: &[u16]) -> Vec<bool> {
        let mut marks = vec![false; self.len()];
        cells.iter().for_each(|&cell| marks[usize::from(cell)] = true);
        marks
    }

    /// Whether three or four ways meet in `cell`.
    pub fn is_junction(&self, cell: u16) -> bool {
        self.around(cell).count() > 2
    }

    /// The cells from `first` through its neighbour `second` up to a junction or a dead end.
    pub fn corridor(&self, first: u16, second: u16) -> impl Iterator<Item = u16> {
        let onward = |&(before, cell): &(u16, u16)| {
            let next = self.around(cell).find(|&next| next != before)?;
            (!self.is_junction(cell)).then_some((cell, next))
        };
        let steps = std::iter::successors(Some((first, second)), onward);
        std::iter::once(first).chain(steps.map(|(_, cell)| cell))
    }

    /// For each cell, the steps to the nearest of `targets`, or [`FAR`].
    pub fn steps_to(&self, targets: impl IntoIterator<Item = u16>) -> Vec<u16> {
        Flood::whole(self, &Vec::from_iter(targets)).steps
    }

    /// The least length from `bound` up that a solution from `cells` can have. A single-tile move
    /// takes a blank to a square of the other colour, so if the goal places them all, all
    /// solutions have one parity.
    pub fn round_to_parity(&self, cells: &[Label], bound: u64) -> u64 {
        let homes = self.cells_wanting(Some(BLANK));
        if self.metric == Metric::MultiTile || homes.clone().count() < self.blanks() {
            return bound;
        }
        let colours =
            homes.chain(Self::blanks_of(cells)).map(|c| self.cell(c).row() + self.cell(c).col());
        bound.saturating_add((bound ^ colours.sum::<usize>() as u64) & 1)
    }
}

fn cells_with<T: PartialEq + Copy>(cells: &[T], item: T) -> impl Iterator<Item = u16> + Clone {
    (0..=u16::MAX).zip(cells).filter(move |&(_, &here)| here == item).map(|(cell, _)| cell)
}
