//! The rules as people write them, in boards, moves, task files and the cache.

use std::fs;

use slidetab::text::{BoardReader, Notation};

use crate::common::{board, run};

const DIAMOND: [&str; 2] = [
    "= = 2 = =/= 1 0 3 =/4 5 6 7 8/= 9 0 11 =/= = 10 = =",
    "= = 0 = =/= 1 2 3 =/4 5 6 7 8/= 9 10 11 =/= = 0 = =",
];

fn read(text: &str) -> Vec<String> {
    BoardReader::new(text.as_bytes())
        .map(|board| board.map_or_else(|error| error.to_string(), |board| board.to_string()))
        .collect()
}

#[test]
fn a_wall_is_an_equals_sign_in_every_spelling() {
    for text in [
        "=12/3=4/560",
        "=123=4560",
        "3,3,=123=4560",
        "# a board with two walls\n= 1 2\n3 = 4\n5 6 0 # the last row",
        "=,1,2\n3,=,4\n5,6,0",
        "'= 1 2/3 = 4/5 6 0",
    ] {
        assert_eq!(read(text), ["= 1 2/3 = 4/5 6 0"], "{text:?}");
    }
}

#[test]
fn x_is_a_tile_on_a_contest_s_largest_board() {
    let cells = "123456789ABCDEFGHIJKLMNOPQRST=VWXY0Z";
    for text in [format!("6,6,{cells}"), cells.into()] {
        assert_eq!(board(&text).blank(), 34);
    }
}

#[test]
fn a_goal_s_rows_are_not_small_boards() {
    assert_eq!(read("1 2 3 4\n5 ? ? ?\n9 ? ? ?\n13 ? ? ?"), ["1 2 3 4/5 ? ? ?/9 ? ? ?/13 ? ? ?"]);
    assert_eq!(run(&["distance", "1 2/0 3", "? ?/? 0"], "").out, "1\n");
    assert_eq!(run(&["distance", "1 0/x 1", "? ?/? 0"], "").out, "2\n");
}

#[test]
fn x_in_a_goal_with_free_cells_is_the_blank_unless_the_start_has_such_a_tile() {
    for (start, goal, distance) in [
        ("NEXT/MOVE/ABC_", "NEXT/????/????", "0"),
        ("AxE/BC_", "AxE/BC?", "0"),
        ("AXE/BC_", "?x?/???", "2"),
        ("AXE/BC_", "?X?/?0?", "1"),
        ("ADE/BCX", "?X?/???", "2"),
        ("01x/110", "0x?/???", "1"),
    ] {
        let record = &run(&["solve", start, "--goal", goal, "--json"], "").json()[0];
        assert_eq!(record["length"].to_string(), distance, "{start} to {goal}");
    }
    assert_eq!(run(&["verify", "AXE/BC_", "LLU", "--goal", "X??/???"], "").code, 1);
}

#[test]
fn moves_after_the_goal_are_no_loop() {
    let run = run(&["shorten", "0 1 2/4 5 3", "R2DL", "--goal", "1 2 3/? ? ?"], "");
    assert_eq!(run.err, "saved 1 of 4 moves\n  moves 4 to 4: not needed for the goal\n");
}

#[test]
fn each_misuse_names_its_cure() {
    for (args, cause) in [
        (&["solve", "1 0/0 2"][..], "--blanks 2"),
        (&["solve", "1 0/3 2", "--blanks", "2"], "1 blank, not 2"),
        (&["solve", "1 0/0 2", "--blanks", "2", "--metric", "mtm"], "one blank"),
        (&["solve", "1 2 3/4 0 #/5 6 0"], "write a wall as ="),
        (&["solve", "1 2 3/4 5 6/7 # 8", "--goal", "1 2 3/4 5 6/? ? #"], "a blank as _"),
        (&["solve", "1 ?/3 2"], "--blank '?'"),
        (&["solve", "1 0/3 2", "--metric", "mtm", "--algorithm", "bfs"], "with multi-tile moves"),
        (
            &["solve", "1 0/= 2", "--within", "3", "--shard", "1/2"],
            "shards are not available with walls",
        ),
        (&["distance", "1 0/0 2", "--blanks", "2", "--with", "manhattan"], "with several blanks"),
        (&["apply", "1 0/0 2", "D", "--blanks", "2"], "r2c3U"),
        (&["apply", "1 0/0 2", "r1c1D", "--blanks", "2"], "not blank"),
        (&["apply", "1 0/0 2", "r0c1D", "--blanks", "2"], "counted from 1"),
        (&["apply", "1 0/0 2", "r1c2", "--blanks", "2"], "no direction follows"),
        (&["apply", "1 0/2 =", "D"], "wall"),
        (&["apply", "0 1 2/3 4 5", "R2D2", "--metric", "mtm"], "move 2 "),
        (&["shorten", "1 2/0 3", "U", "--goal", "standard"], "not the goal"),
    ] {
        let run = run(args, "");
        assert!(run.code == 2 && run.err.contains(cause), "{args:?}: {run:?}");
    }
}

#[test]
fn the_diamond_takes_two_moves() {
    let record =
        &run(&["solve", "--json", "--blanks", "2", DIAMOND[0], "--goal", DIAMOND[1]], "").json()[0];
    assert_eq!((&record["length"], &record["moves"]), (&2.into(), &"r2c3U r4c3D".into()));
    let verified =
        run(&["verify", "--blanks", "2", DIAMOND[0], "R4C3 down, r2c3u", "--goal", DIAMOND[1]], "");
    assert!(verified.code == 0 && verified.out.contains("no solution is shorter"), "{verified:?}");
}

#[test]
fn cells_survive_a_long_run_without_spaces() {
    let start = BoardReader::new("1 0/0 2".as_bytes()).blanks(2).single().unwrap();
    let path = Notation::Blank
        .read(&start, format!("r1c2DU{}", "r1c2Dr2c2U".repeat(50)).as_bytes())
        .unwrap();
    assert_eq!((path.len(), start.after(&path)), (102, Ok(start)));
}

#[test]
fn a_board_that_starts_with_a_wall_is_no_formula() {
    for command in ["solve", "distance"] {
        let out = run(&[command, "--csv", "= 1 2/3 0 4"], "").out;
        assert!(out.lines().nth(1).unwrap().starts_with("'= 1 2/3 0 4,'= 1 2/3 4 0,"), "{out}");
    }
}

#[test]
fn task_files_take_every_rule() {
    let check = |flags: &[&str], file: &str| {
        run(&[&["check", "--size", "2x3", "--explain"], flags].concat(), file).out
    };
    for file in [
        "1\n9\n=0x\n110\n=10\n10x\n",
        "1 # one task\n9\n# A\n= 0 x\n1 1 0 # its end\n=10 10x",
        "1 9\n0x=\n11=\n10=\n1x=",
    ] {
        assert_eq!(check(&[], file), "Yes: the distance is 3, K is 9\n", "{file:?}");
        let refused = run(&["check", "--size", "2x3"], file.replace('=', "#"));
        assert!(refused.code == 2 && refused.err.contains("write a wall as ="), "{refused:?}");
    }
    assert_eq!(check(&[], "1 1 x01 111 ??x ???"), "No: the distance is 2, K is 1\n");
    assert_eq!(
        check(&["--metric", "mtm"], "1 1 x01 111 ??x ???"),
        "Yes: the distance is 1, K is 1\n"
    );
    assert_eq!(
        check(&["--blanks", "2"], "1 2 x0x 111 xx0 111"),
        "Yes: the distance is 1, K is 2\n"
    );
    assert_eq!(run(&["check"], "1 1 x0= 111 111 0x= 111 111").code, 2);
    assert_eq!(run(&["check", "--strict", "--size", "1x3"], "1\n1\nx0=\n0x=\n").code, 2);
    assert_eq!(
        run(&["check", "--strict", "--size", "1x3", "--tiles", "01="], "1\n1\nx0=\n0x=\n").out,
        "Yes\n"
    );
}

#[test]
fn generated_tasks_have_the_answers_that_check_gives() {
    let folder = tempfile::tempdir().unwrap();
    let answers = folder.path().join("answers");
    for rules in [["--blanks", "3"], ["--metric", "mtm"]] {
        let tasks = run(
            &[
                &[
                    "generate",
                    "--seed",
                    "0",
                    "--tasks",
                    "40",
                    "--answers",
                    answers.to_str().unwrap(),
                ],
                &rules[..],
            ]
            .concat(),
            "",
        )
        .out;
        let checked = run(&[&["check"], &rules[..]].concat(), tasks).out;
        assert!(
            checked.matches("Yes").count() == 20
                && checked == fs::read_to_string(&answers).unwrap()
        );
    }
}

#[test]
fn pictures_show_walls_free_cells_and_whole_slides() {
    let count = |args: &[&str], class: &str| {
        let svg = run(&[&["render"], args].concat(), "").out;
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .filter(|node| node.attribute("class") == Some(class))
            .count()
    };
    assert_eq!(count(&["= 1/2 0"], "wall"), 1);
    assert_eq!(count(&["1 ?/? ?"], "free"), 3);
    assert_eq!(count(&["0 1 2/4 5 3", "--solve", "--metric", "mtm"], "board"), 3);
    assert_eq!(count(&["0 1 2/4 5 3", "--solve", "--metric", "mtm"], "moving"), 3);
    assert_eq!(
        count(&[DIAMOND[0], "--goal", DIAMOND[1], "--blanks", "2", "--animate"], "tile"),
        11
    );
}

#[test]
fn a_table_of_format_2_opens_and_only_under_its_own_rules() {
    let fixture = fs::read_dir("tests/fixtures/format-2").unwrap().next().unwrap().unwrap();
    let cache = tempfile::tempdir().unwrap();
    let (path, folder) = (cache.path().join(fixture.file_name()), cache.path().to_str().unwrap());
    fs::copy(fixture.path(), &path).unwrap();
    let written = fs::metadata(&path).unwrap().modified().unwrap();
    let stats = |flags: &[&str]| {
        run(&[&["tables", "stats", "2x3", "--cache-dir", folder], flags].concat(), "")
    };
    let multi_tile = stats(&["--metric", "mtm"]);
    assert!(multi_tile.out.ends_with("\n20\t1\n") && multi_tile.err.is_empty(), "{multi_tile:?}");
    assert_eq!(fs::metadata(&path).unwrap().modified().unwrap(), written);

    // Under the name of a table for other rules, it is refused and that table is built.
    let build = ["tables", "build", "2x3", "--blanks", "2", "--cache-dir", folder];
    assert_eq!(run(&build, "").code, 0);
    let right = stats(&["--blanks", "2"]).out;
    let other = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .find(|other| *other != path)
        .unwrap();
    fs::copy(&path, other).unwrap();
    let again = stats(&["--blanks", "2"]);
    assert!(again.out == right && again.err.contains("building it again"), "{again:?}");
}
