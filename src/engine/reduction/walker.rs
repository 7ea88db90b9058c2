//! Moves one tile at a time across a board, round the cells that are locked.
//!
//! Tiles are named by their homes. Where the blank has two equally short ways, it takes the one
//! that also slides other tiles toward theirs.

use crate::puzzle::{Direction, Shape};

#[derive(Clone)]
pub(crate) struct Walker {
    pub shape: Shape,
    pub moves: Vec<Direction>,
    neighbours: Vec<[Option<u16>; 4]>,
    row_cols: Vec<[u8; 2]>,
    /// For each cell, the tile in it; and for each tile, its cell.
    homes: Vec<u16>,
    places: Vec<u32>,
    blank: usize,
    locked: Vec<bool>,
    /// For the search round obstacles: a cell, the index of the one before it, and the move.
    queue: Vec<(usize, usize, Direction)>,
    is_queued: Vec<bool>,
}

impl Walker {
    pub fn new(shape: Shape, homes: Vec<u16>, blank: usize) -> Self {
        let mut places = vec![0; homes.len()];
        (0..).zip(&homes).for_each(|(cell, &home)| places[home as usize] = cell);
        let row_col = |cell| <[usize; 2]>::from(shape.row_col(cell)).map(|index| index as u8);
        Self {
            shape,
            moves: Vec::new(),
            neighbours: shape.neighbours(),
            row_cols: (0..shape.cells()).map(row_col).collect(),
            homes,
            places,
            blank,
            locked: vec![false; shape.cells()],
            queue: Vec::new(),
            is_queued: vec![false; shape.cells()],
        }
    }

    pub fn blank(&self) -> usize {
        self.blank
    }

    pub fn home_of(&self, cell: usize) -> usize {
        self.homes[cell] as usize
    }

    pub fn place_of(&self, tile: usize) -> usize {
        self.places[tile] as usize
    }

    pub fn lock(&mut self, cell: usize) {
        self.locked[cell] = true;
    }

    pub fn play(&mut self, moves: &[Direction]) {
        moves.iter().for_each(|&step| self.slide(step));
    }

    fn slide(&mut self, step: Direction) {
        let to =
            usize::from(self.neighbours[self.blank][step as usize].expect("the move is legal"));
        self.homes.swap(self.blank, to);
        for cell in [self.blank, to] {
            self.places[self.homes[cell] as usize] = cell as u32;
        }
        self.blank = to;
        if self.moves.pop_if(|last| *last == step.opposite()).is_none() {
            self.moves.push(step);
        }
    }

    /// Moves `tile` toward `target` until it is in one of the cells `until`.
    pub fn bring(&mut self, tile: usize, target: usize, until: &[usize]) {
        while !until.contains(&self.place_of(tile)) {
            let place = self.place_of(tile);
            // Zigzags take three moves a step and straight runs five, so change axis if possible.
            let detour = |front| {
                let is_behind = self.steps(self.blank, place) < self.steps(self.blank, front);
                let in_line = (0..2).any(|axis| {
                    [place, front].map(|cell| self.row_cols[cell][axis])
                        == [self.row_cols[self.blank][axis]; 2]
                });
                self.steps(self.blank, front) + 2 * u32::from(is_behind && in_line)
            };
            let way_left = |front: usize| {
                let [a, b] = [self.row_cols[front], self.row_cols[target]];
                a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1]))
            };
            let nearer = self
                .nearer(place, target)
                .min_by_key(|&(_, front)| (detour(front), way_left(front)));
            let (step, front) = nearer.expect("what is not locked has no dead end");
            self.walk_blank(front, place);
            self.slide(step.opposite());
        }
    }

    /// Takes the blank to `target` without passing through `avoid`.
    pub fn walk_blank(&mut self, target: usize, avoid: usize) {
        while self.blank != target {
            let hinders = |&(_, cell): &(Direction, usize)| {
                self.steps(self.blank, self.home_of(cell)) > self.steps(cell, self.home_of(cell))
            };
            let options = self.nearer(self.blank, target).filter(|&(_, cell)| cell != avoid);
            let Some((step, _)) = options.min_by_key(hinders) else { break };
            self.slide(step);
        }
        if self.blank != target {
            self.walk_round(target, avoid);
        }
    }

    /// As [`Walker::walk_blank`], where no step leads straight toward `target`.
    fn walk_round(&mut self, target: usize, avoid: usize) {
        // Breadth-first from the target, so that the queue reads forwards from the blank.
        let mut queue = std::mem::take(&mut self.queue);
        queue.push((target, 0, Direction::Down));
        (self.is_queued[target], self.is_queued[avoid]) = (true, true);
        let mut index = 0;
        while queue[index].0 != self.blank {
            for (step, cell) in self.open(queue[index].0) {
                if !self.is_queued[cell] {
                    queue.push((cell, index, step.opposite()));
                }
            }
            queue.iter().rev().take(4).for_each(|&(cell, ..)| self.is_queued[cell] = true);
            index += 1;
        }
        while index > 0 {
            self.slide(queue[index].2);
            index = queue[index].1;
        }
        self.is_queued[avoid] = false;
        queue.drain(..).for_each(|(cell, ..)| self.is_queued[cell] = false);
        self.queue = queue;
    }

    fn steps(&self, a: usize, b: usize) -> u32 {
        let (a, b) = (self.row_cols[a], self.row_cols[b]);
        u32::from(a[0].abs_diff(b[0])) + u32::from(a[1].abs_diff(b[1]))
    }

    /// The neighbours of `cell` that are not locked.
    fn open(&self, cell: usize) -> impl Iterator<Item = (Direction, usize)> {
        let around = Direction::ALL.into_iter().zip(self.neighbours[cell]);
        around
            .filter_map(|(step, to)| Some((step, usize::from(to?))))
            .filter(|&(_, to)| !self.locked[to])
    }

    fn nearer(&self, cell: usize, target: usize) -> impl Iterator<Item = (Direction, usize)> {
        self.open(cell).filter(move |&(_, to)| self.steps(to, target) < self.steps(cell, target))
    }
}
