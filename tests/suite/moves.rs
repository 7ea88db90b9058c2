//! Moves as people write them.

use crate::common::{board, letters, run};
use slidetab::text::Notation;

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
        ("U → L", "move 2: arrows and letters are mixed"),
        ("2R3D", "move 1: '2' is not U, D, L or R; a count follows its letter"),
        ("R0", "move 1: \"0\" is not a count"),
        ("R99999999999999999999", "there are more than 10000048 moves"),
    ] {
        assert!(read(text).contains(fault), "{text}: {}", read(text));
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
