//! What the commands promise beyond the manual's examples: fields, exit codes and pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::{command, run};
use serde_json::json;

const HARD: &str = "0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1";

#[test]
fn solve_json_has_its_fields_in_input_order_with_null_where_none_applies() {
    let run = run(
        &["solve", "--json", "--within", "2"],
        "123/406/758\n123/456/870\n123/456/780\n013/425/786",
    );
    let mut records = run.json();
    for record in &mut records {
        let record = record.as_object_mut().unwrap();
        assert!(
            record.remove("seconds").unwrap().is_f64() && record.remove("nodes").unwrap().is_u64()
        );
    }
    let reason = records[1]["reason"].take();
    assert!(reason.as_str().unwrap().ends_with("can never agree"), "{reason}");
    let goal = "1 2 3/4 5 6/7 8 0";
    let record = |board, status, moves: Option<&str>, lower_bound: Option<u64>| {
        json!({"board": board, "goal": goal, "status": status, "length": moves.map(str::len),
               "moves": moves, "optimal": moves.map(|_| true), "lower_bound": lower_bound, "reason": null})
    };
    let expected = [
        record("1 2 3/4 0 6/7 5 8", "solved", Some("DR"), Some(2)),
        record("1 2 3/4 5 6/8 7 0", "unsolvable", None, None),
        record(goal, "solved", Some(""), Some(0)),
        record("0 1 3/4 2 5/7 8 6", "too_far", None, Some(4)),
    ];
    assert_eq!((run.code, records), (0, expected.to_vec()));
}

#[test]
fn exit_codes_tell_answers_from_faults_and_limits() {
    for (args, code) in [
        (&["distance", "0x0/101/011", "0x0/101/010"][..], 0),
        (&["solve", "1", "2", "0", "3"], 0),
        (&["solve", HARD, "--within", "56", "--shard", "1/2"], 0),
        (&["verify", "1 2/0 3", "UDR"], 0),
        (&["verify", "1 2/0 3", "L"], 1),
        (&["verify", "1 2/0 3", "U"], 1),
        (&["solve", "boards.in"], 1),
        (&["tables", "verify", "data/sample.in"], 1),
        (&["verify", "1 2/0 3", "Q"], 2),
        (&["solve", "1 2/2 0"], 2),
        (&["solve", "1 2/3 0", "--goal", "1 2 3/4 5 0"], 2),
        (&["solve", "1 2/3 0", "--goal", "spiral"], 2),
        (&["solve", "--pairs", "1 2/3 0"], 2),
        (&["solve", HARD, "--shard", "1/2"], 2),
        (&["solve", HARD, "--memory", "lots"], 2),
        (&["solve", HARD, "--time-limit", "NaN"], 2),
        (&["generate"], 2),
        (&["generate", "--size", "257x2"], 2),
        (&["generate", "--size", "2x3", "--distance", "22"], 2),
        (&["tables", "stats", "4x4"], 2),
        (&["solve", HARD, "--node-limit", "100"], 3),
        (&["distance", HARD, "--time-limit", "0"], 3),
        (&["tables", "build", "4x4", "--memory", "1M"], 3),
    ] {
        let run = run(args, "");
        assert_eq!(run.code, code, "{args:?}: {run:?}");
        assert!(code != 2 || (run.out.is_empty() && !run.err.is_empty()), "{args:?}: {run:?}");
    }
}

#[test]
fn a_likely_mistake_is_named() {
    for (args, code, advice) in [
        (&["distance", "puzzle_01", "123456780"][..], 2, "puzzle_01: no such file"),
        (&["solve", "123456708", "--goal", "goal_file"], 2, "is a name mistyped?"),
        (&["distance", "start.TXT", "final.TXT"], 1, "final.TXT: "),
        (&["solve", "data/board1"], 2, "data/board1: no such file, and as the board: line 1"),
        (
            &["solve", "123456708", "--goal", "spiral"],
            2,
            "standard, blank-first, snail, rows, fringe",
        ),
        (&["solve", "data/sample.in"], 2, "`slidetab check` answers it"),
        (&["1 2 3/4 5 6/7 0 8"], 2, "`slidetab solve` solves it"),
        (&["distance", "123406758", "--jsno"], 2, "'--jsno' for '[B]': there is no such option"),
        (&["slove", "123456708"], 2, "slove: no such file or command"),
    ] {
        let run = run(args, "");
        assert!(run.code == code && run.err.contains(advice), "{args:?}: {run:?}");
    }
}

#[test]
fn boards_may_start_with_a_hyphen_and_pair_up_across_arguments() {
    let run = run(&["solve", "-bc/ade", "abc/-de", "--pairs"], "");
    assert_eq!((run.out.as_str(), run.err.as_str()), ("1 move: D\n", ""));
}

#[test]
fn boards_before_a_fault_are_answered() {
    let run = run(&["distance", "-"], "123456708\n123456078\n123446780\n");
    assert_eq!((run.code, run.out.as_str()), (2, "1\n2\n"));
    assert!(
        run.err.contains("line 3: ") && run.err.contains("4 appears twice, 5 is missing"),
        "{}",
        run.err
    );
}

#[test]
fn every_notation_verifies_what_it_wrote() {
    for notation in ["blank", "tile", "numbers"] {
        let solved = run(&["solve", "867254301", "--json", "--notation", notation], "").json();
        let verified = run(
            &["verify", "867254301", "-", "--notation", notation],
            solved[0]["moves"].as_str().unwrap(),
        );
        assert_eq!(verified.out, "Yes: 31 moves, reaching the goal; no solution is shorter\n");
    }
}

#[test]
fn a_program_on_a_pipe_gets_each_distance_without_closing_it() {
    for (args, board) in [(&[][..], "123/456/078"), (&["--size", "3x3"], "1 2 3 4 5 6 0 7 8")] {
        let mut command = command();
        command.args(["distance", "-"]).args(args).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..3 {
            writeln!(child.stdin.as_mut().unwrap(), "{board}").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), "2");
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_files_name_need_not_be_utf8() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let folder = tempfile::tempdir().unwrap();
    let [board, goal, moves] = [(1, "1 2/0 3"), (2, "1 2/3 0"), (3, "R")].map(|(name, text)| {
        let path = folder.path().join(OsStr::from_bytes(&[0xff, b'0' + name]));
        std::fs::write(&path, text).unwrap();
        path
    });
    let out = |command: &mut std::process::Command| command.output().unwrap().stdout;
    assert_eq!(out(command().arg("distance").args([&board, &goal])), b"1\n");
    assert_eq!(out(command().arg("solve").arg(&board)), b"1 move: R\n");
    let verified = out(command().arg("verify").args([&board, &moves]).arg("--goal").arg(&goal));
    assert!(verified.starts_with(b"Yes: 1 move"));
}

#[test]
fn a_files_name_cannot_drive_the_terminal() {
    let run = run(&["\x1b[2J.in"], "");
    assert!(run.err.starts_with("slidetab: \\u{1b}[2J.in: "), "{:?}", run.err);
}

#[test]
fn an_exported_table_verifies_until_it_is_changed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("binary.slidetab");
    let path = file.to_str().unwrap();
    assert_eq!(run(&["tables", "export", path], "").code, 0);
    assert!(
        run(&["tables", "verify", path], "").out.contains("every entry against its neighbours")
    );
    let mut bytes = std::fs::read(&file).unwrap();
    bytes[70_000] ^= 1;
    std::fs::write(&file, bytes).unwrap();
    let verified = run(&["tables", "verify", path], "");
    assert!(verified.code == 1 && verified.err.contains("checksum"), "{verified:?}");
}
