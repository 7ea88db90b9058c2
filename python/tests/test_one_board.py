import dataclasses
import math
import pickle

import numpy as np
import pytest

import oracle
import slidetab

GOALS = [[[1, 2, 3], [4, 5, 0]], [[3, 0], [1, 5], [2, 4]], [[1, 1, 2], [0, 2, 3]], [[1, 2], [3, 0]]]


@pytest.mark.parametrize("goal", [*GOALS, [[1, 0, 2, 3]]], ids=str)
def test_every_arrangement_gets_the_answers_of_bfs(goal):
    shape, cols = np.shape(goal), len(goal[0])
    table = oracle.distances((oracle.flat(goal),), cols)
    for state in oracle.arrangements(oracle.flat(goal)):
        board, distance = np.reshape(state, shape), table.get(state)
        answer = slidetab.solve(board, goal)
        assert slidetab.distance(board, goal) == answer.length == distance
        assert slidetab.solvable(board, goal) is (distance is not None)
        if distance is None:
            assert (answer.status, answer.moves, answer.optimal) == ("unsolvable", None, None)
            assert answer.reason == slidetab.solvability(board, goal).reason
            assert not slidetab.within(board, goal, 1000)
        else:
            assert (answer.moves, answer.optimal) == (
                oracle.first_solution(state, cols, table),
                True,
            )
            assert slidetab.within(board, goal, distance)
            assert distance == 0 or not slidetab.within(board, goal, distance - 1)


def test_named_goals():
    assert slidetab.distance("724506831", "blank-first") == 26
    assert slidetab.distance("1 2 3/0 8 4/7 6 5", goal="snail") == 1
    assert slidetab.distance("1234/5678/9abc/de0f") == 1


def test_the_flags_of_solve_change_the_question():
    board = "8 6 7/2 5 4/3 0 1"
    too_far = slidetab.solve(board, within=30)
    assert (too_far.status, too_far.length, too_far.lower_bound) == ("too_far", None, 31)
    assert slidetab.solve(board, any=True).length == 31
    assert slidetab.solve(board, within=45, any=True).length <= 45
    shards = [slidetab.solve(board, within=31, shard=(i, 3)) for i in (1, 2, 3)]
    assert {answer.length for answer in shards} - {None} == {31}
    assert slidetab.solve(board, within=29, shard="1/2").status == "not_in_shard"


def test_a_fast_solution_of_a_large_board_is_legal_and_claims_no_proof():
    board = slidetab.generate(size=6, seed=1)[0]
    answer = slidetab.solve(board, fast=True, time_limit=0.1)
    assert (answer.status, answer.optimal) == ("solved", False)
    assert oracle.play(oracle.flat(board), 6, answer.moves) == (*range(1, 36), 0)


@pytest.mark.parametrize(
    ("style", "moves"),
    [
        ({}, "URDDR"),
        ({"notation": "tile", "runs": True}, "DLU2L"),
        ({"notation": "numbers"}, "4 1 2 5 8"),
    ],
)
def test_moves_are_written_and_read_in_each_notation(style, moves):
    board, goal = slidetab.Board("4 1 3/0 2 6/7 5 8"), slidetab.Board("123456780")
    answer, notation = slidetab.solve(board, **style), style.get("notation", "blank")
    assert (answer.moves, answer.path, str(answer)) == (moves, "URDDR", f"5 moves: {moves}")
    assert slidetab.verify(board, moves, notation=notation).verdict == "shortest"
    assert slidetab.apply(board, moves, notation=notation) == goal
    assert slidetab.apply(goal, moves, notation=notation, invert=True) == board


def test_moves_may_be_a_list():
    assert slidetab.verify("1 2 3/4 0 6/7 5 8", ["down", "R"])
    assert slidetab.verify("1 2 3/4 0 6/7 5 8", np.array([5, 8]), notation="numbers")
    assert slidetab.verify("1 2/3 0", []).length == 0


@pytest.mark.parametrize(
    ("moves", "expected", "is_true"),
    [
        ("DR", ("shortest", 2, 2, None), True),
        ("UDDR", ("longer", 4, 2, None), True),
        ("UL", ("wrong_end", 2, 2, None), False),
        ("DD", ("illegal", 2, 2, 2), False),
    ],
)
def test_verdicts(moves, expected, is_true):
    verdict = slidetab.verify("1 2 3/4 0 6/7 5 8", moves)
    assert (dataclasses.astuple(verdict)[:4], bool(verdict)) == (expected, is_true)


def test_solutions_are_all_the_shortest_paths():
    goal = (1, 2, 3, 4, 5, 0)
    table = oracle.distances((goal,), 3)

    def paths(state):
        steps = [(way, to) for _, way, to in oracle.slides(state, 3) if table[to] < table[state]]
        return [way + rest for way, to in steps for rest in paths(to)] if steps else [""]

    for state in table:
        assert slidetab.solutions(state, size=(2, 3)) == paths(state)
    assert slidetab.solutions("2 1/3 0") == slidetab.solutions("0 3/2 1", within=5) == []


def test_an_answer_lists_the_boards_on_its_way():
    boards = slidetab.solve("1 2 3/4 0 6/7 5 8", notation="tile").boards()
    assert list(map(str, boards)) == ["1 2 3/4 0 6/7 5 8", "1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/7 8 0"]
    assert slidetab.solve("2 1/3 0").boards() == []


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_results_can_be_pickled(protocol):
    boards = ["0x0/101/011", "RATE/YOUR/MIND/PAL_", "x y/_ z", "1 2 0/", "0 7/_ 7"]
    for result in [
        *map(slidetab.Board, boards),
        slidetab.Board([[1], [0], [2]]),
        slidetab.solve("8 6 7/2 5 4/3 0 1", notation="numbers"),
        slidetab.solve("2 1/3 0"),
        slidetab.search("1 2/0 3"),
        slidetab.verify("1 2/0 3", "R"),
        slidetab.solvability("1 2/0 3"),
        slidetab.render("1 2/0 3"),
    ]:
        copy = pickle.loads(pickle.dumps(result, protocol))
        assert (copy, hash(copy), type(copy)) == (result, hash(result), type(result))


def test_solutions_are_counted_past_any_fixed_width_and_listed_with_slack():
    goal = np.ones((40, 40), int)
    goal[0, 0] = 0
    assert slidetab.count_solutions(goal[::-1, ::-1], goal) == math.comb(78, 39)
    assert slidetab.solutions("1 2/0 3", slack=10) == ["R", "URDLURDLURD"]
    assert slidetab.count_solutions("1 2/0 3", slack=10, within=10) == 1
    assert slidetab.count_solutions("2 1/0 3") == 0
    with pytest.raises(slidetab.LimitError):
        slidetab.count_solutions("1 2 3/4 5 6/7 0 8", slack=1000, node_limit=10_000)
