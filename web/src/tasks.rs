//! A judge's file: all its answers, and the details of some.

use serde::Serialize;
use slidetab::binary;
use slidetab::text::TaskReader;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Default, Serialize, Tsify)]
pub struct Answers {
    /// `Yes` or `No` for each task before the fault, as the judge wants them.
    lines: String,
    count: usize,
    yes: usize,
    /// The tasks that were asked for.
    details: Vec<Detail>,
    fault: Option<Fault>,
}

#[derive(Serialize, Tsify)]
pub struct Detail {
    number: usize,
    answer: bool,
    board: String,
    goal: String,
    /// K, which may be too large for a JavaScript number.
    within: String,
    distance: Option<u8>,
}

#[derive(Serialize, Tsify)]
pub struct Fault {
    line: Option<u64>,
    message: String,
}

/// Answers every task, and describes `count` of them after the first `skip`.
#[wasm_bindgen(js_name = answerTasks)]
pub fn answer_tasks(file: &[u8], skip: usize, count: usize) -> Result<Ts<Answers>, JsError> {
    let mut answers = Answers::default();
    for task in TaskReader::new(file) {
        let task = match task {
            Ok(task) => task,
            Err(error) => {
                answers.fault = Some(Fault { line: error.line(), message: error.to_string() });
                break;
            }
        };
        let answer = task.answer();
        answers.lines += if answer { "Yes\n" } else { "No\n" };
        answers.count += 1;
        answers.yes += usize::from(answer);
        if answers.count > skip && answers.details.len() < count {
            answers.details.push(Detail {
                number: answers.count,
                answer,
                board: task.start.to_string(),
                goal: task.goal.to_string(),
                within: task.within.to_string(),
                distance: binary::distance(task.start, task.goal),
            });
        }
    }
    Ok(answers.into_ts()?)
}
