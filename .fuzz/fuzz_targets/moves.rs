//! Any bytes give moves that print and parse back, or a fault with no control codes.

#![no_main]

use slidetab::Board;
use slidetab::text::Notation;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let board: Board = "1 a 3/4 _ 12/a 8 é".parse().unwrap();
    for notation in [Notation::Blank, Notation::Tile, Notation::Numbers] {
        match notation.read(&board, text) {
            Ok(moves) => {
                let written = notation.write(&board, &moves);
                assert_eq!(notation.read(&board, written.as_bytes()).unwrap(), moves);
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});
