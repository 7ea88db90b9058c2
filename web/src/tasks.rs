//! A judge's file: all its answers, and the details of some.

use std::cell::RefCell;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use slidetab::judge::{Distance, Judge};
use slidetab::text::{ReadError, TaskFormat, TaskReader};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::host::{SOLVER, Update, now, post};
use crate::setup::{check_size, read_blanks, read_metric};
use crate::wording::with_cure;

/// The time for the distance of a task that is listed. No answer depends on it.
const DISTANCE_TIME: Duration = Duration::from_millis(10);
/// Most tasks take less time than an update does, so only a few make one.
const MILLISECONDS_BETWEEN_UPDATES: f64 = 100.0;

thread_local! {
    /// The update for the answers that the page has yet to hear of.
    static UNPOSTED: RefCell<Option<Update>> = RefCell::default();
}

/// The text of the fields that say what the boards are like.
#[derive(Deserialize, Tsify)]
pub struct Format {
    size: String,
    tiles: String,
    blanks: String,
    metric: String,
}

#[derive(Default, Serialize, Tsify)]
pub struct Answers {
    /// `Y` or `N` for each task before the fault.
    letters: String,
    yes: usize,
    /// T, in digits, since it may be too large for a JavaScript number.
    announced: Option<String>,
    fault: Option<Fault>,
}

#[derive(Serialize, Tsify)]
pub struct Fault {
    line: Option<u64>,
    message: String,
}

#[derive(Serialize, Tsify)]
pub struct Detail {
    number: usize,
    board: String,
    goal: String,
    /// K, in digits.
    within: String,
    #[tsify(type = r#"number | "unreachable" | "unknown""#)]
    distance: Known,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Known {
    Moves(u64),
    Word(&'static str),
}

#[derive(Serialize, Tsify)]
pub struct Details(Vec<Detail>);

/// Answers every task up to the first fault.
#[wasm_bindgen(js_name = answerTasks)]
pub fn answer_tasks(file: &[u8], format: Ts<Format>) -> Result<Ts<Answers>, JsError> {
    let format = format.to_rust()?.read().map_err(|fault| JsError::new(&fault))?;
    let (mut tasks, mut answers) = (TaskReader::new(file).format(format), Answers::default());
    // Lookups in the built-in table take less time than looking at the clock does.
    answers.fault = answers.judge(&mut tasks, format != TaskFormat::default()).err();
    UNPOSTED.take();
    answers.announced = tasks.announced().map(|count| count.to_string());
    Ok(answers.into_ts()?)
}

/// Describes `count` tasks after the first `skip`.
#[wasm_bindgen(js_name = describeTasks)]
pub fn describe_tasks(
    file: &[u8],
    format: Ts<Format>,
    skip: usize,
    count: usize,
) -> Result<Ts<Details>, JsError> {
    let format = format.to_rust()?.read().map_err(|fault| JsError::new(&fault))?;
    let tasks = TaskReader::new(file).format(format).skip(skip).take(count).flatten();
    let budget = SOLVER.current_budget().clone().time(DISTANCE_TIME);
    let mut judge = Judge::new(&SOLVER.with_budget(budget));
    let details = tasks.zip(skip + 1..).map(|(task, number)| {
        let [board, goal] = task.boards();
        let distance = match judge.distance(&task.puzzle()) {
            Distance::Exactly(moves) => Known::Moves(moves),
            Distance::Unreachable(_) => Known::Word("unreachable"),
            _ => Known::Word("unknown"),
        };
        Detail { number, board, goal, within: task.within.to_string(), distance }
    });
    Ok(Details(details.collect()).into_ts()?)
}

/// Posts the answers since the last call. The solver's reports call it too, so that a slow task
/// holds back none of those before it.
pub fn post_answers() {
    UNPOSTED.take().inspect(post);
}

fn note_answer(letter: char, done: usize, announced: f64) {
    let mut letters = match UNPOSTED.take() {
        Some(Update::Answering { letters, .. }) => letters,
        _ => String::new(),
    };
    letters.push(letter);
    UNPOSTED.set(Some(Update::Answering { done, fraction: done as f64 / announced, letters }));
}

impl Format {
    fn read(&self) -> Result<TaskFormat, String> {
        let shape = self.size.parse().map_err(|error: ReadError| error.to_string());
        let shape = shape.and_then(check_size).map_err(|cause| format!("Size: {cause}"))?;
        let field = if shape.cells() < 2 { "Size" } else { "Tiles" };
        let format = TaskFormat::new(shape, &self.tiles.replace([' ', ','], ""));
        let format = format.map_err(|error| format!("{field}: {error}"))?;
        let moves = format.with_moves(read_blanks(&self.blanks)?, read_metric(&self.metric)?);
        let format = moves.map_err(|error| format!("Blanks: {error}"))?;
        // As in the command, only "Happy A to B" itself has no walls and free cells.
        Ok(if format == TaskFormat::default() { format } else { format.with_any_rules() })
    }
}

impl Answers {
    fn judge(&mut self, tasks: &mut TaskReader<&[u8]>, posts_updates: bool) -> Result<(), Fault> {
        let (mut judge, mut reported) = (Judge::new(&SOLVER), now());
        while let Some(task) = tasks.next() {
            let done = self.letters.len();
            let unfinished =
                |why| Fault { line: None, message: format!("task {}: {why}", done + 1) };
            let answer = judge.answer(&task?).map_err(unfinished)?;
            let letter = if answer { 'Y' } else { 'N' };
            self.letters.push(letter);
            self.yes += usize::from(answer);
            if posts_updates {
                note_answer(letter, done + 1, tasks.announced().unwrap_or(1) as f64);
                if now() > reported + MILLISECONDS_BETWEEN_UPDATES {
                    post_answers();
                    reported = now();
                }
            }
        }
        Ok(())
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        let hint = if error.task() == Some(1) { ". Are Size and Tiles right?" } else { "" };
        Self { line: error.line(), message: with_cure(&error, error.cure()) + hint }
    }
}
