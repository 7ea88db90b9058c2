//! Random boards in the shape and tiles of a task file.

use super::random::Random;
use crate::puzzle::{Board, Puzzle, Shape, Tile};

pub(super) fn pair(start: Board, goal: Board) -> Puzzle {
    Puzzle::pair(start, goal).expect("a format has one shape")
}

/// Makes random boards of one format.
#[derive(Debug)]
pub(super) struct TaskBoards {
    pub shape: Shape,
    pub tiles: Vec<Tile>,
    pub random: Random,
}

impl TaskBoards {
    /// Whether there is a tile for every cell, as in the numbered puzzles.
    pub fn is_distinct(&self) -> bool {
        self.tiles.len() + 1 >= self.shape.cells()
    }

    /// The board with these tiles around a blank in cell `blank`.
    pub fn around(&self, blank: usize, mut tiles: Vec<Tile>) -> Board {
        tiles.insert(blank, Tile::Blank);
        Board::new(self.shape, tiles).expect("there is a tile for every other cell")
    }

    /// A random tile for each cell but the blank's.
    pub fn any_tiles(&mut self) -> Vec<Tile> {
        if !self.is_distinct() {
            let cells = 1..self.shape.cells();
            return cells.map(|_| self.tiles[self.random.index(self.tiles.len())]).collect();
        }
        let mut tiles = self.tiles.clone();
        self.random.shuffle(&mut tiles);
        tiles.truncate(self.shape.cells() - 1);
        tiles
    }

    /// A tile for each cell but the blank's, with the kinds in equal numbers.
    pub fn balanced_tiles(&self) -> Vec<Tile> {
        self.tiles.iter().copied().cycle().take(self.shape.cells() - 1).collect()
    }

    /// The cell from which the blank has the most room to move.
    pub fn middle(&self) -> usize {
        self.shape.rows() / 2 * self.shape.cols() + self.shape.cols() / 2
    }

    pub fn board(&mut self) -> Board {
        let (blank, tiles) = (self.random.index(self.shape.cells()), self.any_tiles());
        self.around(blank, tiles)
    }

    pub fn with_blanks(&mut self, blanks: usize) -> Board {
        let board = self.board();
        let mut tiles = board.tiles().to_vec();
        while tiles.iter().filter(|&&tile| tile == Tile::Blank).count() < blanks {
            tiles[self.random.index(self.shape.cells())] = Tile::Blank;
        }
        board.with_tiles(tiles)
    }

    /// The end of a walk that undoes no move, and stops early at the end of a single line.
    pub fn walk(&mut self, mut board: Board, length: u64) -> Board {
        let mut back = None;
        for _ in 0..length {
            let onward: Vec<_> = board.legal_moves().filter(|&step| Some(step) != back).collect();
            let Some(&step) = onward.get(self.random.index(onward.len().max(1))) else { break };
            board.slide(step);
            back = Some(step.opposite());
        }
        board
    }

    /// A board that `board` cannot reach, if the format has more than one kind of tile.
    pub fn spoiled(&mut self, board: &Board) -> Board {
        let mut tiles = board.tiles().to_vec();
        let cells: Vec<usize> = (0..tiles.len()).filter(|&cell| tiles[cell].is_movable()).collect();
        let place = self.random.index(cells.len());
        if self.is_distinct() && cells.len() > 1 && board.blanks() == 1 {
            tiles.swap(cells[place], cells[(place + 1) % cells.len()]);
        } else {
            let kind = self.tiles.iter().position(|&tile| tile == tiles[cells[place]]).unwrap_or(0);
            tiles[cells[place]] = self.tiles[(kind + 1) % self.tiles.len()];
        }
        board.with_tiles(tiles)
    }
}
