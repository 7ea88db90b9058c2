//! `--all --count` and `--all --slack`, against plain searches under every rule.

use std::ops::ControlFlow;

use proptest::prelude::*;
use slidetab::{Lengths, Solver, Status};

use crate::common::grid::Grid;
use crate::common::{run, seeded};
use crate::rules::{SMALL, any_grid};

type Path = Vec<Vec<u8>>;

/// Adds each way on from `path` that reaches the goal within `most` moves and repeats no board.
fn extend(grid: &Grid, path: &mut Path, most: usize, found: &mut Vec<Path>) {
    let here = path[path.len() - 1].clone();
    if grid.is_goal(&here) {
        return found.push(path.clone());
    }
    let blank = |cells: &[u8]| cells.iter().position(|&cell| cell == b'_').unwrap();
    let direction = |from: &[u8], to: &[u8]| {
        let (from, to) = (blank(from), blank(to));
        (from < to, from / grid.cols == to / grid.cols)
    };
    for next in grid.neighbours(&here) {
        let is_same_slide = grid.is_multi_tile
            && matches!(&path[..], [.., last, _] if direction(last, &here) == direction(&here, &next));
        if path.len() <= most && !is_same_slide && !path.contains(&next) {
            path.push(next);
            extend(grid, path, most, found);
            path.pop();
        }
    }
}

/// A solver with no tables, or with those of the puzzle's goal.
fn solver(grid: &Grid, has_tables: bool) -> Solver {
    let solver = Solver::in_memory().threads(1);
    if has_tables {
        // Some rules have no tables.
        let _ = solver.build_tables(&grid.puzzle());
    }
    solver
}

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: u32::MAX, max_global_rejects: u32::MAX, ..seeded(300) })]

    #[test]
    fn the_count_is_the_oracle_s(grid in any_grid(SMALL, 11_000.0), has_tables: bool) {
        let counted = solver(&grid, has_tables).count_solutions(&grid.puzzle(), None);
        prop_assert_eq!(counted.count, Some(grid.solve().map_or(0, |it| it.1).into()));
    }

    #[test]
    fn slack_lists_the_oracle_s_paths_shortest_first(
        grid in any_grid(SMALL, 3000.0),
        slack in 1..5u64,
        has_tables: bool,
    ) {
        let most = if grid.blanks() > 1 { 6 } else { 11 };
        let fewest = grid.solve().map_or(most, |it| it.0);
        prop_assume!((1..most).contains(&fewest));
        let mut expected = Vec::new();
        extend(&grid, &mut vec![grid.start.clone()], most.min(fewest + slack) as usize, &mut expected);

        let (puzzle, solver) = (grid.puzzle(), solver(&grid, has_tables));
        let (lengths, mut listed) = (Lengths { within: Some(most), slack }, Vec::<Path>::new());
        let answer = solver.all_solutions(&puzzle, lengths, |moves| {
            let after = |count| puzzle.start().after(&moves.iter().take(count).collect()).unwrap();
            listed.push((0..=moves.len()).map(|count| Grid::cells(&after(count))).collect());
            ControlFlow::Continue(())
        });
        prop_assert!(answer.status == Status::Solved && listed.is_sorted_by_key(Vec::len));
        prop_assert_eq!(solver.count_solutions(&puzzle, lengths).count, Some(expected.len().into()));
        expected.sort();
        listed.sort();
        prop_assert_eq!(listed, expected);
    }
}

#[test]
fn a_count_may_pass_128_bits() {
    // Among equal tiles, the blank crosses the board in any order of 69 steps down and 69 right.
    let ones = "1 ".repeat(70 * 70 - 1);
    let boards = [format!("0 {ones}"), format!("{ones}0")];
    let counted = run(&["solve", &boards[0], "--goal", &boards[1], "--all", "--count"], "");
    assert_eq!(
        counted.out, "23623985175715118288974865541854103729000\n",
        "138 choose 69: {}",
        counted.err
    );
}

#[test]
fn the_command_gives_a_count_only_if_it_is_whole() {
    let boards = "867254301\n123456870\n123456780\n";
    assert_eq!(run(&["solve", "--all", "--count"], boards).out, "40\n0\n1\n");
    assert_eq!(run(&["solve", "--all", "--count", "--json"], boards).json()[0]["count"], 40);
    let endless =
        ["solve", "123456708", "--all", "--count", "--slack", "999", "--node-limit", "999"];
    let limited = run(&endless, "");
    assert!(limited.code == 3 && limited.out.starts_with("unknown"), "{limited:?}");
    assert!(run(&[&endless[..], &["--json"]].concat(), "").json()[0]["count"].is_null());
    // Both ways round a 2x2 board are all that there is, whatever the slack.
    let ring = run(&["solve", "1 2/0 3", "--all", "--slack", &u64::MAX.to_string(), "--json"], "");
    assert_eq!(ring.json()[0]["solutions"], serde_json::json!(["R", "URDLURDLURD"]));
}
