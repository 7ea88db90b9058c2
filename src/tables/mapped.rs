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
    // mapped file as it was. The file is read-only. That others do not edit it all the same, nor
    // delete it from another host of a network file system, is a stated limit of
    // `Cache::mapping_files`.
    let map = unsafe { Mmap::map(file) }.ok()?;
    #[cfg(target_os = "linux")]
    for advice in [memmap2::Advice::HugePage, memmap2::Advice::PopulateRead] {
        let _ = map.advise(advice);
    }
    Some(Box::new(map))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::LEAST_LEN;
    use crate::tables::{Backend, Buffer, Cache, TableFile};

    #[test]
    fn a_file_is_mapped_only_on_request_and_a_copy_outlives_its_truncation() {
        const SUBJECT: &str = "pattern 4x4 test";
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path());
        let mut payload = Buffer::zeroed(LEAST_LEN).unwrap();
        payload.fill(7);
        cache.save(&TableFile::new(SUBJECT, Vec::new(), payload), true).unwrap();
        let path = cache.describe(SUBJECT);
        let load = |cache: Cache| cache.load(SUBJECT, LEAST_LEN).unwrap().unwrap();
        let is_mapped = || fs::read_to_string("/proc/self/maps").unwrap().contains(&path);

        let mapped = load(cache.clone().mapping_files());
        assert!(is_mapped());
        drop(mapped);
        let copied = load(cache);
        assert!(!is_mapped());
        fs::set_permissions(&path, PermissionsExt::from_mode(0o644)).unwrap();
        fs::write(&path, "").unwrap();
        assert_eq!(copied.payload().last(), Some(&7));
    }
}
