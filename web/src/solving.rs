//! The page's questions for the solver and the textbook searches.

use serde::{Deserialize, Serialize};
use slidetab::search::{Algorithm, Heuristic, Search};
use slidetab::text::Notation;
use slidetab::{Answer, Goal, Guide, Puzzle, Query, Record};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::calls::Review;
use crate::host::{SOLVER, take_table_seconds};
use crate::setup::Setup;
use crate::wording::with_cure;

#[derive(Deserialize, Tsify)]
pub struct Question {
    setup: Setup,
    /// `automatic`, `shortest`, `fast`, or the name of a textbook algorithm.
    algorithm: String,
    #[tsify(optional)]
    heuristic: Option<String>,
    /// A number of moves that is known to be enough, and that `automatic` must not pass.
    #[tsify(optional)]
    within: Option<String>,
}

#[wasm_bindgen(typescript_custom_section)]
const ANSWER: &str = r#"
/** The fields of the library's `Record` that the page reads. */
export interface Answer {
    status: string;
    length: number | undefined;
    moves: string | undefined;
    optimal: boolean | undefined;
    lower_bound: number | undefined;
    reason: string | undefined;
    nodes: number;
    seconds: number;
}
"#;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// The search that ran, which is never `automatic`.
    search: String,
    #[tsify(type = "Answer")]
    answer: Record,
    /// The part of the answer's time that went on building or loading tables.
    table_seconds: f64,
    /// Why the goal can or cannot be reached, unless that is not known.
    solvability: Option<String>,
    /// The named goals that an unsolvable board does reach.
    other_goals: Vec<&'static str>,
    expanded: Option<u64>,
}

/// The names for the page's menus.
#[derive(Serialize, Tsify)]
pub struct Menus {
    blind: Vec<&'static str>,
    informed: Vec<&'static str>,
    heuristics: Vec<&'static str>,
    goals: Vec<&'static str>,
}

/// The names of the textbook algorithms, the heuristics and the goals.
#[wasm_bindgen]
pub fn menus() -> Result<Ts<Menus>, JsError> {
    let algorithms = |is_informed| {
        let chosen = Algorithm::ALL.iter().filter(|each| each.is_informed() == is_informed);
        chosen.map(|algorithm| algorithm.name()).collect()
    };
    let menus = Menus {
        blind: algorithms(false),
        informed: algorithms(true),
        heuristics: Heuristic::ALL.iter().map(|heuristic| heuristic.name()).collect(),
        goals: Goal::NAMED.iter().map(|goal| goal.name()).collect(),
    };
    Ok(menus.into_ts()?)
}

/// Answers the question, however long that takes.
#[wasm_bindgen]
pub fn solve(question: Ts<Question>) -> Result<Ts<Report>, JsError> {
    let question = question.to_rust()?;
    let puzzle = question.setup.puzzle()?;
    take_table_seconds();
    let report = |search: &str, answer: &Answer| Report {
        table_seconds: take_table_seconds(),
        ..Report::new(&puzzle, search, answer)
    };
    let ask = |search, query| report(search, &SOLVER.answer(&puzzle, query));
    let report =
        match (question.algorithm.as_str(), Guide::expects_proof(&puzzle), &question.within) {
            ("shortest", ..) | ("automatic", true, _) => ask("shortest", Query::Shortest),
            ("automatic", _, Some(most)) => ask("any", Query::AnyWithin(most.parse()?)),
            ("fast" | "automatic", ..) => ask("fast", Query::Fast),
            _ => {
                let search = question.textbook_search(&puzzle)?;
                let outcome = SOLVER.search(&puzzle, &search);
                Report {
                    table_seconds: outcome.table_time.as_secs_f64(),
                    expanded: Some(outcome.expanded),
                    ..Report::new(&puzzle, &search.to_string(), &outcome.answer)
                }
            }
        };
    Ok(report.into_ts()?)
}

/// Reviews moves that a player has made or pasted. The review is in the blank's notation.
#[wasm_bindgen]
pub fn review(setup: Ts<Setup>, moves: &str, notation: &str) -> Result<Ts<Review>, JsError> {
    let puzzle = setup.to_rust()?.puzzle()?;
    let fault = |cause: String| JsError::new(&format!("Moves: {cause}"));
    let notation = if notation.is_empty() { Notation::Blank } else { notation.parse()? };
    let moves = notation.read(puzzle.start(), moves.as_bytes());
    let moves = moves.map_err(|error| fault(with_cure(error.cause(), error.cure())))?;
    let review = SOLVER.review(&puzzle, &moves).map_err(|error| fault(error.to_string()))?;
    Ok(Review::new(&review, Notation::Blank).into_ts()?)
}

impl Report {
    fn new(puzzle: &Puzzle, search: &str, answer: &Answer) -> Self {
        let solvability = match answer.status {
            slidetab::Status::Unsolvable(reason) => Some(reason),
            _ => Some(puzzle.solvability()).filter(|reason| reason.is_solvable() == Some(true)),
        };
        Self {
            search: search.into(),
            answer: Record::new(puzzle, answer, Notation::Blank),
            table_seconds: 0.0,
            solvability: solvability.map(|reason| reason.to_string()),
            other_goals: puzzle.suggested_goals().iter().map(|goal| goal.name()).collect(),
            expanded: None,
        }
    }
}

impl Question {
    fn textbook_search(&self, puzzle: &Puzzle) -> Result<Search<'static>, JsError> {
        if let Err(why) = Search::supports(puzzle) {
            let fault = format!("Algorithm: {why}");
            return Err(JsError::new(&format!("{fault}; choose automatic, shortest or fast")));
        }
        let search = Search::new(self.algorithm.parse()?);
        let Some(name) = &self.heuristic else { return Ok(search) };
        Ok(search.with(name.parse()?))
    }
}
