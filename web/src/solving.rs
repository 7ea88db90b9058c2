//! The solver and the textbook searches, with reports on the way.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use slidetab::search::{Algorithm, Heuristic, Search};
use slidetab::text::Notation;
use slidetab::{Budget, Progress, Query, Record, Solver};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::puzzles;

/// What a phone can spare.
const MEMORY: u64 = 512 << 20;
/// Up to this many cells, a proof is usually quick, so `automatic` asks for one.
const PROVABLE_CELLS: usize = 16;

/// One solver for the worker's whole life, so that its tables are kept.
static SOLVER: LazyLock<Solver> =
    LazyLock::new(|| Solver::in_memory().budget(Budget::new().memory(MEMORY)).on_progress(report));

#[derive(Deserialize, Tsify)]
pub struct Question {
    board: String,
    goal: String,
    /// `automatic`, `shortest`, `fast`, or the name of a textbook algorithm.
    algorithm: String,
    #[tsify(optional)]
    heuristic: Option<String>,
}

#[wasm_bindgen(typescript_custom_section)]
const ANSWER: &str = r#"
/** The fields of the library's `Record` that the page reads. */
export interface Answer {
    status: string;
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
    /// Why the goal can or cannot be reached.
    solvability: String,
    /// The named goals that an unsolvable board does reach.
    other_goals: Vec<&'static str>,
    expanded: Option<u64>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Update {
    Searching { bound: u64, nodes: u64, fraction: Option<f64> },
    Building { fraction: f64 },
    Hopeless,
}

/// The names for the page's menus.
#[derive(Serialize, Tsify)]
pub struct Menus {
    blind: Vec<&'static str>,
    informed: Vec<&'static str>,
    heuristics: Vec<&'static str>,
}

#[wasm_bindgen]
extern "C" {
    /// A busy worker hears nothing, but it can still speak.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(update: JsValue);
}

fn report(progress: &Progress) {
    let update = match *progress {
        Progress::Searching { lower_bound, nodes, fraction, .. } => {
            Update::Searching { bound: lower_bound, nodes, fraction }
        }
        Progress::Building { fraction, .. } => Update::Building { fraction },
        Progress::Hopeless => Update::Hopeless,
        _ => return,
    };
    if let Ok(update) = update.into_ts() {
        post_message(update.into());
    }
}

/// The names of the textbook algorithms and of the heuristics.
#[wasm_bindgen]
pub fn menus() -> Result<Ts<Menus>, JsError> {
    let algorithms = |is_informed| {
        let chosen = Algorithm::ALL.iter().filter(|each| each.is_informed() == is_informed);
        chosen.map(|algorithm| algorithm.name()).collect()
    };
    let heuristics = Heuristic::ALL.iter().map(|heuristic| heuristic.name()).collect();
    Ok(Menus { blind: algorithms(false), informed: algorithms(true), heuristics }.into_ts()?)
}

/// Answers the question, however long that takes.
#[wasm_bindgen]
pub fn solve(question: Ts<Question>) -> Result<Ts<Report>, JsError> {
    let question = question.to_rust()?;
    let puzzle = puzzles::read(&question.board, &question.goal)?;
    let ask = |name: &str, query| (name.to_owned(), SOLVER.answer(&puzzle, query), None);
    let (search, answer, expanded) = match question.algorithm.as_str() {
        "automatic" if puzzle.shape().cells() > PROVABLE_CELLS => ask("fast", Query::Fast),
        "automatic" | "shortest" => ask("shortest", Query::Shortest),
        "fast" => ask("fast", Query::Fast),
        _ => {
            let search = question.textbook_search()?;
            let outcome = SOLVER.search(&puzzle, &search);
            (search.to_string(), outcome.answer, Some(outcome.expanded))
        }
    };
    let solvability = puzzle.solvability();
    let report = Report {
        search,
        answer: Record::new(&puzzle, &answer, Notation::Blank),
        solvability: solvability.to_string(),
        other_goals: puzzle.suggested_goals().iter().map(|goal| goal.name()).collect(),
        expanded,
    };
    Ok(report.into_ts()?)
}

impl Question {
    fn textbook_search(&self) -> Result<Search, JsError> {
        let search = Search::new(self.algorithm.parse()?);
        let Some(name) = &self.heuristic else { return Ok(search) };
        Ok(search.with(name.parse()?))
    }
}
