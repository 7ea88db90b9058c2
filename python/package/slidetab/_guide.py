"""Hints for a game in play."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._base import Base
from ._native import Board
from ._results import Hint
from ._types import MovesLike, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Guide:
    """Follows a game, and gives hints that are sure to lead to the goal. `guide` makes one."""

    def __init__(self, solver: Base, native: _native.Guide, options: Options) -> None:
        self._solver = solver
        self._native = native
        self._options = options

    @property
    def board(self) -> Board:
        """The present position."""
        return self._native.board()

    def play(self, moves: MovesLike) -> None:
        """Hears of one or more moves, hinted or not. If one is illegal, it hears of none."""
        self._native.play(moves)

    def hint(self, **options: Unpack[Options]) -> Hint:
        """The best move that is found within `time_limit`, which is one second by default.

        A board that cannot reach its goal is a `ValueError`.
        """
        return Hint(*self._native.hint(self._solver._session(self._options | options)))
