//! What one click does: some tiles in a line slide by one cell.

use std::iter::successors;

use slidetab::text::Notation;
use slidetab::{Board, Metric, Move, Shape, Tile};
use wasm_bindgen::JsError;

/// The blank in the cell `blank` goes `count` cells in one way.
#[derive(Clone, Copy, PartialEq)]
pub struct Slide {
    pub blank: usize,
    pub way: Move,
    pub count: usize,
}

impl Slide {
    /// The slide that sends the tile in `cell` one cell in `way`, with those in front of it.
    pub fn of_tile(board: &Board, cell: usize, way: Move) -> Option<Self> {
        let mut line = line(board.shape(), cell, way).enumerate();
        let (count, blank) = line.find(|&(_, cell)| !board.tiles()[cell].is_movable())?;
        let slide = Self { blank, way: way.opposite(), count };
        slide.fits(board).then_some(slide)
    }

    /// The moves of a solution, as `metric` counts them.
    pub fn of_solution(start: &Board, moves: &str, metric: Metric) -> Result<Vec<Self>, JsError> {
        let (path, shape) = (Notation::Blank.read_path(start, moves.as_bytes())?, start.shape());
        path.play(start)?;
        let mut last_blank = start.blank();
        let slides = path.moves(metric).map(|part| {
            let named = part.blanks().first().and_then(|cell| cell.index(shape));
            let blank = named.unwrap_or(last_blank);
            let slide = Self { blank, way: part.ways()[0], count: part.ways().len() };
            last_blank = slide.end(shape);
            slide
        });
        Ok(slides.collect())
    }

    /// Takes a slide off the front of `text`, as [`Slide::write`] wrote it, if it fits `board`.
    pub fn take(text: &mut &str, board: &Board) -> Option<Self> {
        let letter = text.find(|c: char| c.is_ascii_uppercase())?;
        let digits = text[letter + 1..].bytes().take_while(u8::is_ascii_digit).count();
        let (word, rest) = text.split_at(letter + 1 + digits);
        let (head, count) = word.split_at(letter + 1);
        let step = *Self::of_solution(board, head, Metric::SingleTile).ok()?.first()?;
        let slide = Self { count: if digits == 0 { 1 } else { count.parse().ok()? }, ..step };
        slide.fits(board).then(|| *text = rest).map(|()| slide)
    }

    /// `U`, `U3`, or with several blanks `r2c3U`.
    pub fn write(self, board: &Board) -> String {
        let cols = board.shape().cols();
        let cell = format!("r{}c{}", self.blank / cols + 1, self.blank % cols + 1);
        let cell = if board.blanks() > 1 { &cell } else { "" };
        match self.count {
            1 => format!("{cell}{}", self.way),
            count => format!("{cell}{}{count}", self.way),
        }
    }

    /// The cell in which the blank ends.
    pub fn end(self, shape: Shape) -> usize {
        line(shape, self.blank, self.way).nth(self.count).expect("a slide stays on its board")
    }

    /// The slide that takes this one back.
    pub fn inverse(self, shape: Shape) -> Self {
        Self { blank: self.end(shape), way: self.way.opposite(), ..self }
    }

    /// The slides of one tile each that make it up.
    pub fn steps(self, shape: Shape) -> impl Iterator<Item = Self> {
        let cells = line(shape, self.blank, self.way).take(self.count);
        cells.map(move |blank| Self { blank, count: 1, ..self })
    }

    pub fn fits(self, board: &Board) -> bool {
        let passed = line(board.shape(), self.blank, self.way).skip(1).take(self.count);
        self.count > 0
            && board.tiles()[self.blank] == Tile::Blank
            && passed.filter(|&cell| board.tiles()[cell].is_movable()).count() == self.count
    }
}

/// How many moves some slides make.
pub fn count_moves<'a>(slides: impl IntoIterator<Item = &'a Slide>, metric: Metric) -> u64 {
    let ways = slides.into_iter().flat_map(|slide| std::iter::repeat_n(slide.way, slide.count));
    metric.count(&ways.collect::<Vec<_>>())
}

/// The cells from `first` to the edge.
fn line(shape: Shape, first: usize, way: Move) -> impl Iterator<Item = usize> {
    successors(Some(first), move |&cell| shape.neighbour(cell, way))
}
