//! A board whose tiles can be told apart as they slide, and how it is drawn.

use serde::Serialize;
use slidetab::render::Palette;
use slidetab::{Board, Move, Puzzle, Tile};
use tsify::Tsify;

use crate::moves;

/// A position to draw. Its pieces keep their order as they move, so that they can be animated.
#[derive(Serialize, Tsify)]
pub struct Scene {
    text: String,
    rows: usize,
    cols: usize,
    /// The first blank's cell.
    blank: usize,
    pieces: Vec<Piece>,
}

#[derive(Serialize, Tsify)]
pub struct Piece {
    #[tsify(type = r#""tile" | "wall" | "free""#)]
    kind: &'static str,
    label: String,
    cell: usize,
    face: &'static str,
    ink: &'static str,
}

pub struct Position {
    board: Board,
    palette: Palette,
    /// For each cell, the cell in which its content started.
    origins: Vec<usize>,
}

impl Position {
    pub fn new(puzzle: &Puzzle, board: &Board) -> Self {
        let origins = (0..board.shape().cells()).collect();
        Self { board: board.clone(), palette: Palette::of_puzzle(puzzle), origins }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Plays a legal move.
    pub fn slide(&mut self, next: Move) {
        self.board.slide(next).expect("the move is legal");
        for (from, to) in next.steps().map(|step| moves::ends(self.board.shape(), step)) {
            self.origins.swap(from, to);
        }
    }

    pub fn scene(&self) -> Scene {
        let mut pieces: Vec<_> = self.origins.iter().map(|_| None).collect();
        for (cell, &tile) in self.board.tiles().iter().enumerate() {
            let (kind, label) = match tile {
                Tile::Blank => continue,
                Tile::Wall => ("wall", String::new()),
                Tile::Free => ("free", tile.to_string()),
                _ => ("tile", tile.to_string()),
            };
            let colours = self.palette.colours(tile);
            let (face, ink) = (colours.face, colours.ink);
            pieces[self.origins[cell]] = Some(Piece { kind, label, cell, face, ink });
        }
        let (rows, cols) = (self.board.shape().rows(), self.board.shape().cols());
        let pieces = pieces.into_iter().flatten().collect();
        Scene {
            text: self.board.as_written().to_string(),
            rows,
            cols,
            blank: self.board.blank(),
            pieces,
        }
    }
}
