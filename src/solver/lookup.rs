//! An exact table read directly, for batches in which a puzzle's set-up costs more than its answer.

use super::{ExactTable, Solver};
use crate::engine::classic::pdb::MAX_CELLS;
use crate::puzzle::{BLANK, Board, Label, Labels, Move, Puzzle, Tile, blank_of};

/// The distance to one goal from every board. Threads share it without a lock.
///
/// ```
/// use slidetab::{Goal, Puzzle, Solver, generate::Boards};
///
/// let goal = Goal::Standard.board("3x3".parse()?);
/// let boards = Boards::new(&goal, 1).take(1000);
/// let puzzles: Vec<_> = boards.map(|board| Puzzle::new(board, goal.clone())).collect::<Result<_, _>>()?;
/// let solver = Solver::in_memory();
/// solver.solve_all(&puzzles);
/// let lookup = solver.lookup(&puzzles[0]).expect("so many boards pay for the table");
/// assert_eq!(lookup.distance(&"8 6 7/2 5 4/3 0 1".parse()?), Some(31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lookup {
    table: ExactTable,
    goal: Labels,
    /// For each label, its tile and how many of them the goal has.
    tiles: Vec<Tile>,
    counts: [u8; MAX_CELLS],
    /// The labels of the usual numbers, which so need no search.
    of_number: [Option<Label>; MAX_CELLS],
}

impl Solver {
    /// The exact table of a classic puzzle's goal, once this solver's searches have paid for one.
    /// It never builds or loads a table. Boards of 2×2, and of one line, have none.
    pub fn lookup(&self, puzzle: &Puzzle) -> Option<Lookup> {
        let shape = puzzle.shape();
        if !puzzle.is_classic() || shape.is_line() || !(5..=MAX_CELLS).contains(&shape.cells()) {
            return None;
        }
        let goal = Labels::solved(puzzle.goal());
        let (table, tiles) = (self.current_exact_table(&goal)?, goal.tiles(puzzle.goal()));
        let mut counts = [0; MAX_CELLS];
        goal.goal.iter().for_each(|&label| counts[usize::from(label)] += 1);
        let of_number = std::array::from_fn(|n| label_in(&tiles, Tile::Number(n as u32)));
        Some(Lookup { table, goal, tiles, counts, of_number })
    }
}

fn label_in(tiles: &[Tile], tile: Tile) -> Option<Label> {
    tiles.iter().position(|&other| other == tile).map(|label| label as Label)
}

impl Lookup {
    /// The fewest moves. `None` if the board differs from the goal in shape or tiles, or cannot
    /// reach it.
    pub fn distance(&self, board: &Board) -> Option<u64> {
        self.table.distance(&self.cells(board)?[..board.tiles().len()])
    }

    /// That, and for each of [`Move::ALL`], whether it starts a shortest solution.
    pub fn first_moves(&self, board: &Board) -> Option<(u64, [bool; 4])> {
        let (cells, blank) = (self.cells(board)?, board.blank());
        let distance = self.table.distance(&cells[..board.tiles().len()])?;
        let is_nearer = |tile| {
            let mut child = cells;
            child.swap(blank, tile);
            (self.table.residue(|cell| child[cell].into(), tile) + 1) % 4 == distance % 4
        };
        let shape = board.shape();
        Some((distance, Move::ALL.map(|step| shape.neighbour(blank, step).is_some_and(is_nearer))))
    }

    /// The labels of a board that can reach the goal.
    fn cells(&self, board: &Board) -> Option<[Label; MAX_CELLS]> {
        let shape = Some(board.shape()).filter(|&shape| shape == self.goal.shape)?;
        let (mut cells, mut left) = ([BLANK; MAX_CELLS], self.counts);
        let (mut seen, mut odd_above) = (0u64, 0u64);
        for (cell, &tile) in cells.iter_mut().zip(board.tiles()) {
            *cell = match tile {
                Tile::Number(n) if (n as usize) < MAX_CELLS => self.of_number[n as usize],
                _ => label_in(&self.tiles, tile),
            }?;
            left[usize::from(*cell)] = left[usize::from(*cell)].checked_sub(1)?;
            odd_above ^= if *cell == BLANK { 0 } else { seen >> *cell };
            seen |= 1 << *cell;
        }
        // Labels ascend in the goal, and only a vertical move changes the inversions: by cols − 1.
        let rows = board.blank() / shape.cols() + blank_of(&self.goal.goal) / shape.cols();
        let is_even =
            (odd_above.count_ones() as usize + rows * (shape.cols() - 1)).is_multiple_of(2);
        (is_even || self.tiles.len() < shape.cells()).then_some(cells)
    }
}
