//! The library, as JavaScript calls it: text and plain objects in, plain objects out.
//!
//! `calls` serves the npm package, and the rest serves the page. Only a worker calls what may take
//! long: `calls`, `solving` and `tasks`.

mod arranging;
mod calls;
mod game;
mod host;
mod moves;
mod position;
mod replay;
mod setup;
mod shuffling;
mod solving;
mod tasks;
mod upgrade;
mod wording;
