//! The worker's one solver, tied to `page/worker/host.ts` for its reports and its table files.

use std::cell::Cell;
use std::sync::LazyLock;

use serde::Serialize;
use slidetab::{Budget, Progress, Solver, TableStorage};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// What a phone can spare.
const MEMORY: u64 = 512 << 20;

/// One solver for the worker's whole life, so that its tables stay in memory.
pub static SOLVER: LazyLock<Solver> = LazyLock::new(|| {
    Solver::in_memory().budget(Budget::new().memory(MEMORY)).storage(Browser).on_progress(report)
});

thread_local! {
    /// The milliseconds spent on tables, and the moment up to which they have been counted.
    static TABLE_TIME: Cell<(f64, f64)> = const { Cell::new((0.0, 0.0)) };
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Update {
    Searching { bound: u64, nodes: u64, fraction: Option<f64> },
    Building { fraction: f64 },
    Answering { done: usize, fraction: f64 },
    Hopeless,
}

#[wasm_bindgen(raw_module = "../worker/host")]
extern "C" {
    #[wasm_bindgen(js_name = postUpdate)]
    fn post_update(update: JsValue);
    #[wasm_bindgen(js_name = hasTable)]
    fn has_table(name: &str) -> bool;
    #[wasm_bindgen(js_name = loadTable)]
    fn load_table(name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = saveTable)]
    fn save_table(name: &str, file: &[u8]);
}

#[wasm_bindgen]
extern "C" {
    /// The time in milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}

struct Browser;

/// A table's time runs from the request for its file to the file's arrival, or to its saving.
impl TableStorage for Browser {
    fn contains(&self, name: &str) -> bool {
        has_table(name)
    }

    fn load(&self, name: &str) -> Option<Vec<u8>> {
        TABLE_TIME.set((TABLE_TIME.get().0, now()));
        let file = load_table(name);
        count_table_time();
        file
    }

    fn save(&self, name: &str, file: Vec<u8>) {
        save_table(name, &file);
        count_table_time();
    }
}

fn count_table_time() {
    let ((spent, since), now) = (TABLE_TIME.get(), now());
    TABLE_TIME.set((spent + now - since, now));
}

/// The seconds that the solver has spent on building and loading tables.
pub fn table_seconds() -> f64 {
    TABLE_TIME.get().0 / 1e3
}

pub fn post(update: &Update) {
    if let Ok(update) = update.into_ts() {
        post_update(update.into());
    }
}

fn report(progress: &Progress) {
    post(&match *progress {
        Progress::Searching { lower_bound, nodes, fraction, .. } => {
            Update::Searching { bound: lower_bound, nodes, fraction }
        }
        Progress::Building { fraction, .. } => Update::Building { fraction },
        Progress::Hopeless => Update::Hopeless,
        _ => return,
    });
}
