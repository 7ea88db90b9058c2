//! `solve --trace`: a line for each node expanded.

use std::io::{self, Write};

use slidetab::Solution;
use slidetab::search::Event;
use slidetab::text::Notation;

use super::report::moves;

pub fn write_event(out: &mut dyn Write, event: Event<'_>, notation: Notation) -> io::Result<()> {
    match event {
        Event::Expanded { number, parent, node, .. } => {
            let board = node.board();
            let origin = match parent.zip(node.step) {
                Some((parent, step)) => {
                    let step = &Solution::from_iter([step]);
                    let before = board.before(step).expect("a move can be undone");
                    format!("from #{parent} by {}", notation.write(&before, step))
                }
                None => "start".into(),
            };
            let (g, h, c) = (node.g, node.h, node.c());
            writeln!(out, "#{number:<5} g={g:<3} h={h:<3} c={c:<3} {board}  {origin}")
        }
        Event::Iteration { limit, .. } => writeln!(out, "looking for at most {}", moves(limit)),
        Event::Weighted { weight, .. } => {
            writeln!(out, "looking for an upper bound, by A* on g + {weight}h")
        }
        Event::Found { length, .. } => writeln!(out, "upper bound: {}", moves(length)),
        _ => Ok(()),
    }
}
