//! Moves as people write them.

use crate::common::{board, letters, run};
use slidetab::{Solution, text::Notation};

fn read(text: &str) -> String {
    let moves = Notation::Blank.read(&board("1 2/3 0"), text.as_bytes());
    moves.map_or_else(|error| error.to_string(), |moves| letters(&moves))
}

#[test]
fn directions_may_be_arrows_and_may_have_counts() {
    for text in ["R2D3LU", "r2, down3 l1 UP", "→→↓↓↓←↑", "→2 ↓3 ← ↑", "➡️2⬇️3⬅️⬆️", ">>vvv<^"]
    {
        assert_eq!(read(text), "RRDDDLU", "{text}");
    }
    assert_eq!(read(&"U12".repeat(100)), "U".repeat(1200));
    for (text, fault) in [
        ("U ↓ L", "move 2: arrows and letters are mixed"),
        ("↓ -> →", "move 2: '-' is not U, D, L or R"),
        ("U →", "no move follows"),
        ("-", "move 1: '-' is not"),
        ("2R3D", "a count follows its letter"),
        ("R-2", "move 2: '2' is not"),
        ("R0", "move 1: \"0\" is not a count"),
        ("R99999999999999999999", "there are more than 10000048 moves"),
    ] {
        assert!(read(text).contains(fault), "{text}: {}", read(text));
    }
}

#[test]
fn a_solution_reads_alike_however_it_is_set_out() {
    let start = board("1 2 3/4 0 6/7 5 8");
    let read = |notation: Notation, text: &str| match notation.read(&start, text.as_bytes()) {
        Ok(moves) => moves.to_string(),
        Err(error) => error.to_string(),
    };
    for text in [
        "D-R",
        "DR.",
        "D. R.",
        "Down -> Right",
        "down->right",
        "D → R",
        "D>R",
        "(D, R)",
        "2\nDR",
        "2 DR",
        "2 moves: DR",
        "Solution: 2 moves: ↓→",
        "DR (2 moves)",
        "2 moves (not proven shortest; at least 2): DR",
    ] {
        assert_eq!(read(Notation::Blank, text), "DR", "{text}");
        assert_eq!(text.parse::<Solution>().unwrap().to_string(), "DR", "{text}");
    }
    for text in
        ["5 U\n8 L", "5U-8L", "5U8L", "5 up, 8 left.", "2\n5 U\n8 L", "(5, 'U') -> (8, 'L')"]
    {
        for &notation in Notation::ALL {
            assert_eq!(read(notation, text), "DR", "{notation} {text}");
        }
        let end = start.after(&"DR".parse().unwrap()).unwrap();
        assert_eq!(Notation::Tile.read_ending_on(&end, text.as_bytes()).unwrap().to_string(), "DR");
    }
    for text in ["5-8", "5 -> 8.", "5→8", "5\n8", "2\n5 8", "2\n5\n8", "2 moves: 5 8"] {
        assert_eq!(read(Notation::Numbers, text), "DR", "{text}");
    }
    let tiles = Notation::Numbers.read(&board("1 0 2/4 5 3/7 8 6"), "2\n3 6".as_bytes());
    assert_eq!(tiles.unwrap().to_string(), "RDD");
    assert_eq!(read(Notation::Blank, "0 moves"), "");
    assert_eq!(read(Notation::Blank, "2 moves: R2D"), "RRD");
    for (text, cause) in [
        ("3\nDR", "given as 3, but it is 2"),
        ("DR (3 moves)", "given as 3, but it is 2"),
        ("2", "given as 2, but it is 0"),
        ("5 8", "no direction follows"),
        ("5 U 8 R", "move 2: no tile \"8\" can go R"),
        ("1. D\n2. R", "do not number moves"),
        ("1) D", "do not number moves"),
    ] {
        assert!(read(Notation::Blank, text).contains(cause), "{}", read(Notation::Blank, text));
    }
}

#[test]
fn runs_are_written_with_counts_and_verify() {
    assert_eq!(run(&["solve", "023/156/478", "--runs"], "").out, "4 moves: D2R2\n");
    let tile = run(&["solve", "023/156/478", "--runs", "--notation", "tile", "--json"], "");
    assert_eq!(tile.json()[0]["moves"], "U2L2");
    let file = "tests/fixtures/spellings/counted-moves.txt";
    let verified = run(&["verify", "2 3 6/1 0 5/4 7 8", file, "--notation", "tile"], "");
    assert_eq!(verified.out, "Yes: 8 moves, reaching the goal; no solution is shorter\n");
}

#[test]
fn a_notation_has_one_name_in_text_and_in_json() {
    let names: Vec<_> = Notation::ALL.iter().map(Notation::to_string).collect();
    assert_eq!(names, ["blank", "tile", "numbers"]);
    for (&notation, name) in Notation::ALL.iter().zip(names) {
        assert_eq!(name.to_uppercase().parse::<Notation>().unwrap(), notation);
        assert_eq!(serde_json::to_value(notation).unwrap(), name);
        assert_eq!(serde_json::from_value::<Notation>(name.into()).unwrap(), notation);
    }
    let unknown = "tiles".parse::<Notation>().unwrap_err();
    assert_eq!(unknown.to_string(), "\"tiles\" is not a notation: there are blank, tile, numbers");
}
