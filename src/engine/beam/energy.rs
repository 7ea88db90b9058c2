//! The beam's score for repeated tiles: the energy distance between board and goal, by colour.
//!
//! Put a charge of +1 on each tile of one colour, and −1 on each cell that wants it. The score
//! adds up minus the distance between every two charges times their product. It is 0 at the goal
//! and positive elsewhere, and needs no choice of which tile goes where (Székely and Rizzo, 2013).
//! Tiles that end in free cells have their charge of −1 spread over all those cells.

use super::layers::Score;
use crate::puzzle::{BLANK, Direction, FAR, Label, Space};

/// Distances are in these parts of a cell, so that the change of one fits a byte.
const SCALE: f64 = 100.0;

pub(super) struct Energy<const CELLS: usize> {
    /// By the blank's cell and its move: how much nearer the sliding tile comes to each cell.
    nearer: Vec<[[i8; CELLS]; 4]>,
    /// By colour and cell: the sum of the distances to the colour's homes.
    to_homes: Vec<[i32; CELLS]>,
}

impl<const CELLS: usize> Energy<CELLS> {
    pub fn new(space: &Space) -> Self {
        let (cells, spare) = (0..space.len(), space.spare());
        let distances = |from: usize| -> Vec<i32> {
            let steps = space.steps_to([from as u16]);
            let distance = |to: usize| {
                let [rows, cols] = space.offset(from as u16, to as u16).map(|length| length as f64);
                match steps[to] {
                    FAR => 0.0,
                    steps if space.has_walls() => steps.into(),
                    _ => (rows * rows + cols * cols).sqrt(),
                }
            };
            cells.clone().map(|to| (SCALE * distance(to)).round() as i32).collect()
        };
        let distances: Vec<_> = cells.clone().map(distances).collect();
        let free_cells = space.cells_wanting(None).count().max(1) as i32;
        let mut to_homes = vec![[0; CELLS]; spare.len()];
        let mut nearer = vec![[[0; CELLS]; 4]; space.len()];
        for (cell, distance) in distances.iter().enumerate() {
            let to_free: i32 = space.cells_wanting(None).map(|it| distance[usize::from(it)]).sum();
            for (sums, &spare) in to_homes.iter_mut().zip(&spare) {
                sums[cell] = to_free * spare as i32 / free_cells;
            }
            for other in cells.clone() {
                if let Some(label) = space.goal[other] {
                    to_homes[usize::from(label)][cell] += distance[other];
                }
                for (side, from) in space.neighbours[cell].into_iter().enumerate() {
                    if let Some(from) = from.map(usize::from).filter(|&from| from != other) {
                        nearer[cell][side][other] =
                            (distances[from][other] - distance[other]) as i8;
                    }
                }
            }
        }
        Self { nearer, to_homes }
    }
}

impl<const CELLS: usize> Score for Energy<CELLS> {
    type Board = [u8; CELLS];

    const DIVERSITY: i32 = 50;

    fn name(&self, label: Label) -> u8 {
        label as u8
    }

    fn board(&self, cells: &[Label]) -> Self::Board {
        std::array::from_fn(|cell| cells.get(cell).copied().unwrap_or(BLANK) as u8)
    }

    #[inline(always)]
    fn tile(board: &Self::Board, cell: u8) -> u8 {
        board[usize::from(cell) % CELLS]
    }

    #[inline(always)]
    fn change(&self, board: &Self::Board, blank: u8, step: Direction, to: u8) -> i32 {
        let (colour, blank) = (Self::tile(board, to), usize::from(blank) % CELLS);
        let to_homes = &self.to_homes[usize::from(colour)];
        let (tiles, nearer) =
            (board.as_chunks().0, self.nearer[blank][step as usize].as_chunks().0);
        let crowding: i32 = tiles.iter().zip(nearer).map(|(a, b)| sum_where(a, colour, b)).sum();
        crowding + to_homes[blank] - to_homes[usize::from(to) % CELLS]
    }

    #[inline(always)]
    fn slide(&self, board: &mut Self::Board, blank: u8, to: u8) {
        board.swap(usize::from(blank) % CELLS, usize::from(to) % CELLS);
    }
}

/// The sum of the terms whose tiles have this colour. Inlined, it is not always vectorised.
#[inline(never)]
fn sum_where(tiles: &[u8; 32], colour: u8, terms: &[i8; 32]) -> i32 {
    // The terms are offset to be unsigned, because processors add up such bytes in one instruction.
    let term = |(&tile, &term): (&u8, &i8)| if tile == colour { term } else { 0 } as u8 ^ 128;
    i32::from(tiles.iter().zip(terms).map(term).map(u16::from).sum::<u16>()) - 128 * 32
}
