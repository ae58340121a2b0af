"""Matrix products, which NumPy leaves to BLAS. In a browser there is none, and they are slow."""

import contextlib
import functools
import sys
import threading
from collections.abc import Iterator
from typing import Any

from crokistats.engine.layout import Singles

_blas_is_held = threading.Lock()


def matrix_product(left: Singles, right: Singles) -> Singles:
    """Return `left @ right`, for two matrices of singles."""
    if sys.platform == "emscripten":
        from crokistats.engine.jit.products import product_in_blocks

        return product_in_blocks(left, right)
    return left @ right


@contextlib.contextmanager
def one_blas_thread() -> Iterator[None]:
    """Hold BLAS to one thread. Our matrices are small, and its idle threads spin on our cores.

    The limit is the whole process's, so only the first to come sets it and lifts it again.
    """
    if sys.platform == "emscripten" or not _blas_is_held.acquire(blocking=False):
        yield
        return
    try:
        with _thread_pools().limit(limits=1, user_api="blas"):
            yield
    finally:
        _blas_is_held.release()


@functools.cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController  # A browser does not have it.

    return ThreadpoolController()
