//! Pebble motion on graphs: the rule for solvability, even draws, and a solution to every board.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use slidetab::{Budget, Limit, Puzzle, Query, Solver, Status};

use crate::common::grid::Grid;
use crate::common::{puzzle, run};

const BLANK: u32 = 0;
const WALL: u32 = u32::MAX;

struct Random(ChaCha8Rng);

impl Random {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

/// The boards that can reach the goal, by plain BFS from all that meet it.
fn solvable_boards(grid: &Grid) -> HashSet<Vec<u8>> {
    let mut waiting: Vec<_> =
        grid.arrangements().into_iter().filter(|it| grid.is_goal(it)).collect();
    let mut seen: HashSet<_> = waiting.iter().cloned().collect();
    while let Some(cells) = waiting.pop() {
        waiting.extend(grid.neighbours(&cells).into_iter().filter(|it| seen.insert(it.clone())));
    }
    seen
}

fn grid(start: &str, goal: &str) -> Grid {
    let cells = |text: &str| text.replace('/', "").into_bytes();
    let cols = goal.find('/').unwrap();
    Grid { cols, start: cells(start), goal: cells(goal), groups: None, is_multi_tile: false }
}

#[test]
fn the_rule_is_that_of_bfs_in_narrow_layouts_with_any_number_of_blanks() {
    let layouts = [
        ".=.=./...../",
        ".=./.../.=./",
        "..=../...../",
        ".../.=./.../=.=/",
        "..=/.../=../",
        "=.==./...../=.==./",
        "...../.=.=./...../",
        "..=./..=./==../",
        ".../.=./.../",
        "......./",
    ];
    let (mut random, mut verdicts) = (Random::new(1), [0, 0]);
    for layout in layouts {
        let open = layout.matches('.').count();
        for (blanks, has_free_cells) in (1..open - 1).flat_map(|it| [(it, false), (it, true)]) {
            // Two marked tiles among equal ones keep BFS small.
            let marked: &[u8] = if open > 10 { b"a" } else { b"ab" };
            let mut tiles = [marked, &vec![b'_'; blanks]].concat();
            tiles.resize(open, b'c');
            if open > 10 && blanks > 5 {
                continue;
            }
            random.shuffle(&mut tiles);
            let lay = |tiles: &[u8]| {
                let fill =
                    |text: String, &tile: &u8| text.replacen('.', &char::from(tile).to_string(), 1);
                tiles.iter().fold(layout.to_string(), fill)
            };
            let free =
                |&tile: &u8| if has_free_cells && random.below(2) == 0 { b'?' } else { tile };
            let grid = grid(&lay(&tiles), &lay(&tiles.iter().map(free).collect::<Vec<_>>()));
            let solvable = solvable_boards(&grid);
            for _ in 0..40 {
                random.shuffle(&mut tiles);
                let grid = Grid { start: lay(&tiles).replace('/', "").into(), ..grid.clone() };
                let expected = solvable.contains(&grid.start);
                assert_eq!(grid.puzzle().solvability().is_solvable(), Some(expected), "{grid:?}");
                verdicts[usize::from(expected)] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn tiles_change_rooms_only_with_two_more_blanks_than_the_steps_between_them() {
    let exchanged = |middle: &str| {
        let board = |a, b| format!("{a} c = = c {b}/{middle}");
        puzzle(&board('a', 'b'), &board('b', 'a')).solvability()
    };
    assert_eq!(exchanged("_ _ _ _ _ c").is_solvable(), Some(true));
    assert!(exchanged("_ _ _ _ c c").to_string().contains("keep each tile in its own part"));
}

#[test]
fn a_search_decides_where_the_blanks_can_end_in_too_many_ways() {
    let start = format!("{}{}_ a a _/", "a b ".repeat(15), "a _ ".repeat(13));
    let puzzle = puzzle(&start, &format!("{}/", "a ? ".repeat(30)));
    assert_eq!(puzzle.solvability().is_solvable(), None);
    assert_eq!(Solver::in_memory().solvability(&puzzle).unwrap().is_solvable(), Some(true));
}

#[test]
fn draws_are_even_where_few_shuffles_are_solvable() {
    for (start, goal, blanks) in [
        ("1=2=3/4567_/", "1=2=3/4567_/", "1"),
        ("1=2=/3__4/5=6=/", "1=2=/3__4/5=6=/", "2"),
        ("12=/34=/=56/==_/", "12=/34=/=?6/==?/", "1"),
    ] {
        let grid = grid(start, goal);
        let solvable = solvable_boards(&grid);
        let count = (20 * solvable.len()).to_string();
        let drawn = run(
            &["generate", "--goal", goal, "--blanks", blanks, "--seed", "1", "--count", &count],
            "",
        );
        let mut tally: HashMap<Vec<u8>, f64> = HashMap::new();
        for line in drawn.out.lines() {
            *tally.entry(line.replace([' ', '/'], "").replace('0', "_").into()).or_default() += 1.0;
        }
        assert_eq!(
            tally.keys().cloned().collect::<HashSet<_>>(),
            solvable,
            "{goal}: {}",
            drawn.err
        );
        let chi_squared: f64 = tally.values().map(|count| (count - 20.0).powi(2) / 20.0).sum();
        let mean = solvable.len() as f64;
        assert!(chi_squared < mean + 5.0 * (2.0 * mean).sqrt(), "{goal}: {chi_squared}");
    }
}

/// A square board of numbers, too large for a [`Grid`].
#[derive(Clone, Debug, PartialEq)]
struct Large {
    side: usize,
    cells: Vec<u32>,
}

impl Large {
    /// So many `kinds` of tile in turn, and the blanks last.
    fn goal(side: usize, is_wall: &[bool], blanks: usize, kinds: u32) -> Self {
        let tiles = is_wall.iter().filter(|&&it| !it).count() - blanks;
        let mut tiles = (1..=kinds).cycle().take(tiles);
        let cell = |&is_wall: &bool| if is_wall { WALL } else { tiles.next().unwrap_or(BLANK) };
        Self { side, cells: is_wall.iter().map(cell).collect() }
    }

    fn puzzle(&self, goal: &Self) -> Puzzle {
        let word = |cell: &u32| match *cell {
            WALL => "= ".to_string(),
            BLANK => "_ ".to_string(),
            tile => format!("{tile} "),
        };
        let text = |board: &Self| -> String {
            board
                .cells
                .chunks(self.side)
                .map(|row| row.iter().map(word).collect::<String>() + "\n")
                .collect()
        };
        puzzle(&text(self), &text(goal))
    }

    /// Moves the blank in `from`, if that is legal, and gives its new cell.
    fn step(&mut self, from: usize, direction: char) -> Option<usize> {
        let to = match direction {
            'U' => from.checked_sub(self.side)?,
            'D' => from + self.side,
            'L' if !from.is_multiple_of(self.side) => from - 1,
            'R' if !(from + 1).is_multiple_of(self.side) => from + 1,
            _ => return None,
        };
        (self.cells[from] == BLANK && ![BLANK, WALL].contains(self.cells.get(to)?)).then(|| {
            self.cells.swap(from, to);
            to
        })
    }

    fn blanks(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == BLANK).collect()
    }

    /// Where a random walk leads. Its blanks seldom turn back, so that they get far in a maze.
    fn walked(mut self, steps: usize, random: &mut Random) -> Self {
        let mut blanks: Vec<(usize, usize)> = self.blanks().into_iter().map(|it| (it, 0)).collect();
        for _ in 0..steps {
            let which = random.below(blanks.len());
            let (cell, last) = blanks[which];
            let turn = if random.below(30) == 0 { 2 } else { 3 + random.below(3) };
            let direction = (last + turn) % 4;
            if let Some(to) = self.step(cell, ['U', 'R', 'D', 'L'][direction]) {
                blanks[which] = (to, direction);
            }
        }
        self
    }

    /// A shuffle that can reach this board.
    fn shuffled(&self, random: &mut Random) -> Self {
        // Only cells in a square of open cells take part, so that most shuffles are solvable.
        let is_open = |cell: usize| self.cells.get(cell).is_some_and(|&it| it != WALL);
        let square = |cell: usize| [cell, cell + 1, cell + self.side, cell + self.side + 1];
        let corners = (0..self.cells.len()).filter(|cell| (cell + 1) % self.side > 0);
        let mut places: Vec<_> =
            corners.map(square).filter(|it| it.iter().all(|&c| is_open(c))).flatten().collect();
        places.sort_unstable();
        places.dedup();
        let mut boards = std::iter::repeat_with(|| {
            let (mut board, mut others) = (self.clone(), places.clone());
            random.shuffle(&mut others);
            places.iter().zip(others).for_each(|(&to, from)| board.cells[to] = self.cells[from]);
            board
        });
        boards
            .by_ref()
            .take(50)
            .find(|it| it.puzzle(self).solvability().is_solvable() == Some(true))
            .unwrap()
    }

    /// Solves it quickly, replays the moves, and gives their number.
    fn solve(mut self, goal: &Self) -> u64 {
        let answer = Solver::in_memory().threads(1).answer(&self.puzzle(goal), Query::Fast);
        assert_eq!(answer.status, Status::Solved, "{self:?}");
        let (mut blank, mut moves) = (self.blanks()[0], 0);
        let text = answer.moves.as_ref().unwrap().to_string();
        for word in text.split_inclusive(['U', 'D', 'L', 'R']).map(str::trim) {
            let (cell, direction) = word.split_at(word.len() - 1);
            if let Some((row, col)) = cell.trim_start_matches('r').split_once('c') {
                let [row, col] = [row, col].map(|it| it.parse::<usize>().unwrap() - 1);
                blank = row * self.side + col;
            }
            blank = self.step(blank, direction.parse().unwrap()).expect("the move is legal");
            moves += 1;
        }
        assert_eq!((&self, Some(moves)), (goal, answer.length()));
        moves
    }
}

/// So many walls at random, but none near the last cell, where they could shut the blanks in.
fn scattered(side: usize, walls: usize, random: &mut Random) -> Vec<bool> {
    let mut is_wall: Vec<bool> = (0..side * side).map(|cell| cell < walls).collect();
    random.shuffle(&mut is_wall[..side * (side - 2)]);
    is_wall
}

/// A tree of corridors on a board with an odd side, with so many more doors.
fn maze(side: usize, doors: usize, random: &mut Random) -> Vec<bool> {
    let (mut is_wall, mut trail) = (vec![true; side * side], vec![0]);
    while let Some(&cell) = trail.last() {
        is_wall[cell] = false;
        let steps =
            |it: usize| (it / side).abs_diff(cell / side) + (it % side).abs_diff(cell % side);
        let mut onward =
            vec![cell + 2, cell.wrapping_sub(2), cell + 2 * side, cell.wrapping_sub(2 * side)];
        onward.retain(|&it| is_wall.get(it) == Some(&true) && steps(it) == 2);
        random.shuffle(&mut onward);
        match onward.pop() {
            Some(next) => {
                is_wall[(cell + next) / 2] = false;
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    let mut closed: Vec<usize> = (1..side * side).step_by(2).filter(|&it| is_wall[it]).collect();
    random.shuffle(&mut closed);
    closed[..doors].iter().for_each(|&door| is_wall[door] = false);
    is_wall
}

#[test]
fn a_large_board_with_scattered_walls_is_solved_tile_by_tile() {
    let random = &mut Random::new(2);
    for (side, walls, blanks, kinds, most) in [
        (21, 1, 1, u32::MAX, 25_000),
        (21, 1, 2, u32::MAX, 25_000),
        (21, 5, 1, 2, 4_000),
        (25, 20, 200, u32::MAX, 25_000),
        (60, 150, 1, u32::MAX, 550_000),
    ] {
        let goal = Large::goal(side, &scattered(side, walls, random), blanks, kinds);
        let moves = goal.shuffled(random).solve(&goal);
        assert!(moves <= most, "{side}x{side} with {blanks} blanks: {moves}");
    }
}

#[test]
fn wherever_a_walk_through_a_maze_leads_there_is_a_way_back() {
    let random = &mut Random::new(3);
    for (doors, blanks, kinds) in [
        (0, 1, u32::MAX),
        (0, 4, u32::MAX),
        (0, 40, 3),
        (3, 1, u32::MAX),
        (40, 1, u32::MAX),
        (40, 1, 3),
        (40, 2, u32::MAX),
        (40, 7, u32::MAX),
        (196, 1, u32::MAX),
        (196, 3, 5),
    ] {
        let goal = Large::goal(29, &maze(29, doors, random), blanks, kinds);
        goal.clone().walked(100_000, random).solve(&goal);
    }
}

#[test]
fn a_construction_too_long_for_a_fallback_keeps_to_the_limits() {
    let random = &mut Random::new(4);
    let goal = Large::goal(200, &scattered(200, 100, random), 1, u32::MAX);
    let puzzle = goal.shuffled(random).puzzle(&goal);
    for (budget, limit) in [
        (Budget::new().time(Duration::from_millis(300)).without_fallback(), Limit::Time),
        (Budget::new().memory(64 << 20), Limit::Memory),
    ] {
        let answer = Solver::in_memory().budget(budget).answer(&puzzle, Query::Fast);
        assert_eq!((answer.status, answer.length()), (Status::Limit(limit), None));
    }
}
