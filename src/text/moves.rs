//! The three ways in which people write a solution.

use std::{io::Read, str::FromStr};

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::error::{ReadError, ReadErrorKind, quoted};
use super::scanner::Scanner;
use crate::puzzle::{Board, Move, Shape, Tile};

/// Longer than any tile or direction; a longer word can only be a run of letters.
const LONGEST_WORD: usize = 64;

/// A way of writing moves. Its name is `blank`, `tile` or `numbers`.
///
/// ```
/// use slidetab::{Board, Move, text::Notation};
///
/// let board: Board = "1 2 3/4 0 6/7 5 8".parse()?;
/// let moves = [Move::Down, Move::Right];
/// assert_eq!(Notation::Blank.write(&board, &moves), "DR");
/// assert_eq!(Notation::Tile.write(&board, &moves), "UL");
/// assert_eq!(Notation::Numbers.write(&board, &moves), "5 8");
/// assert_eq!(Notation::Numbers.read(&board, "5, 8".as_bytes())?, moves);
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, VariantArray, Serialize, Deserialize,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Notation {
    /// `U`, `D`, `L` and `R` name the way that the blank goes, as the judges do.
    #[default]
    Blank,
    /// The letters name the way that the tile goes.
    Tile,
    /// The tiles that move, with spaces between.
    Numbers,
}

impl FromStr for Notation {
    type Err = ReadError;

    /// Reads a notation's name, in any case.
    fn from_str(name: &str) -> Result<Self, ReadError> {
        let is_named = |notation: &Self| notation.to_string().eq_ignore_ascii_case(name);
        let unknown = || ReadError::new(format!("{} is not blank, tile or numbers", quoted(name)));
        Self::ALL.iter().copied().find(is_named).ok_or_else(unknown)
    }
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Writes `moves` as played from `start`. A move off the board has no tile, and lists as `?`.
    pub fn write(self, start: &Board, moves: &[Move]) -> String {
        self.display(start, moves).to_string()
    }

    /// Reads moves to be played from `start`: letters or words in any case, or tiles.
    ///
    /// Letters are not checked against the board. A tile must name exactly one neighbour of
    /// the blank, since otherwise it names no move.
    pub fn read(self, start: &Board, input: impl Read) -> Result<Vec<Move>, ReadError> {
        let mut scanner = Scanner::new(input);
        let mut board = start.clone();
        let mut moves = Vec::new();
        let is_separator = |c| matches!(c, ' ' | '\n' | ',' | ';' | '[' | ']' | '"' | '\'');
        let (mut word, most) = (String::new(), most_moves(start.shape()));
        while scanner.skip_while(is_separator)?.is_some() {
            word.clear();
            while let Some(c) =
                scanner.peek()?.filter(|&c| !is_separator(c) && word.len() < LONGEST_WORD)
            {
                word.push(c);
                scanner.advance();
            }
            let read = match self {
                Self::Numbers => slide_tile(&mut board, &word).map(|step| moves.push(step)),
                _ => push_directions(&word, &mut moves),
            };
            read.map_err(|cause| scanner.fault(format!("move {}: {cause}", moves.len() + 1)))?;
            if moves.len() > most {
                let fault = scanner.fault(format!("there are more than {most} moves"));
                return Err(fault.of_kind(ReadErrorKind::TooLarge));
            }
            scanner.mark();
        }
        if self == Self::Tile {
            moves.iter_mut().for_each(|step| *step = step.opposite());
        }
        Ok(moves)
    }
}

/// Room for the wandering of a depth-first search, and for twice a large board's fast solution.
fn most_moves(shape: Shape) -> usize {
    10_000_000 + 3 * shape.cells() * (shape.rows() + shape.cols())
}

fn push_directions(word: &str, moves: &mut Vec<Move>) -> Result<(), String> {
    let names = ["down", "left", "right", "up"];
    if let Some(index) = names.iter().position(|name| name.eq_ignore_ascii_case(word)) {
        moves.push(Move::ALL[index]);
        return Ok(());
    }
    for c in word.chars() {
        let step = Move::ALL.into_iter().find(|step| step.letter() == c.to_ascii_uppercase());
        moves.push(step.ok_or_else(|| format!("{c:?} is not U, D, L or R"))?);
    }
    Ok(())
}

fn slide_tile(board: &mut Board, word: &str) -> Result<Move, String> {
    let tile = word.parse().map(Tile::Number).or_else(|_| word.parse().map(Tile::Letter));
    let tile = tile.map_err(|_| format!("{} is not a tile", quoted(word)))?;
    let slides = |&step: &Move| {
        board.shape().neighbour(board.blank(), step).is_some_and(|to| board.tiles()[to] == tile)
    };
    let mut steps = Move::ALL.into_iter().filter(slides);
    match (steps.next(), steps.next()) {
        (Some(step), None) => {
            board.slide(step);
            Ok(step)
        }
        (None, _) => Err(format!("no tile {} is next to the blank", quoted(word))),
        _ => Err(format!("more than one tile {tile} is next to the blank; write directions")),
    }
}
