//! Measures the command beside its yardsticks, and prints the tables of `docs/performance.md`.
//!
//! `cargo bench --bench speed [-- GROUP...]`. It needs `wc` and GNU `time`; the groups of
//! boards also need `slidy` and the public boards in `SLIDETAB_CORPUS`.

mod boards;
mod evaluators;
mod exact;
mod fifteen;
mod large;
mod process;
mod recursion;
mod research;
mod review;
mod rules;
mod scaling;
mod setter;
mod short;
mod tasks;

type Group = (&'static str, fn(&boards::Bench<'_>));

/// The groups that are measured beside S.
const BOARD_GROUPS: &[Group] = &[
    ("fifteen", fifteen::run),
    ("exact", exact::run),
    ("large", large::run),
    ("evaluators", evaluators::run),
    ("short", short::run),
    ("patient", short::patient),
    ("rules", rules::run),
    ("multi-tile", rules::multi_tile),
    ("construction", rules::construction),
    ("research", research::run),
    ("review", review::run),
    ("setter", setter::run),
    ("fifty", large::fifty),
];

fn main() {
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    // The longest groups run only if they are named.
    let wants = |group: &str| {
        (chosen.is_empty() && !["fifty", "patient"].contains(&group))
            || chosen.iter().any(|name| name == group)
    };
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a scratch folder");
    if wants("tasks") {
        tasks::run(folder.path());
    }
    if wants("scaling") {
        scaling::run(folder.path());
    }
    if BOARD_GROUPS.iter().any(|(name, _)| wants(name)) {
        let Some(bench) = boards::Bench::new(folder.path()) else {
            return println!("Set SLIDETAB_CORPUS to measure boards too.");
        };
        BOARD_GROUPS.iter().filter(|(name, _)| wants(name)).for_each(|(_, run)| run(&bench));
    }
}

fn heading(title: &str) {
    println!("\n{title}\n\n| work | measured | ratio |\n|---|---|---|");
}

fn row(work: &str, measured: &str, ratio: &str) {
    println!("| {work} | {measured} | {ratio} |");
}

/// A row of our seconds beside slidy-cli's.
fn versus(work: &str, [ours, theirs]: [f64; 2]) {
    let measured = format!("{}; slidy-cli {}", process::shown(ours), process::shown(theirs));
    row(work, &measured, &format!("{:.1}× faster", theirs / ours));
}
