//! An amount of memory as people write it.

use super::ReadError;

/// Reads `0`, `512M`, `1.5G` or `64MiB` as bytes, in powers of 1,024.
///
/// ```
/// assert_eq!(slidetab::text::parse_memory("1.5k")?, 1536);
/// assert_eq!(slidetab::text::parse_memory(".5 MiB")?, 512 << 10);
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
pub fn parse_memory(text: &str) -> Result<u64, ReadError> {
    // The crate needs a digit before the point, which `.5G` lacks.
    let bytes = parse_size::Config::new().with_binary().parse_size(format!("0{text}")).ok();
    let bytes = bytes.filter(|_| text.contains(|c: char| c.is_ascii_digit()));
    bytes.ok_or_else(|| ReadError::new("expected a size, such as 512M or 2G"))
}
