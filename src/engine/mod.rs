//! The searches.

pub(crate) mod beam;
pub(crate) mod classic;
pub(crate) mod general;
pub(crate) mod reduction;
pub(crate) mod short;
pub(crate) mod shortening;
mod sweep;
