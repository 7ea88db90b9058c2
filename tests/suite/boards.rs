//! Boards as people write them.

use crate::common::{any_board, seeded};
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
    assert_eq!(read("9/10/0"), "9/10/0");
    assert_eq!(read("1 2 0/"), "1 2 0/");
    assert_eq!(read("1\n0"), "0/");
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
    assert_eq!(
        read(text),
        "! line 1: this can be read as 2x2 or as 4x4 boards; say which with --size"
    );
    assert_eq!(read_sized(text, Some("4x4")), "1110/1101/1011/x111");
    assert!(read("2 2\n1 2\n3 0").contains("--size"));
    assert_eq!(read_sized("2 2\n1 2\n3 0", Some("2x2")), "1 2/3 0");
    assert_eq!(read_sized("2 2\n1 2\n3 0", Some("3x2")), "2 2/1 2/3 0");
}

#[test]
fn a_fault_names_its_line_and_cause() {
    for (text, expected) in [
        ("", "! line 1: the input holds no board"),
        ("3", "! line 1: no board follows \"3\""),
        ("1 2 3\n4 5\n7 0 8", "! line 2: row 2 has 2 cells, but row 1 has 3"),
        ("#DIV/0!,2,3,0\n1,2,0,3", "! line 1: #DIV/0! is a spreadsheet error"),
        ("123/45/780", "! line 1: row 2 has 2 cells, but row 1 has 3"),
        ("3\n1 2 3 9\n4 5 6\n7 0 8", "! line 2: row 1 has 4 cells, not 3"),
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
        ("4\n1 2 3\n4 5 6\n7 0 8", "! line 4: the 4 on line 1 is not the boards' side"),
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
        (b"2 2\n1 2\n3 0", ReadErrorKind::Ambiguous),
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

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_board_prints_and_parses_back(
        board in any_board(&[(1, 1), (1, 2), (2, 1), (1, 4), (12, 1), (2, 2), (3, 4), (5, 5)]),
        rename in prop::sample::select(&[Tile::Number(0), Tile::Number(77), Tile::Letter('x')][..]),
    ) {
        let tiles = board.tiles().iter().map(|&t| if t == Tile::Number(2) { rename } else { t });
        let renamed = Board::new(board.shape(), tiles.collect()).unwrap();
        for board in [board, renamed] {
            prop_assert_eq!(&board.to_string().parse::<Board>().unwrap(), &board);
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
