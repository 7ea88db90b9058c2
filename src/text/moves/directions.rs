//! Moves as directions: letters, words or arrows, perhaps with a cell before and a count after.

use std::io::Read;

use super::Notation;
use super::words::Words;
use crate::puzzle::{Cell, Direction, Metric, Move, Solution};
use crate::text::Cure;
use crate::text::error::{ReadError, quoted};

/// The word and the arrows for each of [`Direction::ALL`].
const NAMES: [&str; 4] = ["down", "left", "right", "up"];
const ARROWS: [&str; 4] = ["↓⬇⇩v", "←⬅⇦<", "→➡⮕⇨>", "↑⬆⇧^"];

/// Reads all the moves. A count makes them multi-tile moves.
pub(super) fn read(
    words: &mut Words<impl Read>,
    notation: Notation,
    needs_cells: bool,
) -> Result<Solution, ReadError> {
    let (mut moves, mut has_arrows) = (Solution::default(), None);
    // The cell that has been named for the next move, and where the last one left its blank.
    let (mut named, mut blank) = (None, None);
    while let Some(word) = words.first()? {
        let (line, number, mut rest) = (word.line, moves.steps().len() + 1, &*word.text);
        let error = |cause: &str| ReadError::at(line, format!("move {number}: {cause}"));
        if let Some(cell) = take_cell(&mut rest) {
            let cell = cell.map_err(|it| error(it.cause()))?;
            if named.replace((cell, line)).is_some() || !(moves.is_empty() || moves.names_blanks())
            {
                return Err(error(
                    "a cell goes before its move's direction, from the first move on",
                ));
            }
            let len = word.text.len() - rest.len();
            words.take(len);
            continue;
        }
        let is_arrow = !rest.starts_with(|c: char| c.is_alphabetic() && c != 'v');
        let direction = take_direction(&mut rest).ok_or_else(|| not_a_direction(rest, error))?;
        if has_arrows.replace(is_arrow) == Some(!is_arrow) {
            return Err(error("arrows and letters are mixed"));
        }
        let count = take_count(&mut rest).map_err(|cause| error(&cause))?;
        let len = word.text.len() - rest.len();
        words.take(len);
        words.check_limit(count.saturating_add(number - 1))?;
        if let Some((cell, _)) = named.take() {
            let cell =
                if notation == Notation::Tile { cell.neighbour(direction) } else { Some(cell) };
            blank = Some(cell.ok_or_else(|| error("the tile would leave the board"))?);
        } else if needs_cells && blank.is_none() {
            return Err(error("with several blanks, a move starts with its cell, as in r2c3U"));
        }
        let direction = if notation == Notation::Tile { direction.opposite() } else { direction };
        for _ in 0..count {
            moves.push(Move::step(blank, direction));
            blank = blank.map(|cell| cell.moved(direction, 1));
        }
        if count > 1 {
            moves = moves.with_metric(Metric::MultiTile);
        }
        if !is_arrow {
            words.take_joiner()?;
        }
    }
    match named {
        Some((cell, line)) => Err(ReadError::at(line, format!("no direction follows {cell}"))),
        None => Ok(moves),
    }
}

/// Takes one letter, word or arrow from the front of `text`, if one is there.
pub(super) fn take_direction(text: &mut &str) -> Option<Direction> {
    let c = text.chars().next()?;
    let letter = Direction::ALL.iter().position(|it| it.letter() == c.to_ascii_uppercase());
    let index = letter.or_else(|| ARROWS.iter().position(|arrows| arrows.contains(c)))?;
    let name = text.get(..NAMES[index].len()).filter(|it| it.eq_ignore_ascii_case(NAMES[index]));
    *text = &text[name.map_or(c.len_utf8(), str::len)..];
    Some(Direction::ALL[index])
}

fn not_a_direction(text: &str, error: impl Fn(&str) -> ReadError) -> ReadError {
    match text.chars().next().unwrap_or_default() {
        c @ '0'..='9' => {
            error(&format!("{c:?} is not U, D, L or R; a count follows its letter, as in R2"))
                .with_cure(Cure::Notation(Notation::Numbers))
        }
        c => error(&format!("{c:?} is not U, D, L or R")),
    }
}

/// Takes the digits from the front of `text`.
pub(super) fn take_digits<'a>(text: &mut &'a str) -> &'a str {
    let len = text.bytes().take_while(u8::is_ascii_digit).count();
    let (digits, rest) = text.split_at(len);
    *text = rest;
    digits
}

fn take_count(text: &mut &str) -> Result<usize, String> {
    match take_digits(text) {
        "" => Ok(1),
        digits if digits.starts_with('0') => Err(format!("{} is not a count", quoted(digits))),
        digits => Ok(digits.parse().unwrap_or(usize::MAX)),
    }
}

/// Takes a cell such as `r2c3` from the front of `text`, if one is there.
fn take_cell(text: &mut &str) -> Option<Result<Cell, ReadError>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let column =
        text.strip_prefix(['r', 'R'])?.trim_start_matches(is_digit).strip_prefix(['c', 'C'])?;
    let (cell, rest) = text.split_at(text.len() - column.trim_start_matches(is_digit).len());
    *text = rest;
    Some(cell.parse())
}
