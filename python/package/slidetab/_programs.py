"""The user's own programs and functions, as the native code calls them."""

from __future__ import annotations

import os
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Union

import numpy as np

from ._types import Integers

Word = Union[str, "os.PathLike[str]"]
Program = Union[Word, Sequence[Word], Callable[[str], Union[str, bytes]]]


def runnable(program: Program) -> object:
    """A function as `_run` calls it, or a program as the list of its words."""
    if callable(program):
        return partial(_run, program)
    words: Sequence[Any] = program if isinstance(program, (list, tuple)) else [program]
    if not all(isinstance(word, (str, os.PathLike)) for word in words):
        raise ValueError(f"program must be a path, a list of words or a function, not {program!r}")
    # pathlib drops the "./" that tells a file in this folder from a command on the PATH.
    return [word if isinstance(word, str) else os.path.join(".", word) for word in words]


def _run(function: Callable[[str], object], file: str) -> tuple[str | None, bool, bytes, bytes]:
    """The cause of a crash or None, whether the function timed out, its output and its errors."""
    try:
        output = function(file)
    except TimeoutError:
        return None, True, b"", b""
    except Exception as error:
        return f"the program raised {error!r}", False, b"", _bytes(traceback.format_exc())
    if not isinstance(output, (str, bytes)):
        raise ValueError(f"the program must return its output as text, not {type(output).__name__}")
    return None, False, _bytes(output), b""


def _bytes(text: str | bytes) -> bytes:
    return text.encode(errors="replace") if isinstance(text, str) else text


def estimates(
    heuristic: Callable[[Integers, Integers], Any],
    is_batched: bool,
    boards: list[Integers],
    goal: Integers,
) -> list[float]:
    """The heuristic's value for each board."""
    result = heuristic(np.stack(boards) if is_batched else boards[0], goal)
    values = np.asarray(result).ravel()
    if len(values) != len(boards):
        raise ValueError(
            f"the heuristic must give one value a board, but gave {len(values)} for {len(boards)}"
        )
    return [_real(value) for value in values.tolist()]


def _real(value: Any) -> float:
    if not hasattr(value, "__float__") or isinstance(value, complex) or np.isnan(float(value)):
        raise ValueError(f"the heuristic's value must be a real number, not {value!r}")
    return float(value)
