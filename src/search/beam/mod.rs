//! Beam search: breadth-first, keeping only the most promising boards at each depth.
//!
//! It proves nothing, but its time is fixed by its width, and its solutions are short.

use hashbrown::HashSet;

use crate::budget::{Limit, Meter};
use crate::pdb::PdbCollection;
use crate::pruning::Pruner;
use crate::puzzle::{Label, Move};
use crate::search::expander::{BatchEvaluator, Expander, Node, WithEvaluator, with_direct};

/// The most memory that a beam takes for each board of its width.
pub(crate) const BYTES_A_BOARD: u64 = 3200;

pub(crate) struct Beam<'a> {
    pub start: &'a [Label],
    pub collection: &'a PdbCollection,
    pub pruner: &'a Pruner,
    pub width: usize,
    /// Only a solution of at most this many moves is wanted.
    pub longest: usize,
    pub meter: &'a Meter<'a>,
}

impl Beam<'_> {
    pub fn run(self) -> Result<Option<Vec<Move>>, Limit> {
        with_direct(self.collection, self)
    }
}

impl WithEvaluator<'_> for Beam<'_> {
    type Output = Result<Option<Vec<Move>>, Limit>;

    fn run<const CELLS: usize, B: BatchEvaluator<CELLS>>(self, evaluator: B) -> Self::Output {
        let made = Expander::new(evaluator, self.pruner, self.collection.shape, self.start);
        let Some((mut expander, root)) = made else { return Ok(None) };
        let mut beam = vec![root];
        let (mut successors, mut ranking, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        // For each depth and board: its parent's place in the beam, and the move from there.
        let mut links: Vec<Vec<u32>> = Vec::new();
        while beam.first().is_some_and(|best| !best.is_goal()) {
            let moves_left = (self.longest - links.len()).min(i16::MAX as usize) as u16;
            successors.clear();
            for parents in beam.chunks(32 * B::BATCH) {
                let expand = |batch| {
                    let batch = expander.load(batch);
                    expander.expand(batch, moves_left, &mut successors)
                };
                self.meter.spend(parents.chunks(B::BATCH).map(expand).sum())?;
            }
            // Each partition sees other conflicts, so their sum tells more than their best.
            let score = |node: &Node<CELLS, _>| node.bounds.into_iter().map(u64::from).sum::<u64>();
            ranking.clear();
            ranking
                .extend(successors.iter().zip(0..).map(|(node, index)| score(node) << 32 | index));
            if ranking.len() > self.width {
                ranking.select_nth_unstable(self.width);
                ranking.truncate(self.width);
            }
            ranking.sort_unstable();

            seen.clear();
            beam.clear();
            let best = ranking.iter().map(|&rank| &successors[rank as u32 as usize]);
            beam.extend(best.filter(|node| seen.insert(node.cells)));
            links.push(beam.iter().map(|node| node.path.0 as u32).collect());
            for (node, place) in beam.iter_mut().zip(0..) {
                (node.path.0, node.depth) = (place, 0);
            }
        }
        let mut place = 0;
        let step_back = |links: &Vec<u32>| {
            let link = links[place] as usize;
            place = link / 4;
            Move::ALL[link % 4]
        };
        let mut moves: Option<Vec<_>> =
            (!beam.is_empty()).then(|| links.iter().rev().map(step_back).collect());
        moves.iter_mut().for_each(|moves| moves.reverse());
        Ok(moves)
    }
}
