//! Exact tables: a batch of 8-puzzles, and the farthest boards of the largest shapes.

use crate::boards::Bench;
use crate::process::{medians, shown, time_into};
use crate::{heading, row, versus};

pub fn run(bench: &Bench<'_>) {
    heading("Exact tables");
    let boards = bench.random("3x3", "100000");
    let ours = || bench.solve_plainly(&boards, &["--threads", "1"]);
    versus("100,000 random 3×3, one thread", medians(11, || [ours(), bench.slidy(&boards)]));

    let output = bench.folder.join("output");
    let time = |args: &[&str]| time_into(bench.command(args).args(["--threads", "1"]), &output);
    for size in ["3x4", "2x6"] {
        bench.empty_cache();
        let building = time(&["tables", "build", size]);
        let listing = time(&["generate", "--size", size, "--distance", "max", "--all"]);
        row(
            &format!("listing the farthest boards of {size}, cached, one thread"),
            &format!("{}; building the table {}", shown(listing), shown(building)),
            &format!("{:.2}×", listing / building),
        );
    }
}
