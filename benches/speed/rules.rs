//! Multi-tile moves, free cells, walls and several blanks, on one thread.

use std::process::Stdio;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::boards::{Bench, Run, column};
use crate::process::{medians, shown, time, time_and_memory};
use crate::{heading, row, versus};

const MULTI_TILE: [&str; 4] = ["--metric", "mtm", "--threads", "1"];
const FIRST_LAYER: &str = "1 2 3 4/5 ? ? ?/9 ? ? ?/13 ? ? ?";
const TWO_COLOURS: &str = "1 1 1 1/1 1 1 2/2 2 2 2/2 2 x x";

pub fn run(bench: &Bench<'_>) {
    heading("Other rules");
    multi_tile(bench);

    let boards = bench.random("4x4", "100");
    time(bench.command(&["tables", "build", "--goal", FIRST_LAYER]).stdout(Stdio::null()));
    let seconds = bench.solve(&boards, &["--goal", FIRST_LAYER, "--threads", "1"]).seconds / 100.0;
    let measured = format!("{} a board", shown(seconds));
    row("the first row and column of a 4×4, cached (100)", &measured, &bench.in_s(seconds));

    let rules = ["--goal", TWO_COLOURS, "--blanks", "2"];
    let boards = bench.generate(&[&rules[..], &["--count", "20"]].concat());
    let runs: Vec<_> = boards.iter().map(|board| cold(bench, board, &rules)).collect();
    times(bench, "4×4 in two colours with two blanks, from nothing", &runs);

    walls(bench);
}

fn multi_tile(bench: &Bench<'_>) {
    let mut rows = bench.rows("reference/multi-tile-boards.tsv");
    rows.retain(|row| row[2].contains("Korf"));
    let boards = column(&rows, 0);
    let theirs = || bench.slidy_with(&boards, &MULTI_TILE[..2]);
    let ours = || {
        let run = bench.solve(&boards, &MULTI_TILE);
        assert_eq!(run.lengths.iter().map(u64::to_string).collect::<Vec<_>>(), column(&rows, 1));
        run.seconds
    };
    bench.empty_cache();
    versus("Korf's 100 in multi-tile moves, from nothing", [ours(), theirs()]);

    let build = bench.command(&[&["tables", "build", "4x4"], &MULTI_TILE[..]].concat());
    bench.empty_cache();
    let (seconds, mib) = time_and_memory(&build, Stdio::null(), bench.folder);
    let measured = format!("{}, {mib:.0} MiB resident", shown(seconds));
    row("building their best tables", &measured, &bench.in_s(seconds));
    versus("the same boards, cached", medians(3, || [ours(), theirs()]));
}

fn walls(bench: &Bench<'_>) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut boards = |sizes: &[(usize, usize, usize)], each| -> Vec<String> {
        let sizes = sizes.iter().flat_map(|size| std::iter::repeat_n(size, each));
        let board = |&(rows, cols, walls)| {
            let goal = goal_with_walls(rows, cols, walls, &mut random);
            bench.generate(&["--goal", &goal]).remove(0)
        };
        sizes.map(board).collect()
    };
    let small = boards(&[(4, 4, 1), (4, 4, 2), (4, 4, 4), (3, 6, 2), (4, 5, 4), (4, 5, 5)], 5);
    let (in_time, late): (Vec<_>, Vec<_>) =
        small.iter().partition(|board| is_proven_in_a_minute(bench, board));
    row(
        "walls, 12 to 16 open cells, not proven in a minute",
        &format!("{} of {}", late.len(), small.len()),
        "",
    );
    let proven: Vec<_> = in_time.iter().map(|board| cold(bench, board, &[])).collect();
    times(bench, "the others, proven from nothing", &proven);

    let fast: Vec<_> = in_time.iter().map(|board| cold(bench, board, &["--fast"])).collect();
    let total = |runs: &[Run]| runs.iter().map(Run::mean_length).sum::<f64>();
    let excess = 100.0 * (total(&fast) / total(&proven) - 1.0);
    let longer = fast.iter().zip(&proven).filter(|(a, b)| a.lengths > b.lengths).count();
    row("the same with `--fast`, over optimal", &format!("{excess:+.2}%; {longer} longer"), "");

    let large = boards(&[(5, 5, 3), (5, 5, 6), (6, 6, 4), (6, 6, 9)], 5);
    let fast: Vec<_> = large.iter().map(|board| cold(bench, board, &["--fast"])).collect();
    times(bench, "walls on 5×5 and 6×6, `--fast` from nothing", &fast);
}

/// The numbers in order, round walls in random cells other than the blank's.
fn goal_with_walls(rows: usize, cols: usize, walls: usize, random: &mut ChaCha8Rng) -> String {
    let mut cells: Vec<_> = (1..rows * cols - walls).map(|tile| tile.to_string()).collect();
    for _ in 0..walls {
        cells.insert(random.next_u32() as usize % (cells.len() + 1), "=".into());
    }
    cells.push("0".into());
    cells.chunks(cols).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
}

fn is_proven_in_a_minute(bench: &Bench<'_>, board: &str) -> bool {
    let mut solve = bench.command(&["solve", board, "--threads", "1", "--time-limit", "60"]);
    solve.output().expect("it runs").status.success()
}

fn cold(bench: &Bench<'_>, board: &str, args: &[&str]) -> Run {
    bench.empty_cache();
    bench.solve(&[board.to_owned()], &[args, &["--threads", "1"]].concat())
}

fn times(bench: &Bench<'_>, work: &str, runs: &[Run]) {
    let mut seconds: Vec<_> = runs.iter().map(|run| run.seconds).collect();
    seconds.sort_by(f64::total_cmp);
    let ranked = [50, 90, 100].map(|percent| seconds[(runs.len() * percent).div_ceil(100) - 1]);
    let [median, most, all] = ranked.map(shown);
    row(
        &format!("{work} ({})", runs.len()),
        &format!("median {median}, nine in ten {most}, slowest {all}"),
        &ranked.map(|seconds| bench.in_s(seconds)).join(", "),
    );
}
