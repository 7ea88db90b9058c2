//! One search, shared between machines.

use std::sync::LazyLock;

use crate::common::{letters, near_puzzle, oracle, seeded};
use proptest::prelude::*;
use slidetab::generate::Boards;
use slidetab::{Budget, Goal, Puzzle, Query, Shape, Shard, Solver, Status};

static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::in_memory);

/// What each of `count` shards finds.
fn findings(solver: &Solver, puzzle: &Puzzle, within: u64, count: u32) -> Vec<Option<String>> {
    let finding = |index| {
        let answer = solver.answer(puzzle, Query::Shard(within, Shard::new(index, count).unwrap()));
        let moves = answer.moves.as_ref().map(letters);
        assert_eq!(
            answer.status,
            if moves.is_some() { Status::Solved } else { Status::NotInShard }
        );
        assert!(moves.iter().all(|m| oracle::replays(puzzle, m) && m.len() as u64 <= within));
        moves
    };
    (1..=count).map(finding).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_shards_together_find_exactly_what_one_search_finds(
        puzzle in near_puzzle(&[(1, 4), (2, 2), (2, 3), (2, 4), (3, 3)], 60),
        count in 1..5u32,
        slack in 0..4u64,
    ) {
        let expected = oracle::solve(&puzzle).unwrap();
        let length = expected.len() as u64;
        let found = findings(&SOLVER, &puzzle, length + slack, count);
        let mut found: Vec<_> = found.into_iter().flatten().collect();
        found.sort_by_key(|moves| (moves.len(), moves.clone()));
        prop_assert_eq!(&found[0], &expected);
        prop_assert!(found.windows(2).all(|pair| pair[0] != pair[1]), "the shares overlap");
        if length > 0 {
            prop_assert!(findings(&SOLVER, &puzzle, length - 1, count).iter().all(Option::is_none));
        }
    }
}

#[test]
fn a_share_is_the_same_whatever_the_tables_and_threads() {
    let goal = Goal::Standard.board(Shape::new(4, 4).unwrap());
    let equipped = Solver::in_memory().threads(3).budget(Budget::new().memory(40 << 20));
    equipped.build_tables(&goal).unwrap();
    let bare = Solver::in_memory().threads(1).budget(Budget::new().memory(1));
    let mut boards = Boards::new(&goal, 6);
    for _ in 0..4 {
        let puzzle = Puzzle::new(boards.at_distance(36, &equipped).unwrap(), goal.clone()).unwrap();
        assert_eq!(findings(&equipped, &puzzle, 38, 7), findings(&bare, &puzzle, 38, 7));
    }
}

#[test]
fn a_shard_is_written_i_of_n() {
    assert_eq!("2/8".parse::<Shard>().unwrap().to_string(), "2/8");
    for text in ["0/8", "9/8", "1/0", "1", "1/5000", "a/b"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel and jq"]
fn the_example_proves_an_optimum_and_never_counts_a_lost_shard() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let board =
        crate::common::run(&["generate", "--seed", "0", "--size", "4x4", "--distance", "36"], "")
            .out;
    let expected = &crate::common::run(&["solve", "--json"], &board).json()[0];
    let flaky = folder.path().join("flaky");
    let real = env!("CARGO_BIN_EXE_slidetab");
    std::fs::write(
        &flaky,
        format!("#!/bin/sh\ncase \"$*\" in *'--shard 3/4') exit 9;; esac\nexec '{real}' \"$@\""),
    )
    .unwrap();
    std::fs::set_permissions(&flaky, std::fs::Permissions::from_mode(0o755)).unwrap();
    let file = folder.path().join("board.txt");
    std::fs::write(&file, board).unwrap();
    // GNU parallel gives a leading `+`, and `{}`, meanings of its own.
    let results = "+run {}";
    let drive_with = |program: &std::path::Path, shards| {
        let mut script =
            std::process::Command::new(std::path::absolute("examples/shards.sh").unwrap());
        script.env("SLIDETAB", program).env("SLIDETAB_CACHE", folder.path().join("cache"));
        script.current_dir(&folder).arg(&file).args([shards, results]).output().unwrap()
    };
    let drive = |program: &std::path::Path| drive_with(program, "4");

    for shards in ["0", "-1", "", "many", "4097"] {
        let refused = drive_with(real.as_ref(), shards);
        assert_eq!(refused.status.code(), Some(2), "{refused:?}");
    }

    let failed = drive(&flaky);
    assert_eq!((failed.status.code(), failed.stdout.len()), (Some(3), 0), "{failed:?}");
    assert!(!String::from_utf8_lossy(&failed.stderr).contains("no solution within"));

    let resumed = drive(real.as_ref());
    assert!(
        String::from_utf8_lossy(&resumed.stderr).contains("no solution within 34 moves"),
        "{resumed:?}"
    );
    let proven: serde_json::Value = serde_json::from_slice(&resumed.stdout).unwrap();
    assert_eq!((&proven["moves"], &proven["optimal"]), (&expected["moves"], &true.into()));

    let results = folder.path().join(results);
    std::fs::remove_file(results.join("34/1.shard")).unwrap();
    std::fs::write(results.join("36/2.shard"), "{\"status\":\"not_in").unwrap();
    assert_eq!(drive(real.as_ref()).stdout, resumed.stdout);

    std::fs::write(&file, "1 2 3/4 5 6/0 7 8").unwrap();
    let another = drive(real.as_ref());
    assert_eq!((another.status.code(), another.stdout.len()), (Some(2), 0), "{another:?}");
    std::fs::remove_file(results.join("question")).unwrap();
    assert_eq!(drive(real.as_ref()).status.code(), Some(2), "results of an unknown question");
}
