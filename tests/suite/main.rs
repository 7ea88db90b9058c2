//! The tests that go through the public API and the command. They are one program, which
//! compiles far sooner than one a file.

#![cfg(feature = "cli")]

mod common;

mod anytime;
mod api;
mod binary;
mod boards;
mod cache;
mod check;
mod commands;
mod corpus;
mod depths;
mod fast;
mod grading;
mod heuristics;
#[cfg(target_os = "linux")]
mod limits;
mod listing;
mod manual;
mod moves;
#[cfg(unix)]
mod outputs;
mod pebbles;
mod render;
mod research;
mod review;
mod rules;
mod rules_cli;
mod setters;
mod shards;
#[cfg(unix)]
mod shells;
mod shorten;
#[cfg(target_os = "linux")]
mod signals;
mod solvability;
mod solver;
mod spellings;
mod spreadsheets;
mod storage;
#[cfg(target_os = "linux")]
mod stress;
mod textbook;
mod textbook_cli;
mod values;
mod worksheets;
