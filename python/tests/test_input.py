import random
import re

import numpy as np
import pytest

import slidetab
from slidetab import Board

GOOD = [[1, 2], [0, 3]]
TASK = b"1  2 0x0/101/011 001/10x/011"


@pytest.mark.parametrize(
    ("source", "spelling"),
    [
        ("1 2 3\n4 _ 6\n7 5 8", {}),
        ("1 2 3/4 @ 6/7 5 8", {"blank": "@"}),
        (((1, 2, 3), (4, 0, 6), (7, 5, 8)), {}),
        ([1, 2, 3, 4, 0, 6, 7, 5, 8], {}),
        ([np.int8([1, 2, 3]), [4, np.uint64(0), 6], [7, 5, 8]], {}),
        ([[1, 2, 3], [4, None, 6], [7, 5, 8]], {}),
        ([["1", "2", "3"], ["4", " ", "6"], ["7", "5", "8"]], {}),
        (list("1234x6758"), {}),
        (["123", "406", "758"], {}),
        (np.array([[1, 4, 7], [2, -1, 5], [3, 6, 8]]).T, {"blank": np.int8(-1)}),
    ],
    ids=repr,
)
def test_spellings_of_one_board(source, spelling):
    board = Board(source, **spelling)
    assert (repr(board), board.shape) == ("Board('1 2 3/4 0 6/7 5 8')", (3, 3))
    assert np.asarray(board).tolist() == [[1, 2, 3], [4, 0, 6], [7, 5, 8]]


def test_beside_another_blank_0_is_a_tile():
    cells = [[0, -1, 0], [1, 0, 1], [0, 1, 1]]
    board = Board(cells, blank=-1)
    assert board == Board("0x0/101/011") == Board([[0, "x", 0], [1, 0, 1], [0, 1, 1]])
    assert board.to_array().tolist() == cells
    assert board.to_array(blank=2)[0].tolist() == [0, 2, 0]
    assert board.legal_moves() == ["D", "L", "R"]
    assert np.asarray(board, dtype=np.int8).dtype == np.int8


def test_a_reading_that_is_in_doubt_is_a_warning():
    with pytest.warns(UserWarning, match='skipped "Week two"') as caught:
        assert slidetab.distance("Week two\n1 2\n0 3") == 1
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("1 2/3", "row"),
        ("1 2 3 4 5 0", "size="),
        ("1 2/0 0", "2 blanks"),
        ("1 2 3/4 4 6/7 8 0", "4 appears twice, 5 is missing"),
        ("\ud800", "surrogate"),
        ([], "no cells"),
        ([[]], "1x0"),
        ([[1, 2], [0]], "2 cells, unlike [0]"),
        ([[1, 2], 0], "unlike 0"),
        ([[1, 2], [3, 4]], "no blank"),
        ([[1, 2], [3, -1]], "give blank=-1"),
        ([[1, 2], [0, 2**32]], "4294967296 does not fit"),
        ([[1, 2], [0, 2**64 + 3]], "does not fit"),
        ([[1, 2], [0, 3.5]], "not 3.5"),
        ([[True, 2], [0, 3]], "not True"),
        ([["1 2"], ["0 3"]], "not '1 2'"),
        ([1, 2, 0], "3 cells is not square"),
        (np.array(GOOD, float), "not 1.0"),
        (np.array([GOOD]), "distances()"),
        ([GOOD], "distances()"),
        (np.zeros((257, 1), int), "257x1"),
        (np.broadcast_to(0, (10**6, 10**6)), "at most 65536 cells"),
        (np.ma.masked_equal(GOOD, 3), "masked cells"),
        (list(np.ma.masked_equal(GOOD, 3)), "masked cells"),
        (None, "not None"),
        (7, "not 7"),
        ({0, 1, 2, 3}, "nested lists"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_board_is_a_value_error_that_names_the_cause(board, cause):
    for call in (slidetab.distance, slidetab.solve, slidetab.solvable):
        with pytest.raises(ValueError, match=re.escape(cause)):
            call(board)
    with pytest.raises(ValueError, match=re.escape(cause)):
        slidetab.distances([GOOD, board])


@pytest.mark.parametrize("row", [0, 15_000])
@pytest.mark.parametrize(
    ("cells", "cause"),
    [((1, 1), "1 appears twice"), ((0, 0), "blanks"), ((1, -7), "-7 is not a tile")],
)
def test_a_fault_in_a_batch_names_its_row(eight, row, cells, cause):
    boards = np.resize(eight[0][eight[1] >= 0], eight[0].shape)
    boards[[row, 19_000]] = np.reshape([*cells, 3, 4, 5, 6, 7, 8, 0], (3, 3))
    for call in (
        slidetab.distances,
        slidetab.first_moves,
        slidetab.heuristics,
        slidetab.solvable_mask,
    ):
        with pytest.raises(ValueError, match=f"^row {row} of the batch: .*{cause}"):
            call(boards)
    with pytest.raises(ValueError, match=f"^row {row} of the batch: .*{cause}"):
        slidetab.distances(boards.tolist())


def test_a_slow_batch_checks_its_other_rows_early(eight, monkeypatch):
    monkeypatch.setattr("slidetab._batches.SECONDS_BEFORE_VALIDATING", -1)
    boards, reports = eight[0].copy(), []
    boards[-1] = 1
    with pytest.raises(ValueError, match="row 19999"):
        slidetab.distances(boards, unreachable=-1, progress=reports.append)
    assert reports == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: slidetab.distances(np.array([GOOD], float)), "not float64"),
        (lambda: slidetab.distances(np.array([GOOD], bool)), "not bool"),
        (lambda: slidetab.distances(np.array([[GOOD]])), "not (1, 1, 2, 2)"),
        (lambda: slidetab.distances(np.arange(9).reshape(3, 3)), "(n, rows, cols)"),
        (lambda: slidetab.distances(np.zeros((2, 0, 3), int)), "0x3"),
        (lambda: slidetab.distances(np.ma.masked_equal([GOOD], 3)), "masked"),
        (lambda: slidetab.distances("1 2/0 3"), "not a single one"),
        (lambda: slidetab.distances(None), "not NoneType"),
        (lambda: slidetab.distances([GOOD], [GOOD] * 2), "1 boards, but 2 goals"),
        (
            lambda: slidetab.distances([GOOD], np.ones((1, 2, 2), int)),
            "row 0 of the batch: the goal",
        ),
        (
            lambda: slidetab.distances(np.uint64([[[1, 2], [3, 2**64 - 1]]]), blank=-1),
            "does not fit",
        ),
        (lambda: slidetab.distances([GOOD], on_limit="ignore"), "on_limit"),
        (lambda: slidetab.distances([GOOD], unreachable="inf"), "unreachable must be"),
        (lambda: slidetab.distances([GOOD], unreachable=False), "unreachable must be"),
        (lambda: slidetab.distances([GOOD], unreachable=2**63), "unreachable must be"),
        (lambda: slidetab.distances([], "spiral"), "standard, blank-first, snail"),
        (lambda: slidetab.first_moves([GOOD], order="UUDL"), "order"),
        (lambda: slidetab.first_moves([GOOD], notation="numbers"), "notation"),
        (lambda: slidetab.heuristics([GOOD], heuristic="euclid"), "misplaced, manhattan"),
        (lambda: slidetab.distance(GOOD, "1 2 3/4 5 0"), "its goal is 2x3"),
        (lambda: slidetab.distance(GOOD, [[1, 2], [3, 4]]), "the goal: "),
        (lambda: slidetab.distance(GOOD, blank=-1), "the blank is -1"),
        (lambda: slidetab.distance(GOOD, size=3), "size= is 3x3"),
        (lambda: slidetab.within(GOOD, "standard", -1), "k must be"),
        (lambda: slidetab.within(GOOD, "standard", 1.5), "k must be"),
        (lambda: slidetab.solve(GOOD, fast=True, within=3), "fast cannot"),
        (lambda: slidetab.solve(GOOD, shard="1/2"), "needs within"),
        (lambda: slidetab.solve(GOOD, within=3, shard=(3, 2)), "shard"),
        (lambda: slidetab.solve(GOOD, heuristic="manhattan"), "needs an algorithm"),
        (lambda: slidetab.solve(GOOD, notation="arrows"), "blank, tile, numbers"),
        (lambda: slidetab.verify(GOOD, "RQ"), "the moves: "),
        (lambda: slidetab.verify(GOOD, 3), "moves must be"),
        (lambda: slidetab.apply(GOOD, "RR"), "move 2"),
        (lambda: slidetab.shorten(GOOD, "L"), "move 1"),
        (lambda: Board("ab/c_").to_array(), "the tile a"),
        (lambda: Board(GOOD).to_array(blank=3), "3 is a tile"),
    ],
)
def test_bad_arguments_are_value_errors_that_name_the_cause(call, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        call()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("time_limit", [-1, float("nan"), float("inf"), "soon", True]),
        ("node_limit", [-1, 1.5, 2**64]),
        ("memory", [0, -1, "lots", 0.5]),
        ("threads", [0, -1, 10**6, "2"]),
        ("cache_dir", [3, "", True]),
        ("cache_limit", [-1, "lots", 0.5, True]),
        ("progress", [3]),
        ("size", ["3by3", (0, 3), (1, 2, 3), -1]),
        ("blank", ["a b", "", 0.5, 2**70]),
    ],
)
def test_a_bad_option_fails_at_once_and_is_named(name, values):
    for value in values:
        with pytest.raises(ValueError, match=name):
            slidetab.Solver(**{name: value})
        with pytest.raises(ValueError, match=name):
            slidetab.distance(GOOD, **{name: value})


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (
            lambda: slidetab.distance(GOOD, np.ma.masked_equal(GOOD, 3)),
            "the goal: the board has masked",
        ),
        (lambda: slidetab.distances([GOOD], np.ma.masked_equal(GOOD, 3)), "masked cells"),
        (lambda: slidetab.distances([GOOD], np.ma.masked_equal([GOOD], 3)), "masked cells"),
        (lambda: slidetab.generate(goal=np.ma.masked_equal(GOOD, 3)), "masked cells"),
        (lambda: slidetab.distance(Board(GOOD), blanks=2), "blanks=2"),
        (lambda: slidetab.distance(Board(GOOD), blank=3), "3 is a tile"),
        (lambda: slidetab.check(TASK, max_k=1), "max_k needs strict"),
        (lambda: slidetab.read_tasks(TASK, max_t=5), "max_t needs strict"),
        (lambda: slidetab.check(TASK, wall=1), "a task file writes"),
        (lambda: slidetab.generate_tasks(1, blank="_"), "a task file writes"),
        (lambda: slidetab.generate("2x2", all=True, seed=1), "no count or seed"),
        (lambda: slidetab.solve(GOOD, notation="numbers", runs=True), "runs"),
        (lambda: slidetab.search(GOOD, consistent=True), "needs a function"),
        (lambda: Board(GOOD).to_array(blank="x"), "blank must be an integer"),
        (lambda: slidetab.binary_boards(blank="x"), "blank must be an integer"),
    ],
)
def test_what_would_have_no_effect_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_masked_array_without_masked_cells_is_a_board():
    assert slidetab.distance(np.ma.masked_equal(GOOD, 7)) == 1


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: Board(GOOD, metric="mtm"), "metric"),
        (lambda: Board(GOOD).to_array(size=4), "size"),
        (lambda: slidetab.generate("3x3", size="4x4"), "size"),
    ],
)
def test_a_keyword_that_a_call_has_no_use_for_is_a_type_error(call, name):
    with pytest.raises(TypeError, match=name):
        call()


def test_an_unknown_keyword_is_a_type_error():
    for call in (slidetab.distance, Board):
        with pytest.raises(TypeError, match="timeout"):
            call(GOOD, timeout=None)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_random_input_gives_an_answer_or_a_value_error():
    generator, outcomes = random.Random(3), set()
    cells = [0, 0, 1, 1, 2, 3, -1, 2**40, 1.0, None, "x", "=", "?", "#", "é", "\0", "", [], b"1"]

    def board():
        if generator.random() < 0.3:
            return "".join(generator.choices("0011223 //x=?#,[]\n-", k=generator.randrange(9)))
        rows, cols, kinds = (
            generator.randint(1, 2),
            generator.randint(1, 3),
            generator.choice([6, 19]),
        )
        return [generator.choices(cells[:kinds], k=cols) for _ in range(rows)]

    def moves():
        return "".join(generator.choices("UDLR2r1c ", k=generator.randrange(4)))

    calls = [
        lambda a, b: slidetab.solve(a, b)._repr_svg_(),
        lambda a, b: slidetab.search(a, b),
        lambda a, b: slidetab.solutions(a, b),
        lambda a, b: slidetab.first_moves([a], b),
        lambda a, b: slidetab.heuristics([a], b, heuristic="tables"),
        lambda a, b: slidetab.verify(a, moves(), b),
        lambda a, b: slidetab.render(a, b, moves=moves()),
        lambda a, _: slidetab.shorten(a, moves()),
        lambda a, _: slidetab.apply(a, moves(), invert=True),
        lambda a, _: slidetab.generate(goal=a, distance=1, seed=1),
        lambda a, _: slidetab.histogram(goal=a),
    ]
    for _ in range(20_000):
        index, start = generator.randrange(len(calls)), board()
        try:
            calls[index](start, generator.choice([start, start[::-1], board(), "standard"]))
            outcomes.add((index, "answer"))
        except ValueError:
            outcomes.add((index, "error"))
    assert len(outcomes) == 2 * len(calls)
