//! Rewrites the boards of links and saved games that version 0.1 spelled in another way.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::setup::Setup;

/// The setup as it is written today. One that reads already, or in no way, stays as it is.
#[wasm_bindgen]
pub fn upgrade(setup: Ts<Setup>) -> Result<Ts<Setup>, JsError> {
    let setup = setup.to_rust()?;
    let respelled = |respell: fn(&str) -> String| Setup {
        board: respell(&setup.board),
        goal: respell(&setup.goal),
        ..setup.clone()
    };
    // An unsolvable column is likelier a square whose cells stand between slashes.
    let is_solvable = |column: &Setup| {
        column.read().is_ok_and(|puzzle| puzzle.solvability().is_solvable() == Some(true))
    };
    let readable =
        [setup.clone(), respelled(without_hashes)].into_iter().find(|it| it.read().is_ok());
    let upgraded = readable.or_else(|| Some(respelled(as_column)).filter(is_solvable));
    Ok(upgraded.unwrap_or(setup).into_ts()?)
}

/// A `#` was the blank of a board of "Happy A to B", and otherwise a wall.
fn without_hashes(text: &str) -> String {
    let is_binary = text.chars().all(|cell| !cell.is_alphanumeric() || matches!(cell, '0' | '1'));
    let has_blank = text.contains(['_', '.', '-', '*']) || text.matches('#').count() > 1;
    text.replace('#', if is_binary && !has_blank { "x" } else { "=" })
}

/// A single column had no size, as in `1/0/2/3`.
fn as_column(text: &str) -> String {
    match text.matches('/').count() {
        0 => text.into(),
        slashes => format!("1x{}:{}", slashes + 1, without_hashes(text)),
    }
}
