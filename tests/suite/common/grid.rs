//! A plain oracle for every rule: breadth-first search over boards of characters.
//!
//! `_` is a blank, `=` a wall, `?` a free cell, and any other character a tile.

use std::collections::{HashMap, HashSet};

use slidetab::text::BoardReader;
use slidetab::{Board, Goal, Metric, Puzzle};

#[derive(Clone, Debug)]
pub struct Grid {
    pub cols: usize,
    pub start: Vec<u8>,
    pub goal: Vec<u8>,
    /// With `rows` or `fringe`, the goal is the standard one, of distinct tiles.
    pub groups: Option<Goal>,
    pub is_multi_tile: bool,
}

impl Grid {
    pub fn text(&self, cells: &[u8]) -> String {
        cells.chunks(self.cols).map(|row| format!("{}/", String::from_utf8_lossy(row))).collect()
    }

    pub fn blanks(&self) -> usize {
        self.start.iter().filter(|&&cell| cell == b'_').count()
    }

    pub fn board(&self, cells: &[u8]) -> Board {
        BoardReader::new(self.text(cells).as_bytes()).blanks(self.blanks()).single().unwrap()
    }

    pub fn cells(board: &Board) -> Vec<u8> {
        board.tiles().iter().map(|tile| tile.to_string().as_bytes()[0]).collect()
    }

    pub fn puzzle(&self) -> Puzzle {
        let puzzle = match self.groups {
            Some(goal) => Puzzle::with_goal(self.board(&self.start), goal),
            None => Puzzle::new(self.board(&self.start), self.board(&self.goal)),
        };
        let metric = if self.is_multi_tile { Metric::MultiTile } else { Metric::SingleTile };
        puzzle.unwrap().with_metric(metric).unwrap()
    }

    pub fn is_goal(&self, cells: &[u8]) -> bool {
        let group = |cell: usize| match self.groups {
            Some(Goal::Rows) => cell / self.cols,
            _ => (cell / self.cols).min(cell % self.cols),
        };
        (0..cells.len()).all(|cell| match (cells[cell], self.goal[cell]) {
            (here, wanted) if here == wanted || wanted == b'?' => true,
            (b'_', _) | (_, b'_') => false,
            (here, _) => {
                self.groups.is_some()
                    && group(self.goal.iter().position(|&tile| tile == here).unwrap())
                        == group(cell)
            }
        })
    }

    /// The board after the blank in `from` has gone one step, if it can.
    fn step(&self, cells: &[u8], from: usize, way: char) -> Option<(Vec<u8>, usize)> {
        let (row, col) = (from / self.cols, from % self.cols);
        let to = match way {
            'U' if row > 0 => from - self.cols,
            'D' if from + self.cols < cells.len() => from + self.cols,
            'L' if col > 0 => from - 1,
            'R' if col + 1 < self.cols => from + 1,
            _ => return None,
        };
        let mut after = cells.to_vec();
        after.swap(from, to);
        (cells[from] == b'_' && !b"_=".contains(&cells[to])).then_some((after, to))
    }

    /// Every way of laying the start's tiles and blanks over its open cells.
    pub fn arrangements(&self) -> HashSet<Vec<u8>> {
        let open: Vec<usize> = (0..self.start.len()).filter(|&it| self.start[it] != b'=').collect();
        let mut all = HashSet::from([self.start.clone()]);
        for (index, &a) in open.iter().enumerate() {
            for cells in all.clone() {
                for &b in &open[index..] {
                    let mut swapped = cells.clone();
                    swapped.swap(a, b);
                    all.insert(swapped);
                }
            }
        }
        all
    }

    pub fn neighbours(&self, cells: &[u8]) -> Vec<Vec<u8>> {
        let mut all = Vec::new();
        for from in (0..cells.len()).filter(|&cell| cells[cell] == b'_') {
            for way in "DLRU".chars() {
                let steps = std::iter::successors(self.step(cells, from, way), |(cells, at)| {
                    self.step(cells, *at, way)
                });
                all.extend(
                    steps.take(if self.is_multi_tile { usize::MAX } else { 1 }).map(|it| it.0),
                );
            }
        }
        all
    }

    /// The fewest moves to the goal, and how many solutions have so few.
    pub fn solve(&self) -> Option<(u64, u64)> {
        let (mut layer, mut seen) = (HashMap::from([(self.start.clone(), 1u64)]), HashMap::new());
        for depth in 0.. {
            match layer.iter().filter(|(cells, _)| self.is_goal(cells)).map(|(_, ways)| ways).sum()
            {
                0 if layer.is_empty() => break,
                0 => seen.extend(layer.clone()),
                ways => return Some((depth, ways)),
            }
            for (cells, ways) in std::mem::take(&mut layer) {
                for next in
                    self.neighbours(&cells).into_iter().filter(|next| !seen.contains_key(next))
                {
                    *layer.entry(next).or_default() += ways;
                }
            }
        }
        None
    }

    /// The number of moves in `written`, if they are legal and reach the goal.
    pub fn replay(&self, written: &str) -> Option<u64> {
        let (mut cells, mut moves) = (self.start.clone(), 0);
        if self.blanks() > 1 {
            for word in written.split_whitespace() {
                let (row, col) = word[1..word.len() - 1].split_once('c')?;
                let from =
                    (row.parse::<usize>().ok()? - 1) * self.cols + col.parse::<usize>().ok()? - 1;
                (cells, moves) = (self.step(&cells, from, word.chars().last()?)?.0, moves + 1);
            }
        } else {
            let counts = written.split(char::is_alphabetic).skip(1);
            for (way, count) in written.chars().filter(|c| c.is_alphabetic()).zip(counts) {
                for _ in 0..count.parse().unwrap_or(1) {
                    cells = self.step(&cells, cells.iter().position(|&cell| cell == b'_')?, way)?.0;
                }
                moves += 1;
            }
        }
        self.is_goal(&cells).then_some(moves)
    }

    /// The same puzzle from where a walk of the start leads: each of `choices` picks a move.
    pub fn walked(mut self, choices: &[usize]) -> Self {
        for choice in choices {
            let mut next = self.neighbours(&self.start);
            if !next.is_empty() {
                self.start = next.swap_remove(choice % next.len());
            }
        }
        self
    }
}
