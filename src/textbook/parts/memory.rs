//! The bytes that a search holds. Each is asked for before it is allocated.

use std::cell::Cell;
use std::rc::Rc;

use crate::budget::Limit;

pub struct Memory(Rc<Usage>);

struct Usage {
    limit: u64,
    held: Cell<u64>,
    peak: Cell<u64>,
}

impl Memory {
    pub fn new(limit: u64) -> Self {
        Self(Rc::new(Usage { limit, held: Cell::new(0), peak: Cell::new(0) }))
    }

    /// The most bytes held at once.
    pub fn peak(&self) -> u64 {
        self.0.peak.get()
    }

    pub fn reservation(&self) -> Reservation {
        Reservation { usage: Rc::clone(&self.0), bytes: 0 }
    }
}

/// The bytes of one container, which go back when it is dropped.
pub struct Reservation {
    usage: Rc<Usage>,
    bytes: u64,
}

impl Reservation {
    /// Replaces a block of `old` bytes by one of `new`. There must be room for both at once,
    /// since an allocator may copy the old block or be slow to reuse it.
    pub fn resize(&mut self, old: usize, new: usize) -> Result<(), Limit> {
        if self.usage.held.get() + new as u64 > self.usage.limit {
            return Err(Limit::Memory);
        }
        self.release(old);
        self.bytes += new as u64;
        let Usage { held, peak, .. } = &*self.usage;
        held.set(held.get() + new as u64);
        peak.set(peak.get().max(held.get()));
        Ok(())
    }

    pub fn release(&mut self, bytes: usize) {
        self.bytes -= bytes as u64;
        self.usage.held.set(self.usage.held.get() - bytes as u64);
    }

    /// Raises the capacity of `items`, all of which is in this reservation.
    #[cold]
    pub fn grow<T>(&mut self, items: &mut Vec<T>, capacity: usize) -> Result<(), Limit> {
        let bytes = capacity.checked_mul(size_of::<T>()).ok_or(Limit::Memory)?;
        self.resize(items.capacity() * size_of::<T>(), bytes)?;
        items.try_reserve_exact(capacity - items.len()).map_err(|_| Limit::Memory)
    }

    /// Adds to `items`, all of which is in this reservation.
    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Limit> {
        if items.len() == items.capacity() {
            self.grow(items, (2 * items.len()).max(4))?;
        }
        items.push(item);
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.usage.held.set(self.usage.held.get() - self.bytes);
    }
}
