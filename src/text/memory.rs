//! An amount of memory as people write it.

use super::ReadError;

/// Reads `512M`, `1.5G` or `64MiB` as bytes, in powers of 1,024.
///
/// ```
/// assert_eq!(slidetab::text::parse_memory("1.5k")?, 1536);
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
pub fn parse_memory(text: &str) -> Result<u64, ReadError> {
    let upper = text.to_ascii_uppercase();
    let text = upper.trim_end_matches('B').trim_end_matches('I');
    let scaled = ['K', 'M', 'G', 'T']
        .into_iter()
        .zip(1..)
        .find_map(|(unit, power)| Some((text.strip_suffix(unit)?, power)));
    let (number, power) = scaled.unwrap_or((text, 0));
    let number =
        number.trim().parse::<f64>().ok().filter(|number| number.is_finite() && *number > 0.0);
    number
        .map(|number| (number * 1024f64.powi(power)) as u64)
        .ok_or_else(|| ReadError::new("expected a size, such as 512M or 2G"))
}
