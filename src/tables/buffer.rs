//! Zeroed memory for a table, in huge pages where the system has them.
//!
//! A search reads its tables at random, so with small pages nearly every lookup would also
//! miss in the processor's map of pages.

use std::ops::{Deref, DerefMut};

use crate::budget::Limit;

/// Bytes that start on a boundary of eight.
pub(crate) struct Buffer {
    memory: Memory,
    len: usize,
}

#[cfg(feature = "native")]
type Memory = memmap2::MmapMut;
#[cfg(not(feature = "native"))]
type Memory = Vec<u64>;

impl Buffer {
    /// Fails, rather than abort, if the system refuses the memory.
    pub fn zeroed(len: u64) -> Result<Self, Limit> {
        let len = usize::try_from(len).ok().filter(|&len| len < usize::MAX / 2);
        len.and_then(|len| Some(Self { memory: allocate(len)?, len })).ok_or(Limit::Memory)
    }

    /// The bytes as words, if their number is a multiple of eight.
    pub fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(self)
    }
}

#[cfg(feature = "native")]
fn allocate(len: usize) -> Option<Memory> {
    const HUGE_PAGE: usize = 2 << 20;
    // Linux aligns a mapping to huge pages only if its length is a multiple of one.
    let len = if len >= HUGE_PAGE / 2 { len.next_multiple_of(HUGE_PAGE) } else { len };
    let memory = Memory::map_anon(len).ok()?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Some(memory)
}

#[cfg(not(feature = "native"))]
fn allocate(len: usize) -> Option<Memory> {
    let mut memory = Vec::new();
    memory.try_reserve_exact(len.div_ceil(8)).ok()?;
    memory.resize(len.div_ceil(8), 0);
    Some(memory)
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.memory)[..self.len]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.memory)[..self.len]
    }
}
