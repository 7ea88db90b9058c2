//! The library, as the page calls it: text and plain objects in, plain objects out.
//!
//! The page calls `game` and `puzzles` itself, since they answer at once. Only its worker calls
//! `solving` and `tasks`.

mod game;
mod puzzles;
mod solving;
mod tasks;
