"""The whole table of "Happy A to B": 3x3 boards of 0, 1 and a blank."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from . import _native


def binary_boards(*, blank: int = -1) -> NDArray[np.int64]:
    """The 2,304 boards of "Happy A to B" in the order of `binary_table`, as shape (2304, 3, 3).

    A board's index is 256 times its blank's cell, plus the other eight cells as bits, the first
    cell lowest. Cells count from 0 in reading order.
    """
    return _native.binary_boards(blank)


def binary_table() -> NDArray[np.float64]:
    """The distance between every two of `binary_boards`, as floats of shape (2304, 2304).

    It is `inf` where two boards never meet, as in `scipy.sparse.csgraph`.

    >>> table = slidetab.binary_table()
    >>> print((table == 0).sum(), table.max())
    2304 inf
    """
    table = np.frombuffer(_native.binary_table(), np.uint8).reshape(2304, 2304)
    return np.where(table == 255, np.inf, table.astype(np.float64))
