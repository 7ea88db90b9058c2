//! Boards and moves as SVG.

use std::io;
use std::path::PathBuf;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use slidetab::render::Picture;
use slidetab::{Destination, Review};

use crate::arguments::{Object, parsed, text};
use crate::error::{Error, Result, guard};
use crate::games::reviewed;
use crate::reading::Reading;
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
    review: bool,
}

#[pyfunction]
pub fn render(session: &Session, board: &Object<'_>, scene: Scene<'_>) -> Result<String> {
    guard(|| {
        let (spelling, metric) = (&session.spelling, session.spelling.metric());
        let (start, puzzle) = spelling.board_and_puzzle(board, scene.goal.as_ref())?;
        let (read_as, shown_as) = scene.notations;
        let (reading, shown_as) = (Reading::new((read_as, None))?, parsed("notation", &shown_as)?);
        let played = scene.moves.map(|moves| reading.read(&start, &moves, metric)).transpose()?;
        let caption = scene.caption.map(|caption| text("caption", &caption)).transpose()?;
        let game = puzzle.clone().filter(|_| scene.review).zip(played.clone());
        let review = game.map(|(puzzle, (moves, _))| reviewed(board.py(), session, puzzle, moves));
        let review = review.transpose()?;
        let caption = caption.or(review.as_ref().map(Review::summary));

        let picture = puzzle.as_ref().map_or_else(|| Picture::of_board(&start), Picture::of_puzzle);
        let picture = review.iter().fold(picture, Picture::review).notation(shown_as);
        let picture =
            caption.into_iter().filter(|text| !text.is_empty()).fold(picture, Picture::caption);
        let drawn = board.py().detach(|| match played {
            None => Ok(picture.board()),
            Some((moves, _)) if scene.animate => picture.animation(&moves),
            Some((moves, _)) => picture.strip(&moves),
        });
        drawn.map_err(Error::input)
    })
}

/// Replaces a file whole, or leaves it as it was.
#[pyfunction]
pub fn save(py: Python<'_>, path: PathBuf, text: String) -> Result<()> {
    let write = || Destination::of(&path)?.write(|out| out.write_all(text.as_bytes()));
    let with_path = |error: io::Error| match error.raw_os_error() {
        Some(code) => PyOSError::new_err((code, error.to_string(), path.clone().into_os_string())),
        None => io::Error::new(error.kind(), format!("{}: {error}", path.display())).into(),
    };
    guard(|| Ok(py.detach(write).map_err(with_path)?))
}
