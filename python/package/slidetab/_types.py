"""The types of arguments, for type checkers."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import IO, Any, Callable, Literal, TypedDict, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Board
from ._results import Progress

Integers = NDArray[np.int64]
Numbers = NDArray[Any]
Mask = NDArray[np.bool_]
Integer = Union[int, "np.integer[Any]"]
Fill = Union[float, "np.integer[Any]", "np.floating[Any]"]

BoardLike = Union[Board, str, Sequence[Any], ArrayLike]
BatchLike = Union[Iterable[BoardLike], ArrayLike]
MovesLike = Union[str, Iterable[Union[str, Integer]]]
MovesBatch = Union[Iterable[MovesLike], ArrayLike]
Size = Union[str, int, tuple[int, int]]
File = Union[str, bytes, "os.PathLike[str]", IO[str], IO[bytes]]
Notation = Literal["blank", "tile", "numbers"]
OnLimit = Literal["raise", "mask"]
Heuristic = Union[str, Callable[[Integers, Integers], Any]]


class Marks(TypedDict, total=False):
    """The integers that stand for walls and free cells."""

    wall: int | None
    free: int | None


class ArraySpelling(Marks, total=False):
    """The integers that stand for what is not a tile."""

    blank: int | None


class Spelling(Marks, total=False):
    """How boards are written."""

    blank: int | str | None
    size: Size | None
    blanks: int | None


class Options(Spelling, total=False):
    """The keyword arguments that every call takes; see `Solver`."""

    metric: str | None
    time_limit: float | None
    node_limit: int | None
    memory: int | str | None
    threads: int | None
    cache_dir: str | os.PathLike[str] | Literal[False] | None
    cache_limit: int | str | None
    progress: Callable[[Progress], object] | None
