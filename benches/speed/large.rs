//! The 24-puzzle, and short solutions of larger boards.

use std::process::Stdio;

use crate::boards::{Bench, column};
use crate::process::{shown, time_and_memory};
use crate::{heading, row};

const GOAL: [&str; 2] = ["--goal", "blank-first"];

pub fn run(bench: &Bench<'_>) {
    heading("5×5 and larger");
    for size in ["10x10", "100x100", "256x256"] {
        let board = bench.random(size, "1");
        bench.empty_cache();
        let mut command = bench.command(&["solve", "--fast"]);
        let (seconds, mib) =
            time_and_memory(command.arg(bench.input(&board)), Stdio::null(), bench.folder);
        let moves = bench.solve(&board, &["--fast"]).lengths[0];
        let measured = format!("{}, {mib:.0} MiB resident, {moves} moves", shown(seconds));
        row(&format!("`--fast` on a random {size}, empty cache"), &measured, &bench.in_s(seconds));
    }

    let (seconds, mib, mb) = bench.build("5x5");
    let measured = format!("{}, {mib:.0} MiB resident, {mb:.0} MB of files", shown(seconds));
    row("building the default 5×5 tables", &measured, &bench.in_s(seconds));

    let mut boards = bench.rows("korf/korf-felner50.tsv");
    let number = |row: &Vec<String>, index: usize| row[index].parse::<f64>().expect("a number");
    let run =
        bench.solve(&column(&boards, 1), &[&GOAL[..], &["--fast", "--threads", "1"]].concat());
    let optimal: f64 = boards.iter().map(|row| number(row, 2)).sum();
    let excess = 100.0 * (run.lengths.iter().sum::<u64>() as f64 / optimal - 1.0);
    let measured = format!("{excess:.1}% over optimal, {} a board", shown(run.seconds / 50.0));
    row("`--fast` on Korf and Felner's 50, one thread", &measured, &bench.in_s(run.seconds / 50.0));

    boards.sort_by(|a, b| number(a, 3).total_cmp(&number(b, 3)));
    assert_eq!(column(&boards[..5], 0), ["38", "40", "25", "32", "44"]);
    let five = bench.solve_known(&boards[..5], 2, &GOAL);
    row("their boards 25, 32, 38, 40 and 44, cached", &five.shown(), &bench.in_s(five.seconds));

    // The one of the five that takes us longest, and the one with the most published nodes.
    for board in boards[3..5].chunks(1) {
        let on =
            |threads| bench.solve_known(board, 2, &[&GOAL[..], &["--threads", threads]].concat());
        let (one, two) = (on("1"), on("2"));
        row(
            &format!("board {}, two threads", board[0][0]),
            &format!("{}; one thread {}", two.shown(), one.shown()),
            &format!("{:.2}× faster", one.seconds / two.seconds),
        );
    }

    let mut ten = bench.solve_known(&boards[5..10], 2, &GOAL);
    (ten.seconds, ten.nodes) = (ten.seconds + five.seconds, ten.nodes + five.nodes);
    row("the ten with the fewest published nodes", &ten.shown(), &bench.in_s(ten.seconds));
    let published = |rows: &[Vec<String>]| rows.iter().map(|row| number(row, 3)).sum::<f64>();
    let projected = ten.seconds * published(&boards) / published(&boards[..10]);
    let measured = format!("**projected, not run:** {:.0} hours", projected / 3600.0);
    row("all 50, at those ten's time a published node", &measured, "");
}
