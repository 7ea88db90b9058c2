//! Moves that the user gives: as text, or one by one as words, tiles or actions.

use pyo3::prelude::*;
use pyo3::types::PyString;
use slidetab::text::{Cure, Notation};
use slidetab::{Board, Metric, Solution};

use crate::arguments::{Object, expected, integer, parsed, text};
use crate::error::{Error, Result, with_cure};

/// Bounds the text that is made of an iterator, which may be endless.
const LONGEST_LIST: usize = 64 << 20;
/// Fills the end of a row of actions that is shorter than its array is wide.
const PADDING: i64 = -1;

/// How moves are read: `notation` and `order`.
#[derive(Clone)]
pub struct Reading {
    pub notation: Notation,
    /// The letter that each integer stands for, unless integers are tiles.
    actions: Option<String>,
}

impl From<Notation> for Reading {
    fn from(notation: Notation) -> Self {
        Self { notation, actions: None }
    }
}

impl Reading {
    pub fn new((notation, actions): (Object<'_>, Option<String>)) -> Result<Self> {
        Ok(Self { notation: parsed("notation", &notation)?, actions })
    }

    /// Moves that can be played from `start`, and the board that they lead to.
    pub fn read(
        &self,
        start: &Board,
        moves: &Object<'_>,
        metric: Metric,
    ) -> Result<(Solution, Board)> {
        let moves = self.notation.read(start, self.written(moves)?.as_bytes());
        let moves = moves.map_err(in_the_moves)?.with_metric(metric);
        let end = start.after(&moves)?;
        Ok((moves, end))
    }

    /// The text of the moves.
    pub fn written(&self, moves: &Object<'_>) -> Result<String> {
        if moves.is_instance_of::<PyString>() {
            return text("moves", moves);
        }
        let items = moves.try_iter().map_err(|_| expected("moves", "text or a list", moves))?;
        let (mut words, mut has_ended) = (String::new(), false);
        for (number, item) in (1u64..).zip(items) {
            moves.py().check_signals()?;
            let item = item?;
            let in_this_move = |error: Error| in_the_moves(error.at(format_args!("move {number}")));
            let word = match (integer::<i64>(&item), &self.actions) {
                (Some(PADDING), _) => {
                    has_ended = true;
                    continue;
                }
                _ if has_ended => Err(in_this_move(Error::input("only -1 may follow a -1"))),
                (Some(action), Some(letters)) => letter(letters, action).map_err(in_this_move),
                (Some(tile @ 0..), None) => Ok(tile.to_string()),
                _ => text("a move", &item),
            }?;
            words.extend([if words.is_empty() { "" } else { ", " }, &word]);
            if words.len() > LONGEST_LIST {
                let most = LONGEST_LIST >> 20;
                return Err(Error::input(format!("a list of moves may spell at most {most} MiB")));
            }
        }
        Ok(words)
    }
}

fn letter(letters: &str, action: i64) -> Result<String> {
    let letter = usize::try_from(action).ok().and_then(|index| letters.chars().nth(index));
    let cure = (action > 0).then_some(Cure::Notation(Notation::Numbers));
    letter.map(String::from).ok_or_else(|| {
        Error::input(with_cure(format_args!("{action} is not an action from 0 to 3"), cure))
    })
}

pub fn in_the_moves(error: impl Into<Error>) -> Error {
    error.into().at("the moves")
}
