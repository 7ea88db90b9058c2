//! Tasks that catch a depth-first search with one visited set.
//!
//! Such a search first meets a board by a long path, and then refuses it on the short one. Which
//! goals it misses depends on its order of moves and on where it marks boards. So every variant is
//! run from some random starts, and tasks are chosen greedily until each variant fails one.

use std::cmp::Reverse;

use hashbrown::HashMap;

use crate::generate::task_boards::{TaskBoards, pair};
use crate::puzzle::{Board, Direction};
use crate::text::Task;

/// The fewest and the most starts to try. More are tried only while some variant is uncaught.
const STARTS: (usize, usize) = (12, 100);
/// No layer is added to a ball of this many boards, or of this radius.
const MOST_BOARDS: usize = 3000;
const LARGEST_RADIUS: u64 = 12;

/// When a search marks a board as visited.
#[derive(Clone, Copy, PartialEq)]
enum Marking {
    OnEntry,
    /// The same, but never the start.
    AfterMove,
    /// Not at depth K, from where the search returns at once.
    OnExpansion,
    /// All of a board's children at once, as when they are pushed on a stack.
    OnPush,
}

const MARKINGS: [Marking; 4] =
    [Marking::OnEntry, Marking::AfterMove, Marking::OnExpansion, Marking::OnPush];

/// A bit for each marking in each of the 24 orders.
type Variants = u128;
const ALL_VARIANTS: Variants = (1 << (24 * MARKINGS.len())) - 1;

/// Tasks whose K is their distance and at most `max`. There are none if no variant ever fails.
pub(super) fn traps(boards: &mut TaskBoards, max: u64) -> Vec<Task> {
    let (mut candidates, mut catchable) = (Vec::new(), 0);
    for tried in 0..STARTS.1 {
        if tried >= STARTS.0 && catchable == ALL_VARIANTS {
            break;
        }
        let ball = Ball::new(boards.board(), max.min(LARGEST_RADIUS));
        for (goal, failing) in ball.missed().into_iter().filter(|&(_, failing)| failing != 0) {
            catchable |= failing;
            let puzzle = pair(ball.boards[0].clone(), ball.boards[goal].clone());
            candidates.push((failing, Task::new(puzzle, ball.radius)));
        }
    }
    let (mut traps, mut uncaught) = (Vec::new(), catchable);
    while uncaught != 0 {
        let best =
            candidates.iter().min_by_key(|(each, _)| Reverse((each & uncaught).count_ones()));
        let (failing, task) = best.expect("some candidate catches each of these");
        uncaught &= !failing;
        traps.push(task.clone());
    }
    traps
}

/// The boards within some moves of a start, in breadth-first order.
struct Ball {
    boards: Vec<Board>,
    /// For each board but those of the last layer, the board after each move.
    children: Vec<[Option<usize>; 4]>,
    radius: u64,
}

impl Ball {
    fn new(start: Board, most: u64) -> Self {
        let mut numbers = HashMap::<_, _>::from([(start.clone(), 0)]);
        let (mut boards, mut children, mut radius) = (vec![start], Vec::new(), 0);
        while radius < most && boards.len() < MOST_BOARDS {
            let layer = children.len()..boards.len();
            for parent in layer.clone() {
                children.push(Direction::ALL.map(|step| {
                    let mut child = boards[parent].clone();
                    child.slide(step.into())?;
                    Some(*numbers.entry(child).or_insert_with_key(|child| {
                        boards.push(child.clone());
                        boards.len() - 1
                    }))
                }));
            }
            if boards.len() == layer.end {
                children.truncate(layer.start);
                break;
            }
            radius += 1;
        }
        Self { boards, children, radius }
    }

    /// Each board of the last layer, with the variants that miss it when K is the radius.
    fn missed(&self) -> Vec<(usize, Variants)> {
        let mut missed: Vec<_> = (self.children.len()..self.boards.len()).map(|b| (b, 0)).collect();
        let orders = (0..256).map(|code: usize| [0, 2, 4, 6].map(|shift| code >> shift & 3));
        let orders = orders.filter(|order| (0..4).all(|step| order.contains(&step)));
        for (bit, (order, marking)) in orders.flat_map(|o| MARKINGS.map(|m| (o, m))).enumerate() {
            let met = self.met(order, marking);
            missed.iter_mut().for_each(|(b, failing)| *failing |= Variants::from(!met[*b]) << bit);
        }
        missed
    }

    /// Which boards one variant of the search meets.
    fn met(&self, order: [usize; 4], marking: Marking) -> Vec<bool> {
        let (mut met, mut marked) =
            (vec![false; self.boards.len()], vec![false; self.boards.len()]);
        let mut stack = vec![(0, 0)];
        while let Some((board, depth)) = stack.pop() {
            met[board] = true;
            let is_leaf = depth == self.radius;
            let is_refused = marked[board] && marking != Marking::OnPush;
            marked[board] |= match marking {
                Marking::OnEntry | Marking::OnPush => true,
                Marking::AfterMove => depth > 0,
                Marking::OnExpansion => !is_leaf,
            };
            if is_leaf || is_refused {
                continue;
            }
            for child in order.iter().rev().filter_map(|&step| self.children[board][step]) {
                if marking != Marking::OnPush || !std::mem::replace(&mut marked[child], true) {
                    stack.push((child, depth + 1));
                }
            }
        }
        met
    }
}
