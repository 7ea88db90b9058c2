//! What our files in the cache are called, so that no one else's is ever touched.
//!
//! ```text
//! pattern-4x4-0123456789abcdef.v1.slidetab              a table
//! pattern-4x4-0123456789abcdef.v1.auto.slidetab         the same, if it may be evicted
//! pattern-4x4-0123456789abcdef.v1.slidetab.lock         held while it is built
//! pattern-4x4-0123456789abcdef.v1.slidetab.Ab12Cd.part  it, being written
//! mtm-4x4-0123456789abcdef.v2.slidetab                  a table for multi-tile moves
//! ```
//!
//! The name holds the format's version, so that releases that share a folder do not undo each
//! other's work. It is the evictable tables that are marked, so that a file from an older release,
//! or one copied in by hand, is never evicted.

use std::path::Path;

use twox_hash::XxHash3_64;

use super::format::version_of;

const ENDING: &str = ".slidetab";
const EVICTABLE_ENDING: &str = ".auto.slidetab";
pub(super) const LOCK: &str = ".lock";
pub(super) const PART: &str = ".part";

/// The file name for a subject, whose first two words are its kind and its shape.
pub(super) fn for_subject(subject: &str) -> String {
    let words: Vec<_> = subject.split(' ').take(2).collect();
    let hash = XxHash3_64::oneshot(subject.as_bytes());
    format!("{}-{hash:016x}.v{}{ENDING}", words.join("-"), version_of(subject))
}

/// The file name for a subject whose table was built without being asked for.
pub(super) fn evictable(subject: &str) -> String {
    for_subject(subject).replace(ENDING, EVICTABLE_ENDING)
}

pub(super) fn is_evictable(path: &Path) -> bool {
    path.to_string_lossy().ends_with(EVICTABLE_ENDING)
}

/// If `name` is one of ours: the name of its table, and what follows that.
pub(super) fn split(name: &str) -> Option<(&str, &str)> {
    let (table, rest) = name.split_at(name.find(ENDING)? + ENDING.len());
    let versioned = table.strip_suffix(EVICTABLE_ENDING).or(table.strip_suffix(ENDING))?;
    let (stem, "1" | "2") = versioned.rsplit_once(".v")? else { return None };
    let [_kind, _shape, hash] = stem.split('-').collect::<Vec<_>>()[..] else { return None };
    let is_hash = hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    (is_hash && (rest.is_empty() || rest == LOCK || rest.ends_with(PART))).then_some((table, rest))
}
