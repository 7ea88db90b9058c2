"""A solver's state: its tables and its default options."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from . import _native
from ._results import CountedMoves

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import Options

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.after_fork)


class Base:
    def __init__(self, **options: Unpack[Options]) -> None:
        self._options = options
        self._tables = _native.Tables()
        # A bad option fails here, and not at the first call.
        self._session({})

    def _session(self, options: Options, most: object = None) -> _native.Session:
        """The options of one call, whose bound on the moves, `most`, may bring its own metric."""
        session = _native.Session(self._tables, self._options | options)
        if not isinstance(most, CountedMoves) or session.metric == most.metric:
            return session
        if session.metric is not None:
            raise ValueError(f"the task's metric is {most.metric}, but metric= is {session.metric}")
        return self._session({**options, "metric": most.metric})

    def __getstate__(self) -> dict[str, Any]:
        # Tables stay behind: the copy loads them from the cache.
        return {**vars(self), "_tables": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _tables=_native.Tables())

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self._options.items())
        return f"Solver({options})"
