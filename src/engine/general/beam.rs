//! Beam search: breadth-first, keeping at each depth only the boards with the best scores.

use twox_hash::XxHash3_64;

use super::layer::{Edge, Layer, trace};
use super::score::UNIT;
use super::{Bound, Score};
use crate::budget::{Limit, Meter};
use crate::puzzle::{Label, Slide, Space};

/// What a move of the bound adds to a board's rank.
const BOUND_WEIGHT: u32 = 2 * UNIT as u32;
/// A board's rank is less this percentage of the amount by which the best board with its blank's
/// cell trails the best of all. Otherwise the beam fills with variations on one corner.
const DIVERSITY: i32 = 50;

pub(crate) struct Beam<'a> {
    pub space: &'a Space,
    pub bound: &'a Bound,
    pub score: &'a Score,
    pub width: usize,
    /// Only a solution of at most this many moves is wanted.
    pub longest: u64,
    /// It gives up after this many moves that lead to no better board.
    pub patience: u64,
    /// The bytes that it may hold. It is narrower than `width` if need be.
    pub memory: u64,
    pub meter: &'a Meter<'a>,
}

impl Beam<'_> {
    /// The moves to the goal, or else as an error those to the best board that it met.
    pub fn run(&self, start: &[Label]) -> Result<Result<Vec<Slide>, Vec<Slide>>, Limit> {
        let Self { space, bound, longest, meter, .. } = *self;
        let (mut parents, mut children) = (bound.root(start), Layer::default());
        let children_a_node = 2 + space.slides(start).len() as u64;
        let bytes =
            3 * children_a_node * (parents.node_bytes() + 24) + longest * size_of::<Edge>() as u64;
        let width = self.width.min((self.memory / (bytes + 128)) as usize).max(1);
        // Parts of the hashes of recent boards. A clash only loses a board or keeps one twice.
        let mut recent = vec![0u32; (16 * width).next_power_of_two().max(1 << 12)];
        // The edges of each depth's kept nodes, and for each node of `parents` its place among those and its score.
        let (mut kept, mut numbers, mut scores) = (vec![parents.edges.clone()], vec![0], vec![0]);
        let (mut best, mut best_depth, mut best_number) = (i32::MAX, 0, 0);
        let (mut pending, mut scratch) = (Vec::new(), Vec::new());
        let moves_to = |kept: &[Vec<Edge>], number| trace(kept.iter().map(Vec::as_slice), number);
        if space.is_goal(start) {
            return Ok(Ok(Vec::new()));
        }
        for depth in 1..=longest {
            meter.spend(children.expand(space, &parents, &parents.live, |_, _, _| true))?;
            bound.prune(
                &mut children,
                u32::try_from(longest - depth).unwrap_or(u32::MAX),
                &mut pending,
            );
            drop_recent(&mut children, &mut recent);
            let mut next_scores = vec![0; children.edges.len()];
            for &place in &children.live {
                let Edge { parent, slide } = children.edges[place as usize];
                let change =
                    |slide| self.score.change(space, children.node(place).0, slide, &mut scratch);
                next_scores[place as usize] = scores[parent as usize] + slide.map_or(0, change);
            }
            scores = next_scores;
            let is_goal = |&place: &u32| space.is_goal(children.node(place).0);
            let goal = children.live.iter().copied().find(is_goal);
            let leader = self.select(&mut children, &scores, width);
            if let Some(goal) = goal {
                children.live = vec![goal];
            }
            let edge = |&place: &u32| children.edges[place as usize];
            kept.push(
                children
                    .live
                    .iter()
                    .map(edge)
                    .map(|it| Edge { parent: numbers[it.parent as usize], ..it })
                    .collect(),
            );
            numbers.resize(children.edges.len(), 0);
            (0..).zip(&children.live).for_each(|(number, &place)| numbers[place as usize] = number);
            match leader {
                _ if goal.is_some() => return Ok(Ok(moves_to(&kept, 0))),
                Some((rank, place)) if rank < best => {
                    (best, best_depth, best_number) = (rank, depth, numbers[place as usize])
                }
                Some(_) if depth < best_depth + self.patience => {}
                _ => break,
            }
            std::mem::swap(&mut parents, &mut children);
        }
        Ok(Err(moves_to(&kept[..=best_depth as usize], best_number)))
    }

    /// Leaves the best `width` nodes live, and gives the rank and place of the very best.
    fn select(&self, layer: &mut Layer, scores: &[i32], width: usize) -> Option<(i32, u32)> {
        let rank = |&place: &u32| {
            (
                scores[place as usize] + self.bound.mean(layer.node(place).2, BOUND_WEIGHT) as i32,
                place,
            )
        };
        let mut ranks: Vec<(i32, u32)> = layer.live.iter().map(rank).collect();
        let leader = ranks.iter().copied().min()?;
        if ranks.len() > width {
            let blank = |place: u32| {
                usize::from(layer.edges[place as usize].slide.map_or(0, |slide| slide.to))
            };
            let mut best_by_cell = vec![i32::MAX; self.space.len()];
            for &(rank, place) in &ranks {
                best_by_cell[blank(place)] = rank.min(best_by_cell[blank(place)]);
            }
            // Ties are broken at random, and the leader never loses one.
            let key = |&(rank, place): &(i32, u32)| {
                let rank = rank - (best_by_cell[blank(place)] - leader.0) * DIVERSITY / 100;
                i64::from(rank) << 32 | i64::from((place ^ leader.1).wrapping_mul(0x9e37_79b9))
            };
            let keys: Vec<i64> = ranks.iter().map(key).collect();
            let cut_off = *keys.clone().select_nth_unstable(width).1;
            let mut keys = keys.into_iter();
            ranks.retain(|_| keys.next() < Some(cut_off));
            layer.live = ranks.into_iter().map(|(_, place)| place).collect();
        }
        Some(leader)
    }
}

fn drop_recent(layer: &mut Layer, recent: &mut [u32]) {
    let mut live = std::mem::take(&mut layer.live);
    live.retain(|&place| {
        let hash = XxHash3_64::oneshot(bytemuck::cast_slice(layer.node(place).0));
        let tag = (hash >> 32) as u32 | 1;
        std::mem::replace(&mut recent[hash as usize & (recent.len() - 1)], tag) != tag
    });
    layer.live = live;
}
