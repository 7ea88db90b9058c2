//! `slidetab._native`: the library's public API, in the plain values that the Python package in
//! `package/` wraps. Signatures and docstrings for users are there.
//!
//! A module uses only those in earlier lines, as `tests/test_layers.py` checks:
//!
//! 1. `error`, `board`, `tables`
//! 2. `arguments`
//! 3. `spelling`, `fields`, `reading`
//! 4. `options`, `binary`, `board_methods`
//! 5. `session`
//! 6. `worker`
//! 7. `chunk`, `files`, `games`, `goals`, `moves`, `questions`, `textbook`
//! 8. `labels`, `pictures`, `stress`

mod arguments;
mod binary;
mod board;
mod board_methods;
mod chunk;
mod error;
mod fields;
mod files;
mod games;
mod goals;
mod labels;
mod moves;
mod options;
mod pictures;
mod questions;
mod reading;
mod session;
mod spelling;
mod stress;
mod tables;
mod textbook;
mod worker;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        binary::{binary_boards, binary_table},
        board::PyBoard,
        chunk::PyChunk,
        files::{check, generate_tasks, read_boards, read_tasks},
        games::{PyGuide, review},
        goals::{build_tables, generate, histogram},
        labels::{distances, heuristics, solvable_mask, solve_all},
        moves::{apply, positions, shorten, verify, verify_all},
        pictures::{render, save},
        questions::{count_solutions, distance, solutions, solvability, solve, within},
        session::Session,
        stress::stress,
        tables::{Tables, after_fork},
        textbook::search,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MOST_CELLS_SHOWN: usize = crate::board_methods::MOST_CELLS_SHOWN;
}
