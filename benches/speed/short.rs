//! Short solutions, boards of two colours, and `shorten`.
//!
//! The group `short` has the usual effort. `patient` has `--time-limit 20`, and takes a quarter of an hour.

use std::process::{Command, Stdio};

use slidetab::generate::Boards;
use slidetab::{Board, Goal, Move, Puzzle, Query, Solution, Solver};

use crate::boards::{Bench, column};
use crate::process::{medians, shown, time_and_memory, time_into};
use crate::{heading, row};

/// Each public set: its name, its file, its goal, and the column of the lengths to beat.
const PUBLIC: [(&str, &str, &str, usize); 4] = [
    ("Korf and Felner's, over optimal", "korf/korf-felner50.tsv", "blank-first", 2),
    ("DeepCubeA's 24-puzzles, over its lengths", "deepcubea/puzzle24.tsv", "standard", 3),
    ("its 35-puzzles", "deepcubea/puzzle35.tsv", "standard", 3),
    ("its 48-puzzles", "deepcubea/puzzle48.tsv", "standard", 3),
];

pub fn run(bench: &Bench<'_>) {
    heading("Short solutions, usual effort");
    lengths(bench, &[], [50, 20, 20, 20], [10, 4, 2]);
    let board = bench.input(&bench.random("256x256", "1"));
    let (seconds, mib) = time_and_memory(
        bench.command(&["solve", "--fast"]).arg(board),
        Stdio::null(),
        bench.folder,
    );
    row(
        "a random 256×256",
        &format!("{}, {mib:.0} MiB resident", shown(seconds)),
        &bench.in_s(seconds),
    );
    colours(bench);
    shorten(bench);
}

pub fn patient(bench: &Bench<'_>) {
    heading("Short solutions, `--time-limit 20`, two boards at a time");
    lengths(bench, &["--time-limit", "20", "--threads", "2"], [20; 4], [4, 2, 2]);
}

fn lengths(bench: &Bench<'_>, limits: &[&str], public: [usize; 4], random: [usize; 3]) {
    let threads: &[_] = if limits.is_empty() { &["--threads", "1"] } else { &[] };
    let args = [&["--fast"], limits, threads].concat();
    let report = |name: &str, lengths: &[u64], measured: String, seconds: f64| {
        let name = format!("{name} ({})", lengths.len());
        row(&name, &format!("{measured}, {} a board", shown(seconds)), &bench.in_s(seconds));
    };
    for ((name, file, goal, reference), count) in PUBLIC.into_iter().zip(public) {
        let rows = &bench.rows(file)[..count];
        let run = bench.solve(&column(rows, 1), &[&args[..], &["--goal", goal]].concat());
        let theirs: f64 =
            rows.iter().map(|row| row[reference].parse::<f64>().expect("a length")).sum();
        let excess = 100.0 * (run.lengths.iter().sum::<u64>() as f64 / theirs - 1.0);
        report(name, &run.lengths, format!("{excess:+.2}%"), run.seconds_a_board);
    }
    for (size, count) in ["10x10", "30x30", "100x100"].into_iter().zip(random) {
        let run = bench.solve(&bench.random(size, &count.to_string()), &args);
        report(
            &format!("random {size}"),
            &run.lengths,
            format!("{:.0} moves", run.mean_length()),
            run.seconds_a_board,
        );
    }
}

fn colours(bench: &Bench<'_>) {
    heading("Two colours");
    let random = |side: u32, count| {
        let numbers = (1..side * side).map(|tile| 1 + u32::from(tile > side * side / 2)).chain([0]);
        let goal = Board::from_numbers(side.to_string().parse().expect("a size"), numbers)
            .expect("a board");
        (
            Boards::new(&goal, 1).take(count).map(|board| board.to_string()).collect::<Vec<_>>(),
            goal.to_string(),
        )
    };
    let (boards, goal) = random(5, 10);
    let cold = |board: &String, query: &[&str]| {
        bench.empty_cache();
        bench.solve(
            std::slice::from_ref(board),
            &[&["--goal", &goal, "--threads", "1"], query].concat(),
        )
    };
    let fast: f64 = boards.iter().map(|board| cold(board, &["--fast"]).mean_length()).sum();
    let slowest = boards[..4].iter().map(|board| cold(board, &[]).seconds).fold(0.0, f64::max);
    row("5×5, proven from an empty cache, the slowest of 4", &shown(slowest), &bench.in_s(slowest));
    let optimal = bench.solve(&boards, &["--goal", &goal]).mean_length() * boards.len() as f64;
    row(
        "5×5, `--fast` from an empty cache (10)",
        &format!("{:+.2}%", 100.0 * (fast / optimal - 1.0)),
        "",
    );
    for (side, count) in [(6, 10), (10, 4)] {
        let (boards, goal) = random(side, count);
        let run = bench.solve(&boards, &["--goal", &goal, "--fast", "--threads", "1"]);
        let measured =
            format!("{:.0} moves, {} a board", run.mean_length(), shown(run.seconds_a_board));
        row(
            &format!("{side}×{side}, `--fast` ({count})"),
            &measured,
            &bench.in_s(run.seconds_a_board),
        );
    }
}

/// A wasteful solution of 500 moves: quick ways between random boards, one after another.
fn shorten(bench: &Bench<'_>) {
    heading("Shortening");
    let (goal, solver) =
        (Goal::Standard.board("4x4".parse().expect("a size")), Solver::in_memory());
    let (mut stops, mut moves, mut board) =
        (Boards::new(&goal, 1), Vec::<Move>::new(), goal.clone());
    while moves.len() < 500 {
        let next = stops.next().expect("boards never end");
        let puzzle =
            Puzzle::new(std::mem::replace(&mut board, next.clone()), next).expect("one shape");
        let hasty = solver.with_budget(slidetab::Budget::new().nodes(0));
        moves.extend(&hasty.answer(&puzzle, Query::Fast).moves.expect("it is solvable"));
    }
    let back = Solution::from_iter(moves.drain(..500));
    let (start, moves) = (goal.after(&back).expect("the moves are legal"), back.reversed());
    let tile = slidetab::text::Notation::Tile;
    let (text, outputs) =
        (tile.write(&start, &moves), ["ours", "theirs"].map(|name| bench.folder.join(name)));
    let mut ours =
        bench.command(&["shorten", &start.to_string(), &text, "--notation", "tile", "--json"]);
    let mut theirs = Command::new("slidy");
    theirs.args(["optimize", "--length", "20", &text]).stderr(Stdio::null());
    theirs.env("XDG_CACHE_HOME", bench.slidy_cache());
    time_into(&mut theirs, &outputs[1]);
    let [our_time, their_time] =
        medians(3, || [time_into(&mut ours, &outputs[0]), time_into(&mut theirs, &outputs[1])]);
    let [ours, theirs] = outputs.map(|file| std::fs::read_to_string(file).expect("just written"));
    let ours = ours.parse::<serde_json::Value>().expect("JSON")["length"].clone();
    let theirs = tile.read(&start, theirs.as_bytes()).expect("moves").len();
    let measured =
        format!("{ours} moves in {}; slidy-cli {theirs} in {}", shown(our_time), shown(their_time));
    row("500 moves of a 4×4", &measured, &format!("{:.1}× faster", their_time / our_time));
}
