"""A solver's questions about a batch of boards."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, overload

import numpy as np

from . import _arguments, _native
from ._arguments import MOVES
from ._base import Base
from ._batches import Batch
from ._column import Column
from ._results import Answer, Applied, Verdict
from ._types import (
    BatchLike,
    BoardLike,
    Fill,
    Integer,
    Mask,
    MovesBatch,
    Notation,
    Numbers,
    OnLimit,
    Options,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ManyBoards(Base):
    def distances(
        self,
        boards: BatchLike,
        goal: BoardLike | BatchLike = "standard",
        *,
        unreachable: Fill | None = None,
        on_limit: OnLimit = "raise",
        **options: Unpack[Options],
    ) -> Numbers:
        """The fewest moves of each board, as integers.

        Args:
            boards: Integers of shape (n, rows, cols) or (n, cells), or a list of boards.
            goal: One goal, or a batch with one for each board.
            unreachable: The value for a board that cannot reach its goal. A float, such as
                `np.inf`, makes the array floats. Without one, such a board is a `ValueError`.
            on_limit: "raise" a `LimitError` at the first board that reaches a limit, or go on
                and give a masked array of floats, in which such boards have a "mask" over a NaN.

        See `Solver` for boards, goals and `options`.

        >>> slidetab.distances([[[1, 2], [0, 3]], [[0, 3], [2, 1]]])
        array([1, 6])
        >>> slidetab.distances(["1 2/0 3", "2 1/3 0"], unreachable=float("inf"))
        array([ 1., inf])
        """
        session, masks = self._session(options), _arguments.masks_limits(on_limit)
        batch = Batch(session, boards, goal, must_reach=unreachable is None)
        distances = Column(len(batch), unreachable, masks)
        wanted = {"first_moves": False, "masks_limits": masks}
        for rows, chunk in batch:
            distances.put(rows, _native.distances(session, chunk, wanted)[0])
        return distances.array()

    @overload
    def first_moves(
        self,
        boards: BatchLike,
        goal: BoardLike | BatchLike = ...,
        *,
        order: str = ...,
        notation: Literal["blank", "tile"] = ...,
        return_distances: Literal[False] = ...,
        unreachable: Fill | None = ...,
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
        unreachable: Fill | None = ...,
        on_limit: OnLimit = ...,
        **options: Unpack[Options],
    ) -> tuple[Mask, Numbers]: ...

    def first_moves(
        self,
        boards: BatchLike,
        goal: BoardLike | BatchLike = "standard",
        *,
        order: str = MOVES,
        notation: Literal["blank", "tile"] = "blank",
        return_distances: bool = False,
        unreachable: Fill | None = None,
        on_limit: OnLimit = "raise",
        **options: Unpack[Options],
    ) -> Mask | tuple[Mask, Numbers]:
        """For each board, which moves start a shortest solution, as booleans of shape (n, 4).

        A row is all false at the goal. Boards must have one blank. With multi-tile moves, it marks
        the directions in which a shortest solution can start.

        Args:
            order: The move that each column stands for: down, left, right and up by default.
            notation: Whether those are the ways that the "blank" goes, or the "tile".
            return_distances: Also give what `distances` gives, which costs nothing more.
            unreachable: Allow boards that cannot reach their goal. Their rows are all false, and
                this is their distance. Without `return_distances`, False will do.

        The other arguments are those of `distances`.

        >>> slidetab.first_moves(["0 3/2 1"])
        array([[ True, False,  True, False]])
        """
        if unreachable is False and not return_distances:
            unreachable = 0
        session, masks = self._session(options), _arguments.masks_limits(on_limit)
        batch = Batch(session, boards, goal, must_reach=unreachable is None)
        columns, wanted = (
            _arguments.columns(order, notation),
            {"first_moves": True, "masks_limits": masks},
        )
        moves, distances = (
            np.empty((len(batch), 4), np.bool_),
            Column(len(batch), unreachable, masks),
        )
        for rows, chunk in batch:
            numbers, flags = _native.distances(session, chunk, wanted)
            distances.put(rows, numbers)
            moves[rows] = np.frombuffer(flags, np.bool_).reshape(-1, 4)[:, columns]
        moves = distances.masked(moves, False)
        return (moves, distances.array()) if return_distances else moves

    def heuristics(
        self,
        boards: BatchLike,
        goal: BoardLike | BatchLike = "standard",
        *,
        heuristic: str = "manhattan",
        unreachable: Fill | None = None,
        **options: Unpack[Options],
    ) -> Numbers:
        """For each board, the value of "misplaced", "manhattan", "linear-conflict" or "tables".

        A heuristic may have a value for a board that cannot reach its goal. Where it has none, the
        board is a `ValueError`, or gets the value `unreachable`. Of the other rules it takes only
        walls. The other arguments are those of `distances`.

        >>> slidetab.heuristics(["8 6 7/2 5 4/3 0 1"], heuristic="linear-conflict")
        array([23])
        """
        session = self._session(options)
        batch = Batch(session, boards, goal)
        values = Column(len(batch), unreachable)
        for rows, chunk in batch:
            values.put(rows, _native.heuristics(session, chunk, heuristic, unreachable is not None))
        return values.array()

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
        session = self._session(options, within)
        query, style = (within, None, bool(fast), bool(any)), (notation, bool(runs))
        return [
            Answer(**fields)
            for _, chunk in Batch(session, boards, goal)
            for fields in _native.solve_all(session, chunk, query, style, bool(no_fallback))
        ]

    def verify_all(
        self,
        boards: BatchLike,
        moves: MovesBatch,
        goal: BoardLike | BatchLike = "standard",
        *,
        notation: Notation = "blank",
        order: str = MOVES,
        **options: Unpack[Options],
    ) -> list[Verdict]:
        """What `verify` gives for each board and its row of `moves`. A bad row is "unreadable".

        `boards` and `goal` are as for `distances`, and the rest as for `verify`.

        >>> verdicts = slidetab.verify_all(["1 2/0 3"] * 3, [[2, -1], [3, -1], "?"])
        >>> [(verdict.verdict, verdict.left) for verdict in verdicts]
        [('shortest', 0), ('wrong_end', 2), ('unreadable', None)]
        """
        session, reading = self._session(options), _arguments.reading(notation, order)
        rows = Batch(session, boards, goal).with_moves(moves)
        return [Verdict(**fields) for fields in _native.verify_all(session, rows, reading)]

    def apply_all(
        self,
        boards: BatchLike,
        moves: MovesBatch,
        *,
        notation: Notation = "blank",
        order: str = MOVES,
        invert: bool = False,
        **options: Unpack[Options],
    ) -> list[Applied]:
        """What `apply` gives for each board and its row of `moves`, or why it gives no board.

        >>> rows = slidetab.apply_all(["1 2/0 3"] * 3, [[2], [0], "?"])
        >>> [row.board or row.status for row in rows]
        [Board('1 2/3 0'), 'illegal', 'unreadable']
        """
        session, reading = self._session(options), _arguments.reading(notation, order)

        def apply(board: object, row: object) -> Applied:
            try:
                end, number, reason = _native.apply(session, board, row, reading, bool(invert))
            except ValueError as error:
                return Applied("unreadable", None, None, str(error))
            return Applied("illegal" if end is None else "applied", end, number, reason)

        rows = Batch(session, boards, "standard").with_moves(moves)
        return [apply(board, row) for board, row, _ in rows]
