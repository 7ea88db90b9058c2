//! Small values as text. Serde uses the same text, so it checks what parsing checks.

use std::str::FromStr;

use super::error::{ReadError, quoted};
use crate::binary::State;
use crate::puzzle::{Board, Cell, Direction, Goal, Metric, Move, Shape, Solution, Tile};

/// Implements `Serialize` by `Display`, and `Deserialize` by `FromStr`.
macro_rules! serde_as_text {
    ($($type:ty),+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}

/// Gives an enum the list of its values, their names, and `FromStr` and serde by those names or by
/// any others that are listed.
macro_rules! by_name {
    ($type:ty, $noun:literal, $all:ident $(, $other_name:path)?) => {
        impl $type {
            /// Every one, in order.
            pub const $all: &[Self] = strum::VariantArray::VARIANTS;

            /// The name that the command line uses.
            pub fn name(self) -> &'static str {
                self.into()
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::text::ReadError;

            /// Reads the name, in any case.
            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let find = |name| $crate::text::ReadError::find(text, $noun, Self::$all, name);
                find(Self::name) $(.or_else(|error| find($other_name).or(Err(error))))?
            }
        }

        $crate::text::serde_as_text!($type);
    };
}

pub(crate) use {by_name, serde_as_text};

serde_as_text!(Board, Cell, Direction, Move, Shape, Solution, State, Tile);
by_name!(Goal, "a goal", NAMED);
by_name!(Metric, "a metric", ALL, Metric::abbreviation);

impl FromStr for Cell {
    type Err = ReadError;

    /// Reads `r2c3`, in any case.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let numbers = text.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        let cell = numbers.and_then(|(row, col)| Self::new(index(row)?, index(col)?));
        cell.ok_or_else(|| {
            ReadError::new(format!("{} is not a cell such as r2c3, counted from 1", quoted(text)))
        })
    }
}

impl ReadError {
    /// The one of `all` that `text` names, or an error that lists the names.
    pub(crate) fn find<T: Copy>(
        text: &str,
        noun: &str,
        all: &[T],
        name: fn(T) -> &'static str,
    ) -> Result<T, Self> {
        let found = all.iter().find(|&&item| name(item).eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| {
            let names: Vec<_> = all.iter().copied().map(name).collect();
            Self::new(format!("{} is not {noun}: there are {}", quoted(text), names.join(", ")))
        })
    }
}

impl FromStr for Direction {
    type Err = ReadError;

    /// Reads a letter or a word in any case.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let word = |step: Self| ["down", "left", "right", "up"][step as usize];
        let letter = |step: Self| ["D", "L", "R", "U"][step as usize];
        let find = |name| ReadError::find(text, "a direction", &Self::ALL, name);
        find(word).or_else(|_| find(letter))
    }
}

impl FromStr for Solution {
    type Err = ReadError;

    /// Reads where the blank goes. A count, as in `R2`, makes the moves multi-tile ones.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        super::moves::parse_solution(text)
    }
}

impl FromStr for Move {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let moves: Solution = text.parse()?;
        let only = moves.first().filter(|_| moves.len() == 1);
        only.ok_or_else(|| ReadError::new(format!("{} is not one move", quoted(text))))
    }
}

impl FromStr for Tile {
    type Err = ReadError;

    /// Reads a number, a letter, `_` for the blank, `=` for a wall or `?` for a free cell.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        match (text.parse(), text.parse::<char>()) {
            (Ok(number), _) => Ok(Self::Number(number)),
            (_, Ok('_')) => Ok(Self::Blank),
            (_, Ok('=')) => Ok(Self::Wall),
            (_, Ok('?')) => Ok(Self::Free),
            (_, Ok(letter)) if letter.is_alphabetic() => Ok(Self::Letter(letter)),
            _ => Err(ReadError::new(format!("{} is not a number, a letter or _", quoted(text)))),
        }
    }
}
