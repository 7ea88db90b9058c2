"""Measures the installed package beside its yardsticks, and prints a table of ratios.

    SLIDETAB_CORPUS=FOLDER python python/benches/speed.py PEER_PYTHON

It needs Linux, a release build, and `slidy` on the PATH. PEER_PYTHON is the interpreter of an
environment that has `slidingpuzzle`, which pins an old NumPy. Every cache starts empty.
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path
from typing import Any, Callable

import numpy as np

import slidetab

MANY = 1_000_000
PEER_BOARDS = 30
PEER = """
import json, sys, time, slidingpuzzle
boards = [slidingpuzzle.from_rows(*rows) for rows in json.load(sys.stdin)]
started = time.perf_counter()
lengths = [len(slidingpuzzle.search(board).solution) for board in boards]
json.dump([time.perf_counter() - started, lengths], sys.stdout)
"""


def seconds(work: Callable[[], object], rounds: int = 1) -> float:
    return statistics.median(timeit.repeat(work, number=1, repeat=rounds))


def row(work: str, measured: str, ratio: str = "") -> None:
    print(f"| {work} | {measured} | {ratio} |", flush=True)


def yardstick(corpus: Path, scratch: str) -> float:
    """S. Korf's boards are turned by half and relabelled to suit slidy's standard goal."""
    lines = (corpus / "korf" / "korf100.tsv").read_text().splitlines()[1:]
    boards = (slidetab.Board(line.split("\t")[1]).to_array() for line in lines)
    text = "".join(f"{slidetab.Board((16 - board[::-1, ::-1]) % 16)}\n" for board in boards)
    environment = {**os.environ, "XDG_CACHE_HOME": scratch}
    started = time.perf_counter()
    subprocess.run(
        ["slidy", "solve"], input=text.encode(), env=environment, capture_output=True, check=True
    )
    return time.perf_counter() - started


def resident(field: str) -> int:
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) * 1024


def cold(method: str, boards: Any, threads: int | None) -> Any:
    """A call on a new solver, which has to build its table."""
    return getattr(slidetab.Solver(cache_dir=False, threads=threads), method)(boards)


def batches(s: float) -> None:
    # Small parts, so that no freed memory lies ready to hide what the call takes.
    boards = np.empty((MANY, 3, 3), np.uint8)
    for seed, part in enumerate(np.split(boards, 1000)):
        part[:] = slidetab.generate(size=3, count=len(part), seed=seed)
    Path("/proc/self/clear_refs").write_text("5")
    before = resident("VmRSS")
    result = cold("distances", boards, 1)
    held, arrays = boards.nbytes + resident("VmHWM") - before, boards.nbytes + result.nbytes
    for method, threads in [("distances", 1), ("distances", None), ("first_moves", 1)]:
        taken = seconds(partial(cold, method, boards, threads), rounds=5)
        work = f"`{method}` of a million 8-puzzles, {'one thread' if threads else 'all cores'}"
        row(f"{work}, no table yet", f"{taken * 1e3:.0f} ms", f"{taken / s:.3f} S")
    row(
        "peak memory for `distances` of those, as `uint8`",
        f"{held / 1e6:.1f} MB; the arrays {arrays / 1e6:.1f} MB",
        f"{held / arrays:.2f} of the arrays",
    )


def single_calls() -> None:
    hardest = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
    calls: dict[str, tuple[Any, ...]] = {
        "nested lists": (hardest,),
        "an array": (np.array(hardest),),
        "text": ("8 6 7/2 5 4/3 0 1",),
        'two texts of "Happy A to B"': ("0x0/101/011", "001/10x/011"),
    }
    for name, arguments in calls.items():
        times = timeit.repeat(partial(slidetab.distance, *arguments), number=10_000, repeat=11)
        row(f"one warm `distance` of {name}", f"{statistics.median(times) * 100:.1f} µs")


def peer(python: str) -> None:
    boards = slidetab.generate(size=3, count=PEER_BOARDS, seed=1)
    output = subprocess.check_output(
        [python, "-c", PEER], input=json.dumps(boards.tolist()).encode()
    )
    theirs, lengths = json.loads(output)
    if slidetab.distances(boards).tolist() != lengths:
        raise SystemExit(f"slidingpuzzle finds other lengths: {lengths}")

    def solve_each(solver: slidetab.Solver | None) -> object:
        solver = solver or slidetab.Solver(cache_dir=False, threads=1)
        return [solver.solve(board) for board in boards]

    for name, solver in [("no table yet", None), ("warm", slidetab.Solver(threads=1))]:
        ours = seconds(partial(solve_each, solver), rounds=21)
        row(
            f"`solve` of {PEER_BOARDS} random 8-puzzles, one at a time, {name}",
            f"{ours * 1e3:.2f} ms; slidingpuzzle {theirs:.1f} s",
            f"{theirs / ours:,.0f} times as fast",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer_python", help="a Python that has slidingpuzzle")
    arguments = parser.parse_args()
    if "SLIDETAB_CORPUS" not in os.environ:
        parser.error("set SLIDETAB_CORPUS to the folder of public puzzles")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SLIDETAB_CACHE"] = scratch
        s = yardstick(Path(os.environ["SLIDETAB_CORPUS"]), scratch)
        print(f"S, slidy-cli's time for Korf's 100, is {s:.1f} s.\n")
        print("| work | measured | ratio |\n|---|---|---|")
        batches(s)
        single_calls()
        peer(arguments.peer_python)


if __name__ == "__main__":
    main()
