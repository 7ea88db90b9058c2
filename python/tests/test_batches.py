import sys
from functools import partial

import numpy as np
import pytest

import oracle
import slidetab

# The oracle's distances have -1 for a board that cannot reach its goal.
filled_distances = partial(slidetab.distances, unreachable=-1)
TYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i2", ">u8"]


@pytest.mark.parametrize("threads", [1, 3])
def test_distances_are_those_of_bfs_before_and_after_the_table_is_made(eight, threads):
    boards, expected = eight
    solver = slidetab.Solver(threads=threads, cache_dir=False)
    for count in (3, len(boards), 3):
        found = solver.distances(boards[:count], unreachable=-1)
        np.testing.assert_array_equal(found, expected[:count])
        assert (type(found), found.dtype, found.flags.writeable) == (np.ndarray, np.int64, True)
    np.testing.assert_array_equal(solver.solvable_mask(boards), expected >= 0)


@pytest.mark.parametrize("dtype", TYPES)
def test_any_integer_type_and_memory_order_is_read_alike(eight, dtype):
    boards, expected = eight[0][:50].astype(dtype), eight[1][:50].tolist()
    wide = np.zeros((100, 3, 6), dtype)
    wide[::2, :, ::2] = boards
    unaligned = np.frombuffer(b"\0" + boards.tobytes(), dtype, offset=1).reshape(boards.shape)
    mirrored = boards[::-1, :, ::-1].copy()[::-1, :, ::-1]
    for view in (boards, np.asfortranarray(boards), wide[::2, :, ::2], unaligned, mirrored):
        assert filled_distances(view).tolist() == expected
        assert [slidetab.solve(board).length or -1 for board in view] == expected


def test_lists_flat_rows_and_other_arrays_are_batches(eight):
    boards, expected = eight[0][:20], eight[1][:20].tolist()

    class Tensor:
        def __array__(self, dtype=None, copy=None):
            return boards

    texts = [str(slidetab.Board(board)) for board in boards]
    for batch in (
        boards.tolist(),
        list(boards),
        boards.reshape(-1, 9),
        boards.astype(object),
        texts,
        np.array(texts),
        map(slidetab.Board, boards),
        Tensor(),
    ):
        assert filled_distances(batch).tolist() == expected
    assert filled_distances(np.array([[1, 2, 3, 4, 0, 5]]), size="2x3").tolist() == [1]


def test_a_list_may_mix_shapes_and_spellings(eight):
    filled_distances(eight[0])
    boards = ["123456708", "1 2/0 3", "1234/5678/9abc/d0ef", "213456780"]
    assert filled_distances(boards).tolist() == [1, 1, 2, -1]


@pytest.mark.parametrize("empty", [[], np.array([]), np.empty((0, 3, 3), int)], ids=repr)
def test_an_empty_batch_has_empty_answers(empty):
    assert filled_distances(empty).shape == slidetab.heuristics(empty).shape == (0,)
    assert slidetab.first_moves(empty).shape == (0, 4)
    assert slidetab.solve_all(empty) == []


def test_another_blank(eight):
    boards, expected = eight
    for blank in (-1, 9):
        found = filled_distances(np.where(boards == 0, blank, boards), blank=blank)
        np.testing.assert_array_equal(found, expected)


def test_each_board_may_have_its_own_goal():
    states = oracle.shuffled((1, 2, 3, 4, 5, 0), 24_000, seed=2)
    starts, goals = np.reshape(states, (2, -1, 2, 3))
    pairs = zip(states, states[len(starts) :])
    expected = [oracle.distances((goal,), 3).get(start, -1) for start, goal in pairs]
    assert filled_distances(starts, goals).tolist() == expected
    starts, goals, expected = starts[:6], goals[:6], expected[:6]
    boards = [slidetab.Board(goal) for goal in goals]
    for form in (goals.tolist(), list(goals), boards, list(map(str, boards))):
        assert filled_distances(starts, form).tolist() == expected
    flat = starts.reshape(-1, 6), goals.reshape(-1, 6)
    assert filled_distances(*flat, size=(2, 3)).tolist() == expected


def test_one_goal_is_not_taken_for_a_batch_of_as_many_rows():
    boards = np.array([[[1, 2], [0, 3]], [[1, 2], [3, 0]]])
    for goal in (boards[0], boards[0].tolist(), [1, 2, 0, 3], list("1203"), "1 2/0 3"):
        assert filled_distances(boards, goal).tolist() == [0, 1]
        assert filled_distances(boards.reshape(2, 4), goal).tolist() == [0, 1]


def test_first_moves_are_those_of_bfs_before_and_after_the_table_is_made(eight):
    boards, distances = eight
    table = oracle.distances(((*range(1, 9), 0),), 3)
    ways = [oracle.first_moves(oracle.flat(board), 3, table) for board in boards]
    expected = np.array([[way in row for way in slidetab.MOVES] for row in ways])
    solver = slidetab.Solver(cache_dir=False)
    for count in (5, len(boards)):
        mask, found = solver.first_moves(boards[:count], return_distances=True, unreachable=-1)
        np.testing.assert_array_equal(mask, expected[:count])
        np.testing.assert_array_equal(found, distances[:count])
    assert mask.dtype == np.bool_
    assert not solver.first_moves(["123456780"]).any()


def test_the_columns_of_first_moves_can_follow_an_environment():
    blank_goes_right = ["1 2/0 3"]
    assert slidetab.first_moves(blank_goes_right, order="URDL").argmax() == 1
    assert slidetab.first_moves(blank_goes_right, order="URDL", notation="tile").argmax() == 3


def test_heuristics_have_their_textbook_values(eight):
    boards, distances = eight
    cells = boards.reshape(-1, 9)
    home, here, is_tile = cells - 1, np.arange(9), cells != 0
    steps = abs(home // 3 - here // 3) + abs(home % 3 - here % 3)
    names = ("misplaced", "manhattan", "linear-conflict", "tables")
    misplaced, manhattan, conflict, tables = (
        slidetab.heuristics(boards, heuristic=h, unreachable=-1) for h in names
    )
    np.testing.assert_array_equal(misplaced, ((steps > 0) & is_tile).sum(1))
    np.testing.assert_array_equal(manhattan, (steps * is_tile).sum(1))
    np.testing.assert_array_equal(tables, distances)
    assert (manhattan <= conflict).all()
    assert (conflict <= distances)[distances >= 0].all()
    assert slidetab.heuristics(boards[:2], boards[:2]).tolist() == [0, 0]
    assert slidetab.heuristics(["1 2/0 4"], "1 2/3 0", unreachable=-1).tolist() == [-1]


@pytest.mark.parametrize("has_table", [False, True])
def test_an_unreachable_goal_is_an_error_that_names_its_row(eight, has_table):
    solver = slidetab.Solver(cache_dir=False)
    boards = eight[0][eight[1] >= 0][:8000]
    boards[[7500, 7900]] = eight[0][eight[1] < 0][0]
    if has_table:
        solver.build_tables(size=3)
    for call in (
        solver.distances,
        solver.first_moves,
        partial(solver.distances, on_limit="mask"),
        partial(solver.heuristics, heuristic="tables"),
    ):
        for batch, row in [(boards[7499:7502], 1), (boards, 7500)]:
            with pytest.raises(ValueError, match=f"^row {row} of the batch: .*give unreachable="):
                call(batch)


def test_an_unreachable_goal_is_found_before_the_rows_above_it_are_searched(hard):
    swapped = np.choose(hard, [0, 2, 1, *range(3, 25)])
    with pytest.raises(ValueError, match=r"^row 1 of the batch: the goal is unreachable"):
        slidetab.distances([hard, swapped], node_limit=1000)


@pytest.mark.parametrize(
    ("fill", "dtype"),
    [(np.inf, "f8"), (np.nan, "f8"), (np.float32(0.5), "f8"), (0, "i8"), (2**63 - 1, "i8")],
)
def test_unreachable_rows_get_the_value_given(fill, dtype):
    boards, expected = ["1 2/0 3", "2 1/3 0"], np.array([1, fill], dtype)
    mask, distances = slidetab.first_moves(boards, return_distances=True, unreachable=fill)
    for found in (
        distances,
        slidetab.distances(boards, unreachable=fill),
        slidetab.heuristics(boards, heuristic="tables", unreachable=fill),
    ):
        np.testing.assert_array_equal(found, expected)
        assert found.dtype == dtype
    assert mask.tolist() == [[False, False, True, False], [False] * 4]
    assert slidetab.first_moves(boards, unreachable=False).tolist() == mask.tolist()


def test_solve_all_gives_what_solve_gives(eight):
    boards, flags = eight[0][:200], {"within": 22, "notation": "tile"}
    answers = slidetab.solve_all(boards, **flags)
    assert [str(a) for a in answers if a.status != "too_far"] == [
        str(a)
        for a in (slidetab.solve(board, **flags) for board in boards)
        if a.status != "too_far"
    ]
    assert {answer.status for answer in answers} == {"solved", "too_far", "unsolvable"}


def test_the_binary_table_is_that_of_bfs():
    boards, table = slidetab.binary_boards(), slidetab.binary_table()
    assert (boards.shape, table.shape, table.dtype) == ((2304, 3, 3), (2304, 2304), np.float64)
    states = [oracle.flat(board + 1) for board in boards]
    assert len(set(states)) == 2304
    for row in range(0, 2304, 7):
        found = oracle.distances((states[row],), 3)
        assert table[row].tolist() == [found.get(state, np.inf) for state in states]
    assert (table == table.T).all()
    ones = (boards == 1).sum((1, 2))
    assert not (table <= 9)[ones[:, None] != ones].any()
    assert boards[256 + 0b11010100].tolist() == [[0, -1, 0], [1, 0, 1], [0, 1, 1]]
    np.testing.assert_array_equal(
        slidetab.distances(boards, boards[::-1], blank=-1, unreachable=np.inf),
        table[:, ::-1].diagonal(),
    )


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_batch_takes_little_memory_beside_its_arrays(run_script):
    growth = run_script("""
        import numpy as np, slidetab

        def peak():
            return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024

        slidetab.distances(slidetab.generate(size=3, count=1000))
        boards = np.tile(np.uint8([[1, 2, 3], [4, 5, 6], [7, 0, 8]]), (500_000, 1, 1))
        before = peak()
        distances = slidetab.distances(boards)
        print(peak() - before - distances.nbytes)
    """)
    assert int(growth) < 8e6
