"""A number for each row of a batch, with no stand-in that the user has not chosen."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._types import Fill


class Column:
    """Collects the native module's floats: `inf` for an unreachable goal, NaN for a limit.

    The column holds integers, unless `unreachable` is a float or limits are masked. NumPy drops
    a mask at many points, so a NaN lies under it, which passes no comparison.
    """

    def __init__(self, length: int, unreachable: Fill | None, masks_limits: bool = False) -> None:
        is_float = isinstance(unreachable, (float, np.floating))
        if not (unreachable is None or is_float or _is_int64(unreachable)):
            raise ValueError(f"unreachable must be a number such as np.inf, not {unreachable!r}")
        self._fill = unreachable
        self._values = np.empty(length, np.float64 if is_float or masks_limits else np.int64)
        self._is_unknown = np.zeros(length, np.bool_) if masks_limits else None

    def put(self, rows: slice, data: bytes) -> None:
        numbers, values = np.frombuffer(data, np.float64), self._values[rows]
        is_unreachable = np.isinf(numbers)
        values[:] = np.where(is_unreachable, 0, numbers)
        if self._fill is not None:
            values[is_unreachable] = self._fill
        if self._is_unknown is not None:
            self._is_unknown[rows] = np.isnan(numbers)

    def array(self) -> NDArray[Any]:
        return self.masked(self._values, np.nan)

    def masked(self, values: NDArray[Any], fill: float) -> NDArray[Any]:
        """`values`, with a mask on the rows that reached a limit, if those are masked."""
        if self._is_unknown is None:
            return values
        result: np.ma.MaskedArray[Any, Any] = np.ma.MaskedArray(values, False, fill_value=fill)
        result[self._is_unknown] = np.ma.masked
        return result


def _is_int64(value: object) -> bool:
    if isinstance(value, bool) or not isinstance(value, (int, np.integer)):
        return False
    return -(2**63) <= int(value) < 2**63
