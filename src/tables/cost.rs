//! What a table costs in time and memory, known before it is loaded or built.
//!
//! The figures are rough measurements. They decide only when a table is worth having.

use crate::engine::classic::pdb::{self, CombinationRank, Pattern, Tier};
use crate::engine::classic::pruning::{self, Pruner};
use crate::engine::general::Abstraction;
use crate::puzzle::Shape;

/// Names one table file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TableSpec {
    Pdb(Pattern),
    /// For a shape, to a depth.
    Pruner(Shape, usize),
    Variant(Abstraction),
}

/// Where a table is to be had.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Location {
    Memory,
    Cache,
    Nowhere,
}

/// What it would take to get some tables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub seconds: f64,
    /// The most memory in use at any moment, beyond what is in use now.
    pub bytes: u64,
    /// Whether some must be built.
    pub builds: bool,
}

impl TableSpec {
    /// The files that `tier` needs for a board of `shape`, in the order of building.
    pub fn of_tier(tier: &Tier, shape: Shape) -> impl Iterator<Item = Self> {
        let pruner = tier.pruning.map(|depth| Self::Pruner(shape, depth));
        pruner.into_iter().chain(tier.patterns.iter().cloned().map(Self::Pdb))
    }

    pub fn subject(&self) -> String {
        match *self {
            Self::Pdb(ref pattern) => pattern.subject(),
            Self::Pruner(shape, depth) => Pruner::subject(shape, depth),
            Self::Variant(ref abstraction) => abstraction.subject(),
        }
    }

    /// The memory that it takes once it is there, at most.
    pub(super) fn bytes(&self) -> f64 {
        match *self {
            Self::Pdb(ref pattern) => {
                let (size, record) = (pattern.size(), CombinationRank::record_len(pattern.shape));
                size.payload() + size.combinations * record as f64
            }
            Self::Pruner(shape, depth) => pruning::bytes(shape, depth),
            Self::Variant(ref abstraction) => abstraction.entries(),
        }
    }

    /// The further memory that it takes while it is built.
    pub(super) fn scratch_bytes(&self, threads: usize) -> f64 {
        match *self {
            Self::Pdb(ref pattern) => pdb::scratch_bytes(pattern),
            Self::Pruner(shape, depth) => pruning::scratch_bytes(shape, depth, threads),
            Self::Variant(ref abstraction) => abstraction.scratch_bytes(),
        }
    }

    pub(super) fn build_seconds(&self) -> f64 {
        match *self {
            Self::Pdb(ref pattern) => pdb::build_seconds(pattern.size()),
            Self::Pruner(shape, depth) => pruning::build_seconds(shape, depth),
            Self::Variant(ref abstraction) => abstraction.build_seconds(),
        }
    }

    /// Whether the table is saved even when no one asked for it. The same walls seldom come again,
    /// so a batch of such boards would only fill the cache.
    pub(super) fn is_worth_saving(&self) -> bool {
        const LEAST_SECONDS: f64 = 0.02;
        let Self::Variant(abstraction) = self else { return true };
        !abstraction.space.has_walls() && self.build_seconds() > LEAST_SECONDS
    }

    fn load_seconds(&self) -> f64 {
        let records = if let Self::Pdb(pattern) = self { pattern.size().combinations } else { 0.0 };
        self.bytes() * 4e-10 + records * 5e-8
    }
}

impl Cost {
    /// The cost of building `tier` on one thread, with nothing cached.
    pub fn from_nothing(tier: &Tier, shape: Shape) -> Self {
        Self::new(TableSpec::of_tier(tier, shape), 1, |_| Location::Nowhere)
    }

    pub(super) fn new(
        specs: impl Iterator<Item = TableSpec>,
        threads: usize,
        locate: impl Fn(&TableSpec) -> Location,
    ) -> Self {
        let (mut seconds, mut held, mut peak) = (0.0, 0.0, 0.0f64);
        for spec in specs {
            match locate(&spec) {
                Location::Memory => continue,
                Location::Cache => seconds += spec.load_seconds(),
                Location::Nowhere => {
                    seconds += spec.build_seconds() / threads as f64;
                    peak = peak.max(held + spec.bytes() + spec.scratch_bytes(threads));
                }
            }
            held += spec.bytes();
        }
        Self { seconds, bytes: peak.max(held) as u64, builds: peak > 0.0 }
    }
}
