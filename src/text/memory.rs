//! An amount of memory as people write it.

use super::ReadError;

/// Reads `512M`, `1.5G` or `64MiB` as bytes, in powers of 1,024.
///
/// ```
/// assert_eq!(slidetab::text::parse_memory("1.5k")?, 1536);
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
pub fn parse_memory(text: &str) -> Result<u64, ReadError> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes
        .filter(|&bytes| bytes > 0)
        .ok_or_else(|| ReadError::new("expected a size, such as 512M or 2G"))
}
