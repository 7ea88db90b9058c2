//! A batch of nodes at one depth. Working on many at once lets their table lookups overlap.

use crate::puzzle::{Label, Slide, Space};

/// How a node was made.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// Its parent's place in the layer before.
    pub parent: u32,
    pub slide: Option<Slide>,
}

#[derive(Default)]
pub(super) struct Layer {
    /// A row for each node: its labels, its blanks' cells in order, and the terms of its bound.
    rows: Vec<u16>,
    cells: usize,
    terms: usize,
    width: usize,
    pub edges: Vec<Edge>,
    /// The places of the nodes that have not been pruned, in order.
    pub live: Vec<u32>,
}

impl Layer {
    /// The layer of one board, with room for so many terms.
    pub fn root(start: &[Label], terms: usize) -> Self {
        let mut rows: Vec<u16> = start.iter().copied().chain(Space::blanks_of(start)).collect();
        let (first_term, edges) = (rows.len(), vec![Edge { parent: 0, slide: None }]);
        rows.resize(first_term + terms, 0);
        Self {
            cells: start.len(),
            terms: first_term,
            width: rows.len(),
            rows,
            edges,
            live: vec![0],
        }
    }

    /// The bytes that a node takes.
    pub fn node_bytes(&self) -> u64 {
        (2 * self.width + size_of::<Edge>() + 4) as u64
    }

    /// A node's labels, blanks and terms.
    #[inline(always)]
    pub fn node(&self, place: u32) -> (&[Label], &[u16], &[u16]) {
        let (board, terms) =
            self.rows[place as usize * self.width..][..self.width].split_at(self.terms);
        let (cells, blanks) = board.split_at(self.cells);
        (cells, blanks, terms)
    }

    #[inline(always)]
    pub fn set_term(&mut self, place: u32, term: usize, value: u16) {
        self.rows[place as usize * self.width + self.terms + term] = value;
    }

    /// Becomes the children of the nodes at `places` in `parents`, in order, by the moves that
    /// `allows` takes, given a node's terms and its last move. They keep their parents' terms. Gives the
    /// number of moves tried.
    #[inline]
    pub fn expand(
        &mut self,
        space: &Space,
        parents: &Self,
        places: &[u32],
        allows: impl Fn(&[u16], Option<Slide>, Slide) -> bool,
    ) -> u64 {
        let mut tried = 0;
        (self.cells, self.terms, self.width) = (parents.cells, parents.terms, parents.width);
        self.rows.clear();
        self.edges.clear();
        for &parent in places {
            let (row, last) = (
                &parents.rows[parent as usize * self.width..][..self.width],
                parents.edges[parent as usize].slide,
            );
            space.for_each_slide(&row[self.cells..self.terms], last, |slide| {
                tried += 1;
                if !allows(&row[self.terms..], last, slide) {
                    return;
                }
                let first = self.rows.len();
                self.rows.extend_from_slice(row);
                let (cells, blanks) = self.rows[first..first + self.terms].split_at_mut(self.cells);
                space.slide(cells, slide);
                if let [blank] = blanks {
                    *blank = slide.to;
                } else {
                    blanks
                        .iter_mut()
                        .filter(|cell| **cell == slide.from)
                        .for_each(|cell| *cell = slide.to);
                    blanks.sort_unstable();
                }
                self.edges.push(Edge { parent, slide: Some(slide) });
            });
        }
        self.live.clear();
        self.live.extend(0..self.edges.len() as u32);
        tried
    }
}

/// The moves to the node at `place` in the last of some layers, given the edges of each.
pub(super) fn trace<'a>(
    layers: impl DoubleEndedIterator<Item = &'a [Edge]>,
    mut place: u32,
) -> Vec<Slide> {
    let step_back = |edges: &[Edge]| {
        let edge = edges[place as usize];
        place = edge.parent;
        edge.slide
    };
    let mut slides: Vec<_> = layers.rev().filter_map(step_back).collect();
    slides.reverse();
    slides
}
