//! The library, as the page calls it: text and plain objects in, plain objects out.
//!
//! Only the worker calls `solving` and `tasks`, which may take long. The page calls the rest.

mod arranging;
mod game;
mod host;
mod moves;
mod plan;
mod position;
mod replay;
mod setup;
mod shuffling;
mod solving;
mod tasks;
mod upgrade;
mod wording;
