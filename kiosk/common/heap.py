"""Making the GNU C library give freed memory back. Others lack these calls."""

import ctypes
from contextlib import suppress

_C = ctypes.CDLL(None)
_ARENA_MAX = -8  # M_ARENA_MAX, in malloc.h


def share_between_threads() -> None:
    """Otherwise each thread gets a heap of its own, which stays as large as it ever was."""
    with suppress(AttributeError):
        _C.mallopt(_ARENA_MAX, 1)


def trim() -> None:
    """It can take some milliseconds, so call it when nobody is waiting."""
    with suppress(AttributeError):
        _C.malloc_trim(0)
