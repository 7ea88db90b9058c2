//! Removes every stretch of moves that ends on the board that it began with.

use hashbrown::HashMap;
use twox_hash::XxHash3_128;

use super::Step;
use crate::budget::{Limit, Meter};
use crate::puzzle::{Label, Labels};

/// A hash on the path, and one in a table that may just have doubled.
pub(crate) const BYTES_A_MOVE: u64 = 16 + 3 * 33;

/// Boards are told apart by hashes of 128 bits, which do not clash.
pub(crate) fn remove_loops(
    labels: &Labels,
    steps: &mut Vec<Step>,
    meter: &Meter<'_>,
) -> Result<(), Limit> {
    let key = |label: Label, cell: usize| {
        XxHash3_128::oneshot(&(u32::from(label) << 16 | cell as u32).to_le_bytes())
    };
    let (mut cells, mut blank, offsets) =
        (labels.start.clone(), labels.start_blank(), labels.shape.offsets());
    // The boards of the path that is kept, and the place of each in it.
    let (mut path, mut places, mut kept) =
        (vec![0], HashMap::<u128, usize>::from([(0, 0)]), Vec::new());
    for (index, &step) in steps.iter().enumerate() {
        if index % 4096 == 4095 {
            meter.check()?;
        }
        let to = blank.wrapping_add_signed(offsets[step.step as usize]);
        let hash = path[kept.len()] ^ key(cells[to], to) ^ key(cells[to], blank);
        cells.swap(blank, to);
        blank = to;
        let place = *places.entry(hash).or_insert(path.len());
        if place == path.len() {
            path.push(hash);
            kept.push(step);
        } else {
            path.drain(place + 1..).for_each(|dropped| _ = places.remove(&dropped));
            kept.truncate(place);
        }
    }
    *steps = kept;
    Ok(())
}
