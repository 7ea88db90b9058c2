//! Boards as people write them.

use crate::common::seeded;
use proptest::prelude::*;
use slidetab::text::{BoardReader, ReadErrorKind, parse_board};
use slidetab::{Board, Goal, Puzzle, Shape, Tile};

/// The boards in `text` with `; ` between them, then `! ` and the fault, if any.
fn read_sized(text: &str, size: Option<&str>) -> String {
    let reader = BoardReader::new(text.as_bytes()).size(size.map(|size| size.parse().unwrap()));
    let shown = reader.map(|board| board.map_or_else(|e| format!("! {e}"), |b| b.to_string()));
    shown.collect::<Vec<_>>().join("; ")
}

fn read(text: &str) -> String {
    read_sized(text, None)
}

#[test]
fn every_spelling_of_one_board_reads_alike() {
    for text in [
        "1 2 3/4 5 6/7 0 8",
        "123/456/708",
        "123456708",
        "1234567X8",
        "1 2 3 4 5 6 7 9 8",
        "1,2,3,4,5,6,7,_,8",
        "[1, 2, 3, 4, 5, 6, 7, 0, 8]",
        "[[1,2,3],[4,5,6],[7,0,8]]",
        "((1, 2, 3), (4, 5, 6), (7, 0, 8),)",
        "[\n [1, 2, 3],\n [4, 5, 6],\n [7, 0, 8]\n]\n",
        "[[1. 2. 3.]\n [4. 5. 6.]\n [7. 0. 8.]]",
        "[1, 2, 3]\n[4, 5, 6]\n[7, 0, 8]",
        "1\t2\t3\r\n4\t5\t6\r\n7\t*\t8\r\n",
        "\"1\";\"2\";\"3\"\n\"4\";\"5\";\"6\"\n\"7\";\"0\";\"8\"\n;;\n",
        "# a comment\n3\n 1  2  3 # another\n# between\n 4  5  6\n 7  -  8",
        "1\n\n1 2 3 4 5 6 7 x 8",
        "3 3\n1 2 3\n4 5 6\n7 . 8",
        "3x3\n123\n456\n708",
        "1 2 3\n\n4 5 6\n\n7 0 8\n\n",
        "| 1 | 2 | 3 |\n| 4 | 5 | 6 |\n| 7 | _ | 8 |",
        "\u{feff}１　２　３／４　５　６／７　０　８",
    ] {
        assert_eq!(read(text), "1 2 3/4 5 6/7 0 8", "{text:?}");
    }
}

#[test]
fn tiles_may_be_letters_and_may_repeat() {
    assert_eq!(read("RATE/YOUR/MIND/PAL_"), "RATE/YOUR/MIND/PAL_");
    assert_eq!(read("0x0/101/011"), "0x0/101/011");
    assert_eq!(read("0x0\n101\n011"), "0x0/101/011");
    assert_eq!(read("x y/_ 0"), "xy/_0");
    assert_eq!(read("9/10/0"), "1x3:9/10/0");
    assert_eq!(read("1 2 0/"), "1 2 0/");
    assert_eq!(read("1 2 3 4\n5 6 7 0"), "1 2 3 4/5 6 7 0");
    assert_eq!(read("1 2\n3 0"), "1 2/3 0");
}

#[test]
fn semicolons_and_brackets_side_by_side_mark_rows() {
    for text in [
        "[1 2 3 4 5 6 7 0; 9 10 11 12 13 14 15 8]",
        "1,2,3,4,5,6,7,0;9,10,11,12,13,14,15,8;",
        "[1,2,3,4,5,6,7,0],[9,10,11,12,13,14,15,8]",
    ] {
        assert_eq!(read(text), "1 2 3 4 5 6 7 0/9 10 11 12 13 14 15 8", "{text}");
    }
    for text in ["1; 2; 3; 0", "1;2\n3;0", "1 2;\n3 0;", "1;2/3;0", "[1, 2],\n[3, 0]"] {
        assert_eq!(read(text), "1 2/3 0", "{text}");
    }
}

#[test]
fn batches_split_into_their_boards() {
    let two = "1 2 3/4 5 6/7 0 8; 1 2 3/4 5 6/0 7 8";
    for text in [
        "123456708\n123456078",
        "2\n1 2 3 4 5 6 7 0 8\n\n1 2 3 4 5 6 0 7 8",
        "2\n1 2 3\n4 5 6\n7 0 8\n1 2 3\n4 5 6\n0 7 8",
        "3\n1 2 3\n4 5 6\n7 0 8\n3\n1 2 3\n4 5 6\n0 7 8",
        "1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n0 7 8",
        "123/456/708\n[[1,2,3],[4,5,6],[0,7,8]]",
    ] {
        assert_eq!(read(text), two, "{text:?}");
    }
    assert_eq!(read("1 2 3\n4 5 0\n\n1 2 3\n4 0 5"), "1 2 3/4 5 0; 1 2 3/4 0 5");
    assert_eq!(read("1 2 3\n# no gap\n4 5 0\n\n1 2 3\n4 0 5"), "1 2 3/4 5 0; 1 2 3/4 0 5");
    assert_eq!(read("1 2 3 0\n1 2 0 3\n1 0 2 3\n0 1 2 3"), "1 2/3 0; 1 2/0 3; 1 0/2 3; 0 1/2 3");
    assert_eq!(read_sized("1 2 3 4 5 0\n123405", Some("2x3")), "1 2 3/4 5 0; 1 2 3/4 0 5");
    for (lead, line, board) in [
        ("", "123456708\n", "1 2 3/4 5 6/7 0 8"),
        ("1234\n", "123456708\n", "1 2 3/4 5 6/7 0 8"),
        ("", "1230\n", "1 2/3 0"),
    ] {
        assert!(
            read(&(lead.to_owned() + &line.repeat(1234))) == [board; 1234].join("; "),
            "{lead}{line}"
        );
    }
}

#[test]
fn a_grid_whose_first_row_looks_like_a_board_is_still_a_grid() {
    for side in [4, 9, 16, 256] {
        for goal in Goal::NAMED.iter().map(|goal| goal.board(Shape::new(side, side).unwrap())) {
            assert_eq!(read(&format!("{goal:#}").replace('_', "0")), goal.to_string());
        }
    }
}

#[test]
fn two_sound_readings_are_never_guessed_between() {
    let text = "1110\n1101\n1011\nx111";
    assert_eq!(read(text), "! line 1: this can be read as 2x2 or as 4x4 boards");
    assert_eq!(read_sized(text, Some("4x4")), "1110/1101/1011/x111");
    assert_eq!(read_sized("2 2\n1 2\n3 0", Some("2x2")), "1 2/3 0");
    assert_eq!(read_sized("2 2\n1 2\n3 0", Some("3x2")), "2 2/1 2/3 0");
}

#[test]
fn a_fault_names_its_line_and_cause() {
    for (text, expected) in [
        ("", "! line 1: the input holds no board"),
        ("3", "! line 1: one cell is no board"),
        ("1 2 3\n4 5\n7 0 8", "! line 2: row 2 has 2 cells, but row 1 has 3"),
        ("#DIV/0!,2,3,0\n1,2,0,3", "! line 1: #DIV/0! is a spreadsheet error"),
        ("123/45/780", "! line 1: row 2 has 2 cells, but row 1 has 3"),
        ("3\n1 2 3 9\n4 5 6\n7 0 8", "! line 3: row 2 has 3 cells, but row 1 has 4, on line 2"),
        ("1 2 3 4\n5 6 7 8\n9 10 11\n13 14 15 0", "! line 3: row 3 has 3 cells, but row 1 has 4"),
        ("(1 2 3) (4 5) (6 7 0 8)", "! line 1: row 2 has 2 cells"),
        ("1 2 3; 4 5; 6 7 0 8", "! line 1: row 2 has 2 cells"),
        ("0x0 101 01", "! line 1: \"0x0\" is not a tile: put / between rows"),
        ("1 2 3 4 5 0", "! line 1: 6 cells make no square"),
        ("1 2/3 3", "! line 1: the board has no blank"),
        ("1 2 3 4 5 6 7 8 8", "! line 1: the board has no blank"),
        ("1 0/3 0", "! line 1: the board has 2 blanks, not one"),
        ("1 2/-3 0", "! line 1: \"-3\" is not a tile"),
        ("1 2/\x1b[ 0]", "! line 1: \"\\u{1b}\" is not a tile"),
        ("1 2/99999999999 0", "! line 1: the tile \"99999999999\" does not fit 32 bits"),
        ("1,2,3\n4,,5\n6,7,0", "! line 2: a cell is empty"),
        ("[[1,2],[3,0]", "! line 1: a bracket is never closed"),
        ("[1,2,3,0)", "! line 1: ')' closes no bracket"),
        ("4\n1 2 3\n4 5 6\n7 0 8", "! line 1: 4 is not the boards' side"),
        ("123456708\n12345678", "1 2 3/4 5 6/7 0 8; ! line 2: 8 cells make no square"),
        ("1\n123456708\n123456078", "1 2 3/4 5 6/7 0 8; ! line 3: the count promises 1 boards"),
    ] {
        assert!(read(text).starts_with(expected), "{text:?} gave {}", read(text));
    }
    assert!(read("my boards\nabc\ndef\ngh_").contains("title or header"));
}

#[test]
fn a_fault_has_a_kind() {
    for (text, kind) in [
        (&b"1 2/3 \xff"[..], ReadErrorKind::NotText),
        (b"1 2/3", ReadErrorKind::Invalid),
        (b"2 2\n1 1\n3 0", ReadErrorKind::Ambiguous),
        (&[b'['; 17], ReadErrorKind::TooLarge),
    ] {
        assert_eq!(parse_board(text, None).unwrap_err().kind(), kind);
    }
}

#[test]
fn a_named_goal_names_the_typo() {
    let error = Puzzle::with_goal("1 2 3 4/4 6 7 8/5 10 11 0".parse().unwrap(), Goal::Standard);
    assert_eq!(
        error.unwrap_err().to_string(),
        "the standard goal needs the tiles 1 to 11, each once: 4 appears twice, 9 is missing"
    );
}

/// A board of any shape, whose tiles are drawn from a few kinds, with one or more blanks.
fn board_under_any_rules() -> impl Strategy<Value = Board> {
    let tile = prop_oneof![
        6 => (0..5u32).prop_map(Tile::Number),
        2 => prop::sample::select(&[9, 10, 12, 100, 123, u32::MAX][..]).prop_map(Tile::Number),
        2 => prop::sample::select(&['a', 'e', 'n', 'x', 'X', 'é', '八'][..]).prop_map(Tile::Letter),
        2 => prop::sample::select(&[Tile::Wall, Tile::Free, Tile::Blank][..]),
    ];
    let sides = || prop_oneof![4 => 1..5usize, 1 => 5..11usize];
    (sides(), sides(), prop::collection::vec(tile, 1..6)).prop_flat_map(|(rows, cols, kinds)| {
        let others = prop_oneof![
            prop::collection::vec(prop::sample::select(kinds), rows * cols - 1),
            Just((1..(rows * cols) as u32).map(Tile::Number).collect()),
        ];
        let last = prop_oneof![5 => Just(Tile::Blank), 1 => Just(Tile::Free)];
        let tiles = (others, last).prop_map(|(others, last)| [others, vec![last]].concat());
        tiles.prop_shuffle().prop_map(move |tiles| {
            let blanks = tiles.iter().filter(|&&tile| tile == Tile::Blank).count();
            Board::with_blanks(Shape::new(rows, cols).unwrap(), tiles, blanks.max(1)).unwrap()
        })
    })
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_board_parses_back_from_its_line_and_from_its_grid(board in board_under_any_rules()) {
        for text in [format!("{board}"), format!("{board:#}")] {
            let read = text.parse::<Board>().map_err(|error| error.to_string());
            prop_assert_eq!(read, Ok(board.clone()), "{}", text);
        }
    }
}

#[test]
fn a_cell_that_is_not_available_is_named_as_the_cause() {
    for (text, line) in
        [("1,2,3\n4,n/a,6\n7,5,8", 2), ("1 2 3/4 N/A 6/7 5 8", 1), ("1,2,3,4,n/a,6,7,5,8", 1)]
    {
        let error = text.parse::<slidetab::Board>().unwrap_err();
        assert!(error.line() == Some(line) && error.cause().starts_with("n/a is"), "{error}");
    }
    assert!("1 n/a 0".parse::<slidetab::Board>().is_ok());
}
