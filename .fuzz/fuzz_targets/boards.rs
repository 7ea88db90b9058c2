//! Any bytes give boards that print and parse back, or an error with a line and no control codes.

#![no_main]

use slidetab::text::BoardReader;
use slidetab::{Board, Shape};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&sides, file)) = input.split_first() else { return };
    let size = Shape::new(usize::from(sides / 16), usize::from(sides % 16)).ok();
    let blank = [None, None, Some("#"), Some("9")][file.len() % 4];
    let mut boards = BoardReader::new(file).size(size).blank(blank).pairs(file.len() % 3 == 0);
    for board in boards.by_ref() {
        match board {
            Ok(board) => {
                assert!(size.is_none_or(|size| size == board.shape()));
                for text in [format!("{board}"), format!("{board:#}")] {
                    assert_eq!(text.parse::<Board>().unwrap(), board);
                }
            }
            Err(error) => {
                assert!(error.line().is_some() && !error.to_string().contains(char::is_control));
            }
        }
    }
    assert!(boards.take_notes().iter().all(|note| !note.to_string().contains(char::is_control)));
});
