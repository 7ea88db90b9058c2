//! A vector that grows a block at a time, so that it can use nearly all the memory limit.
//!
//! A `Vec` that doubles needs room for three times its contents at the moment that it grows.

use std::ops::{Index, IndexMut};

use super::memory::{Memory, Reservation};
use crate::budget::Limit;

/// A block holds about this many bytes, or one row if that is more.
const BLOCK_BYTES: usize = 1 << 16;

/// Rows of equal width, numbered from 0. Most have rows of one item.
pub struct ChunkedVec<T> {
    blocks: Vec<Vec<T>>,
    /// A full block has `1 << shift` rows.
    shift: u32,
    len: u32,
    capacity: u32,
    reservation: Reservation,
}

impl<T: Copy> ChunkedVec<T> {
    pub fn new(memory: &Memory) -> Self {
        Self::of_rows(memory, 1)
    }

    pub fn of_rows(memory: &Memory, width: usize) -> Self {
        let shift = (BLOCK_BYTES / (width * size_of::<T>())).max(1).ilog2();
        Self { blocks: Vec::new(), shift, len: 0, capacity: 0, reservation: memory.reservation() }
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    /// Adds an item and gives its number, which is below `u32::MAX`.
    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<u32, Limit> {
        self.room(1)?.push(item);
        Ok(self.len - 1)
    }

    #[inline(always)]
    pub fn push_row(&mut self, row: &[T]) -> Result<(), Limit> {
        self.room(row.len())?.extend_from_slice(row);
        Ok(())
    }

    /// Counts a new row, and gives the block that has room for it.
    #[inline(always)]
    fn room(&mut self, width: usize) -> Result<&mut Vec<T>, Limit> {
        if self.len == self.capacity {
            self.grow(width)?;
        }
        let (block, _) = self.place(self.len);
        self.len += 1;
        Ok(&mut self.blocks[block])
    }

    /// The first block starts small and doubles, so that a small search stays small.
    #[cold]
    fn grow(&mut self, width: usize) -> Result<(), Limit> {
        let (block, row) = self.place(self.len);
        let more = self.len.max(32).min(1 << self.shift);
        let capacity = self.len.checked_add(more).ok_or(Limit::Memory)?;
        if row == 0 {
            self.reservation.push(&mut self.blocks, Vec::new())?;
        }
        self.reservation.grow(&mut self.blocks[block], (row + more as usize) * width)?;
        self.capacity = capacity;
        Ok(())
    }

    /// The caller gives the width, so that a constant one compiles to a plain load.
    #[inline(always)]
    pub fn row(&self, number: u32, width: usize) -> &[T] {
        let (block, row) = self.place(number);
        &self.blocks[block][row * width..][..width]
    }

    /// Frees the block before this row's, if this row is the first of its own.
    #[inline]
    pub fn free_before(&mut self, number: u32) {
        if let (block @ 1.., 0) = self.place(number) {
            let freed = std::mem::take(&mut self.blocks[block - 1]);
            self.reservation.release(freed.capacity() * size_of::<T>());
        }
    }

    #[inline(always)]
    fn place(&self, number: u32) -> (usize, usize) {
        ((number >> self.shift) as usize, (number & ((1 << self.shift) - 1)) as usize)
    }
}

impl<T: Copy> Index<u32> for ChunkedVec<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, number: u32) -> &T {
        let (block, row) = self.place(number);
        &self.blocks[block][row]
    }
}

impl<T: Copy> IndexMut<u32> for ChunkedVec<T> {
    #[inline(always)]
    fn index_mut(&mut self, number: u32) -> &mut T {
        let (block, row) = self.place(number);
        &mut self.blocks[block][row]
    }
}
