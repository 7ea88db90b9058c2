//! Moves as the tiles that slide, each perhaps with the direction in which it goes.

use std::io::Read;

use super::Notation;
use super::directions::{take_digits, take_direction};
use super::words::Words;
use crate::puzzle::{Board, Direction, Move, Tile};
use crate::text::Cure;
use crate::text::error::{ReadError, quoted};

/// A tile in a list of moves, and where it stands.
pub(super) struct Listed {
    tile: Tile,
    /// The direction in which the tile goes, which is opposite to the blank's.
    pub direction: Option<Direction>,
    number: usize,
    line: u64,
    /// The list so far may be something else: counts before letters, or numbered moves.
    is_in_doubt: bool,
}

/// The tiles of `board` that the words name. In any notation but numbers, each has a direction.
pub(super) fn list(
    words: &mut Words<impl Read>,
    notation: Notation,
    board: &Board,
) -> impl Iterator<Item = Result<Listed, ReadError>> {
    let has_letters = board.tiles().iter().any(|tile| matches!(tile, Tile::Letter(_)));
    let may_have_directions = notation != Notation::Numbers || !has_letters;
    let mut counts_moves = true;
    let mut next = move |number: usize| {
        let Some(word) = words.first()? else { return Ok(None) };
        let (line, mut rest) = (word.line, &*word.text);
        let error = |cause: String| ReadError::at(line, format!("move {number}: {cause}"));
        let tile = take_tile(&mut rest, may_have_directions);
        let tile = tile.ok_or_else(|| error(format!("{} is not a tile", quoted(&word.text))))?;
        let len = word.text.len() - rest.len();
        let may_be_ordinal = number == 1 && word.text == "1" && word.is_ordinal;
        words.take(len);
        words.check_limit(number)?;
        let direction = if may_have_directions { direction(words, notation)? } else { None };
        if direction.is_none() && notation != Notation::Numbers {
            let cause = format!("{tile} is not U, D, L or R, and no direction follows it");
            return Err(error(cause).with_cure(Cure::Notation(Notation::Numbers)));
        }
        if may_be_ordinal && direction.is_some() {
            return Err(error("1 may be a tile or the move's number; do not number moves".into()));
        }
        words.take_joiner()?;
        let is_in_doubt = counts_moves && direction.is_some();
        counts_moves &= tile == Tile::Number(number as u32);
        Ok(Some(Listed { tile, direction, number, line, is_in_doubt }))
    };
    (1..).map_while(move |number| next(number).transpose())
}

/// Takes a number or a letter, which must end its word unless an arrow or a direction follows.
fn take_tile(text: &mut &str, may_have_direction: bool) -> Option<Tile> {
    let tile = match take_digits(text) {
        "" => {
            let letter = text.chars().next().filter(|c| c.is_alphabetic())?;
            *text = &text[letter.len_utf8()..];
            return (!text.starts_with(char::is_alphanumeric)).then_some(Tile::Letter(letter));
        }
        digits => Tile::Number(digits.parse().ok()?),
    };
    let has_direction = may_have_direction && take_direction(&mut &**text).is_some();
    (text.is_empty() || text.starts_with(['-', '→', '>']) || has_direction).then_some(tile)
}

/// Takes the direction that follows a tile. In a list of numbers, an arrow only joins two tiles.
fn direction(
    words: &mut Words<impl Read>,
    notation: Notation,
) -> Result<Option<Direction>, ReadError> {
    let Some(word) = words.get(0)? else { return Ok(None) };
    let mut rest = &*word.text;
    if notation == Notation::Numbers && !rest.starts_with(char::is_alphabetic) {
        return Ok(None);
    }
    let direction = take_direction(&mut rest);
    let len = word.text.len() - rest.len();
    words.take(len);
    Ok(direction)
}

/// Whether a lone number above a list of tiles is their count, rather than the first tile. It is
/// the count if the first move is legal only without it. If both readings are legal, or neither is,
/// it is the count if the next two tiles share a line.
pub(super) fn starts_with_count(
    words: &mut Words<impl Read>,
    start: Option<&Board>,
) -> Result<bool, ReadError> {
    let lines = [words.get(1)?.map(|it| it.line), words.get(2)?.map(|it| it.line)];
    let (Some(first), Some(second)) = (words.number(0)?, words.get(1)?) else { return Ok(false) };
    let tiles = [Some(Tile::Number(first as u32)), take_tile(&mut &*second.text, true)];
    let plays = |tiles: &[Option<Tile>], mut board: Board| {
        tiles.iter().all(|&tile| {
            let step = tile.and_then(|tile| moves_of(&board, tile).next());
            step.and_then(|step| board.slide(step)).is_some()
        })
    };
    Ok(match start.map(|start| (plays(&tiles[1..], start.clone()), plays(&tiles, start.clone()))) {
        Some((without, with)) if without != with => without,
        _ => lines[0] == lines[1],
    })
}

/// The moves that slide `tile`.
fn moves_of(board: &Board, tile: Tile) -> impl Iterator<Item = Move> {
    let slides =
        move |&step: &Move| board.ends_of(step).is_ok_and(|(_, to)| board.tiles()[to] == tile);
    board.legal_moves().filter(slides)
}

impl Listed {
    /// Slides the tile, and gives the blank's move.
    pub fn slide(&self, board: &mut Board) -> Result<Move, ReadError> {
        let Self { tile, direction, number, line, is_in_doubt } = *self;
        let error = |cause| ReadError::at(line, format!("move {number}: {cause}"));
        let goes = |step: &Move| direction.is_none_or(|it| it == step.direction().opposite());
        let steps: Vec<_> = moves_of(board, tile).filter(goes).take(2).collect();
        let shown = || quoted(&tile.to_string());
        match (&steps[..], direction) {
            (&[step], _) => {
                board.slide(step);
                Ok(step)
            }
            ([], Some(direction)) => {
                let error = error(format!("no tile {} can go {direction}", shown()));
                Err(match is_in_doubt {
                    true => error.with_hint("a number before a direction is the tile that goes there; a count follows its letter, as in R2"),
                    false => error.at_illegal_move(number as u64),
                })
            }
            ([], None) => {
                let error = error(format!("no tile {} is next to the blank", shown()));
                let may_be_a_tile =
                    !matches!(tile, Tile::Letter(_)) || board.tiles().contains(&tile);
                Err(if may_be_a_tile { error.at_illegal_move(number as u64) } else { error })
            }
            _ if board.blanks() > 1 => Err(error(format!(
                "tile {tile} can slide in more than one way; write cells and directions"
            ))),
            _ => Err(error(format!(
                "more than one tile {tile} is next to the blank; write directions"
            ))),
        }
    }
}
