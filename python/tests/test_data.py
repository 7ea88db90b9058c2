import io
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import oracle
import slidetab

SAMPLE = "2\n2\n0x0\n101\n011\n001\n10x\n011\n3\n0x0\n101\n000\n000\nx01\n100\n"
SIX = oracle.distances(((1, 2, 3, 4, 5, 0),), 3)


def depths(boards):
    return [SIX[oracle.flat(board)] for board in boards]


def test_a_seed_gives_the_boards_of_the_command():
    boards = slidetab.generate("3x3", 2, seed=1)
    assert [str(slidetab.Board(board)) for board in boards] == [
        "8 5 1/4 3 2/0 6 7",
        "6 7 1/2 0 5/3 4 8",
    ]
    assert (boards.dtype, boards.flags.writeable) == (np.int64, True)
    assert slidetab.generate(size=3, count=0).shape == (0, 3, 3)


@pytest.mark.parametrize(
    ("distance", "expected"),
    [
        (np.int64(7), {7}),
        (range(3, 6), {3, 4, 5}),
        ((3, 6), {3, 4, 5, 6}),
        ("19..max", {19, 20, 21}),
        ("max", {21}),
    ],
)
def test_boards_have_the_depth_asked_for(distance, expected):
    for uniform in (False, True):
        boards = slidetab.generate(
            size=(2, 3), count=200, distance=distance, uniform=uniform, seed=1
        )
        assert set(depths(boards)) == expected


@pytest.mark.parametrize(
    "make",
    [lambda **seed: slidetab.generate(4, 3, **seed).tolist(), partial(slidetab.generate_tasks, 9)],
)
def test_each_call_takes_a_fresh_seed_that_repeats_it(make):
    first, seed = make(), slidetab.last_seed()
    assert make() != first
    assert make(seed=seed) == first


def test_each_thread_has_its_own_last_seed():
    slidetab.generate(2, seed=5)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(slidetab.last_seed).result() is None
        pool.submit(slidetab.generate, 2).result()
    assert slidetab.last_seed() == 5


def test_boards_at_a_distance_are_drawn_evenly():
    counts = Counter(map(oracle.flat, slidetab.generate((2, 3), 2200, distance=14, seed=1)))
    assert set(counts) == {state for state, depth in SIX.items() if depth == 14}
    mean = 2200 / len(counts)
    assert all(abs(count - mean) < 5 * mean**0.5 for count in counts.values())


def test_a_walk_warns_that_it_is_uneven_and_uniform_refuses_it():
    flags = {"size": 200, "distance": 101, "seed": 1, "time_limit": 600}
    # A warning is an error here, which spares the walk.
    with pytest.raises(UserWarning, match="random walks"):
        slidetab.generate(**flags)
    with pytest.raises(ValueError, match="cannot be drawn evenly"):
        slidetab.generate(uniform=True, **flags)


def test_all_and_unique_repeat_no_board():
    everything = slidetab.generate(size=(2, 3), all=True)
    assert sorted(map(oracle.flat, everything)) == sorted(SIX)
    counts = Counter(SIX.values())
    assert slidetab.histogram(size=(2, 3)).tolist() == [counts[depth] for depth in range(22)]
    unique = slidetab.generate(goal="1 2 3/4 5 0", count=counts[9], distance=9, unique=True)
    assert len(set(map(oracle.flat, unique))) == counts[9]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({}, "give the size"),
        ({"size": 3, "distance": 32}, "farthest are 31"),
        ({"size": 3, "distance": -1}, "distance"),
        ({"size": 3, "distance": range(0, 9, 2)}, "step 1"),
        ({"size": 3, "distance": 1, "count": 3, "unique": True}, "only 2"),
        ({"size": 4, "distance": "max"}, "exact table"),
        ({"size": 3, "count": -1}, "count"),
        ({"size": 3, "count": 1, "all": True}, "count"),
        ({"size": 3, "seed": -1}, "seed"),
        ({"size": 3, "distance": [10, 20]}, "for several distances"),
        ({"size": 3, "distance": {10, 20}}, "for several distances"),
        ({"size": 3, "distance": np.array([10, 20])}, "distance"),
    ],
)
def test_impossible_boards_are_refused(flags, cause):
    with pytest.raises(ValueError, match=cause):
        slidetab.generate(**flags)


@pytest.mark.parametrize("flags", [{"count": 10**15}, {"all": True}])
def test_an_array_that_would_pass_the_memory_limit_is_not_made(flags):
    with pytest.raises(slidetab.LimitError, match="memory"):
        slidetab.generate(size=3, memory=13_000_000, **flags)


def test_a_task_file_is_a_path_an_open_file_or_its_content(tmp_path):
    path = tmp_path / "tasks.in"
    path.write_text(SAMPLE, encoding="utf-16")
    for file in (
        path,
        str(path),
        SAMPLE,
        SAMPLE.encode(),
        io.StringIO(SAMPLE),
        io.BytesIO(SAMPLE.encode()),
    ):
        assert slidetab.check(file).tolist() == [True, False]
    with pytest.raises(FileNotFoundError):
        slidetab.check("missing.in")
    with pytest.raises(ValueError, match="line 11, task 2"):
        slidetab.check(SAMPLE.replace("101\n000", "102\n000"))


def test_strict_takes_only_the_judges_layout_and_limits():
    assert slidetab.check(SAMPLE, strict=True).tolist() == [True, False]
    for file, limits in [
        (SAMPLE.replace("\n", "\r\n"), {}),
        (SAMPLE, {"max_k": 2}),
        (SAMPLE, {"max_t": 1}),
    ]:
        with pytest.raises(ValueError, match="line"):
            slidetab.check(file, strict=True, **limits)


@pytest.mark.parametrize("form", [{}, {"size": "2x3", "tiles": "12345"}])
def test_generated_tasks_are_answered_as_by_bfs(form):
    file = slidetab.generate_tasks(60, seed=4, max_k=12, **form)
    assert file == slidetab.generate_tasks(60, seed=4, max_k=12, **form)
    tasks, expected = slidetab.read_tasks(file, **form), []
    for board, goal, k in tasks:
        start, end = (oracle.flat(it.to_array(blank=-1) + 1) for it in (board, goal))
        expected.append(oracle.distances((end,), 3).get(start, k + 1) <= k)
    assert (len(tasks), sum(expected)) == (60, 30)
    assert slidetab.check(file, **form).tolist() == [slidetab.within(*t) for t in tasks] == expected


def test_a_file_of_boards():
    boards = slidetab.read_boards("2\n724506831\n12X453786\n")
    assert list(map(str, boards)) == ["7 2 4/5 0 6/8 3 1", "1 2 0/4 5 3/7 8 6"]
    with pytest.raises(ValueError, match="line 2"):
        slidetab.read_boards("1 2/0 3\n1 2/0\n")
