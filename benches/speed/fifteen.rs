//! Boards up to 4×4, beside slidy-cli.

use crate::boards::{Bench, median};
use crate::process::{medians, shown};
use crate::{heading, row, versus};

const KORF: [&str; 2] = ["--goal", "blank-first"];
const ONE_THREAD: [&str; 2] = ["--threads", "1"];

pub fn run(bench: &Bench<'_>) {
    heading("Boards up to 4×4");
    let korf = bench.rows("korf/korf100.tsv");
    let cold = |rows| {
        bench.empty_cache();
        bench.solve_known(rows, 2, &KORF)
    };
    let run = median(5, || cold(&korf));
    row("Korf's 100, empty cache", &run.shown(), &bench.in_s(run.seconds));
    let first = &bench.korf_for_slidy()[..1];
    versus(
        "Korf's first board, empty cache",
        medians(11, || [cold(&korf[..1]).seconds, bench.slidy(first)]),
    );

    let (seconds, mib, mb) = bench.build("4x4");
    let measured = format!("{}, {mib:.0} MiB resident, {mb:.0} MB of files", shown(seconds));
    row("building the best 4×4 tables", &measured, &bench.in_s(seconds));
    let run = median(11, || bench.solve_known(&korf, 2, &[KORF, ONE_THREAD].concat()));
    row("Korf's 100, cached, one thread", &run.shown(), &bench.in_s(run.seconds));
    let run = bench.solve_known(&bench.rows("reference/antipodes-4x4.tsv"), 3, &ONE_THREAD);
    row("the 17 boards of 80 moves, cached, one thread", &run.shown(), &bench.in_s(run.seconds));

    let boards = bench.random("3x4", "100");
    let both = || [bench.solve_plainly(&boards, &[]), bench.slidy(&boards)];
    bench.empty_cache();
    versus("100 random 3×4, cold", both());
    versus("100 random 3×4, warm", medians(11, both));
}
