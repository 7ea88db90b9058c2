"""The seeds of the generators."""

from __future__ import annotations

import secrets
import threading

_latest = threading.local()


def chosen(seed: object) -> object:
    """`seed`, or a fresh one that fits an `int64`. A forked process draws its own."""
    _latest.seed = secrets.randbits(63) if seed is None else seed
    return _latest.seed


def last_seed() -> int | None:
    """The seed of this thread's latest `generate` or `generate_tasks`; None before the first.

    >>> boards = slidetab.generate("4x4", count=5)
    >>> print((slidetab.generate("4x4", count=5, seed=slidetab.last_seed()) == boards).all())
    True
    """
    return getattr(_latest, "seed", None)
