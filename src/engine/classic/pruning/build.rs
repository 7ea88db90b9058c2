//! Learns the redundant move sequences by breadth-first search, and compiles them into the
//! automaton (Aho and Corasick, 1975).

use std::collections::VecDeque;
use std::sync::Mutex;

use hashbrown::{HashMap, HashSet, HashTable, hash_table::Entry};

use super::{MAX_CELLS, Pruner};
use crate::budget::{Limit, Meter, on_threads};
use crate::puzzle::{Direction, PackedMoves, Shape};
use crate::tables::{Buffer, TableFile};

/// Learns every redundant sequence of up to `depth` moves.
pub(crate) fn build(
    shape: Shape,
    depth: usize,
    threads: usize,
    meter: &Meter<'_>,
) -> Result<TableFile, Limit> {
    let neighbours = shape.neighbours();
    let (cells, found) =
        (Mutex::new(0..shape.cells()), Mutex::new(vec![Vec::new(); shape.cells()]));
    on_threads(threads, || {
        while let Some(cell) = cells.lock().ok().and_then(|mut cells| cells.next()) {
            let redundant = redundant_from(cell, &neighbours, depth, meter).unwrap_or_default();
            found.lock().expect("no thread panics")[cell] = redundant;
        }
    });
    meter.check()?;
    let automaton =
        minimised(&recogniser(&found.into_inner().expect("no thread panics"), &neighbours), shape);
    let mut payload = Buffer::zeroed(16 * automaton.len() as u64)?;
    let words = payload.as_chunks_mut().0.iter_mut();
    words.zip(automaton.as_flattened()).for_each(|(word, next)| *word = next.to_le_bytes());
    Ok(TableFile::new(&Pruner::subject(shape, depth), Vec::new(), payload))
}

type Sequence = PackedMoves<u64>;

/// After `sequence`: the tiles, named by the cells that they start in, and the blank's cell.
fn play(sequence: Sequence, start: usize, neighbours: &Neighbours) -> ([u8; MAX_CELLS], usize) {
    let (mut tiles, mut blank) = (std::array::from_fn(|cell| cell as u8), start);
    for step in sequence.moves() {
        let to = neighbours[blank][step as usize].map_or(blank, usize::from);
        <[u8]>::swap(&mut tiles, blank, to);
        blank = to;
    }
    (tiles, blank)
}

type Neighbours = [[Option<u16>; 4]];

/// Breadth-first search in alphabetical order: a sequence that reaches a known board is redundant.
fn redundant_from(
    start: usize,
    neighbours: &Neighbours,
    depth: usize,
    meter: &Meter<'_>,
) -> Result<Vec<Sequence>, Limit> {
    // A board's hash is the sum of a key for each tile's cell. Equal hashes are replayed.
    let key = |tile: u8, cell: usize| {
        let mixed =
            (u64::from(tile) << 8 | cell as u64 | 1 << 20).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
    };
    let mut redundant = Vec::new();
    let mut layer = vec![(0u64, Sequence::empty())];
    // A move changes the blank's colour, so a board recurs only at depths of one parity.
    let mut known: [HashTable<(u64, Sequence)>; 2] = Default::default();
    known[0].insert_unique(0, layer[0], |entry| entry.0);
    for depth in 1..=depth {
        let (known, mut next_layer) = (&mut known[depth % 2], Vec::new());
        known.reserve(layer.len() * 5 / 2, |entry| entry.0);
        for (index, &(hash, sequence)) in layer.iter().enumerate() {
            if index % 16_384 == 0 {
                meter.check()?;
            }
            let (tiles, blank) = play(sequence, start, neighbours);
            for (step, to) in Direction::ALL.into_iter().zip(neighbours[blank]) {
                let (Some(to), longer) = (to.map(usize::from), sequence.then(step)) else {
                    continue;
                };
                if sequence.is_undone_by(step) {
                    redundant.extend((depth == 2).then_some(longer));
                    continue;
                }
                let hash =
                    hash.wrapping_add(key(tiles[to], blank)).wrapping_sub(key(tiles[to], to));
                let same = |&(other_hash, other): &(u64, Sequence)| {
                    other_hash == hash
                        && play(other, start, neighbours) == play(longer, start, neighbours)
                };
                match known.entry(hash, same, |entry| entry.0) {
                    Entry::Occupied(_) => redundant.push(longer),
                    Entry::Vacant(entry) => next_layer.push(*entry.insert((hash, longer)).get()),
                }
            }
        }
        layer = next_layer;
    }
    Ok(redundant)
}

/// The Aho-Corasick automaton of the redundant sequences, with each state's cell.
fn recogniser(redundant: &[Vec<Sequence>], neighbours: &Neighbours) -> Vec<(u16, [u32; 4])> {
    const UNSET: u32 = Pruner::REJECT - 1;
    let sets: Vec<HashSet<Sequence>> =
        redundant.iter().map(|s| s.iter().copied().collect()).collect();
    let fresh = |cell: u16| {
        (cell, neighbours[usize::from(cell)].map(|to| to.map_or(Pruner::REJECT, |_| UNSET)))
    };
    let onward = |cell: u16, step: usize| neighbours[usize::from(cell)][step].unwrap_or(cell);
    let mut states: Vec<_> = (0..neighbours.len() as u16).map(fresh).collect();
    for (start, sequences) in redundant.iter().enumerate() {
        for &sequence in sequences {
            let steps: Vec<usize> = sequence.moves().map(|step| step as usize).collect();
            // If it is redundant without its first move, that shorter rule covers it.
            let rest = sequence.moves().skip(1).fold(Sequence::empty(), Sequence::then);
            if sets[usize::from(onward(start as u16, steps[0]))].contains(&rest) {
                continue;
            }
            let mut state = start;
            for &step in &steps[..steps.len() - 1] {
                if states[state].1[step] == UNSET {
                    states[state].1[step] = states.len() as u32;
                    states.push(fresh(onward(states[state].0, step)));
                }
                state = states[state].1[step] as usize;
            }
            states[state].1[steps[steps.len() - 1]] = Pruner::REJECT;
        }
    }
    // Where no sequence goes on, a state behaves as its longest suffix that is a state does.
    let mut queue: VecDeque<(usize, Option<usize>)> =
        (0..neighbours.len()).map(|s| (s, None)).collect();
    while let Some((state, suffix)) = queue.pop_front() {
        for step in 0..4 {
            let by_suffix =
                suffix.map_or(onward(states[state].0, step).into(), |s| states[s].1[step]);
            match states[state].1[step] {
                Pruner::REJECT => {}
                UNSET => states[state].1[step] = by_suffix,
                _ if by_suffix == Pruner::REJECT => states[state].1[step] = by_suffix,
                child => queue.push_back((child as usize, Some(by_suffix as usize))),
            }
        }
    }
    states
}

/// Merges the states that accept the same futures, so that more of the automaton stays cached.
fn minimised(states: &[(u16, [u32; 4])], shape: Shape) -> Vec<[u32; 4]> {
    let mut classes: Vec<u32> = states.iter().map(|&(cell, _)| cell.into()).collect();
    let mut count = shape.cells();
    loop {
        let class_of = |next: u32| classes.get(next as usize).copied().unwrap_or(Pruner::REJECT);
        let (mut numbers, mut automaton) = (HashMap::new(), Vec::new());
        let refine = |(&class, (_, nexts)): (&u32, &(u16, [u32; 4]))| {
            *numbers.entry((class, nexts.map(class_of))).or_insert_with_key(|&(_, nexts)| {
                automaton.push(nexts);
                automaton.len() as u32 - 1
            })
        };
        let refined = classes.iter().zip(states).map(refine).collect();
        if automaton.len() == count {
            return automaton;
        }
        (classes, count) = (refined, automaton.len());
    }
}
