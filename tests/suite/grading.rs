//! `verify` for a class: sheets as spreadsheets save them, and a verdict for every row.

use proptest::prelude::*;
use serde_json::{Value, json};
use slidetab::grade::{Grader, Mark};
use slidetab::text::Sheet;
use slidetab::{Solver, text::Notation};

use crate::common::{any_puzzle, oracle, run, seeded};

const CLASS: &str = include_str!("../fixtures/class.csv");
const HARD: &str = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

fn graded(sheet: impl AsRef<[u8]>) -> Vec<Value> {
    let graded = run(&["verify", "--batch", "-", "--json"], sheet);
    assert_eq!(graded.code, 0, "{graded:?}");
    graded.json()
}

fn fields(records: &[Value], names: &[&str]) -> Value {
    let of = |record: &Value| names.iter().map(|&name| record[name].clone()).collect::<Value>();
    records.iter().map(of).collect()
}

fn grades(sheet: impl AsRef<[u8]>) -> Value {
    fields(&graded(sheet), &["verdict", "length", "shortest", "first_bad_move"])
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn grades_agree_with_the_oracle(
        puzzle in any_puzzle(&[(2, 2), (2, 3), (3, 2), (1, 4)]),
        detours in prop::collection::vec("[DLRU]{0,2}", 6),
    ) {
        let best = oracle::solve(&puzzle);
        let mut grader = Grader::new(&Solver::in_memory());
        for detour in detours {
            let moves = detour + best.as_deref().unwrap_or_default();
            let grade = grader.grade(&puzzle, moves.as_bytes()).unwrap();
            prop_assert_eq!(grade.length, Some(moves.len() as u64));
            prop_assert_eq!(grade.shortest, best.as_ref().map(|best| best.len() as u64));
            prop_assert_eq!(grade.reaches_goal(), oracle::replays(&puzzle, &moves));
            let is_shortest = grade.reaches_goal() && grade.length == grade.shortest;
            prop_assert_eq!(grade.verdict == Mark::Shortest, is_shortest);
        }
    }

    #[test]
    fn no_text_beneath_a_header_fails_to_be_a_sheet(rows in "[a,;\"\r\n ]{0,30}") {
        let sheet = Sheet::read(format!("board,moves\n{rows}").as_bytes()).unwrap();
        let letters = |cell: &[u8]| cell.iter().filter(|&&byte| byte == b'a').count();
        let kept = sheet.rows().map(|row| {
            letters(row.board()) + letters(row.moves()) + letters(&row.surplus().unwrap_or_default())
        });
        prop_assert_eq!(kept.sum::<usize>(), letters(rows.as_bytes()));
    }
}

#[test]
fn each_row_gets_its_verdict() {
    let expected = json!([
        ["shortest", 2, 2, null],
        ["longer", 4, 2, null],
        ["wrong_end", 2, 2, null],
        ["illegal", 3, 2, 2],
        ["unreadable", null, null, null],
        ["shortest", 2, 2, null],
    ]);
    assert_eq!(grades(CLASS), expected);
}

#[test]
fn a_sheet_reads_alike_however_it_was_saved() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let semicolons = CLASS.replace(',', ";");
    let saved: [Vec<u8>; 9] = [
        format!("sep=;\r\n{}", semicolons.replace('\n', "\r\n")).into(),
        format!("\u{feff}{CLASS}").into(),
        utf16(&format!("\u{feff}{}", CLASS.replace(',', "\t"))),
        CLASS.replace("board,moves,goal", " Board ,MOVES,Goal").into(),
        format!("Week two, group 3\n;;;\n\n{semicolons}").into(),
        CLASS.replace('\n', "\n,,,\n\n").into(),
        CLASS.replace(",\n", "\n").into(),
        CLASS.replace('\n', "\r").into(),
        format!("```csv\n{CLASS}```\n").into(),
    ];
    let expected = grades(CLASS);
    for sheet in saved {
        assert_eq!(grades(&sheet), expected, "{}", String::from_utf8_lossy(&sheet));
    }
}

#[test]
fn a_torn_row_is_unreadable_and_the_next_is_graded() {
    let sheet = "id,board,moves\n1,123406758,D,R\n2,123406758,\"DR\n3,123406758,\"D,\nR\"\n";
    let expected =
        json!([["1", "unreadable", "R"], ["2", "unreadable", ""], ["3", "shortest", ""]]);
    assert_eq!(fields(&graded(sheet), &["id", "verdict", "surplus"]), expected);
    let lines = run(&["verify", "--batch", "-"], sheet.replace('\n', "\r\n\r\n")).out;
    let places: Vec<_> = lines.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(places, ["line 3 (1)", "line 5 (2)", "line 7 (3)"]);
}

#[test]
fn two_stray_quotes_hide_no_row_between_them() {
    for (first, last) in
        [("1,123406758,\"DR", "4,123406758,DR\""), ("\"1,123406758,DR", "4\",123406758,DR")]
    {
        let sheet = format!("id,board,moves\n{first}\n2,123406758,DR\n3,123406758,D\n{last}\n");
        let expected = json!([["unreadable"], ["shortest"], ["wrong_end"], ["shortest"]]);
        assert_eq!(fields(&graded(sheet), &["verdict"]), expected);
    }
    let no_boards = "id,board,moves,note\n1,123406758,DR,\"x\n2,,DR,\n3,,RR,y\"\n4,123406758,DR,";
    assert_eq!(graded(no_boards).len(), 4);
    let grids = "id,board,moves\n1,\"1,2,3\n4,0,6\n7,5,8\",DR\n\"Ann\nLee\",123406758,DR";
    assert_eq!(fields(&graded(grids), &["verdict"]), json!([["shortest"], ["shortest"]]));
}

#[test]
fn data_that_the_header_does_not_cover_is_never_dropped() {
    let rows = "id,board,moves\nb,102345678,L\n";
    for sheet in [
        format!("Goal: 0 1 2/3 4 5/6 7 8\n{rows}"),
        format!("goal,blank-first,\n{rows}"),
        format!("a,123406758,DR\n{rows}"),
        "id,board,moves,end\nb,102345678,L,12345678\n".into(),
    ] {
        let refused = run(&["verify", "--batch", "-"], &sheet);
        assert!(refused.code == 2 && refused.err.contains("line 1"), "{sheet}: {refused:?}");
    }
    assert_eq!(graded(format!("Homework of 12/03/26\n{rows}")).len(), 1);
    let sheet = "id,board,moves,\n---,---,---,\na,123406758,D,R\nb,123406758,DR,late\n";
    assert_eq!(fields(&graded(sheet), &["verdict"]), json!([["unreadable"], ["shortest"]]));
}

#[test]
fn a_column_of_goals_is_used_or_refused_but_never_ignored() {
    let sheet = |name, goal| format!("id,board,moves,{name}\n123456789,1 2/0 3,U,{goal}\n");
    for name in ["goal state", "Goal_Board", "target position", " GOAL "] {
        for goal in ["0 2/1 3", "0213"] {
            assert_eq!(graded(sheet(name, goal))[0]["verdict"], "shortest", "{name}");
        }
    }
    for (name, goal) in
        [("Ziel", "0 2/1 3"), ("final state", "0213"), ("target", "snail"), ("to", "? ?/1 ?")]
    {
        let refused = run(&["verify", "--batch", "-"], sheet(name, goal));
        assert!(refused.code == 2 && refused.err.contains(name), "{refused:?}");
    }
    assert_eq!(graded(sheet("target", "1"))[0]["verdict"], "wrong_end");
}

#[test]
fn a_board_that_does_not_show_its_shape_is_unreadable_and_not_illegal() {
    let record = &graded("board,moves\n1/2/3/4/0/6/7/5/8,DR")[0];
    assert_eq!(record["verdict"], "unreadable");
    assert!(record["reason"].as_str().unwrap().ends_with("--size"), "{record}");
}

#[test]
fn columns_whose_names_are_taken_are_kept() {
    let records = graded("verdict,board,moves,,a,a\nfine,123406758,DR,x,y,z");
    let names = ["verdict_1", "verdict", "_4", "a", "a_6"];
    assert_eq!(fields(&records, &names), json!([["fine", "shortest", "x", "y", "z"]]));
}

#[test]
fn cells_stay_text_in_a_spreadsheet_and_on_a_terminal() {
    let sheet = "=id,board,moves,note\n@1\x1b[2J,-1/32,RD, +SUM(A1)\n";
    let csv = run(&["verify", "--batch", "-", "--csv"], sheet).out;
    assert!(csv.starts_with("'=id,board,"), "{csv}");
    assert!(csv.contains("\n'@1\x1b[2J,'-1/32,RD,' +SUM(A1),"), "{csv}");
    assert_eq!(grades(&csv), grades(sheet));
    assert_eq!(graded(sheet)[0]["note"], " +SUM(A1)");
    assert!(!run(&["verify", "--batch", "-"], sheet).out.contains('\x1b'));
}

#[test]
fn csv_keeps_the_bytes_of_another_encoding() {
    let mut command = assert_cmd::Command::from_std(crate::common::command());
    command.args(["verify", "--batch", "-", "--csv"]);
    let output = command.write_stdin(&b"board,moves,room\n123406758,DR,caf\xe9\n"[..]).unwrap();
    assert!(output.stdout.windows(14).any(|bytes| bytes == b"caf\xe9,shortest,"));
}

#[test]
fn a_row_at_its_limit_does_not_end_the_run() {
    let solution = run(&["solve", HARD, "--fast", "--json", "--node-limit", "1"], "").json();
    let moves = solution[0]["moves"].as_str().unwrap();
    let sheet = format!("board,moves\n{HARD},{moves}\n123406758,DR\n");
    let graded = run(&["verify", "--batch", "-", "--json", "--node-limit", "100"], sheet);
    let records = graded.json();
    assert_eq!(fields(&records, &["shortest"]), json!([[null], [2]]));
    assert_eq!(graded.code, if records[0]["verdict"] == "unproven" { 3 } else { 0 });
}

#[test]
fn a_file_without_the_columns_is_refused() {
    for (sheet, cause) in
        [("", "no header"), ("board,answer\n", "no header"), ("board,moves,Moves", "two columns")]
    {
        let refused = run(&["verify", "--batch", "-", "--csv"], sheet);
        assert!(refused.code == 2 && refused.err.contains(cause), "{refused:?}");
    }
}

#[test]
fn one_board_gives_a_record_and_keeps_its_exit_code() {
    let cases = [
        ("DR", "shortest", 0),
        ("UDDR", "longer", 0),
        ("D", "wrong_end", 1),
        ("DD", "illegal", 1),
        ("?", "unreadable", 2),
    ];
    for (moves, verdict, code) in cases {
        let graded = run(&["verify", "123406758", moves, "--json"], "");
        assert_eq!((&graded.json()[0]["verdict"], graded.code), (&json!(verdict), code));
    }
}

#[test]
fn a_tile_that_is_not_beside_the_blank_is_an_illegal_move() {
    let puzzle = crate::common::puzzle("123406758", "123456780");
    let mut grader = Grader::new(&Solver::in_memory()).notation(Notation::Numbers);
    let grade = grader.grade(&puzzle, "5 1".as_bytes()).unwrap();
    assert_eq!((grade.verdict, grade.first_bad_move), (Mark::Illegal, Some(2)));
    assert!(grader.grade(&puzzle, "D R".as_bytes()).is_err());
}
