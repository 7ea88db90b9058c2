//! Proofs of the 24-puzzle.

use crate::boards::Bench;
use crate::process::shown;
use crate::{heading, row};

const GOAL: [&str; 2] = ["--goal", "blank-first"];

pub fn run(bench: &Bench<'_>) {
    heading("The 24-puzzle");
    let (seconds, mib, mb) = bench.build("5x5");
    let measured = format!("{}, {mib:.0} MiB resident, {mb:.0} MB of files", shown(seconds));
    row("building the default 5×5 tables", &measured, &bench.in_s(seconds));

    let mut boards = bench.rows("korf/korf-felner50.tsv");
    boards.sort_by_key(|row| row[3].parse::<u64>().expect("the published nodes"));
    let five = bench.solve_known(&boards[..5], 2, &GOAL);
    row("Korf and Felner's five easiest", &five.shown(), &bench.in_s(five.seconds));
    let ten = bench.solve_known(&boards[..10], 2, &[&GOAL[..], &["--any"]].concat());
    row("their ten easiest, with `--any`", &ten.shown(), &bench.in_s(ten.seconds));

    let on = |threads| {
        bench.solve_known(&boards[4..5], 2, &[&GOAL[..], &["--threads", threads]].concat())
    };
    let (one, two) = (on("1"), on("2"));
    row(
        &format!("board {}, two threads", boards[4][0]),
        &format!("{}; one thread {}", two.shown(), one.shown()),
        &format!("{:.2}× faster", one.seconds / two.seconds),
    );
}
