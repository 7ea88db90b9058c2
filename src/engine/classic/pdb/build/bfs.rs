//! Breadth-first search from a pattern's goal, a whole bitset of permutations at a time.
//!
//! Each placement has a bitset over the permutations. A horizontal move keeps the permutation, so
//! it is an OR of two bitsets; a vertical move is one fixed rotation. Every move changes the parity
//! of the placement, so a round reads one half of the placements and writes the other, and threads
//! need only take different placements.
//!
//! An entry takes two bits while the table is built: `done`, and the table's own. An entry that
//! is not done but has the table's bit set is on the frontier, and gets its true bit later.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::rotations::{Rotation, Rotations};
use crate::budget::{Limit, Meter, Progress, on_threads};
use crate::engine::classic::pdb::index::{
    CombinationRank, Pattern, PermutationRank, cells_in, place_in,
};
use crate::tables::{Buffer, TableFile};

pub fn build(
    pattern: &Pattern,
    placements: &CombinationRank,
    threads: usize,
    meter: &Meter<'_>,
) -> Result<TableFile, Limit> {
    let permutations = PermutationRank::new(&pattern.symbols);
    let words = permutations.count().div_ceil(64) as usize;
    let bitsets = || Buffer::zeroed(8 * words as u64 * placements.len() as u64);
    let (mut table, mut done) = (bitsets()?, bitsets()?);
    let mut frontier_len = vec![0; placements.len()];
    let mut unseen = vec![permutations.count(); placements.len()];

    let goal =
        placements.records().placement(pattern.cells, pattern.region.trailing_zeros() as usize);
    let rank = permutations.rank(&pattern.symbols) as usize;
    table.words_mut()[goal * words + rank / 64] = 1 << (rank % 64);
    (frontier_len[goal], unseen[goal]) = (1, permutations.count() - 1);

    let moves = Moves::new(placements, meter)?;
    let rotations = Rotations::new(&permutations, pattern.shape.cols() - 1);
    let (subject, evens) = (pattern.subject(), placements.counts[0]);
    // Half of the arrangements of distinct tiles cannot be reached.
    let halved = pattern.is_exact() && permutations.is_additive();
    let entries =
        f64::from(permutations.count()) * placements.len() as f64 / if halved { 2.0 } else { 1.0 };
    let threads = if entries < 1e6 { 1 } else { threads };
    let mut histogram = vec![1];
    // Two rounds that find nothing give the last frontier of each side its true bits.
    while !histogram.ends_with(&[0, 0]) {
        let depth = histogram.len();
        let to_odd = (depth % 2 == 1) == (goal < evens);
        let (first, source_first) = if to_odd { (evens, 0) } else { (0, evens) };
        let (table, source_table) = sides(table.words_mut(), evens * words, to_odd);
        let (done, source_done) = sides(done.words_mut(), evens * words, to_odd);
        let (frontier_len, source_frontier_len) = sides(&mut frontier_len, evens, to_odd);
        let round = Round {
            moves: &moves,
            rotations: &rotations,
            source_table,
            source_done,
            source_frontier_len,
            source_first,
            words,
            last_word: u64::MAX >> (64 * words - permutations.count() as usize),
            old_frontier_bit: depth & 2 == 0,
        };
        let chunk = (8192 / words).clamp(1, 256);
        let bits = table.chunks_mut(chunk * words).zip(done.chunks_mut(chunk * words));
        let counts = frontier_len.chunks_mut(chunk).zip(unseen[first..].chunks_mut(chunk));
        let chunks =
            bits.zip(counts).enumerate().map(|(index, ((table, done), (frontier_len, unseen)))| {
                Chunk { first: first + index * chunk, table, done, frontier_len, unseen }
            });
        let (chunks, found) = (Mutex::new(chunks), AtomicU64::new(0));
        on_threads(threads, || {
            let take = || chunks.lock().ok()?.next().filter(|_| meter.check().is_ok());
            found.fetch_add(std::iter::from_fn(take).map(|s| round.expand(s)).sum(), Relaxed);
        });
        meter.check()?;
        histogram.push(found.into_inner());
        let fraction = (histogram.iter().sum::<u64>() as f64 / entries).min(1.0);
        meter.report(&Progress::Building { table: subject.clone(), fraction });
    }
    histogram.truncate(histogram.len() - 2);
    table.words_mut().iter_mut().for_each(|word| *word = word.to_le());
    Ok(TableFile::new(&subject, histogram, table))
}

/// The side of `items` that a round writes, and the side that it reads.
fn sides<T>(items: &mut [T], evens: usize, to_odd: bool) -> (&mut [T], &[T]) {
    let (even, odd) = items.split_at_mut(evens);
    if to_odd { (odd, even) } else { (even, odd) }
}

/// For each placement, the moves that lead to it: a placement and a rotation, packed.
struct Moves {
    starts: Vec<u32>,
    moves: Vec<u32>,
}

impl Moves {
    fn new(placements: &CombinationRank, meter: &Meter<'_>) -> Result<Self, Limit> {
        let (bitboard, records) = (placements.bitboard, placements.records());
        let (mut starts, mut moves) = (vec![0], Vec::new());
        for (tiles, region) in placements.all() {
            for cell in cells_in(bitboard.around(region) & tiles) {
                for came_from in cells_in(bitboard.around(1 << cell) & region) {
                    let before = tiles ^ (1 << cell) ^ (1 << came_from);
                    let rotation =
                        Rotation::new(place_in(before, came_from), place_in(tiles, cell));
                    let source = records.placement(before, cell) as u32;
                    moves.push(source << Rotation::BITS | u32::from(rotation.0));
                }
            }
            starts.push(moves.len() as u32);
            if starts.len() % 65_536 == 0 {
                meter.check()?;
            }
        }
        Ok(Self { starts, moves })
    }

    fn leading_to(&self, placement: usize) -> impl Iterator<Item = (usize, Rotation)> + Clone {
        let moves =
            &self.moves[self.starts[placement] as usize..self.starts[placement + 1] as usize];
        let rotation = |packed: u32| Rotation((packed & ((1 << Rotation::BITS) - 1)) as u16);
        moves.iter().map(move |&packed| ((packed >> Rotation::BITS) as usize, rotation(packed)))
    }
}

/// What the search for one depth reads: the other side's placements, from `source_first` on.
struct Round<'a> {
    moves: &'a Moves,
    rotations: &'a Rotations<'a>,
    source_table: &'a [u64],
    source_done: &'a [u64],
    /// How many entries of each are on the frontier.
    source_frontier_len: &'a [u32],
    source_first: usize,
    words: usize,
    /// The bits of a bitset's last word that stand for permutations.
    last_word: u64,
    /// The bit that the table stores for this side's old frontier, two moves nearer the goal.
    old_frontier_bit: bool,
}

/// What one thread writes at a time: the bitsets and counts of some placements from `first` on.
struct Chunk<'a> {
    first: usize,
    table: &'a mut [u64],
    done: &'a mut [u64],
    frontier_len: &'a mut [u32],
    unseen: &'a mut [u32],
}

/// One placement's frontier, and the rotation that a move from it makes.
#[derive(Clone, Copy)]
struct Source<'a> {
    table: &'a [u64],
    done: &'a [u64],
    frontier_len: u32,
    rotation: Rotation,
}

impl Source<'_> {
    fn frontier(&self) -> impl Iterator<Item = u64> {
        self.table.iter().zip(self.done).map(|(table, done)| table & !done)
    }
}

impl Round<'_> {
    /// Finds a chunk's entries at this depth, and gives their number.
    fn expand(&self, chunk: Chunk<'_>) -> u64 {
        let (mut reached, mut wanted) = (vec![0; self.words], vec![0; self.words]);
        let mut sources = Vec::new();
        let bitsets = chunk.table.chunks_mut(self.words).zip(chunk.done.chunks_mut(self.words));
        let counts = chunk.frontier_len.iter_mut().zip(chunk.unseen);
        for (placement, ((table, done), (frontier_len, unseen))) in
            (chunk.first..).zip(bitsets.zip(counts))
        {
            if std::mem::take(frontier_len) > 0 {
                self.retire(table, done);
            }
            sources.clear();
            if *unseen > 0 {
                sources.extend(self.sources(placement));
            }
            if sources.is_empty() {
                continue;
            }
            reached.copy_from_slice(done);
            self.gather(&sources, *unseen, &mut reached, &mut wanted);
            for ((table, done), reached) in table.iter_mut().zip(done).zip(&reached) {
                *table |= reached & !*done;
                *frontier_len += (reached & !*done).count_ones();
            }
            *unseen -= *frontier_len;
        }
        chunk.frontier_len.iter().copied().map(u64::from).sum()
    }

    /// Marks a placement's old frontier as done, and gives it its true bit.
    fn retire(&self, table: &mut [u64], done: &mut [u64]) {
        let cleared = if self.old_frontier_bit { 0 } else { u64::MAX };
        for (table, done) in table.iter_mut().zip(done) {
            let frontier = *table & !*done;
            *done |= frontier;
            *table ^= frontier & cleared;
        }
    }

    fn sources(&self, placement: usize) -> impl Iterator<Item = Source<'_>> {
        self.moves.leading_to(placement).filter_map(|(source, rotation)| {
            let source = source - self.source_first;
            let (frontier_len, span) =
                (self.source_frontier_len[source], source * self.words..(source + 1) * self.words);
            (frontier_len > 0).then(|| Source {
                table: &self.source_table[span.clone()],
                done: &self.source_done[span],
                frontier_len,
                rotation,
            })
        })
    }

    /// Adds to `reached`, which lacks `unseen` permutations, all that are a move from the `sources`.
    fn gather(&self, sources: &[Source<'_>], unseen: u32, reached: &mut [u64], wanted: &mut [u64]) {
        for source in sources.iter().filter(|source| source.rotation.is_identity()) {
            reached.iter_mut().zip(source.frontier()).for_each(|(reached, bits)| *reached |= bits);
        }
        for source in sources.iter().filter(|source| !source.rotation.is_identity()) {
            // Either send each entry of the frontier forward, or look back from each one wanted.
            if source.frontier_len < unseen / 2 {
                self.rotations.for_each(source.rotation, source.frontier(), |_, to| {
                    reached[to / 64] |= 1 << (to % 64);
                });
            } else {
                wanted.iter_mut().zip(&*reached).for_each(|(wanted, reached)| *wanted = !reached);
                wanted[self.words - 1] &= self.last_word;
                // A neighbour of an unseen entry is not done, so the table's bit says it all.
                self.rotations.for_each(
                    source.rotation.inverse(),
                    wanted.iter().copied(),
                    |to, from| {
                        reached[to / 64] |=
                            (source.table[from / 64] >> (from % 64) & 1) << (to % 64);
                    },
                );
            }
        }
    }
}
