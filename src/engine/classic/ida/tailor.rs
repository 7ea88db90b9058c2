//! Chooses the partitions for one board (Lelis and others, 2016).
//!
//! In most nodes of an iteration each tile is only a step or two from where it started. So they
//! keep many of the start's conflicts, and some partitions see those far better than others. The
//! choice is greedy: it samples the iteration's tree, adds the partition that cuts off most of the
//! sample, and repeats.
//!
//! The sample is stratified by depth (Chen, 1992). A node's weight is the number of the tree's
//! nodes that it stands for.

use std::collections::BTreeSet;

use crate::engine::classic::pdb::{MAX_PARTITIONS, MAX_PDBS, PdbCollection, Pool};
use crate::engine::classic::pruning::Pruner;
use crate::puzzle::{BLANK, Direction, Label, Labels};

/// A sample gets one node of each depth for this many nodes of the iteration, within these limits.
const NODES_A_SAMPLE: f64 = 8e6;
const WIDTHS: (f64, f64) = (8.0, 96.0);
/// A node is this much likelier to be sampled for each move that it has to spare.
const GROWTH: f64 = 1.8;

/// The collection for an iteration at `bound` that would otherwise take about `nodes`. There is
/// none if the pool has no partition, or a table is unsound.
pub(crate) fn tailored(
    labels: &Labels,
    pool: &Pool<'_>,
    pruner: &Pruner,
    bound: u64,
    nodes: u64,
) -> Option<PdbCollection> {
    let blank = labels.start_blank();
    let root = Node {
        cells: labels.start.clone(),
        blank,
        moved: BLANK,
        pruner_state: blank as u32,
        distances: pool.distances()?,
        moves_left: bound,
        weight: 1.0,
    };
    let mut next = Some(pool.partitions.iter().max_by_key(|partition| root.bound(partition))?);
    let every_owner = pool.owners(0..root.distances.len());
    let width = (nodes as f64 / NODES_A_SAMPLE).clamp(WIDTHS.0, WIDTHS.1);
    let (chosen, pdbs) = Default::default();
    let mut choice = Choice { labels, pool, pruner, every_owner, width, chosen, pdbs };
    while let Some(partition) = next {
        choice.chosen.push(partition);
        choice.pdbs.extend(partition);
        next = choice.best_addition(&root);
    }
    Some(pool.collection(&choice.chosen))
}

#[derive(Clone)]
struct Node {
    cells: Vec<Label>,
    blank: usize,
    /// The tile that moved last.
    moved: Label,
    pruner_state: u32,
    /// The distance in each PDB of the pool.
    distances: Vec<u8>,
    moves_left: u64,
    weight: f64,
}

impl Node {
    fn bound(&self, partition: &[usize]) -> u64 {
        partition.iter().map(|&pdb| u64::from(self.distances[pdb])).sum()
    }

    /// Brings the distances in the PDBs among `owners` up to date with the last move.
    fn update(&mut self, pool: &Pool<'_>, owners: &[Vec<usize>]) {
        for &pdb in &owners[usize::from(self.moved)] {
            self.distances[pdb] = pool.distance(pdb, &self.cells, self.blank, self.distances[pdb]);
        }
    }
}

struct Choice<'a> {
    labels: &'a Labels,
    pool: &'a Pool<'a>,
    pruner: &'a Pruner,
    /// For each tile, all the pool's PDBs that have it.
    every_owner: Vec<Vec<usize>>,
    /// About how many nodes of each depth a sample has.
    width: f64,
    /// The partitions so far, and their PDBs.
    chosen: Vec<&'a [usize]>,
    pdbs: BTreeSet<usize>,
}

impl<'a> Choice<'a> {
    /// The partition that cuts off most nodes for the PDBs that it adds, if any has room.
    fn best_addition(&self, root: &Node) -> Option<&'a Vec<usize>> {
        if self.chosen.len() == MAX_PARTITIONS {
            return None;
        }
        let sample = self.sample(root);
        let merit = |partition: &'a Vec<usize>| {
            let added = partition.iter().filter(|pdb| !self.pdbs.contains(pdb)).count();
            let cut = sample.iter().filter(|node| node.bound(partition) > node.moves_left);
            let fits = self.pdbs.len() + added <= MAX_PDBS;
            let nodes: f64 = fits.then(|| cut.map(|node| node.weight).sum())?;
            (nodes > 0.0).then_some((nodes / (added + 1) as f64, partition))
        };
        let merits = self.pool.partitions.iter().filter_map(merit);
        merits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, partition)| partition)
    }

    /// A sample of the nodes below `root` that the chosen partitions do not cut off.
    fn sample(&self, root: &Node) -> Vec<Node> {
        let owners = self.pool.owners(self.pdbs.iter().copied());
        let (mut sample, mut layer, mut due) = (Vec::new(), vec![root.clone()], 0.5);
        while !layer.is_empty() {
            let steps = layer.iter().flat_map(|node| Direction::ALL.map(|step| (node, step)));
            let children: Vec<_> =
                steps.filter_map(|(node, step)| self.child(node, step, &owners)).collect();
            let share = children.iter().map(|child| child.1).sum::<f64>() / self.width;
            // Systematic sampling: a child is taken whenever the chances add up to one more.
            layer.clear();
            for (mut child, importance) in children {
                let chance = (importance / share).min(1.0);
                due += chance;
                if due >= 1.0 {
                    due -= 1.0;
                    child.weight /= chance;
                    child.update(self.pool, &self.every_owner);
                    layer.push(child);
                }
            }
            sample.extend_from_slice(&layer);
        }
        sample
    }

    /// The node after `step` unless it is cut off, and a measure of the tree that it stands for.
    fn child(&self, parent: &Node, step: Direction, owners: &[Vec<usize>]) -> Option<(Node, f64)> {
        let pruner_state = self.pruner.after(parent.pruner_state, step)?;
        let blank = self.labels.shape.neighbour(parent.blank, step)?;
        let (moved, moves_left) = (parent.cells[blank], parent.moves_left.checked_sub(1)?);
        let mut child = Node { blank, moved, pruner_state, moves_left, ..parent.clone() };
        child.cells.swap(parent.blank, blank);
        child.update(self.pool, owners);
        let mut tightness = 0.0;
        for partition in &self.chosen {
            let spare = moves_left.checked_sub(child.bound(partition))?;
            tightness += GROWTH.powi(-(spare as i32));
        }
        Some((child, parent.weight / tightness))
    }
}
