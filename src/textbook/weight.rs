//! The weight of weighted A*.

use std::{fmt, str::FromStr};

use crate::text::ReadError;

/// The w in g + w·h: from 1 to 1,000, in steps of 0.01.
///
/// ```
/// use slidetab::search::Weight;
///
/// assert_eq!(Weight::new(1.5), "1.5".parse().ok());
/// assert_eq!(Weight::new(0.5), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weight {
    // A fraction, which keeps priorities whole. A whole weight has the denominator 1.
    numerator: u32,
    denominator: u32,
}

impl Weight {
    /// The weight of plain A*.
    pub const ONE: Self = Self::whole(1);

    /// The weight nearest to `weight`, if that is from 1 to 1,000.
    pub fn new(weight: f64) -> Option<Self> {
        let hundredths =
            (1.0..=1000.0).contains(&weight).then(|| (100.0 * weight).round() as u32)?;
        Some(match hundredths % 100 {
            0 => Self::whole(hundredths / 100),
            _ => Self { numerator: hundredths, denominator: 100 },
        })
    }

    /// The weight as a number.
    pub fn get(self) -> f64 {
        f64::from(self.numerator) / f64::from(self.denominator)
    }

    pub(super) const fn whole(weight: u32) -> Self {
        Self { numerator: weight, denominator: 1 }
    }

    /// A whole number that orders nodes as g + w·h does.
    #[inline(always)]
    pub(super) fn priority(self, g: u64, h: u64) -> u64 {
        u64::from(self.denominator) * g + u64::from(self.numerator) * h
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl FromStr for Weight {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let weight = text.trim().parse().ok().and_then(Self::new);
        weight.ok_or_else(|| ReadError::new("a weight is a number from 1 to 1000"))
    }
}

crate::text::serde_as_text!(Weight);
