//! Reads a large table in place, from the system's own cache of the file.

#![allow(unsafe_code, reason = "copying a large table can take longer than the search it serves")]

use std::fs::File;

use memmap2::Mmap;

use super::file::Bytes;

/// Smaller files are copied, which costs little and leaves nothing to assume.
const LEAST_LEN: u64 = 32 << 20;

/// Maps a file of `len` bytes, unless it should be read instead.
pub(super) fn map(file: &File, len: u64) -> Option<Bytes> {
    // Elsewhere a mapped file cannot be deleted, and `tables remove` would fail.
    if len < LEAST_LEN || !cfg!(unix) {
        return None;
    }
    // SAFETY: the bytes must not change while they are mapped. We never write to a table file
    // that has its final name: we replace it by a rename or delete it, and either leaves the
    // mapped file as it was. That others do not edit it meanwhile, nor delete it from another
    // host of a network file system, is a stated limit.
    let map = unsafe { Mmap::map(file) }.ok()?;
    #[cfg(target_os = "linux")]
    for advice in [memmap2::Advice::HugePage, memmap2::Advice::PopulateRead] {
        let _ = map.advise(advice);
    }
    Some(Box::new(map))
}
