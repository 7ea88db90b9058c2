//! The batched search with tables against the plain one without, at every level that is quick.

use super::*;
use crate::budget::Budget;
use crate::generate::Boards;
use crate::puzzle::{Board, Puzzle};
use crate::table::{Ladder, Store};

fn deepen(labels: &Labels, tools: &Tools, threads: usize) -> Vec<Move> {
    let (budget, crew) = (Budget::new(), &Crew::new(threads, 1));
    let meter = &Meter::start(&budget, None);
    let iteration = |bound| {
        // A huge guess cuts even a small tree into many subtrees.
        let (expected_nodes, on_work) = (1 << 22, &|_| Ok(()));
        Iteration { labels, tools, bound, shard: None, expected_nodes, crew, meter, on_work }
            .run()
            .unwrap()
    };
    (tools.lower_bound(labels)..).step_by(2).find_map(iteration).unwrap()
}

#[test]
fn tables_pruning_and_threads_change_no_move() {
    let solver = crate::Solver::in_memory().budget(Budget::new().memory(1));
    for (goal, distance) in [
        ("1 2 3 4/5 6 7 8/9 10 11 0", 38),
        ("ab/cd/e_/fg/hi/jk/lm", 40),
        ("1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7", 36),
        ("RATE/YOUR/MIND/PAL_", 30),
        ("abcde/fghij/kl_mn/opqrs/tuvwy", 34),
        ("aaaaa/aaabb/bb_cd/bbeff/ghfii", 18),
        ("abcdef/ghijkl/mnopqr/stuvwy/zABCDE/FGHIJ_", 26),
    ] {
        let goal: Board = goal.parse().unwrap();
        let mut boards = Boards::new(&goal, 1);
        let puzzle = |start| Puzzle::new(start, goal.clone()).unwrap().labels().unwrap();
        let puzzles = [(); 3].map(|()| puzzle(boards.at_distance(distance, &solver).unwrap()));
        let (shape, free) = (goal.shape(), Tools::free(&puzzles[0]));
        let expected = puzzles.each_ref().map(|labels| deepen(labels, &free, 1));

        let levels = Ladder::for_goal(shape, &puzzles[0].goal).0;
        assert!(levels.len() >= 2);
        for level in &levels[..2] {
            let budget = Budget::new();
            let equipped = level.equip(
                shape,
                &puzzles[0].goal,
                &mut Store::default(),
                &Meter::start(&budget, None),
            );
            let (guide, pruner) = equipped.unwrap();
            let tools = Tools { guide: Some(Arc::new(guide)), pruner, ..free.clone() };
            assert!(tools.tables().is_some());
            for (labels, expected) in puzzles.iter().zip(&expected) {
                assert_eq!(&deepen(labels, &tools, 1), expected, "{goal}");
                assert_eq!(&deepen(labels, &tools, 3), expected, "{goal}");
            }
        }
    }
}
