//! Solves a board as people do: puts an outer row or column right, and leaves it alone.
//!
//! Time and memory are in step with the number of moves. The last two tiles of a line cannot
//! be brought home one after the other, so they go through a small search in a 3×2 window.

mod matching;
mod walker;

use std::collections::VecDeque;
use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use crate::budget::{Limit, Meter};
use crate::puzzle::{BLANK, Direction, Label, Labels, Shape};
pub(crate) use matching::with_distinct_tiles;
pub(super) use walker::Walker;

/// A solution in progress, and the rectangle that is still to be solved.
#[derive(Clone)]
pub(crate) struct Reduction {
    walker: Walker,
    rows: Range<usize>,
    cols: Range<usize>,
    /// Its bits choose between lines that are equally good, and the end to start each from.
    variant: u64,
}

/// An outer line of the rectangle, turned so that it is row 0, with the rest below it.
#[derive(Clone, Copy)]
struct Side {
    origin: usize,
    along: isize,
    inward: isize,
    len: usize,
    is_row: bool,
}

impl Side {
    fn cell(self, row: usize, col: usize) -> usize {
        self.origin.wrapping_add_signed(row as isize * self.inward + col as isize * self.along)
    }

    fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.len).map(move |col| self.cell(0, col))
    }

    fn reversed(self) -> Self {
        Self { origin: self.cell(0, self.len - 1), along: -self.along, ..self }
    }
}

impl Reduction {
    /// The board must be solvable, with both sides at least 2 and more than four cells.
    pub fn new(labels: &Labels, variant: u64) -> Self {
        let walker =
            Walker::new(labels.shape, with_distinct_tiles(labels).homes(), labels.start_blank());
        Self { walker, rows: 0..labels.shape.rows(), cols: 0..labels.shape.cols(), variant }
    }

    /// Solves lines until no side of the rest is longer than `side`, which is at least 2.
    pub fn shrink_to(&mut self, side: usize, meter: &Meter<'_>) -> Result<(), Limit> {
        while self.rows.len().max(self.cols.len()) > side {
            meter.check()?;
            let line = self.next_line();
            self.solve_line(line);
            let range = if line.is_row { &mut self.rows } else { &mut self.cols };
            if line.inward > 0 { range.start += 1 } else { range.end -= 1 }
        }
        Ok(())
    }

    /// The rest of the board as a puzzle of its own, with distinct tiles.
    pub fn rest(&self) -> Labels {
        let width = self.walker.shape.cols();
        let cells =
            self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| row * width + col));
        let blank_home = self.walker.home_of(self.walker.blank());
        let tiles = cells.clone().filter(|&cell| cell != blank_home).zip(1..);
        let labels: HashMap<usize, Label> = tiles.chain([(blank_home, BLANK)]).collect();
        Labels {
            shape: Shape::new(self.rows.len(), self.cols.len()).expect("it is part of a board"),
            start: cells.clone().map(|cell| labels[&self.walker.home_of(cell)]).collect(),
            goal: cells.map(|cell| labels[&cell]).collect(),
        }
    }

    /// The moves so far.
    pub fn into_moves(self) -> Vec<Direction> {
        self.walker.moves
    }

    /// Solves the whole board.
    pub fn finish(mut self, meter: &Meter<'_>) -> Result<Vec<Direction>, Limit> {
        self.shrink_to(2, meter)?;
        let width = self.walker.shape.cols();
        let square = [0, 1, width, width + 1]
            .map(|offset| self.rows.start * width + self.cols.start + offset);
        let blank_home = self.walker.home_of(self.walker.blank());
        let tiles: Vec<usize> = square.into_iter().filter(|&cell| cell != blank_home).collect();
        self.solve_window(&square, &tiles);
        Ok(self.into_moves())
    }

    /// A line that is right already, or else one of the shortest. It never has the blank's home.
    fn next_line(&mut self) -> Side {
        let (rows, cols, width) = (&self.rows, &self.cols, self.walker.shape.cols());
        let row = |row, inward| Side {
            origin: row * width + cols.start,
            along: 1,
            inward,
            len: cols.len(),
            is_row: true,
        };
        let col = |col, inward| Side {
            origin: rows.start * width + col,
            along: width as isize,
            inward,
            len: rows.len(),
            is_row: false,
        };
        let sides = [
            row(rows.start, width as isize),
            col(cols.start, 1),
            row(rows.end - 1, -(width as isize)),
            col(cols.end - 1, -1),
        ];
        let blank_home = self.walker.home_of(self.walker.blank());
        let choice = self.variant as usize % 8;
        self.variant = self.variant.rotate_right(3);

        let side = (0..4)
            .map(|index| sides[(index + choice) % 4])
            .filter(|side| if side.is_row { rows.len() > 2 } else { cols.len() > 2 })
            .filter(|side| side.cells().all(|cell| cell != blank_home))
            .min_by_key(|side| {
                (side.cells().any(|cell| self.walker.home_of(cell) != cell), side.len)
            });
        let side = side.expect("one of two opposite lines lacks the blank's home");
        if choice < 4 { side } else { side.reversed() }
    }

    fn solve_line(&mut self, side: Side) {
        for cell in side.cells().take(side.len - 1) {
            self.walker.bring(cell, cell, &[cell]);
            self.walker.lock(cell);
        }
        let last_two = [side.cell(0, side.len - 2), side.cell(0, side.len - 1)];
        if self.walker.home_of(last_two[1]) != last_two[1] {
            let window: [usize; 6] =
                std::array::from_fn(|i| side.cell(i / 2, side.len - 2 + i % 2));
            self.walker.bring(last_two[1], window[3], &window);
            if !window.contains(&self.walker.blank()) {
                let tile = self.walker.place_of(last_two[1]);
                self.walker.walk_blank(if tile == window[2] { window[4] } else { window[2] }, tile);
            }
            self.solve_window(&window, &last_two);
        }
        self.walker.lock(last_two[1]);
    }

    /// Takes `tiles`, which are named by their homes, home by breadth-first search in `window`.
    fn solve_window(&mut self, window: &[usize], tiles: &[usize]) {
        let start = (
            self.walker.blank(),
            tiles.iter().map(|&tile| self.walker.place_of(tile)).collect::<Vec<_>>(),
        );
        let mut queue = VecDeque::from([(start.clone(), Vec::new())]);
        let mut seen: HashSet<_> = HashSet::from([start]);
        loop {
            let ((blank, places), moves) = queue.pop_front().expect("the board is solvable");
            if places == tiles {
                return self.walker.play(&moves);
            }
            for step in Direction::ALL {
                let to = self.walker.shape.neighbour(blank, step).filter(|to| window.contains(to));
                let Some(to) = to else { continue };
                let next = (
                    to,
                    places.iter().map(|&place| if place == to { blank } else { place }).collect(),
                );
                if seen.insert(next.clone()) {
                    queue.push_back((next, [&moves[..], &[step]].concat()));
                }
            }
        }
    }
}
