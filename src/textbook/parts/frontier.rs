//! The nodes that wait to be expanded. Their order is most of what tells one search from another.

use super::Run;
use super::chunked::ChunkedVec;
use super::memory::Reservation;
use crate::budget::Limit;

/// First in, first out.
pub struct Queue<'a, T> {
    run: &'a Run<'a>,
    items: ChunkedVec<T>,
    first: u32,
}

impl<'a, T: Copy> Queue<'a, T> {
    pub fn new(run: &'a Run<'a>) -> Self {
        Self { run, items: ChunkedVec::new(&run.memory), first: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), Limit> {
        self.items.push(item)?;
        self.run.note_frontier((self.items.len() - self.first) as usize);
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let item = (self.first < self.items.len()).then(|| self.items[self.first])?;
        self.items.free_before(self.first);
        self.first += 1;
        Some(item)
    }
}

/// Last in, first out.
pub struct Stack<'a, T> {
    run: &'a Run<'a>,
    items: Vec<T>,
    reservation: Reservation,
}

impl<'a, T> Stack<'a, T> {
    pub fn new(run: &'a Run<'a>) -> Self {
        Self { run, items: Vec::new(), reservation: run.memory.reservation() }
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), Limit> {
        self.reservation.push(&mut self.items, item)?;
        self.run.note_frontier(self.items.len());
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }
}

/// Gives the item with the least cost first. Ties go to the deepest, and then to the newest.
///
/// Costs are small whole numbers, and a child's is near its parent's. So a linked stack for
/// each cost and depth takes constant time where a heap would take logarithmic.
pub struct PriorityQueue<'a, T> {
    run: &'a Run<'a>,
    /// There is a layer for each cost in use, and the least cost comes last.
    layers: Vec<Layer>,
    /// Each item and the entry below it.
    entries: ChunkedVec<(T, u32)>,
    /// The top of the stack of entries that are free for reuse.
    free: u32,
    len: usize,
    reservation: Reservation,
}

struct Layer {
    cost: u64,
    /// The top of the stack for each depth. The last stack is not empty.
    tops: Vec<u32>,
    reservation: Reservation,
}

const BOTTOM: u32 = u32::MAX;

impl<'a, T: Copy> PriorityQueue<'a, T> {
    pub fn new(run: &'a Run<'a>) -> Self {
        let (entries, reservation) = (ChunkedVec::new(&run.memory), run.memory.reservation());
        Self { run, layers: Vec::new(), entries, free: BOTTOM, len: 0, reservation }
    }

    #[inline(always)]
    pub fn push(&mut self, cost: u64, depth: u64, item: T) -> Result<(), Limit> {
        let place = match self.layers.iter().rposition(|layer| layer.cost >= cost) {
            Some(place) if self.layers[place].cost == cost => place,
            dearer => self.add_layer(dearer.map_or(0, |place| place + 1), cost)?,
        };
        let Layer { tops, reservation, .. } = &mut self.layers[place];
        while tops.len() <= depth as usize {
            reservation.push(tops, BOTTOM)?;
        }
        let (top, entry) = (&mut tops[depth as usize], self.free);
        *top = if entry == BOTTOM {
            self.entries.push((item, *top))?
        } else {
            (_, self.free) = std::mem::replace(&mut self.entries[entry], (item, *top));
            entry
        };
        self.len += 1;
        self.run.note_frontier(self.len);
        Ok(())
    }

    #[cold]
    fn add_layer(&mut self, place: usize, cost: u64) -> Result<usize, Limit> {
        let layer = Layer { cost, tops: Vec::new(), reservation: self.run.memory.reservation() };
        self.reservation.push(&mut self.layers, layer)?;
        self.layers[place..].rotate_right(1);
        Ok(place)
    }

    /// The next item and its cost.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, T)> {
        let Layer { cost, tops, .. } = self.layers.last_mut()?;
        let top = tops.last_mut()?;
        let (item, below) = &mut self.entries[*top];
        let next = (*cost, *item);
        (*top, *below, self.free) = (*below, self.free, *top);
        while tops.pop_if(|top| *top == BOTTOM).is_some() {}
        if tops.is_empty() {
            self.layers.pop();
        }
        self.len -= 1;
        Some(next)
    }
}
