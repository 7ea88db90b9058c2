"""The solver, and the one that the package's functions use."""

from __future__ import annotations

from ._data import Data
from ._many_boards import ManyBoards
from ._one_board import OneBoard


class Solver(OneBoard, ManyBoards, Data):
    """Holds options, and the tables that its searches have paid for.

    The package's functions are the methods of one shared solver. A solver may be used from
    several threads, inherited by a forked process, or pickled, which leaves its tables behind.

    A board is text such as "1 2 3/4 0 6/7 5 8", nested lists, an array of integers, or a `Board`.
    A goal is a board, or "standard", "blank-first", "snail", "rows" or "fringe".

    Every method also takes these options, for that call alone. None is the default of each.

    Args:
        size: The boards' shape, where a flat list leaves it open: "3x4", (3, 4), or 4 for 4x4.
        blank: What stands for the blank, such as -1. Among integers it is otherwise 0.
        blanks: How many blanks a board has, if not one.
        wall: The integer that stands for a wall, which text may also write as "=".
        free: The integer that stands for a goal's free cell, which text may also write as "?".
        metric: "multi-tile" counts a slide of several tiles in one line as one move.
        time_limit: The seconds for each board, table building included.
        node_limit: The nodes for each board.
        memory: The bytes for tables and searches, and for a result, or a size such as "512M". By
            default 2 GiB, or half of what the process may use.
        threads: How many threads to use; by default one a core.
        cache_dir: Where tables are kept; by default where the command keeps them. With False,
            they stay in memory.
        cache_limit: The bytes that the cache may hold, or a size such as "2G". By default
            SLIDETAB_CACHE_LIMIT, or 4 GiB. Tables from `build_tables` are never evicted.
        progress: A function that long work calls with a `Progress`, on the calling thread.
            An exception from it stops the work.

    >>> solver = slidetab.Solver(blank=-1, time_limit=10)
    >>> solver.distance([[1, 2], [-1, 3]])
    1
    """


class SharedSolver(Solver):
    def __reduce__(self) -> str:
        # A worker process that is sent `slidetab.distance` uses its own, with its tables.
        return "shared"


shared = SharedSolver()
