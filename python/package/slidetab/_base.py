"""A solver's state: its tables and its default options."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from . import _native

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

    def _session(self, options: Options) -> _native.Session:
        return _native.Session(self._tables, self._options | options)

    def __getstate__(self) -> dict[str, Any]:
        # Tables stay behind: the copy loads them from the cache.
        return {**vars(self), "_tables": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _tables=_native.Tables())

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self._options.items())
        return f"Solver({options})"
