import itertools
import os
import pickle
import threading

import numpy as np
import pytest

import oracle
import slidetab

pytestmark = pytest.mark.filterwarnings("ignore:proving a shortest solution")
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs signals and fork")
EASY = np.array([*range(1, 24), 0, 24]).reshape(5, 5)


class Enough(Exception):
    pass


@pytest.mark.parametrize(
    ("limits", "name"), [({"node_limit": 5000}, "nodes"), ({"time_limit": 0.05}, "time")]
)
def test_a_limit_is_never_a_number(hard, limits, name):
    solver = slidetab.Solver(**limits)
    for call, row in [
        (lambda: solver.distance(hard), None),
        (lambda: solver.within(hard, "standard", 140), None),
        (lambda: solver.solutions(hard), None),
        (lambda: solver.distances([EASY, hard, EASY]), 1),
        (lambda: solver.first_moves([EASY, hard, EASY]), 1),
    ]:
        with pytest.raises(slidetab.LimitError, match="at least") as caught:
            call()
        error = pickle.loads(pickle.dumps(caught.value))
        assert (error.limit, error.row, str(error)) == (name, row, str(caught.value))
        assert error.lower_bound >= slidetab.heuristics([hard])[0]


def test_limits_can_be_masked_in_a_batch(hard):
    boards, flags = [EASY, hard, EASY], {"node_limit": 5000, "on_limit": "mask"}
    distances = slidetab.distances(boards, **flags)
    assert distances.tolist() == [1, None, 1]
    assert np.isnan([distances.data[1], distances.filled()[1]]).all()
    assert np.arange(3)[distances <= 9].tolist() == [0, 2]
    assert np.arange(3)[distances > 9].tolist() == []
    right = [False, False, True, False]
    assert slidetab.first_moves(boards, **flags).tolist() == [right, [None] * 4, right]


def test_solve_says_when_it_reached_a_limit(hard):
    answer = slidetab.solve(hard, node_limit=5000)
    assert (answer.status, answer.optimal, answer.reason) == (
        "limit",
        False,
        "the node limit was reached",
    )
    assert oracle.play(oracle.flat(hard), 5, answer.moves) == (*range(1, 25), 0)
    assert slidetab.solve(hard, node_limit=5000, no_fallback=True).length is None
    assert slidetab.search(hard, memory="14M").reason == "the memory limit was reached"


def test_a_call_overrides_the_options_of_its_solver():
    solver, board = slidetab.Solver(node_limit=1, cache_dir=False), "8 6 7/2 5 4/3 0 1"
    assert (
        pickle.loads(pickle.dumps(solver)).solve(board).status
        == solver.solve(board).status
        == "limit"
    )
    assert solver.distance(board, node_limit=None) == 31


def test_progress_comes_on_the_calling_thread_and_can_stop_the_work(hard):
    def watch(progress):
        if progress.kind == "search":
            raise Enough(progress, threading.get_ident())

    with pytest.raises(Enough) as caught:
        slidetab.solve(hard, progress=watch)
    progress, thread = caught.value.args
    assert thread == threading.get_ident()
    assert progress.lower_bound > 100
    assert progress.nodes > 0


def test_a_batch_reports_its_boards_up_to_the_last(eight):
    reports = []
    slidetab.distances(eight[0], unreachable=-1, progress=reports.append)
    done = [report.done for report in reports if report.kind == "boards"]
    assert len(done) > 1
    assert done == sorted(done)
    assert (reports[-1].done, reports[-1].total, reports[-1].fraction) == (20_000, 20_000, 1)


def test_other_threads_run_during_a_search(hard):
    ticks, stop, seen = [0], threading.Event(), []

    def count():
        while not stop.wait(0.001):
            ticks[0] += 1

    thread = threading.Thread(target=count)
    thread.start()
    seen.append(ticks[0])
    slidetab.solve(hard, time_limit=0.5, no_fallback=True, threads=1)
    seen.append(ticks[0])
    stop.set()
    thread.join()
    assert seen[1] - seen[0] > 10


@posix_only
def test_ctrl_c_stops_every_kind_of_long_work_and_its_threads(run_script):
    printed = run_script("""
        import os, signal, threading, time, warnings
        import numpy as np, slidetab

        signal.signal(signal.SIGINT, signal.default_int_handler)
        hard = np.array([0, *range(24, 0, -1)]).reshape(5, 5)
        for endless in [
            lambda: slidetab.distance(hard),
            lambda: slidetab.distances([hard] * 4),
            lambda: slidetab.solve_all([hard] * 4),
            lambda: slidetab.solve(hard, fast=True, time_limit=1000),
            lambda: slidetab.search(hard, algorithm="dfid"),
            lambda: slidetab.search(hard, heuristic=lambda *_: time.sleep(1000)),
            lambda: slidetab.build_tables(size=5),
            lambda: slidetab.generate(size=5, distance=150, seed=1, time_limit=1000),
            lambda: slidetab.distances(np.broadcast_to([[1, 2], [0, 3]], (10**8, 2, 2))),
        ]:
            threading.Timer(0.15, os.kill, (os.getpid(), signal.SIGINT)).start()
            try:
                print("finished:", endless())
            except KeyboardInterrupt:
                pass
        busy = True
        while busy:
            before = time.process_time()
            time.sleep(0.1)
            busy = time.process_time() > before + 0.005
        print(slidetab.distance("8 6 7/2 5 4/3 0 1"))
    """)
    assert printed == "31"


@posix_only
def test_forked_workers_answer_even_while_the_parent_builds_a_table(run_script):
    printed = run_script("""
        import multiprocessing, threading
        import slidetab

        boards = slidetab.generate(size=3, count=3000, seed=1)
        expected = slidetab.distances(boards).tolist()
        context = multiprocessing.get_context("fork")
        with context.Pool(2) as pool:
            assert pool.map(slidetab.distance, boards) == expected
            answers = pool.map(slidetab.Solver(threads=2).solve, boards[:4])
            assert [answer.length for answer in answers] == expected[:4]

        building = threading.Event()
        options = {"size": 5, "threads": 1, "progress": lambda _: building.set()}
        threading.Thread(target=slidetab.build_tables, kwargs=options, daemon=True).start()
        building.wait()
        with context.Pool(1) as pool:
            print(pool.apply(slidetab.histogram, ("2x3",)).sum())
    """)
    assert printed == "360"


@posix_only
def test_a_result_too_large_for_memory_is_an_exception_at_once(run_script):
    printed = run_script("""
        import slidetab

        for memory in (None, 2**64 - 1):
            solver = slidetab.Solver(memory=memory)
            for count in (10**15, 2**64 - 1):
                for call in (solver.generate_tasks, lambda count: solver.generate(3, count)):
                    try:
                        call(count)
                    except slidetab.LimitError as error:
                        print(error.limit)
    """)
    assert printed.split() == ["memory"] * 8


@pytest.mark.parametrize(
    "call",
    [
        lambda solver: solver.generate_tasks(10**12),
        lambda solver: solver.read_tasks(slidetab.generate_tasks(1000, seed=1)),
        lambda solver: solver.read_boards("1 2/0 3\n" * 1000),
    ],
)
def test_a_result_is_held_to_the_memory_limit(call):
    with pytest.raises(slidetab.LimitError, match="too large"):
        call(slidetab.Solver(memory="64K"))


def test_endless_moves_are_refused():
    with pytest.raises(ValueError, match="at most 64 MiB"):
        slidetab.apply("1 2/0 3", itertools.repeat("RL" * 10_000))
