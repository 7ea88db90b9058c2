//! An ear decomposition: a block grows from a ring by paths between two cells that it already has.
//!
//! It is biconnected at every stage. So if the ears are filled from the last to the first, a blank
//! can always get round any tile in the cells that are left.
//!
//! ```text
//! 0 0 2 4 4     The ring is `0`. On an open board, the ears have one or two cells, and filling
//! 0 0 2 = 4     them is the usual way to solve by hand, one row and one column at a time.
//! 1 1 3 4 4
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::puzzle::{Block, Flood, Space};

pub(super) struct Ear {
    /// The earlier cell next to the first of its own, and another next to the last.
    pub mouth: u16,
    pub exit: u16,
    pub cells: Vec<u16>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Outside,
    Waiting,
    Grown,
}

/// What is kept from one block to the next, so that a small block takes little time.
pub(super) struct Grower<'a> {
    space: &'a Space,
    flood: Flood<'a>,
    stages: Vec<Stage>,
}

impl<'a> Grower<'a> {
    pub fn new(space: &'a Space) -> Self {
        Self { space, flood: Flood::new(space), stages: vec![Stage::Outside; space.len()] }
    }

    /// The first of the shortest rings through any of `seeds`, from that seed on, and the ears that
    /// make the block of it. The block must be no bridge.
    pub fn grow(&mut self, block: &Block, seeds: &[u16]) -> (Vec<u16>, Vec<Ear>) {
        let all = [&[block.entry], &block.cells[..]].concat();
        self.set(&all, Stage::Waiting);
        let ring = self.shortest_ring(seeds);
        let ears = self.ears(&ring);
        self.set(&all, Stage::Outside);
        (ring, ears)
    }

    fn set(&mut self, cells: &[u16], stage: Stage) {
        cells.iter().for_each(|&cell| self.stages[usize::from(cell)] = stage);
    }

    fn shortest_ring(&mut self, seeds: &[u16]) -> Vec<u16> {
        let Self { space, flood, stages } = self;
        let is_inside = |cell: u16| stages[usize::from(cell)] == Stage::Waiting;
        let mut best = Vec::new();
        for &seed in seeds {
            for first in space.around(seed).filter(|&cell| is_inside(cell)) {
                let closes = |cell| cell != first && space.around(cell).any(|next| next == seed);
                let last = flood.find(&[first], |cell| cell != seed && is_inside(cell), closes);
                let ring = [vec![seed], flood.walk(last.expect("a block is biconnected"))].concat();
                if ring.len() == 4 {
                    return ring;
                } else if best.is_empty() || ring.len() < best.len() {
                    best = ring;
                }
            }
        }
        best
    }

    fn ears(&mut self, ring: &[u16]) -> Vec<Ear> {
        let (space, mut ears, mut frontier) = (self.space, Vec::new(), BinaryHeap::new());
        let mut newest = ring.to_vec();
        loop {
            self.set(&newest, Stage::Grown);
            let is = |cell: u16, stage| self.stages[usize::from(cell)] == stage;
            for cell in newest {
                let entry = |next| Reverse((spiral(space, ring[0], next), next, cell));
                frontier.extend(space.around(cell).map(entry));
            }
            let mut nearest_first = std::iter::from_fn(|| frontier.pop());
            let Some(Reverse((_, first, exit))) =
                nearest_first.find(|it| is(it.0.1, Stage::Waiting))
            else {
                return ears;
            };
            let mouth = |cell| space.around(cell).find(|&it| it != exit && is(it, Stage::Grown));
            let last =
                self.flood.find(&[first], |it| is(it, Stage::Waiting), |it| mouth(it).is_some());
            let (last, mouth) = last.zip(last.and_then(mouth)).expect("a block is biconnected");
            newest = self.flood.walk(last);
            ears.push(Ear { mouth, exit, cells: newest.clone() });
        }
    }
}

/// Orders cells by the square round `centre` that they lie on, and then along that square.
///
/// Without walls, the squares take turns going clockwise and back. If the blank always went one way
/// round, it would drag tiles along, and a roughly sorted board would take several times the moves.
pub(super) fn spiral(space: &Space, centre: u16, cell: u16) -> (isize, bool, isize) {
    let [down, right] = space.offset(centre, cell);
    let square = down.abs().max(right.abs());
    let is_way_back =
        if square % 2 == 0 || space.has_walls() { down > right } else { right > down };
    (square, is_way_back, if is_way_back { -down - right } else { down + right })
}
