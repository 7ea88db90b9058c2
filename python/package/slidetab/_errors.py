"""The package's own exception. Bad input is a plain `ValueError`."""

from __future__ import annotations


class LimitError(RuntimeError):
    """A limit was reached before the question was settled.

    Attributes:
        limit: "time", "nodes" or "memory".
        lower_bound: No solution is shorter than this; None if no search was under way.
        row: The board's index, in a batch.
    """

    __module__ = "slidetab"

    def __init__(
        self, message: str, limit: str, lower_bound: int | None = None, row: int | None = None
    ) -> None:
        # Pickling rebuilds an exception from its `args`.
        super().__init__(message, limit, lower_bound, row)
        self.limit = limit
        self.lower_bound = lower_bound
        self.row = row

    def __str__(self) -> str:
        return str(self.args[0])
