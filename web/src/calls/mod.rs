//! The calls of the npm package. `library/arguments.ts` has already checked the type of each
//! argument, and has written arrays out as text.

mod failure;
mod generating;
mod guiding;
mod reviewing;
mod solving;
mod spelling;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use slidetab::text::Notation;
use slidetab::{Budget, Puzzle, Solution};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::host::SOLVER;
use failure::{Failure, parsed};
pub use guiding::{HintCall, Plan};
pub use reviewing::Review;
use solving::Summarised;

/// A module has 4 GiB of addresses, which its heap cannot fill without gaps.
const MOST_MEMORY: u64 = 2 << 30;

/// What a call asks for.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Asked {
    Distance,
    Within,
    Solvable,
    Solve,
    Generate,
    Review,
    Hint,
}

/// The arguments of all the package's functions, under the names that their users give them.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct Call {
    board: String,
    goal: Option<String>,
    moves: Option<String>,
    size: Option<String>,
    blank: Option<String>,
    blanks: Option<usize>,
    metric: Option<String>,
    time_limit: Option<f64>,
    node_limit: Option<u64>,
    memory: Option<String>,
    k: u64,
    within: Option<u64>,
    any: bool,
    fast: bool,
    algorithm: Option<String>,
    heuristic: Option<String>,
    no_fallback: bool,
    notation: Option<String>,
    runs: bool,
    count: u64,
    seed: u64,
    distance: Option<String>,
    uniform: bool,
    unique: bool,
    all: bool,
}

#[derive(Serialize, Tsify)]
#[serde(untagged)]
#[tsify(missing_as_null)]
pub enum Reply {
    Distance(Option<u64>),
    Truth(bool),
    Answer(#[tsify(type = "object")] Summarised),
    Boards(Vec<String>),
    Review(Review),
    Plan(Plan),
}

/// Answers a call, however long that takes. It throws a `Failure`.
#[wasm_bindgen]
pub fn ask(asked: Ts<Asked>, call: Ts<Call>) -> Result<Ts<Reply>, Failure> {
    let call = call.to_rust()?;
    let solver = SOLVER.with_budget(call.budget()?);
    let reply = match asked.to_rust()? {
        Asked::Distance => Reply::Distance(solver.distance(&call.puzzle()?)?),
        Asked::Within => Reply::Truth(solver.within(&call.puzzle()?, call.k)?),
        Asked::Solvable => Reply::Truth(!solver.solvability(&call.puzzle()?)?.is_unsolvable()),
        Asked::Solve => Reply::Answer(call.solve(&solver)?),
        Asked::Generate => Reply::Boards(call.generate(&solver)?),
        Asked::Review => Reply::Review(call.review(&solver)?),
        Asked::Hint => Reply::Plan(call.plan(&solver)?),
    };
    Ok(reply.into_ts()?)
}

impl Call {
    fn budget(&self) -> Result<Budget, Failure> {
        let mut budget = SOLVER.current_budget().clone();
        if let Some(seconds) = self.time_limit {
            let limit = Duration::try_from_secs_f64(seconds);
            budget = budget.time(limit.map_err(|_| Failure::input("time_limit is too large"))?);
        }
        if let Some(text) = &self.memory {
            let bytes = text.parse().or_else(|_| slidetab::text::parse_memory(text));
            budget = budget.memory(bytes.map_err(|error| Failure::at("memory", error))?);
        }
        if budget.memory_limit() > MOST_MEMORY {
            return Err(Failure::at("memory", "WebAssembly can spare at most 2G"));
        }
        budget = self.node_limit.into_iter().fold(budget, Budget::nodes);
        Ok(if self.no_fallback { budget.without_fallback() } else { budget })
    }

    fn notation(&self) -> Result<Notation, Failure> {
        match parsed("notation", &self.notation)?.unwrap_or_default() {
            Notation::Numbers if self.runs => Err(Failure::input(
                "runs counts letters, so it cannot be used with the notation \"numbers\"",
            )),
            notation => Ok(notation),
        }
    }
}

/// Moves that can be played from the puzzle's start.
fn read_moves(puzzle: &Puzzle, text: &str, notation: Notation) -> Result<Solution, Failure> {
    let moves = notation.read(puzzle.start(), text.as_bytes());
    let moves =
        moves.map_err(|error| Failure::reading("moves", &error))?.with_metric(puzzle.metric());
    puzzle.start().after(&moves).map_err(|error| Failure::at("moves", error))?;
    Ok(moves)
}
