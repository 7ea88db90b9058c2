//! `slidetab._native`: the library's public API, in the plain values that the Python package in
//! `package/` wraps. Signatures and docstrings for users are there.

mod arguments;
mod binary;
mod board;
mod chunk;
mod error;
mod fields;
mod generate;
mod labels;
mod moves;
mod options;
mod pictures;
mod questions;
mod session;
mod spelling;
mod tables;
mod tasks;
mod textbook;
mod worker;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        binary::{binary_boards, binary_table},
        board::{PyBoard, read_boards},
        chunk::PyChunk,
        generate::generate,
        labels::{distances, first_moves, heuristics, solvable_mask, solve_all},
        moves::{apply, positions, shorten, verify},
        pictures::render,
        questions::{distance, solutions, solvability, solve, within},
        session::Session,
        tables::{Tables, after_fork, build_tables, histogram},
        tasks::{check, generate_tasks, read_tasks},
        textbook::search,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const UNKNOWN: i64 = crate::labels::UNKNOWN;
    #[pymodule_export]
    const MOST_CELLS_SHOWN: usize = crate::board::MOST_CELLS_SHOWN;
}
