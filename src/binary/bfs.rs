//! Fills the built-in table by breadth-first search from every goal.
//!
//! Only `build.rs` runs this, so it imports only `state` and `layout`.

use super::layout::{Layout, SYMMETRIES, VIEW_BITS};
use super::state::State;

/// The table's payload, and how many ordered pairs lie at each distance.
pub(crate) fn all_pairs() -> (Vec<u8>, Vec<u64>) {
    let (index, entries) = index();
    let layout = Layout::new(&index).expect("the index is whole");
    let mut distances = vec![None; entries];
    let mut histogram = Vec::new();
    for goal in State::all() {
        for (start, distance) in breadth_first(goal) {
            let place = layout.place(start, goal).expect("the index is whole");
            let shared = *distances[place].get_or_insert(distance);
            assert_eq!(shared, distance, "pairs that share an entry must agree");
            histogram.resize(histogram.len().max(usize::from(distance) + 1), 0);
            histogram[usize::from(distance)] += 1;
        }
    }
    let distances = distances.into_iter().map(|entry| entry.expect("every entry is reached"));
    (index.into_iter().chain(distances).collect(), histogram)
}

/// Every board that reaches `goal`, with its distance.
fn breadth_first(goal: State) -> Vec<(State, u8)> {
    let mut seen = [false; State::COUNT];
    seen[goal.index()] = true;
    let mut queue = vec![(goal, 0)];
    let mut next = 0;
    while let Some(&(state, distance)) = queue.get(next) {
        next += 1;
        for neighbour in state.neighbours().into_iter().flatten() {
            if !std::mem::replace(&mut seen[neighbour.index()], true) {
                queue.push((neighbour, distance + 1));
            }
        }
    }
    queue
}

/// The `goals` and `ranks` sections, and the number of distances that they point into.
fn index() -> (Vec<u8>, usize) {
    let mut class_sizes = [0u16; 9];
    let mut ranks = Vec::new();
    for state in State::all() {
        ranks.push(class_sizes[state.ones() as usize]);
        class_sizes[state.ones() as usize] += 1;
    }

    let mut bytes = Vec::new();
    let mut rows = vec![None; State::COUNT];
    let mut entries = 0;
    for goal in State::all() {
        let views = (0..SYMMETRIES).flat_map(|symmetry| {
            let turned = turned(goal, symmetry);
            [0, 0xff].map(|invert| (turned.index() ^ invert, symmetry * State::COUNT + invert))
        });
        let (least, view) = views.min().expect("there are sixteen views");
        let row = *rows[least].get_or_insert_with(|| {
            let row = entries;
            entries += usize::from(class_sizes[State::from_index(least).ones() as usize]);
            row
        });
        bytes.extend(((row << VIEW_BITS | view) as u32).to_le_bytes());
    }
    for symmetry in 0..SYMMETRIES {
        let rank = |start: State| ranks[turned(start, symmetry).index()];
        bytes.extend(State::all().flat_map(|start| rank(start).to_le_bytes()));
    }
    (bytes, entries)
}

/// A board under one of the square's eight symmetries.
fn turned(state: State, symmetry: usize) -> State {
    let image = |cell: u32| {
        let row = if symmetry & 1 == 0 { cell / 3 } else { 2 - cell / 3 };
        let col = if symmetry & 2 == 0 { cell % 3 } else { 2 - cell % 3 };
        if symmetry & 4 == 0 { 3 * row + col } else { 3 * col + row }
    };
    let cells = (0..9).map(|cell| (state.cells() >> cell & 1) << image(cell)).sum();
    State::new(image(state.blank()), cells)
}
