//! The pruner against plain breadth-first search.

use super::*;
use crate::budget::{Budget, Meter};

#[test]
fn a_pruner_keeps_exactly_the_first_shortest_way_to_each_board() {
    let (shape, depth) = (Shape::new(3, 4).unwrap(), 12);
    let file = build(shape, depth, 2, &Meter::start(&Budget::new(), None)).unwrap();
    let pruner = Pruner::new(shape, file).unwrap();
    for blank in 0..shape.cells() {
        let start: Vec<usize> = (0..shape.cells()).collect();
        let mut seen = std::collections::HashSet::from([start.clone()]);
        let mut layer = vec![(start, blank, blank as u32)];
        for moves in 1..=depth + 2 {
            let mut next_layer = Vec::new();
            for ((board, blank, state), step) in
                layer.iter().flat_map(|n| Direction::ALL.map(|s| (n, s)))
            {
                let mut next = board.clone();
                let to = shape.neighbour(*blank, step).inspect(|&to| next.swap(*blank, to));
                let (is_first, kept) =
                    (to.is_some() && seen.insert(next.clone()), pruner.after(*state, step));
                // Past its depth it lets some duplicates through, but still drops nothing else.
                assert!(kept.is_some() == is_first || (moves > depth && !is_first && to.is_some()));
                next_layer
                    .extend(kept.filter(|_| is_first).map(|state| (next, to.unwrap(), state)));
            }
            layer = next_layer;
        }
    }
}
