//! A random board that can reach the goal.

use super::layers::Layers;
use super::random::Random;
use crate::puzzle::{Board, Plan, SolvableBoards, Space, Tile};

/// With walls, this many unsolvable shuffles in a row show that solvable ones are rare.
const MOST_SHUFFLES: usize = 64;
/// The most steps in the random walk that takes their place.
const MOST_STEPS: usize = 2_000_000;

/// Each such board has the same chance, unless walls leave so few that it ends a long random walk.
pub(super) fn shuffled(layers: &Layers, random: &mut Random) -> Board {
    if layers.rules.is_classic() {
        return classic(layers, random);
    }
    let space = &layers.space;
    let mut cells = space.filled_goal(|_| ());
    for _ in 0..MOST_SHUFFLES {
        random.shuffle(&mut cells);
        if Plan::exists(space, &cells) == Some(true) {
            return layers.naming.any(&cells, random);
        }
    }
    if let Some(boards) = SolvableBoards::new(space) {
        return layers.naming.any(&boards.draw(space, |len| random.index(len)), random);
    }
    cells = space.filled_goal(|spare| random.shuffle(spare));
    let mut blanks: Vec<u16> = Space::blanks_of(&cells).collect();
    // A step off the board is a pause, so that the walk's length has either parity.
    for _ in 0..space.len().saturating_pow(4).clamp(1000, MOST_STEPS) {
        let choice = random.index(4 * blanks.len());
        let blank = &mut blanks[choice / 4];
        let to = space.neighbours[usize::from(*blank)][choice % 4];
        if let Some(to) = to.filter(|&to| cells[usize::from(to)] != cells[usize::from(*blank)]) {
            cells.swap(std::mem::replace(blank, to).into(), to.into());
        }
    }
    layers.naming.any(&cells, random)
}

fn classic(layers: &Layers, random: &mut Random) -> Board {
    let goal = layers.rules.goal();
    loop {
        let mut tiles = goal.tiles().to_vec();
        if goal.shape().is_line() {
            tiles.remove(goal.blank());
            tiles.insert(random.index(goal.shape().cells()), Tile::Blank);
        } else {
            random.shuffle(&mut tiles);
        }
        // At least half of all arrangements are solvable.
        let board = goal.with_tiles(tiles);
        if !layers.puzzle_of(board.clone()).solvability().is_unsolvable() {
            return board;
        }
    }
}
