//! Reviews of whole games, and the time that a hint takes.

use std::time::{Duration, Instant};

use serde_json::Value;
use slidetab::generate::Boards;
use slidetab::{Board, Budget, Goal, Guide, Metric, Puzzle, Query, Solution, Solver};

use crate::boards::Bench;
use crate::process::{shown, time_into};
use crate::{heading, row};

const GAMES: usize = 5;

pub fn run(bench: &Bench<'_>) {
    heading("Reviews and hints");
    bench.ensure_built("4x4");
    reviews(bench, "4x4", 100);
    reviews(bench, "5x5", 200);
    hints();
}

fn reviews(bench: &Bench<'_>, size: &str, length: usize) {
    let (output, mut times, mut exact) = (bench.folder.join("output"), Vec::new(), 0);
    for (start, moves) in games(size, length).take(GAMES) {
        let args = ["review", &start.to_string(), &moves.to_string(), "--json"];
        times.push(time_into(&mut bench.command(&args), &output));
        let records = std::fs::read_to_string(&output).expect("the file was just written");
        let is_exact = |line: &&str| line.parse::<Value>().expect("JSON")["exact"] == true;
        exact += records.lines().filter(is_exact).count();
    }
    let (slowest, share) = (times.into_iter().fold(0.0, f64::max), 100 * exact / (GAMES * length));
    row(
        &format!("a review of {length} moves of a {size}, the slowest of {GAMES}"),
        &format!("{}, {share}% exact", shown(slowest)),
        &bench.in_s(slowest),
    );
}

/// Games that reach the goal in `length` moves. Each goes from one random board to another by a
/// quick way, and then on to the goal, and its first moves are cut off.
fn games(size: &str, length: usize) -> impl Iterator<Item = (Board, Solution)> {
    let goal = Goal::Standard.board(size.parse().expect("a size"));
    let hasty = Solver::in_memory().budget(Budget::new().nodes(0));
    let mut stops = Boards::new(&goal, 1);
    std::iter::repeat_with(move || {
        let (mut board, mut back) = (goal.clone(), Vec::new());
        while back.len() < length {
            let next = stops.next().expect("boards never end");
            let puzzle = Puzzle::new(std::mem::replace(&mut board, next.clone()), next);
            let answer = hasty.answer(&puzzle.expect("one shape"), Query::Fast);
            back.extend(&answer.moves.expect("it is solvable"));
        }
        let back = Solution::from_iter(back.drain(..length));
        (goal.after(&back).expect("the moves are legal"), back.reversed())
    })
}

/// The first hint of a game, on one thread and without tables, when it is given a second.
fn hints() {
    let random = |size: &str| {
        let goal = Goal::Standard.board(size.parse().expect("a size"));
        Boards::new(&goal, 1).next().expect("boards never end")
    };
    let narrow = "12 6 9 2 10 14/1 = 4 15 = 8/11 0 3 7 5 13".parse().expect("a board");
    for (name, board, metric) in [
        ("4x4", random("4x4"), Metric::SingleTile),
        ("4x4 in multi-tile moves", random("4x4"), Metric::MultiTile),
        ("3x6 with two walls", narrow, Metric::SingleTile),
        ("10x10", random("10x10"), Metric::SingleTile),
    ] {
        let puzzle = Puzzle::with_goal(board, Goal::Standard).and_then(|it| it.with_metric(metric));
        let (mut guide, started) = (Guide::new(puzzle.expect("a puzzle")), Instant::now());
        let hint = guide.hint(&Solver::in_memory().threads(1), Duration::from_secs(1));
        let (at_most, seconds) = (hint.expect("a hint").at_most, started.elapsed().as_secs_f64());
        let measured = format!("at most {at_most} moves, in {}", shown(seconds));
        row(&format!("a hint for a {name}, given a second"), &measured, "");
    }
}
