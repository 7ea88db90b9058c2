//! Where the blanks may end, if the goal leaves some of them to its free cells.
//!
//! Blanks can move about in a region of free cells without spoiling the goal. So it matters only
//! how many end in each region, and they may as well take its first cells.

use super::pieces::regions;
use super::{BLANK, Space};

/// The most cells that are visited in trying one ending after another.
pub(super) const MOST_WORK: usize = 1 << 22;

/// The cells of all blanks, for each way to share them among the regions. If the goal places every
/// blank, or its free cells lie together, there is just one.
pub(super) fn endings(space: &Space) -> impl Iterator<Item = Vec<u16>> {
    let placed: Vec<u16> = space.cells_wanting(Some(BLANK)).collect();
    let spare = space.blanks() - placed.len();
    // The free cells, and for each, the place in that list where the next region starts.
    let (mut free, mut next_regions) = (Vec::new(), Vec::new());
    for region in regions(space, |cell| space.goal[usize::from(cell)].is_none()) {
        free.extend(region);
        next_regions.resize(free.len(), free.len());
    }
    // The last blank that can moves on to the next region, and those after it follow.
    let next_choice = move |chosen: &Vec<usize>| {
        (0..spare).rev().find_map(|kept| {
            let rest = next_regions[chosen[kept]]..next_regions[chosen[kept]] + spare - kept;
            let fits = rest.end <= next_regions.len();
            fits.then(|| chosen[..kept].iter().copied().chain(rest).collect())
        })
    };
    std::iter::successors(Some((0..spare).collect()), next_choice).map(move |chosen| {
        placed.iter().copied().chain(chosen.iter().map(|&it| free[it])).collect()
    })
}
