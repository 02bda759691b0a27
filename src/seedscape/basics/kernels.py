"""Compiling with Numba."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Numba's cache misses edits to other files, so a kernel and all it calls share one file."""
    # Tests for division by zero, and calls between kernels, would keep loops from being optimised.
    compiled = partial(njit, function, nogil=True, error_model="numpy", forceinline=True)
    try:
        return cast(Function, compiled(cache=True))
    except RuntimeError:  # No cache folder can be written, so each process compiles for itself.
        return cast(Function, compiled())


def kernel_part(function: Function) -> Function:
    """Kernels may call it, and it stays plain Python for NumPy's callers."""
    return register_jitable(function)
