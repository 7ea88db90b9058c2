//! The pieces into which walls cut a board. Nothing passes between them, so each is a puzzle alone.

use std::borrow::Cow;

use super::{BLANK, Flood, Label, Space};

pub(crate) struct Piece<'a> {
    /// Its cells on the whole board, in order.
    pub cells: Vec<u16>,
    /// The piece as a connected space, with its own numbers for those cells. Of the labels, it
    /// need count only the blanks.
    pub space: Cow<'a, Space>,
}

impl<'a> Piece<'a> {
    /// The pieces of `space`, with the blanks that `board` has in each.
    pub fn all(space: &'a Space, board: &[Label]) -> impl Iterator<Item = Self> {
        regions(space, |_| true).into_iter().map(move |cells| {
            let mut piece = Self { cells, space: Cow::Borrowed(space) };
            if piece.cells.len() < space.len() {
                let blanks = piece.select(board).iter().filter(|&&label| label == BLANK).count();
                let (places, goal) = (piece.select(&space.places), piece.select(&space.goal));
                let alone = Space::on(space.shape, space.metric, places, goal, vec![blanks]);
                piece.space = Cow::Owned(alone);
            }
            piece
        })
    }

    /// What its cells hold on a whole board.
    pub fn select<T: Copy>(&self, board: &[T]) -> Vec<T> {
        select(board, &self.cells)
    }
}

/// The connected regions of the cells that are inside, each in order.
pub(super) fn regions(space: &Space, is_inside: impl Fn(u16) -> bool) -> Vec<Vec<u16>> {
    let (mut flood, mut is_waiting) =
        (Flood::new(space), Vec::from_iter(space.cells().map(&is_inside)));
    let region_from = |first: u16| {
        is_waiting[usize::from(first)].then(|| flood.find(&[first], &is_inside, |_| false))?;
        let mut cells = flood.visited.clone();
        cells.iter().for_each(|&cell| is_waiting[usize::from(cell)] = false);
        cells.sort_unstable();
        Some(cells)
    };
    space.cells().filter_map(region_from).collect()
}

/// What `cells` hold on `board`.
pub(super) fn select<T: Copy>(board: &[T], cells: &[u16]) -> Vec<T> {
    cells.iter().map(|&cell| board[usize::from(cell)]).collect()
}
