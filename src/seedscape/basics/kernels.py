"""Compiling with Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Numba's cache misses edits to other files, so a kernel and all it calls share one file."""
    try:
        return cast(Function, njit(function, cache=True, nogil=True))
    except RuntimeError:  # No cache folder can be written, so each process compiles for itself.
        return cast(Function, njit(function, nogil=True))


def kernel_part(function: Function) -> Function:
    """Kernels may call it, and it stays plain Python for NumPy's callers."""
    return register_jitable(function)
