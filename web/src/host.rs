//! The worker's one solver, tied to `library/host.ts` for its reports and its table files.

use std::cell::RefCell;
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
    static CLOCK: RefCell<TableClock> = RefCell::default();
}

/// Adds up the time that goes on tables, from the signs that the solver gives of that work.
#[derive(Default)]
struct TableClock {
    milliseconds: f64,
    last_sign: f64,
    /// Whether a file was asked for in vain, so that its table is being built.
    is_file_due: bool,
    /// The table last reported, and how far it had got.
    building: (String, f64),
}

impl TableClock {
    /// Notes a sign, and counts the time since the last one if the same work went on.
    fn tick(&mut self, is_same_work: bool) {
        let since = std::mem::replace(&mut self.last_sign, now());
        self.milliseconds += if is_same_work { self.last_sign - since } else { 0.0 };
    }

    /// Some tables never get a file, and are known only by these reports.
    fn hear_building(&mut self, table: &str, fraction: f64) {
        self.tick(self.is_file_due || (self.building.0 == table && self.building.1 <= fraction));
        self.building = (table.into(), fraction);
    }
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Update {
    Searching { bound: u64, nodes: u64, fraction: Option<f64> },
    Building { fraction: f64 },
    Answering { done: usize, fraction: f64, letters: String },
    Hopeless,
    Warning { text: String },
}

#[wasm_bindgen(raw_module = "../library/host")]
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

impl TableStorage for Browser {
    fn contains(&self, name: &str) -> bool {
        has_table(name)
    }

    fn load(&self, name: &str) -> Option<Vec<u8>> {
        CLOCK.with_borrow_mut(|clock| {
            clock.tick(false);
            let file = load_table(name);
            clock.tick(true);
            clock.is_file_due = file.is_none();
            file
        })
    }

    fn save(&self, name: &str, file: Vec<u8>) {
        save_table(name, &file);
        CLOCK.with_borrow_mut(|clock| {
            clock.tick(true);
            clock.is_file_due = false;
        });
    }
}

/// The seconds spent on building and loading tables since the last call.
pub fn take_table_seconds() -> f64 {
    CLOCK.take().milliseconds / 1e3
}

pub fn post(update: &Update) {
    if let Ok(update) = update.into_ts() {
        post_update(update.into());
    }
}

fn report(progress: &Progress) {
    crate::tasks::post_answers();
    post(&match *progress {
        Progress::Searching { lower_bound, nodes, fraction, .. } => {
            Update::Searching { bound: lower_bound, nodes, fraction }
        }
        Progress::Building { ref table, fraction, .. } => {
            CLOCK.with_borrow_mut(|clock| clock.hear_building(table, fraction));
            Update::Building { fraction }
        }
        Progress::Hopeless => Update::Hopeless,
        Progress::Warning(ref text) => Update::Warning { text: text.clone() },
        _ => return,
    });
}
