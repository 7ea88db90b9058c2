//! The moves that lead on from a node: all legal ones but, as a rule, the one that undoes the last.

use crate::puzzle::{Direction, Label, Labels};

/// A set of moves, which yields them in alphabetical order.
#[derive(Clone, Copy)]
pub struct Steps(u8);

impl Steps {
    #[inline(always)]
    fn remove(&mut self, bit: u32) -> Direction {
        self.0 ^= 1 << bit;
        Direction::from_bits(bit as usize)
    }
}

impl Iterator for Steps {
    type Item = Direction;

    #[inline(always)]
    fn next(&mut self) -> Option<Direction> {
        (self.0 != 0).then(|| self.remove(self.0.trailing_zeros()))
    }
}

impl DoubleEndedIterator for Steps {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Direction> {
        u32::from(self.0).checked_ilog2().map(|bit| self.remove(bit))
    }
}

/// The blank's cell and the move that took it there. They share a word because a processor
/// stalls on reading in one piece what it has just written in two.
#[derive(Clone, Copy)]
pub struct Blank(u32);

impl Blank {
    pub fn at_start(cell: usize) -> Self {
        Self(cell as u32 | (Direction::ALL.len() as u32) << 16)
    }

    #[inline(always)]
    pub fn cell(self) -> usize {
        usize::from(self.0 as u16)
    }

    #[inline(always)]
    pub fn step(self) -> Option<Direction> {
        Direction::ALL.get(self.0 as usize >> 16).copied()
    }
}

/// Where the blank can go from each cell.
pub struct MoveTable {
    legal: Vec<u8>,
    /// What each move adds to the blank's cell, modulo 2¹⁶.
    offsets: [u16; 4],
    /// Shifted right by the last move, this is the bit of the move to leave out, if any.
    undo: u8,
}

impl MoveTable {
    pub fn new(
        Labels { shape, goal, .. }: &Labels,
        wall: Option<Label>,
        counts_undo: bool,
    ) -> Self {
        let is_open = |cell: usize| Some(goal[cell]) != wall;
        let legal = |cell| {
            let steps = Direction::ALL
                .into_iter()
                .filter(|&step| shape.neighbour(cell, step).is_some_and(is_open));
            steps.map(|step| 1 << step as u8).sum::<u8>()
        };
        let offsets = shape.offsets().map(|offset| offset as u16);
        let undo = if counts_undo { 0 } else { 0b1000 };
        Self { legal: (0..shape.cells()).map(legal).collect(), offsets, undo }
    }

    #[inline(always)]
    pub fn steps(&self, blank: Blank) -> Steps {
        let back = self.undo >> (blank.0 >> 16);
        Steps(self.legal[blank.cell()] & !back)
    }

    /// The blank after a legal move.
    #[inline(always)]
    pub fn after(&self, blank: Blank, step: Direction) -> Blank {
        let cell = (blank.0 as u16).wrapping_add(self.offsets[step as usize]);
        Blank(u32::from(cell) | (step as u32) << 16)
    }
}
