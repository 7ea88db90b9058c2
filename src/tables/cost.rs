//! What a table costs in time and memory, known before it is loaded or built.
//!
//! The figures are rough measurements. They decide only when a table is worth having.

/// The seconds that loading takes for each byte.
const SECONDS_A_BYTE: f64 = 4e-10;

/// What is known of one table file before it is loaded or built.
pub(crate) struct TableSpec {
    /// What the table is for, which names it.
    pub subject: String,
    /// The memory that it takes once it is there, at most.
    pub bytes: f64,
    /// The further memory that it takes while it is built.
    pub scratch_bytes: f64,
    /// The time that one core takes to build it.
    pub build_seconds: f64,
    /// The time that it takes to index, once its bytes are loaded.
    pub index_seconds: f64,
    /// Whether it is saved even when no one asked for it.
    pub is_worth_saving: bool,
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

impl Cost {
    /// The cost of building these tables on one thread, with nothing cached.
    pub fn from_nothing(specs: Vec<TableSpec>) -> Self {
        Self::new(specs, 1, |_| Location::Nowhere)
    }

    pub(super) fn new(
        specs: Vec<TableSpec>,
        threads: usize,
        locate: impl Fn(&TableSpec) -> Location,
    ) -> Self {
        let (mut seconds, mut held, mut peak) = (0.0, 0.0, 0.0f64);
        for spec in specs {
            match locate(&spec) {
                Location::Memory => continue,
                Location::Cache => seconds += spec.bytes * SECONDS_A_BYTE + spec.index_seconds,
                Location::Nowhere => {
                    seconds += spec.build_seconds / threads as f64;
                    peak = peak.max(held + spec.bytes + spec.scratch_bytes);
                }
            }
            held += spec.bytes;
        }
        Self { seconds, bytes: peak.max(held) as u64, builds: peak > 0.0 }
    }
}
