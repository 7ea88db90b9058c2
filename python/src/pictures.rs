//! Boards and moves as SVG.

use pyo3::prelude::*;
use slidetab::render::Picture;

use crate::arguments::{Object, parsed, text};
use crate::error::{Error, Result, guard};
use crate::moves;
use crate::session::Session;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Scene<'py> {
    goal: Option<Object<'py>>,
    moves: Option<Object<'py>>,
    /// The notation that `moves` are read in, and the one that the picture shows.
    notations: (Object<'py>, Object<'py>),
    caption: Option<Object<'py>>,
    animate: bool,
}

#[pyfunction]
pub fn render(session: &Session, board: &Object<'_>, scene: Scene<'_>) -> Result<String> {
    guard(|| {
        let start = session.spelling.board(board)?;
        let puzzle = scene.goal.map(|goal| session.spelling.puzzle(board, &goal)).transpose()?;
        let (read_as, shown_as) = scene.notations;
        let (read_as, shown_as) = (parsed("notation", &read_as)?, parsed("notation", &shown_as)?);
        let moves = scene.moves.map(|moves| moves::read(&start, &moves, read_as)).transpose()?;
        let caption = scene.caption.map(|caption| text("caption", &caption)).transpose()?;

        let picture = puzzle.as_ref().map_or_else(|| Picture::of_board(&start), Picture::of_puzzle);
        let picture = caption.into_iter().fold(picture.notation(shown_as), Picture::caption);
        let drawn = board.py().detach(|| match moves {
            None => Ok(picture.board()),
            Some(moves) if scene.animate => picture.animation(&moves),
            Some(moves) => picture.strip(&moves),
        });
        drawn.map_err(Error::input)
    })
}
