//! Any bytes give moves that print and parse back, or an error with no control codes.

#![no_main]

use slidetab::Board;
use slidetab::text::Notation;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let board = ["1 a 3/4 _ 12/a 8 é", "1 2 3/4 0 6/7 5 8"][text.len() % 2];
    let board: Board = board.parse().unwrap();
    for &notation in Notation::ALL {
        let _ = notation.read_ending_on(&board, text);
        match notation.read(&board, text) {
            Ok(moves) => {
                // A count may stand for millions of moves, too slow to write out letter by letter.
                let head = &moves.iter().take(4096).collect();
                let written = notation.display(&board, head);
                for text in [written.to_string(), written.with_counts().to_string()] {
                    assert_eq!(&notation.read(&board, text.as_bytes()).unwrap(), head);
                }
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});
