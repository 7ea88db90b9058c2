"""Arguments that have several Python forms, in the one form that the native module takes."""

from __future__ import annotations

import os
from pathlib import Path

from ._types import File

MOVES = "DLRU"
"""The default order of the columns of `first_moves`."""


def content(file: File) -> bytes:
    """The bytes of a path or an open file. Bytes, or text with a line break, are the content."""
    if isinstance(file, os.PathLike) or (isinstance(file, str) and not {"\n", "\r"} & set(file)):
        return Path(file).read_bytes()
    data = file.read() if hasattr(file, "read") else file
    if not isinstance(data, (str, bytes)):
        raise ValueError(f"a file must be a path, an open file or text, not {type(file).__name__}")
    return data.encode() if isinstance(data, str) else data


def distances(distance: object) -> str | None:
    """The text that `slidetab generate --distance` takes."""
    if isinstance(distance, range):
        if distance.step != 1 or not distance:
            raise ValueError(f"distance must be a range of step 1 that is not empty: {distance}")
        return f"{distance.start}..{distance.stop - 1}"
    if isinstance(distance, tuple) and len(distance) == 2:
        return f"{distance[0]}..{distance[1]}"
    if isinstance(distance, (list, tuple, set)):
        raise ValueError(
            f"distance must be a number or a range such as '10..20', not {distance!r}; "
            "for several distances, make a call for each"
        )
    return None if distance is None else str(distance)


def columns(order: str, notation: str) -> list[int]:
    """For each letter of `order`, the place in `MOVES` of the blank's move that it names."""
    if notation not in ("blank", "tile"):
        raise ValueError(f"notation must be 'blank' or 'tile', not {notation!r}")
    letters = MOVES if notation == "blank" else MOVES[::-1]
    return [letters.index(letter) for letter in _letters(order)]


def reading(notation: str, order: str) -> tuple[str, str | None]:
    """The notation of moves, and the letters that integers stand for, unless they are tiles."""
    if notation in ("blank", "tile"):
        return notation, _letters(order)
    if notation != "numbers":
        raise ValueError(f"notation must be 'blank', 'tile' or 'numbers', not {notation!r}")
    if order != MOVES:
        raise ValueError("order numbers directions, so it cannot be used with notation='numbers'")
    return notation, None


def _letters(order: str) -> str:
    if not isinstance(order, str) or sorted(order.upper()) != list(MOVES):
        raise ValueError(f"order must have each of the letters {MOVES} once, not {order!r}")
    return order.upper()


def masks_limits(on_limit: str) -> bool:
    if on_limit not in ("raise", "mask"):
        raise ValueError(f"on_limit must be 'raise' or 'mask', not {on_limit!r}")
    return on_limit == "mask"


def task_limits(strict: bool, max_t: int | None, max_k: int | None) -> tuple[int, int] | None:
    """The limits of a strict reading, which are the judge's unless they are given."""
    if strict:
        return 10 if max_t is None else max_t, 9 if max_k is None else max_k
    if max_t is not None or max_k is not None:
        raise ValueError(f"{'max_t' if max_k is None else 'max_k'} needs strict=True")
    return None
