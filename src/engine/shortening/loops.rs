//! Removes every stretch of moves that ends on the board that it began with.

use hashbrown::HashMap;
use twox_hash::XxHash3_128;

use super::Shortening;
use crate::budget::Limit;
use crate::puzzle::Tile;

/// A hash on the path, and one in a table that may just have doubled.
pub(super) const BYTES_A_MOVE: u64 = 16 + 3 * 33;

impl Shortening<'_> {
    /// Boards are told apart by Zobrist hashes of 128 bits, which do not clash.
    pub(super) fn remove_loops(&mut self) -> Result<(), Limit> {
        let mut board = self.puzzle.start().clone();
        // The boards of the path that is kept, and the place of each in it.
        let (mut path, mut places) = (vec![0], HashMap::<u128, usize>::from([(0, 0)]));
        let mut kept = Vec::new();
        for (index, &step) in self.steps.iter().enumerate() {
            if index % 4096 == 4095 {
                self.meter.check()?;
            }
            let hash = step.played.steps().fold(path[kept.len()], |hash, one| {
                let (blank, cell) = board.ends_of(one).expect("the moves are legal");
                let tile = board.tiles()[cell];
                board.slide(one);
                hash ^ key(tile, cell) ^ key(tile, blank)
            });
            let place = *places.entry(hash).or_insert(path.len());
            if place == path.len() {
                path.push(hash);
                kept.push(step);
            } else {
                path.drain(place + 1..).for_each(|dropped| _ = places.remove(&dropped));
                kept.truncate(place);
            }
        }
        self.steps = kept;
        Ok(())
    }
}

fn key(tile: Tile, cell: usize) -> u128 {
    let name = match tile {
        Tile::Number(number) => u64::from(number),
        Tile::Letter(letter) => 1 << 32 | u64::from(letter),
        _ => unreachable!("only numbers and letters slide"),
    };
    XxHash3_128::oneshot(&(name << 16 | cell as u64).to_le_bytes())
}
