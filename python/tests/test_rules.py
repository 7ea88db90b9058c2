import pickle
from collections import Counter

import numpy as np
import pytest

import oracle
import slidetab
from oracle import FREE, WALL

MARKS = {"wall": WALL, "free": FREE}
# The tiles, the goal, and the flags.
RULES = {
    "walls": ([[1, 2, 3], [4, 5, 0], [WALL, 6, WALL]], None, {}),
    "a ring": ([[1, 1, 2], [2, WALL, 3], [3, 4, 0]], None, {}),
    "free cells": ([[1, 2, 3], [4, 5, 0]], [[1, FREE, FREE], [4, FREE, FREE]], {}),
    "multi-tile": ([[1, 2, 3], [4, 5, 0]], None, {"metric": "mtm"}),
    "two blanks": ([[1, 2, 3], [4, 0, 0]], None, {"blanks": 2}),
    "two blanks, walls": ([[1, 2, 3, 4], [WALL, 0, WALL, 0]], None, {"blanks": 2}),
    "multi-tile, walls, free cells": (
        [[1, 2, 3, 4], [5, 0, 6, WALL]],
        [[FREE, 2, 3, FREE], [FREE, FREE, 0, WALL]],
        {"metric": "multi-tile"},
    ),
}


@pytest.mark.parametrize("has_table", [False, True])
@pytest.mark.parametrize(("tiles", "goal", "flags"), RULES.values(), ids=RULES)
def test_every_rule_gets_the_answers_of_bfs(tiles, goal, flags, has_table):
    goal, cols, multi_tile = goal or tiles, len(tiles[0]), "metric" in flags
    states = list(oracle.arrangements(oracle.flat(tiles)))
    ends = [s for s in states if all(g in (t, FREE) for t, g in zip(s, oracle.flat(goal)))]
    table = oracle.distances(tuple(ends), cols, multi_tile)
    states = states[:: len(states) // 300 | 1]
    boards, expected = (
        np.reshape(states, (-1, len(tiles), cols)),
        [table.get(s, -1) for s in states],
    )
    solver = slidetab.Solver(**flags, **MARKS, cache_dir=False)
    if has_table:
        solver.build_tables(goal=goal)
    assert solver.distances(boards, goal, unreachable=-1).tolist() == expected
    assert solver.solvable_mask(boards, goal).tolist() == [d >= 0 for d in expected]
    if "blanks" not in flags:
        ways = [oracle.first_moves(state, cols, table, multi_tile) for state in states]
        assert solver.first_moves(boards, goal, unreachable=-1).tolist() == [
            [w in row for w in "DLRU"] for row in ways
        ]
    for board, distance in list(zip(boards, expected))[::11]:
        answer = solver.solve(board, goal)
        assert pickle.loads(pickle.dumps(answer)) == answer
        assert solver.solvable(board, goal) is (distance >= 0)
        assert answer._repr_svg_().startswith("<svg")
        if distance >= 0:
            on_the_way = [table[oracle.flat(b.to_array(**MARKS))] for b in answer.boards()]
            assert on_the_way == list(range(distance, -1, -1))
            assert solver.apply(board, answer.moves) == answer.boards()[-1]
            assert solver.verify(board, answer.moves, goal).verdict == "shortest"
            assert solver.shorten(board, answer.moves, goal).length == distance
            assert solver.solutions(board, goal)[0] == answer.moves
    for board in solver.generate(goal=goal, count=5, distance=3, seed=1):
        assert solver.distance(board, goal) == 3


def test_rows_is_a_goal_that_many_boards_meet():
    states = list(oracle.arrangements((1, 2, 3, 4, 5, 0)))
    ends = tuple(state for state in states if set(state[:3]) == {1, 2, 3} and state[5] == 0)
    table = oracle.distances(ends, 3)
    assert slidetab.distances(states, "rows", size="2x3").tolist() == [table[s] for s in states]
    answer = slidetab.search("4 5 0/1 2 3", "rows", heuristic=lambda a, b: (a != b).sum() // 2)
    assert (answer.goal, answer.length) == ("rows", table[4, 5, 0, 1, 2, 3])
    assert "goal" in answer.render()


def test_an_exact_table_serves_only_its_own_rules(eight):
    slidetab.distances(eight[0], unreachable=-1)
    boards = ["123456078", "1 2 3/4 = 5/0 6 7", "213456078"]
    assert slidetab.distances(boards, unreachable=-1).tolist() == [2, 2, -1]
    assert slidetab.distances(boards, metric="mtm", unreachable=-1).tolist() == [1, 1, -1]
    assert slidetab.distances(boards[::2], "rows").tolist() == [2, 2]
    counts = Counter(oracle.distances(((1, 2, 3, 4, 5, 0),), 3, True).values())
    assert dict(enumerate(slidetab.histogram("2x3", metric="mtm"))) == counts


def test_text_lists_and_arrays_spell_the_rules_alike():
    board = slidetab.Board("1 0 =/0 2 3", blanks=2)
    assert board == slidetab.Board([[1, 0, "="], [0, 2, 3]], blanks=2)
    assert board == slidetab.Board([[1, -1, -2], [-1, 2, 3]], blank=-1, wall=-2, blanks=2)
    assert repr(board) == "Board('1 0 =/0 2 3', blanks=2)"
    assert board.legal_moves() == ["r1c2D", "r1c2L", "r2c1R", "r2c1U"]
    assert (
        slidetab.distance(board, "1 2 =/0 0 3")
        == slidetab.distances([board], "1 2 =/0 0 3")[0]
        == 1
    )
    for goal in map(slidetab.Board, ["1 ?/? ?", "1 ?/? 0", "1 ?/_ 0"]):
        assert pickle.loads(pickle.dumps(goal)) == goal


def test_wall_and_free_hold_however_a_board_is_given():
    cells, goal = [[1, 2, 3], [4, 9, 5], [6, 7, 0]], [[1, 2, 3], [8, 9, 8], [8, 0, 7]]
    expected = slidetab.solve("1 2 3/4 = 5/6 7 0", "1 2 3/? = ?/? 0 7")
    assert expected.moves == "L"

    def text(rows):
        return "\n".join(" ".join(map(str, row)) for row in rows)

    solver = slidetab.Solver(wall=9, free=8)
    for spell in (list, text, lambda rows: np.array(rows).astype(str)):
        assert solver.solve(spell(cells), spell(goal)) == expected
        assert solver.solve_all([spell(cells)], [spell(goal)]) == [expected]
    assert solver.solve(slidetab.Board(cells), goal) == expected
    assert solver.read_boards("123495670\n") == [expected.board]


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("1 -1/0 2", {"wall": -1}),
        ("1 2/0 3", {"wall": 0}),
        ("1 2 3/4 9 6/7 5 8", {"wall": 9}),
        ("1 -1/0 2", {"free": -1}),
    ],
)
def test_a_wall_or_free_cell_in_text_is_never_taken_for_the_blank(text, marks):
    ((name, number),) = marks.items()
    with pytest.raises(ValueError, match=f"{name}={number}: "):
        slidetab.Board(text, **marks)
    with pytest.raises(ValueError, match=f"{name}={number}: "):
        slidetab.read_boards(text.encode("utf-16"), **marks)


def test_a_task_keeps_its_metric():
    file = b"1  1 x01 01x"
    (task,) = pickle.loads(pickle.dumps(slidetab.read_tasks(file, size=(1, 3), metric="mtm")))
    board, goal, k = task
    assert (k, f"{k}") == (1, "1")
    assert slidetab.within(*task)
    assert slidetab.within(*task, metric="mtm")
    assert slidetab.solve(board, goal, within=k).moves == "R2"
    assert slidetab.solutions(board, goal, within=k) == ["R2"]
    with pytest.raises(ValueError, match="the task's metric is multi-tile"):
        slidetab.within(*task, metric="stm")
    assert not slidetab.within(*slidetab.read_tasks(file, size=(1, 3))[0])


def test_task_files_take_the_rules():
    assert slidetab.check(b"1  1 x01 01x", size=(1, 3)).tolist() == [False]
    assert slidetab.check(b"1  1 x01 01x", size=(1, 3), metric="mtm").tolist() == [True]
    assert slidetab.check(b"1  1 x0=x 0?=x", size=(1, 4), blanks=2).tolist() == [True]
    tasks = slidetab.read_tasks(slidetab.generate_tasks(3, seed=1, blanks=2), blanks=2)
    assert [str(task.board).count("x") for task in tasks] == [2, 2, 2]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: slidetab.distance("1 0/0 2"), "give blanks=2"),
        (lambda: slidetab.distance([[1, 0], [0, 2]]), "give blanks=2"),
        (lambda: slidetab.distance("1 0/0 2", blanks=2, metric="mtm"), "one blank"),
        (lambda: slidetab.distance("1 0/3 2", blanks=0), "blanks must"),
        (lambda: slidetab.distance("1 0/3 2", metric="knight"), "multi-tile"),
        (lambda: slidetab.distance("1 0/? 2"), "only a goal"),
        (lambda: slidetab.distance([[1, 0]], wall=-1, blank=-1), "different integers"),
        (lambda: slidetab.generate(goal="1 =/2 0"), "give wall="),
        (lambda: slidetab.generate(goal="1 =/2 _", wall=0), "different integers"),
        (lambda: slidetab.generate(goal="1 =/2 0", wall=2), "2 is a tile"),
        (lambda: slidetab.first_moves(["1 0/0 2"], blanks=2, on_limit="mask"), "several blanks"),
        (
            lambda: slidetab.first_moves(["1 2/0 3", slidetab.Board("1 0/0 2", blanks=2)]),
            "row 1 .* several",
        ),
        (lambda: slidetab.heuristics(["1 0/3 2"], metric="mtm"), "with multi-tile moves"),
        (lambda: slidetab.heuristics(["1 0/3 2"], "1 ?/? ?"), "with free cells"),
        (lambda: slidetab.search("1 0/3 2", metric="mtm"), "textbook .* with multi-tile moves"),
        (
            lambda: slidetab.solve("1 0/3 2", metric="mtm", within=3, shard="1/2"),
            "with multi-tile moves",
        ),
        (lambda: slidetab.shorten("1 0/3 2", "L", "standard"), "not the goal"),
    ],
)
def test_what_a_rule_does_not_allow_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
