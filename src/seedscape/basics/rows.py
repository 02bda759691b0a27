"""Named tuples of arrays that hold one row for each part."""

from collections.abc import Iterable
from typing import Any, TypeVar

import numpy as np

from seedscape.basics.arrays import Flags, Integers

Rows = TypeVar("Rows", bound=tuple[Any, ...])


def _like(model: Any, arrays: Iterable[Any]) -> Any:
    return model._make(arrays)


def joined(parts: Iterable[Rows]) -> Rows:
    first, *rest = parts
    return _like(first, map(np.concatenate, zip(first, *rest, strict=True))) if rest else first


def picked(parts: Rows, which: Integers | Flags) -> Rows:
    index = np.flatnonzero(which) if which.dtype == bool else which
    return _like(parts, (array.take(index, 0) for array in parts))
