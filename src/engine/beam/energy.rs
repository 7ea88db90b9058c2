//! The beam's score for repeated tiles: the energy distance between board and goal, by colour.
//!
//! Put a charge of +1 on each tile of one colour, and −1 on each cell that wants it. The score
//! adds up minus the distance between every two charges times their product. It is 0 at the goal
//! and positive elsewhere, and needs no choice of which tile goes where (Székely and Rizzo, 2013).

use super::Score;
use crate::puzzle::{BLANK, Direction, Labels};

/// Distances are in these parts of a cell, so that the change of one fits a byte.
const SCALE: f64 = 100.0;

pub(super) struct Energy<const CELLS: usize> {
    start: [u8; CELLS],
    goal: Vec<u8>,
    /// By the blank's cell and its move: how much nearer the sliding tile comes to each cell.
    nearer: Vec<[[i8; CELLS]; 4]>,
    /// By colour and cell: the sum of the distances to the colour's homes.
    to_homes: Vec<[i32; CELLS]>,
}

impl<const CELLS: usize> Energy<CELLS> {
    pub fn new(labels: &Labels) -> Self {
        let (shape, cells) = (labels.shape, 0..labels.shape.cells());
        let distance = |a, b| {
            let [rows, cols] = shape.displacement(a, b).map(|length| length as f64);
            (SCALE * (rows * rows + cols * cols).sqrt()).round() as i32
        };
        let mut to_homes = vec![[0; CELLS]; labels.kinds()];
        let mut nearer = vec![[[0; CELLS]; 4]; shape.cells()];
        for (cell, other) in cells.clone().flat_map(|a| cells.clone().map(move |b| (a, b))) {
            to_homes[usize::from(labels.goal[other])][cell] += distance(cell, other);
            for step in Direction::ALL {
                let Some(from) = shape.neighbour(cell, step).filter(|&from| from != other) else {
                    continue;
                };
                nearer[cell][step as usize][other] =
                    (distance(from, other) - distance(cell, other)) as i8;
            }
        }
        let label = |cell| labels.start.get(cell).copied().unwrap_or(BLANK) as u8;
        let goal = labels.goal.iter().map(|&label| label as u8).collect();
        Self { start: std::array::from_fn(label), goal, nearer, to_homes }
    }
}

impl<const CELLS: usize> Score for Energy<CELLS> {
    type Board = [u8; CELLS];

    const DIVERSITY: i32 = 50;

    fn start(&self) -> Self::Board {
        self.start
    }

    #[inline(always)]
    fn tile(board: &Self::Board, cell: u8) -> u8 {
        board[usize::from(cell) % CELLS]
    }

    fn goal(&self) -> &[u8] {
        &self.goal
    }

    #[inline(always)]
    fn change(&self, board: &Self::Board, blank: u8, step: Direction, to: u8) -> i32 {
        let (colour, blank) = (Self::tile(board, to), usize::from(blank) % CELLS);
        let others = board.iter().zip(&self.nearer[blank][step as usize]);
        // Offset to be unsigned, for processors add up such bytes in one instruction.
        let terms =
            others.map(|(&tile, &nearer)| if tile == colour { nearer } else { 0 } as u8 ^ 128);
        let crowding = terms.map(u16::from).sum::<u16>();
        let to_homes = &self.to_homes[usize::from(colour)];
        i32::from(crowding) - 128 * CELLS as i32 + to_homes[blank]
            - to_homes[usize::from(to) % CELLS]
    }

    #[inline(always)]
    fn slide(&self, board: &mut Self::Board, blank: u8, to: u8) {
        board.swap(usize::from(blank) % CELLS, usize::from(to) % CELLS);
    }
}
