//! Hints, for the page and the package alike.
//!
//! A game's guide lives on the main thread, where it only hears of moves. For a search it sends a
//! `HintCall` to a worker, which keeps nothing, and learns from the `Plan` that comes back.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use slidetab::text::{Notation, Target};
use slidetab::{NoHint, Solution, Solver};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::failure::Failure;
use super::{Call, read_moves};

/// How long a player waits for a hint that cannot be proven, unless time or nodes are limited.
const HINT_TIME: Duration = Duration::from_secs(1);

/// The `Call` that asks for a better plan than `moves`.
#[derive(Serialize, Tsify)]
pub struct HintCall {
    board: String,
    goal: String,
    blanks: usize,
    metric: &'static str,
    #[tsify(optional)]
    moves: Option<String>,
}

/// The best known solution of `board`.
#[derive(Default, Serialize, Deserialize, Tsify)]
pub struct Plan {
    board: String,
    moves: String,
    length: u64,
    optimal: bool,
    /// Why there is no solution, if there is none.
    #[tsify(type = "string | null")]
    obstacle: Option<String>,
}

impl HintCall {
    pub fn of(guide: &slidetab::Guide) -> Self {
        let puzzle = guide.puzzle();
        Self {
            board: puzzle.start().as_written().to_string(),
            goal: Target::of(puzzle).as_written(),
            blanks: puzzle.start().blanks(),
            metric: puzzle.metric().name(),
            moves: guide.plan().as_ref().map(Solution::to_string),
        }
    }
}

impl Plan {
    /// Offers the plan to `guide`, if the game is still at its board.
    pub fn teach(&self, guide: &mut slidetab::Guide) {
        let is_current = guide.puzzle().start().as_written().to_string() == self.board;
        if is_current && self.obstacle.is_none() {
            adopt(guide, &self.moves, self.optimal);
        }
    }
}

fn adopt(guide: &mut slidetab::Guide, moves: &str, is_shortest: bool) {
    if let Ok(moves) = Notation::Blank.read(guide.puzzle().start(), moves.as_bytes()) {
        guide.adopt(&moves, is_shortest);
    }
}

impl Call {
    pub(super) fn plan(&self, solver: &Solver) -> Result<Plan, Failure> {
        let mut guide = slidetab::Guide::new(self.puzzle()?);
        if let Some(moves) = &self.moves {
            adopt(&mut guide, moves, false);
        }
        let plan = Plan { board: self.board.clone(), ..Plan::default() };
        let usual = self.node_limit.map_or(HINT_TIME, |_| Duration::MAX);
        match guide.hint(solver, solver.current_budget().time_limit().unwrap_or(usual)) {
            Ok(hint) => Ok(Plan {
                moves: guide.plan().unwrap_or_default().to_string(),
                length: hint.at_most,
                optimal: hint.is_shortest,
                ..plan
            }),
            Err(NoHint::Unsolvable(why)) => Ok(Plan { obstacle: Some(why.to_string()), ..plan }),
            Err(NoHint::Limit(limit)) => Err(limit.into()),
            Err(other) => Err(Failure::input(other)),
        }
    }
}

/// The main thread's half of the package's guide.
#[wasm_bindgen]
pub struct Follower {
    guide: slidetab::Guide,
    notation: Notation,
}

/// The package's `Hint`.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct KnownHint {
    r#move: Option<String>,
    at_most: u64,
    optimal: bool,
}

#[wasm_bindgen]
impl Follower {
    /// A guide at the board of `call`.
    #[wasm_bindgen(constructor)]
    pub fn new(call: Ts<Call>) -> Result<Self, Failure> {
        let call = call.to_rust()?;
        call.budget()?;
        Ok(Self { guide: slidetab::Guide::new(call.puzzle()?), notation: call.notation()? })
    }

    /// Hears of some moves: all of them, or none if one is illegal.
    pub fn play(&mut self, moves: &str) -> Result<(), Failure> {
        let moves = read_moves(self.guide.puzzle(), moves, self.notation)?;
        moves.iter().try_for_each(|next| self.guide.play(next)).map_err(Failure::input)
    }

    /// What to ask a worker.
    pub fn question(&self) -> Result<Ts<HintCall>, Failure> {
        Ok(HintCall::of(&self.guide).into_ts()?)
    }

    /// Takes a worker's answer.
    pub fn learn(&mut self, plan: Ts<Plan>) -> Result<(), Failure> {
        plan.to_rust()?.teach(&mut self.guide);
        Ok(())
    }

    /// The hint of the present plan, if there is one.
    pub fn hint(&self) -> Result<Option<Ts<KnownHint>>, Failure> {
        let write =
            |next| self.notation.write(self.guide.puzzle().start(), &Solution::from_iter([next]));
        let known = self.guide.known_hint().map(|hint| KnownHint {
            r#move: hint.next.map(write),
            at_most: hint.at_most,
            optimal: hint.is_shortest,
        });
        Ok(known.map(|known| known.into_ts()).transpose()?)
    }
}
