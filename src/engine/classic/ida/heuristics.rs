//! The heuristics and the pruner that a search for one goal has.

use std::sync::Arc;

use crate::engine::classic::heuristic::{IncrementalHeuristic, SparseDistances, Transport};
use crate::engine::classic::pdb::PdbCollection;
use crate::engine::classic::pruning::Pruner;
use crate::puzzle::Labels;

#[derive(Clone)]
pub(crate) struct Heuristics {
    pub transport: Arc<Transport>,
    pub collection: Option<Arc<PdbCollection>>,
    pub pruner: Option<Arc<Pruner>>,
    pub sparse: Option<Arc<SparseDistances>>,
}

impl Heuristics {
    pub fn without_tables(labels: &Labels) -> Self {
        Self {
            transport: Arc::new(Transport::new(labels)),
            collection: None,
            pruner: None,
            sparse: None,
        }
    }

    /// The additive PDBs and their pruner, if there are any.
    pub fn tables(&self) -> Option<(&PdbCollection, &Pruner)> {
        let collection =
            self.collection.as_deref().filter(|collection| collection.exact().is_none());
        collection.zip(self.pruner.as_deref())
    }

    /// The best lower bound that they give for the start.
    pub fn lower_bound(&self, labels: &Labels) -> u64 {
        let start = &labels.start;
        let by_pdbs = self.collection.as_ref().and_then(|pdbs| pdbs.value(start));
        let by_listing = self.sparse.as_ref().map(|distances| distances.value(start));
        labels.round_to_parity(
            self.transport.value(start).max(by_pdbs.max(by_listing).unwrap_or(0)).into(),
        )
    }
}
