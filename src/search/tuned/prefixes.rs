//! Cuts the search tree into subtrees, each named by its first moves, for threads and shards.

use std::{fmt, str::FromStr};

use twox_hash::XxHash3_64;

use super::Iteration;
use crate::puzzle::{Move, Shape};
use crate::table::Pruner;

/// A subtree is worth a thread's while, and keeps batches full, from about this many nodes.
const NODES_A_SUBTREE: u64 = 4_000;
/// Most subtrees die at once and a few are huge, so even two threads need many.
const SUBTREES: std::ops::Range<u64> = 16..20_000;
/// A prefix is held in 64 bits.
const LONGEST: u64 = 30;

/// One of several fixed, disjoint shares of a search, written `I/N` with I from 1 to N.
///
/// A move sequence belongs to the shard that a hash of its first moves names. That depends
/// only on the board's shape, the blank's cell and N, never on tables, threads or the release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The most shards that one search can have.
    pub const MAX_COUNT: u32 = 4096;

    /// Shard number `index` of `count`, if `1 <= index <= count <= MAX_COUNT`.
    pub fn new(index: u32, count: u32) -> Option<Self> {
        ((1..=count).contains(&index) && count <= Self::MAX_COUNT).then_some(Self { index, count })
    }

    /// How deep duplicates are pruned in a shard. Which of two equivalent solutions survives
    /// decides which shards find one, so this must not depend on what is cached.
    pub(crate) fn pruning(shape: Shape) -> Option<usize> {
        match shape.cells() {
            17..=25 => Some(14),
            ..=crate::table::MAX_CELLS => Some(10),
            _ => None,
        }
    }

    fn owns(self, prefix: Prefix) -> bool {
        XxHash3_64::oneshot(&prefix.moves.to_le_bytes()) % u64::from(self.count)
            == u64::from(self.index - 1)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = crate::text::ReadError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(index, count): (&str, &str)| Self::new(index.parse().ok()?, count.parse().ok()?);
        text.split_once('/').and_then(parse).ok_or_else(|| {
            Self::Err::new(format!(
                "a shard is I/N, with I from 1 to N and N at most {}",
                Self::MAX_COUNT
            ))
        })
    }
}

/// The first moves of a subtree.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// Two bits a move, the first highest, under a leading 1.
    moves: u64,
    blank: u32,
    pruner_state: u32,
}

impl Prefix {
    pub fn write_to(self, moves: &mut Vec<Move>) {
        moves.clear();
        moves.extend(unpack(self.moves, self.moves.ilog2() / 2));
    }

    /// The prefixes that are one move longer, in alphabetical order.
    fn longer(self, shape: Shape, pruner: Option<&Pruner>) -> impl Iterator<Item = Self> {
        let undoes = move |step: Move| self.moves > 1 && step.opposite() as u64 == self.moves & 3;
        Move::ALL.into_iter().filter(move |&step| !undoes(step)).filter_map(move |step| {
            Some(Self {
                moves: self.moves << 2 | step as u64,
                blank: shape.neighbour(self.blank as usize, step)? as u32,
                pruner_state: pruner.map_or(Some(0), |p| p.after(self.pruner_state, step))?,
            })
        })
    }
}

/// The last `len` moves in `bits`, two bits each.
pub(super) fn unpack(bits: u64, len: u32) -> impl Iterator<Item = Move> {
    (0..len).rev().map(move |place| Move::ALL[(bits >> (2 * place) & 3) as usize])
}

/// The subtrees that make up an iteration, or its shard, in alphabetical order.
pub(super) fn for_iteration(iteration: &Iteration<'_>) -> Vec<Prefix> {
    let (shape, blank) = (iteration.labels.shape, iteration.labels.start_blank() as u32);
    let root = vec![Prefix { moves: 1, blank, pruner_state: blank }];
    let (pruner, longest) = (iteration.tools.pruner.as_deref(), iteration.bound.min(LONGEST));
    // Lengthens `prefixes` from `len` moves until there are `wanted`, or they have `longest`.
    let deepen = |mut prefixes: Vec<Prefix>, mut len: u64, longest: u64, wanted: u64, pruner| {
        while len < longest && (prefixes.len() as u64) < wanted {
            prefixes = prefixes.iter().flat_map(|prefix| prefix.longer(shape, pruner)).collect();
            len += 1;
        }
        (prefixes, len)
    };
    let (prefixes, len) = match iteration.shard {
        None => (root, 0),
        Some(shard) => {
            let wanted = (64 * u64::from(shard.count)).max(8192);
            let (_, len) = deepen(root.clone(), 0, longest, wanted, None);
            let (mut prefixes, _) = deepen(root, 0, len, u64::MAX, pruner);
            prefixes.retain(|&prefix| shard.owns(prefix));
            (prefixes, len)
        }
    };
    let wanted = (iteration.expected_nodes / NODES_A_SUBTREE).min(SUBTREES.end);
    if wanted < SUBTREES.start {
        return prefixes;
    }
    // A shard's shorter solutions were looked for in earlier iterations, so none is lost.
    deepen(prefixes, len, longest, wanted, pruner).0
}
