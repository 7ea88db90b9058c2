//! Measures the command beside its yardsticks, and prints the tables of `docs/performance.md`.
//!
//! `cargo bench --bench speed [-- tasks|scaling|fifteen|large]`. It needs `wc` and GNU `time`;
//! the last two also need `slidy` and the public boards in `SLIDETAB_CORPUS`.

mod boards;
mod fifteen;
mod large;
mod process;
mod recursion;
mod scaling;
mod tasks;

fn main() {
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let wants = |group: &str| chosen.is_empty() || chosen.iter().any(|name| name == group);
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a scratch folder");
    if wants("tasks") {
        tasks::run(folder.path());
    }
    if wants("scaling") {
        scaling::run(folder.path());
    }
    if wants("fifteen") || wants("large") {
        let Some(bench) = boards::Bench::new(folder.path()) else {
            return println!("Set SLIDETAB_CORPUS to measure boards too.");
        };
        if wants("fifteen") {
            fifteen::run(&bench);
        }
        if wants("large") {
            large::run(&bench);
        }
    }
}

fn heading(title: &str) {
    println!("\n{title}\n\n| work | measured | ratio | target |\n|---|---|---|---|");
}

fn row(work: &str, measured: &str, ratio: &str, target: &str) {
    println!("| {work} | {measured} | {ratio} | {target} |");
}
