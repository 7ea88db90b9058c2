"""A solver's questions about a batch of boards."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native
from ._arguments import MOVES
from ._base import Base
from ._batches import Batch
from ._results import Answer
from ._types import BatchLike, BoardLike, Integer, Integers, Mask, Notation, OnLimit, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ManyBoards(Base):
    def distances(
        self,
        boards: BatchLike,
        goal: BoardLike | BatchLike = "standard",
        *,
        on_limit: OnLimit = "raise",
        **options: Unpack[Options],
    ) -> Integers:
        """The fewest moves of each board, or -1 where the goal is unreachable.

        Args:
            boards: Integers of shape (n, rows, cols) or (n, cells), or a list of boards.
            goal: One goal, or a batch with one for each board.
            on_limit: "raise" a `LimitError` at the first board that reaches a limit, or go on
                and give a masked array, in which such boards have a "mask".

        See `Solver` for boards, goals and `options`.

        >>> slidetab.distances([[[1, 2], [0, 3]], [[0, 3], [2, 1]], [[2, 1], [3, 0]]])
        array([ 1,  6, -1])
        """
        session, masks = self._session(options), _arguments.masks_limits(on_limit)
        batch = Batch(session, boards, goal)
        result = np.empty(len(batch), np.int64)
        for rows, chunk in batch:
            result[rows] = np.frombuffer(_native.distances(session, chunk, masks), np.int64)
        return _masked(result, result) if masks else result

    @overload
    def first_moves(
        self,
        boards: BatchLike,
        goal: BoardLike | BatchLike = ...,
        *,
        order: str = ...,
        notation: Literal["blank", "tile"] = ...,
        return_distances: Literal[False] = ...,
        on_limit: OnLimit = ...,
        **options: Unpack[Options],
    ) -> Mask: ...

    @overload
    def first_moves(
        self,
        boards: BatchLike,
        goal: BoardLike | BatchLike = ...,
        *,
        order: str = ...,
        notation: Literal["blank", "tile"] = ...,
        return_distances: Literal[True],
        on_limit: OnLimit = ...,
        **options: Unpack[Options],
    ) -> tuple[Mask, Integers]: ...

    def first_moves(
        self,
        boards: BatchLike,
        goal: BoardLike | BatchLike = "standard",
        *,
        order: str = MOVES,
        notation: Literal["blank", "tile"] = "blank",
        return_distances: bool = False,
        on_limit: OnLimit = "raise",
        **options: Unpack[Options],
    ) -> Mask | tuple[Mask, Integers]:
        """For each board, which moves start a shortest solution, as booleans of shape (n, 4).

        A row is all false at the goal, and where the goal is unreachable. Boards must have one
        blank. With multi-tile moves, it marks the ways in which a shortest solution can start.

        Args:
            order: The move that each column stands for: down, left, right and up by default.
            notation: Whether those are the ways that the "blank" goes, or the "tile".
            return_distances: Also give what `distances` gives, which costs nothing more.

        The other arguments are those of `distances`.

        >>> slidetab.first_moves(["0 3/2 1"])
        array([[ True, False,  True, False]])
        """
        session, masks = self._session(options), _arguments.masks_limits(on_limit)
        batch, columns = Batch(session, boards, goal), _arguments.columns(order, notation)
        moves, distances = np.empty((len(batch), 4), np.bool_), np.empty(len(batch), np.int64)
        for rows, chunk in batch:
            numbers, flags = _native.first_moves(session, chunk, masks)
            distances[rows] = np.frombuffer(numbers, np.int64)
            moves[rows] = np.frombuffer(flags, np.bool_).reshape(-1, 4)[:, columns]
        if masks:
            moves, distances = _masked(moves, distances), _masked(distances, distances)
        return (moves, distances) if return_distances else moves

    def heuristics(
        self,
        boards: BatchLike,
        goal: BoardLike | BatchLike = "standard",
        *,
        heuristic: str = "manhattan",
        **options: Unpack[Options],
    ) -> Integers:
        """For each board, the value of "misplaced", "manhattan", "linear-conflict" or "tables".

        It is -1 where the heuristic has no value, because the goal is unreachable. Of the other
        rules it takes only walls. The other arguments are those of `distances`.

        >>> slidetab.heuristics(["8 6 7/2 5 4/3 0 1"], heuristic="linear-conflict")
        array([23])
        """
        session = self._session(options)
        batch = Batch(session, boards, goal)
        result = np.empty(len(batch), np.int64)
        for rows, chunk in batch:
            result[rows] = np.frombuffer(_native.heuristics(session, chunk, heuristic), np.int64)
        return result

    def solvable_mask(
        self,
        boards: BatchLike,
        goal: BoardLike | BatchLike = "standard",
        **options: Unpack[Options],
    ) -> Mask:
        """For each board, whether it can reach the goal. The arguments are those of `distances`.

        >>> slidetab.solvable_mask(["1 2/0 3", "2 1/3 0"])
        array([ True, False])
        """
        session = self._session(options)
        batch = Batch(session, boards, goal)
        result = np.empty(len(batch), np.bool_)
        for rows, chunk in batch:
            result[rows] = np.frombuffer(_native.solvable_mask(session, chunk), np.bool_)
        return result

    def solve_all(
        self,
        boards: BatchLike,
        goal: BoardLike | BatchLike = "standard",
        *,
        within: Integer | None = None,
        any: bool = False,
        fast: bool = False,
        notation: Notation = "blank",
        runs: bool = False,
        no_fallback: bool = False,
        **options: Unpack[Options],
    ) -> list[Answer]:
        """What `solve` gives for each board, worked out on all cores.

        `boards` and `goal` are as for `distances`, and the rest as for `solve`.

        >>> [answer.moves for answer in slidetab.solve_all(["1 2/0 3", "2 1/3 0"])]
        ['R', None]
        """
        session = self._session(options)
        query, style = (within, None, bool(fast), bool(any)), (notation, bool(runs))
        return [
            Answer(**fields)
            for _, chunk in Batch(session, boards, goal)
            for fields in _native.solve_all(session, chunk, query, style, bool(no_fallback))
        ]


def _masked(values: NDArray[Any], distances: Integers) -> NDArray[Any]:
    """`values`, with a mask on the rows whose distance is unknown."""
    result: np.ma.MaskedArray[Any, Any] = np.ma.MaskedArray(values, mask=False)
    if values.dtype == np.int64:
        result.fill_value = _native.UNKNOWN
    else:
        result.fill_value = False
    result[distances == _native.UNKNOWN] = np.ma.masked
    return result
