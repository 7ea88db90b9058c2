import threading

import numpy as np
import pytest

import oracle
import slidetab

BOARD = "7 2 4/5 0 6/8 3 1"
NEAR = "4 1 3/7 2 6/0 5 8"


def manhattan(board, goal):
    cols = board.shape[1]
    here, home = np.argsort(board, None)[1:], np.argsort(goal, None)[1:]
    return (abs(here // cols - home // cols) + abs(here % cols - home % cols)).sum()


@pytest.mark.parametrize("algorithm", ["astar", "idastar", "lc-bnb", "fifo-bnb", "dfs-bnb"])
def test_a_python_heuristic_expands_what_its_built_in_twin_does(algorithm):
    board = "0 4 3/2 1 6/7 5 8"
    built_in = slidetab.search(board, algorithm=algorithm)
    own = slidetab.search(board, algorithm=algorithm, heuristic=manhattan, consistent=True)
    assert (own.moves, own.optimal) == (built_in.moves, True)
    assert (own.nodes, own.expanded) == (built_in.nodes, built_in.expanded)


@pytest.mark.parametrize("algorithm", ["bfs", "dijkstra", "dfid", "astar", "idastar"])
def test_the_optimal_searches_find_the_distances_of_bfs(algorithm):
    for state, distance in list(oracle.distances(((1, 2, 3, 4, 5, 0),), 3).items())[::9]:
        outcome = slidetab.solve(state, size="2x3", algorithm=algorithm)
        assert (outcome.length, outcome.optimal) == (distance, True)


def test_the_counts_are_those_of_the_command():
    outcome = slidetab.search(BOARD, "blank-first", heuristic="linear-conflict")
    assert (outcome.nodes, outcome.expanded, outcome.largest_frontier) == (1435, 863, 527)
    assert round(outcome.branching_factor, 2) == 1.24
    assert slidetab.search(BOARD, "blank-first", weight=2).expanded < 863
    plain, undoing = (slidetab.search(NEAR, count_undo=flag) for flag in (False, True))
    assert undoing.nodes == plain.nodes + plain.expanded - 1


@pytest.mark.parametrize("consistent", [False, True])
def test_a_heuristic_that_overestimates_proves_nothing(consistent):
    def inflated(board, goal):
        return 4.5 * manhattan(board, goal)

    outcome = slidetab.search(BOARD, "blank-first", heuristic=inflated, consistent=consistent)
    assert (outcome.optimal, outcome.lower_bound <= 26 < outcome.length) == (False, True)
    assert oracle.play(oracle.flat(outcome.board), 3, outcome.moves) == tuple(range(9))


def test_the_function_gets_arrays_with_the_users_blank_on_the_calling_thread():
    seen = []

    def record(board, goal):
        seen.append((board, goal.tolist(), threading.get_ident()))
        return 0

    slidetab.search([[1, 2], [-1, 3]], heuristic=record, blank=-1)
    assert seen[0][0].tolist() == [[1, 2], [-1, 3]]
    assert all(rest == [[[1, 2], [3, -1]], threading.get_ident()] for _, *rest in seen)


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
def test_batches_take_fewer_calls_and_change_nothing_else(algorithm):
    sizes = []

    def network(boards, goal):
        sizes.append(len(boards))
        return np.float32([[manhattan(board, goal)] for board in boards])

    board = BOARD
    plain = slidetab.search(board, algorithm=algorithm)
    own = slidetab.search(
        board, algorithm=algorithm, heuristic=network, batch_size=32, consistent=True
    )
    assert (own.moves, own.optimal, own.nodes) == (plain.moves, True, plain.nodes)
    assert max(sizes) == 32
    assert len(sizes) < plain.nodes / 4


def test_any_real_number_serves_and_fractions_steer():
    for value in (-2.5, -np.inf, np.inf, 1e300, np.float16(0.25), np.array([2.0])):
        outcome = slidetab.search("1 2/0 3", heuristic=lambda *_, value=value: value)
        assert outcome.status == "solved"

    def tie_breaker(board, goal):
        return 1 + manhattan(board, goal) / 16

    steered, flat = (slidetab.search(NEAR, heuristic=h) for h in (tie_breaker, lambda *_: 1))
    assert steered.length == flat.length
    assert steered.expanded < flat.expanded


def test_an_exception_in_the_function_ends_the_search(hard):
    calls = []

    def failing(board, goal):
        calls.append(board)
        return 1 // (3 - len(calls))

    with pytest.raises(ZeroDivisionError):
        slidetab.search(hard, heuristic=failing)
    assert len(calls) == 3


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"heuristic": lambda *_: "3"}, "not '3'"),
        ({"heuristic": lambda *_: 1j}, "not 1j"),
        ({"heuristic": lambda *_: 3, "batch_size": 8}, "gave 1 for 2"),
        ({"heuristic": manhattan, "batch_size": 0}, "at least 1"),
        ({"batch_size": 8}, "needs a function"),
        ({"heuristic": lambda *_: float("nan")}, "not nan"),
        ({"heuristic": lambda *_: None}, "not None"),
        ({"heuristic": 3}, "heuristic"),
        ({"algorithm": "bfs", "heuristic": manhattan}, "blind search"),
        ({"algorithm": "greedy"}, "astar"),
        ({"weight": 0.5}, "from 1 to 1000"),
        ({"algorithm": "idastar", "weight": 2}, "no weight"),
    ],
)
def test_bad_methods_are_named(flags, cause):
    with pytest.raises(ValueError, match=cause):
        slidetab.search(NEAR, **flags)
