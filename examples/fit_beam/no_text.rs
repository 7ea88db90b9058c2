//! The puzzle's model leaves it to the library's `text` module to read and write cells and tiles.
//! The trainer does neither, so it meets those bounds without including that module.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

macro_rules! never_read {
    ($($type:ty),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
                Err(de::Error::custom("the trainer reads no boards"))
            }
        }
    )+};
}

never_read!(crate::puzzle::Cell, crate::puzzle::Tile);
