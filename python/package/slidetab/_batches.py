"""Cuts a batch into chunks, so that only a small part of it is ever copied."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Board

Rows = Union[list[Any], NDArray[Any]]

CELLS_A_CHUNK = 1 << 16
FEWEST_ROWS_A_CHUNK = 16
# Once a batch has taken this long, its other rows are checked, so that a bad one wastes little.
SECONDS_BEFORE_VALIDATING = 2.0


class Batch:
    """Boards with one goal, or each with its own.

    If they `must_reach` it, one that cannot is an error.
    """

    def __init__(
        self, session: _native.Session, boards: object, goal: object, *, must_reach: bool = False
    ) -> None:
        self._session = session
        self._must_reach = must_reach
        self._boards = _rows(boards, "boards")
        self._goal = goal
        self._goals = _rows(goal, "goals") if _is_batch(goal, self._boards) else None
        if self._goals is not None and len(self._goals) != len(self):
            raise ValueError(f"there are {len(self)} boards, but {len(self._goals)} goals")

    def __len__(self) -> int:
        return len(self._boards)

    def __iter__(self) -> Iterator[tuple[slice, _native.Chunk]]:
        """Each chunk, and its rows. An empty batch has one, so that its arguments are checked."""
        step = max(CELLS_A_CHUNK // _cells(self._boards), FEWEST_ROWS_A_CHUNK)
        deadline = time.monotonic() + SECONDS_BEFORE_VALIDATING
        for first in range(0, len(self) or 1, step):
            if time.monotonic() > deadline:
                deadline = math.inf
                for later in range(first, len(self), step):
                    self._chunk(slice(later, later + step)).validate()
            rows = slice(first, first + step)
            yield rows, self._chunk(rows)

    def with_moves(self, moves: object) -> Iterator[tuple[Any, Any, Any]]:
        """Each board with its row of `moves` and its goal, none of which has been read yet."""
        if isinstance(moves, (str, bytes, Mapping, Set)) or not isinstance(moves, Iterable):
            raise ValueError(
                f"the moves must have a row for each board, not {type(moves).__name__}"
            )
        rows = list(np.asarray(moves) if hasattr(moves, "__array__") else moves)
        if np.ma.is_masked(moves):
            raise ValueError("the moves have masked cells; see filled(-1)")
        if len(rows) != len(self):
            raise ValueError(f"there are {len(self)} boards, but {len(rows)} rows of moves")
        # A bad goal for all the boards, or a bad shape, is no fault of any one row.
        self._chunk(slice(0, 0))
        goals = [self._goal] * len(self) if self._goals is None else self._goals
        return zip(self._boards, rows, goals)

    def _chunk(self, rows: slice) -> _native.Chunk:
        is_paired = self._goals is not None
        goal = self._goal if self._goals is None else self._goals[rows]
        return _native.Chunk(
            self._session,
            self._boards[rows],
            goal,
            is_paired,
            self._must_reach,
            rows.start,
            len(self),
        )


def _rows(source: object, name: str) -> Rows:
    """A list of boards, or an array of integers with a board in each row."""
    if isinstance(source, (str, bytes, Board)):
        raise ValueError(f"the {name} must be an array or a list of boards, not a single one")
    if not hasattr(source, "__array__") and not isinstance(source, memoryview):
        if not isinstance(source, Iterable) or isinstance(source, (Mapping, Set)):
            raise ValueError(f"the {name} must be an array or a list, not {type(source).__name__}")
        return list(source)
    if np.ma.is_masked(source):
        raise ValueError(f"the {name} have masked cells")
    try:
        array = np.asarray(source)
    except TypeError as error:
        raise ValueError(f"the {name} make no array: {error}") from error
    if array.shape == (0,) or (array.ndim > 0 and array.dtype.kind in "OUT"):
        return list(array)
    if array.dtype.kind not in "iu":
        raise ValueError(f"the {name} must be integers, not {array.dtype}; see astype(int)")
    if array.ndim not in (2, 3):
        raise ValueError(
            f"the {name} must have the shape (n, rows, cols) or (n, cells), not {array.shape}"
        )
    return array


def _shape(source: Any) -> tuple[int, ...]:
    """The shape that a list's first items suggest, in which text or a `Board` is one cell."""
    sides: list[int] = []
    while isinstance(source, (list, tuple)) and source and len(sides) < 4:
        sides.append(len(source))
        source = source[0]
    return (*sides, *(() if isinstance(source, Board) else getattr(source, "shape", ())))


def _is_batch(goal: Any, boards: Rows) -> bool:
    """Whether `goal` holds a goal for each board."""
    shape = _shape(goal)
    if len(shape) == 1:
        # A flat list holds cells, which are shorter than any board's text.
        first = next(iter(goal), None)
        return isinstance(first, Board) or (isinstance(first, str) and len(first) > 2)
    # Flat goals look like one board, unless they stand beside flat boards as long.
    return len(shape) > 2 or (len(shape) == 2 and shape[1:] == _shape(boards)[1:])


def _cells(boards: Rows) -> int:
    """About how many cells a board has."""
    first = boards[0] if len(boards) else ""
    shape = first.shape if isinstance(first, Board) else _shape(first)
    return max(len(first) if isinstance(first, str) else math.prod(shape), 1)
