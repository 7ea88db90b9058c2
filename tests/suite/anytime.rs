//! Questions that take only their own proof, and boards whose tiles are nearly all equal.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use crate::common::{any_puzzle, board, letters, near_puzzle, oracle, puzzle, run, seeded};
use proptest::prelude::*;
use slidetab::generate::Boards;
use slidetab::{Budget, Goal, Puzzle, Query, Shard, Solution, Solver, Status, Verdict};

/// Without tables the proofs are slow enough for the beams to take part.
static BARE: LazyLock<Solver> =
    LazyLock::new(|| Solver::in_memory().budget(Budget::new().memory(4 << 20)));

fn random(size: &str, seed: u64) -> Puzzle {
    let goal = Goal::Standard.board(size.parse().unwrap());
    Puzzle::new(Boards::new(&goal, seed).next().unwrap(), goal).unwrap()
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn any_answer_is_one_that_plain_bfs_allows(
        puzzle in prop_oneof![any_puzzle(&[(1, 5), (2, 2), (2, 4), (3, 3)]), near_puzzle(&[(4, 4), (7, 7)], 11)],
        slack in -2..12i64,
    ) {
        let Some(fewest) = oracle::solve(&puzzle).map(|moves| moves.len() as u64) else {
            prop_assert_eq!(BARE.distance(&puzzle), Ok(None));
            return Ok(());
        };
        let shortest = BARE.answer(&puzzle, Query::AnyShortest);
        prop_assert!(shortest.is_optimal() && shortest.length() == Some(fewest));
        prop_assert!(oracle::replays(&puzzle, &letters(&shortest.moves.unwrap())));

        let most = fewest.saturating_add_signed(slack);
        let within = BARE.answer(&puzzle, Query::AnyWithin(most));
        prop_assert!(within.lower_bound.unwrap() <= fewest);
        prop_assert_eq!(within.status, if most < fewest { Status::TooFar } else { Status::Solved });
        if let Some(moves) = within.moves {
            prop_assert!(moves.len() as u64 <= most && oracle::replays(&puzzle, &letters(&moves)));
        }
    }
}

#[test]
fn any_shortest_solution_takes_fewer_nodes_than_the_first() {
    let (mut any_nodes, mut first_nodes) = (0, 0);
    let solver = Solver::in_memory().threads(1).budget(Budget::new().memory(15 << 20));
    let goal = Goal::Standard.board("4x4".parse().unwrap());
    for start in Boards::new(&goal, 1).take(6) {
        let puzzle = Puzzle::new(start, goal.clone()).unwrap();
        let (first, any) = (solver.solve(&puzzle), solver.answer(&puzzle, Query::AnyShortest));
        assert!(any.is_optimal() && any.length() == first.length());
        assert!(oracle::replays(&puzzle, &letters(any.moves.as_ref().unwrap())));
        (any_nodes, first_nodes) = (any_nodes + any.nodes, first_nodes + first.nodes);
    }
    assert!(any_nodes < first_nodes, "{any_nodes} against {first_nodes}");
}

#[test]
fn a_generous_bound_and_padded_moves_need_no_proof() {
    let solver = BARE.with_budget(Budget::new().nodes(5_000_000).memory(16 << 20));
    for (size, most) in [("5x5", 1000), ("5x5", 130), ("10x10", 1700)] {
        assert_eq!(solver.within(&random(size, 1), most), Ok(true), "{size}");
    }
    let puzzle = random("8x8", 1);
    let moves = solver
        .with_budget(Budget::new().nodes(200_000))
        .answer(&puzzle, Query::Fast)
        .moves
        .unwrap();
    let first = moves.first().unwrap();
    let padded = [first, first.opposite()].into_iter().chain(&moves).collect();
    let verdict = solver.verify(&puzzle, &padded);
    assert!(
        matches!(verdict, Verdict::NotShortest { enough, .. } if enough <= moves.len() as u64),
        "{verdict:?}"
    );

    let run = run(
        &["solve", &random("5x5", 1).start().to_string(), "--any", "--within", "1000", "--json"],
        "",
    );
    assert_eq!((run.code, &run.json()[0]["status"]), (0, &"solved".into()));
}

#[test]
fn a_board_with_few_rare_tiles_has_its_list_and_its_shards() {
    let rest = "aaaaaaa/".repeat(5);
    for (start, goal) in [
        (format!("_aaaaaa/{rest}aaaaaab"), format!("baaaaaa/{rest}aaaaaa_")),
        (format!("b_aaaab/{rest}aaaaaaa"), format!("aaaaaaa/{rest}ba_aaba")),
    ] {
        let (puzzle, solver) = (puzzle(&start, &goal), Solver::in_memory());
        let first = oracle::solve(&puzzle).unwrap();
        let length = first.len() as u64;
        assert_eq!(letters(&solver.solve(&puzzle).moves.unwrap()), first);
        assert_eq!(solver.within(&puzzle, length - 1), Ok(false));
        assert_eq!(
            solver.answer(&puzzle, Query::Within(20)).lower_bound.map(|b| b <= length),
            Some(true)
        );

        let mut listed: Vec<Solution> = Vec::new();
        solver.all_solutions(&puzzle, None, |moves| {
            listed.push(moves.clone());
            if listed.len() < 50 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert!(listed.is_sorted_by(|a, b| a < b) && letters(&listed[0]) == first);
        assert!(
            listed.iter().all(|m| m.len() == first.len() && oracle::replays(&puzzle, &letters(m)))
        );

        let shard = |index| {
            solver.answer(&puzzle, Query::Shard(length, Shard::new(index, 3).unwrap())).moves
        };
        assert_eq!(letters(&(1..=3).filter_map(shard).min().unwrap()), first);
    }
}

#[test]
fn two_colours_with_many_permutations_have_the_distances_of_plain_bfs() {
    // Its 116,280 permutations are rotated as masks.
    let goal = board("bbbbbbbaaaa/aaaaaaaaaa_");
    let solver = Solver::in_memory();
    solver.build_tables(&goal).unwrap();
    let total: u64 = solver.histogram(&goal).unwrap().iter().sum();
    assert_eq!(total, 22 * 116_280);
    let mut boards = Boards::new(&goal, 1);
    for distance in [5, 18, 31] {
        let puzzle =
            Puzzle::new(boards.at_distance(distance, &solver).unwrap(), goal.clone()).unwrap();
        assert_eq!(solver.solve(&puzzle).moves.as_ref().map(letters), oracle::solve(&puzzle));
    }
}

#[test]
fn a_batch_out_of_time_names_the_table_that_would_answer_it() {
    let (start, goal) = ("00101/10111/10000/010x1/10011", "00000/00000/00111/11111/1111x");
    let cache = tempfile::tempdir().unwrap();
    let cache = cache.path().to_str().unwrap();
    let run = run(&["distance", start, goal, "--time-limit", "0", "--cache-dir", cache], "");
    assert!(run.code == 3 && run.err.contains(&format!("tables build --goal '{goal}'")), "{run:?}");
}
