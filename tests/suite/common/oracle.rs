//! Plain breadth-first search on vectors of tiles. It shares no logic with the library.

use std::collections::{HashMap, VecDeque};

use slidetab::{Board, Puzzle, Tile};

/// A board's cells; 0 is the blank.
pub type Cells = Vec<u32>;

pub fn cells(board: &Board) -> Cells {
    let code = |tile: &Tile| match *tile {
        Tile::Number(number) => 2 * number + 1,
        Tile::Letter(letter) => 2 * letter as u32,
        _ => 0,
    };
    board.tiles().iter().map(code).collect()
}

/// The boards one move away, in alphabetical order of the blank's move.
pub fn successors(cells: &Cells, cols: usize) -> Vec<(char, Cells)> {
    let blank = cells.iter().position(|&tile| tile == 0).unwrap();
    let (row, col) = ((blank / cols) as isize, (blank % cols) as isize);
    let rows = (cells.len() / cols) as isize;
    [('D', row + 1, col), ('L', row, col - 1), ('R', row, col + 1), ('U', row - 1, col)]
        .into_iter()
        .filter(|&(_, row, col)| (0..rows).contains(&row) && (0..cols as isize).contains(&col))
        .map(|(letter, row, col)| {
            let mut next = cells.clone();
            next.swap(blank, row as usize * cols + col as usize);
            (letter, next)
        })
        .collect()
}

/// The distance to `goal` of every board that reaches it.
pub fn distances(goal: &Board) -> HashMap<Cells, usize> {
    spread(goal, None)
}

fn spread(goal: &Board, until: Option<&Cells>) -> HashMap<Cells, usize> {
    let mut distances = HashMap::from([(cells(goal), 0)]);
    let mut queue = VecDeque::from([cells(goal)]);
    while let Some(board) = queue.pop_front().filter(|board| Some(board) != until) {
        let distance = distances[&board] + 1;
        for (_, next) in successors(&board, goal.shape().cols()) {
            distances.entry(next).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                distance
            });
        }
    }
    distances
}

/// The alphabetically first of the shortest solutions, if there is any.
pub fn solve(puzzle: &Puzzle) -> Option<String> {
    let mut board = cells(puzzle.start());
    let distances = spread(puzzle.goal(), Some(&board));
    let mut moves = String::new();
    for left in (0..*distances.get(&board)?).rev() {
        let successors = successors(&board, puzzle.shape().cols());
        let (letter, next) =
            successors.into_iter().find(|(_, next)| distances.get(next) == Some(&left)).unwrap();
        moves.push(letter);
        board = next;
    }
    Some(moves)
}

/// Whether `moves` are legal and lead from the start to the goal.
pub fn replays(puzzle: &Puzzle, moves: &str) -> bool {
    let (mut board, cols) = (cells(puzzle.start()), puzzle.shape().cols());
    let mut blank = board.iter().position(|&tile| tile == 0).unwrap();
    for letter in moves.chars() {
        let to = match letter {
            'D' if blank + cols < board.len() => blank + cols,
            'L' if blank % cols > 0 => blank - 1,
            'R' if blank % cols < cols - 1 => blank + 1,
            'U' if blank >= cols => blank - cols,
            _ => return false,
        };
        board.swap(blank, to);
        blank = to;
    }
    board == cells(puzzle.goal())
}
