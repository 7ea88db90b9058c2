//! A finite-state machine that rejects move sequences for which there is a better one.
//!
//! `RDLURD` and `DRULDR` do the same to any board. Of all sequences with one effect, a search
//! needs only the shortest, and of those the alphabetically first (Taylor and Korf, 1993).
//! Every stretch of the alphabetically first shortest solution is itself such a sequence, so
//! that solution is never pruned. Sequences are learnt from each cell of the real board, so
//! a state also knows where the blank is, and which moves would leave the board.

use std::collections::VecDeque;
use std::sync::Mutex;

use hashbrown::{HashMap, HashSet, HashTable, hash_table::Entry};

use super::MAX_CELLS;
use crate::budget::{Limit, Meter, on_threads};
use crate::cache::{Buffer, TableFile};
use crate::format::TableError;
use crate::puzzle::{Move, Shape};

/// The machine's transitions: four little-endian `u32` a state. It starts in the state whose
/// number is the blank's cell.
pub(crate) struct Pruner {
    pub(super) file: TableFile,
}

impl Pruner {
    /// Where a rejected move leads.
    pub const REJECT: u32 = u32::MAX;

    pub(super) fn subject(shape: Shape, depth: usize) -> String {
        format!("pruner {shape} depth {depth}")
    }

    pub(super) fn new(shape: Shape, file: TableFile) -> Result<Self, TableError> {
        let (words, rest) = file.payload().as_chunks();
        let states = words.len() / 4;
        let is_state = |&word| {
            let next = u32::from_le_bytes(word);
            next == Self::REJECT || (next as usize) < states
        };
        if !rest.is_empty()
            || words.len() % 4 != 0
            || states < shape.cells()
            || !words.iter().all(is_state)
        {
            return Err(TableError::Damaged("its states do not fit together".into()));
        }
        Ok(Self { file })
    }

    /// For each state, the states after each of [`Move::ALL`], still little-endian.
    pub fn transitions(&self) -> &[[u32; 4]] {
        bytemuck::cast_slice(self.file.payload())
    }

    /// The state after `step`, unless the move is rejected.
    #[inline]
    pub fn after(&self, state: u32, step: Move) -> Option<u32> {
        let next = u32::from_le(self.transitions()[state as usize][step as usize]);
        (next != Self::REJECT).then_some(next)
    }
}

/// How many sequences of `depth` moves, none undoing the last, start in each cell.
pub(super) fn sequences(shape: Shape, depth: usize) -> Vec<f64> {
    let neighbours = shape.neighbours();
    // By cell and by first move.
    let mut counts: Vec<[f64; 4]> =
        neighbours.iter().map(|around| around.map(|to| to.map_or(0.0, |_| 1.0))).collect();
    for _ in 1..depth {
        let longer = |around: &[Option<u16>; 4]| {
            Move::ALL.map(|step| {
                let onward = around[step as usize].map_or([0.0; 4], |to| counts[usize::from(to)]);
                onward.iter().sum::<f64>() - onward[step.opposite() as usize]
            })
        };
        counts = neighbours.iter().map(longer).collect();
    }
    counts.iter().map(|by_move| by_move.iter().sum()).collect()
}

/// Learns every needless sequence of up to `depth` moves.
pub(super) fn build(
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
            let needless = needless_from(cell, &neighbours, depth, meter).unwrap_or_default();
            found.lock().expect("no thread panics")[cell] = needless;
        }
    });
    meter.check()?;
    let machine =
        minimised(&recogniser(&found.into_inner().expect("no thread panics"), &neighbours), shape);
    let mut payload = Buffer::zeroed(16 * machine.len() as u64)?;
    let words = payload.as_chunks_mut().0.iter_mut();
    words.zip(machine.as_flattened()).for_each(|(word, next)| *word = next.to_le_bytes());
    Ok(TableFile::new(&Pruner::subject(shape, depth), Vec::new(), payload))
}

/// Moves as two bits each, the first highest, under a leading 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sequence(u64);

impl Sequence {
    const EMPTY: Self = Self(1);

    fn then(self, step: usize) -> Self {
        Self(self.0 << 2 | step as u64)
    }

    fn steps(self) -> impl Iterator<Item = usize> {
        (0..self.0.ilog2() / 2).rev().map(move |place| (self.0 >> (2 * place) & 3) as usize)
    }

    fn without_first(self) -> Self {
        let lead = 1 << (self.0.ilog2() - 2);
        Self(lead | self.0 & (lead - 1))
    }

    /// The tiles, named by the cells that they start in, and the blank's cell afterwards.
    fn play(self, start: usize, neighbours: &Neighbours) -> ([u8; MAX_CELLS], usize) {
        let (mut tiles, mut blank) = (std::array::from_fn(|cell| cell as u8), start);
        for to in self.steps() {
            let to = neighbours[blank][to].map_or(blank, usize::from);
            <[u8]>::swap(&mut tiles, blank, to);
            blank = to;
        }
        (tiles, blank)
    }
}

type Neighbours = [[Option<u16>; 4]];

/// Breadth-first search in alphabetical order: a sequence that reaches a known board is needless.
fn needless_from(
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
    let mut needless = Vec::new();
    let mut level = vec![(0u64, Sequence::EMPTY)];
    // A move changes the blank's colour, so a board recurs only at depths of one parity.
    let mut known: [HashTable<(u64, Sequence)>; 2] = Default::default();
    known[0].insert_unique(0, level[0], |entry| entry.0);
    for depth in 1..=depth {
        let (known, mut next_level) = (&mut known[depth % 2], Vec::new());
        known.reserve(level.len() * 5 / 2, |entry| entry.0);
        for (index, &(hash, sequence)) in level.iter().enumerate() {
            if index % 16_384 == 0 {
                meter.check()?;
            }
            let (tiles, blank) = sequence.play(start, neighbours);
            for (step, to) in neighbours[blank].iter().enumerate() {
                let (Some(to), longer) = (to.map(usize::from), sequence.then(step)) else {
                    continue;
                };
                if depth > 1 && step == 3 - (sequence.0 & 3) as usize {
                    needless.extend((depth == 2).then_some(longer));
                    continue;
                }
                let hash =
                    hash.wrapping_add(key(tiles[to], blank)).wrapping_sub(key(tiles[to], to));
                let same = |&(other_hash, other): &(u64, Sequence)| {
                    other_hash == hash
                        && other.play(start, neighbours) == longer.play(start, neighbours)
                };
                match known.entry(hash, same, |entry| entry.0) {
                    Entry::Occupied(_) => needless.push(longer),
                    Entry::Vacant(entry) => next_level.push(*entry.insert((hash, longer)).get()),
                }
            }
        }
        level = next_level;
    }
    Ok(needless)
}

/// The Aho-Corasick automaton of the needless sequences, with each state's cell.
fn recogniser(needless: &[Vec<Sequence>], neighbours: &Neighbours) -> Vec<(u16, [u32; 4])> {
    const UNSET: u32 = Pruner::REJECT - 1;
    let sets: Vec<HashSet<Sequence>> =
        needless.iter().map(|s| s.iter().copied().collect()).collect();
    let fresh = |cell: u16| {
        (cell, neighbours[usize::from(cell)].map(|to| to.map_or(Pruner::REJECT, |_| UNSET)))
    };
    let onward = |cell: u16, step: usize| neighbours[usize::from(cell)][step].unwrap_or(cell);
    let mut states: Vec<_> = (0..neighbours.len() as u16).map(fresh).collect();
    for (start, sequences) in needless.iter().enumerate() {
        for &sequence in sequences {
            let steps: Vec<usize> = sequence.steps().collect();
            // If it is needless without its first move, that shorter rule covers it.
            if sets[usize::from(onward(start as u16, steps[0]))].contains(&sequence.without_first())
            {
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

/// Merges the states that accept the same futures, so that more of the machine stays cached.
fn minimised(states: &[(u16, [u32; 4])], shape: Shape) -> Vec<[u32; 4]> {
    let mut classes: Vec<u32> = states.iter().map(|&(cell, _)| cell.into()).collect();
    let mut count = shape.cells();
    loop {
        let class_of = |next: u32| classes.get(next as usize).copied().unwrap_or(Pruner::REJECT);
        let (mut numbers, mut machine) = (HashMap::new(), Vec::new());
        let refine = |(&class, (_, nexts)): (&u32, &(u16, [u32; 4]))| {
            *numbers.entry((class, nexts.map(class_of))).or_insert_with_key(|&(_, nexts)| {
                machine.push(nexts);
                machine.len() as u32 - 1
            })
        };
        let refined = classes.iter().zip(states).map(refine).collect();
        if machine.len() == count {
            return machine;
        }
        (classes, count) = (refined, machine.len());
    }
}
