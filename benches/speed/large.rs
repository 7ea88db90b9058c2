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

    let boards = easiest_first(bench);
    let five = bench.solve_known(&boards[..5], 2, &GOAL);
    row("Korf and Felner's five easiest", &five.shown(), &bench.in_s(five.seconds));
    let ten = bench.solve_known(&boards[..10], 2, &[&GOAL[..], &["--any"]].concat());
    row("their ten easiest, with `--any`", &ten.shown(), &bench.in_s(ten.seconds));

    let goal = (0..25).map(|tile| tile.to_string()).collect::<Vec<_>>().join(" ");
    let turned =
        |row: &Vec<String>| vec![row[0].clone(), format!("{goal}\n{}", row[1]), row[2].clone()];
    let turned: Vec<_> = boards[..10].iter().map(turned).collect();
    for tables in ["building those ends' tables", "with those cached"] {
        let back = bench.solve_known(&turned, 2, &["--pairs", "--any"]);
        let work = format!("the same from the goal to the start, {tables}");
        row(&work, &back.shown(), &bench.in_s(back.seconds));
    }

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

/// All of Korf and Felner's boards, which take an hour or two.
pub fn fifty(bench: &Bench<'_>) {
    heading("Korf and Felner's 50");
    bench.empty_cache();
    let all = bench.solve_known(
        &easiest_first(bench),
        2,
        &[&GOAL[..], &["--any", "--memory", "4G"]].concat(),
    );
    row(
        "all 50, with `--any --memory 4G`, from an empty cache",
        &all.shown(),
        &bench.in_s(all.seconds),
    );
}

fn easiest_first(bench: &Bench<'_>) -> Vec<Vec<String>> {
    let mut boards = bench.rows("korf/korf-felner50.tsv");
    boards.sort_by_key(|row| row[3].parse::<u64>().expect("the published nodes"));
    boards
}
