"""How the engine is compiled and cached."""

import contextlib
import functools
import gc
import hashlib
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

from crokistats.engine.jit.arguments import ArgumentType
from crokistats.engine.jit.linking import EntryCompiler, HelperCompiler, share, without_specialising
from crokistats.engine.jit.loading import enable_caching
from crokistats.game.tags import Tag
from crokistats.reporting import COMPILING, reporter

F = TypeVar("F", bound=Callable[..., Any])

INTERPRETED = bool(numba.config.DISABLE_JIT)  # The engine runs as plain Python.

# The files that compiled code is made from, or whose constants it freezes.
_SOURCES = (
    "game/primitives.py",
    "engine/draws.py",
    "engine/kernel.py",
    "engine/layout.py",
    "engine/*/*.py",
    "strategy/styles.py",
    "strategy/self_play/*.py",
)

# Without numba's runtime (`_nrt`), compiled code can neither allocate nor count references.
# There is no fastmath, because it would let a result depend on its place in a batch.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_HELPER_OPTIONS = {**_OPTIONS, "no_cpython_wrapper": True, "pipeline_class": HelperCompiler}

# The entry points that are not yet compiled, with their argument types.
_pending: list[tuple[Any, tuple[Any, ...]]] = []
_lock = threading.RLock()


def compiled(function: F) -> F:
    """Mark a function that only other compiled code can call."""
    return cast(F, without_specialising(numba.njit(**_HELPER_OPTIONS)(function)))


def inlined(function: F) -> F:
    """Mark a function like `compiled`, and have it copied into each caller."""
    return cast(F, without_specialising(numba.njit(forceinline=True, **_HELPER_OPTIONS)(function)))


def entry_point(*argument_types: ArgumentType) -> Callable[[F], F]:
    """Mark a function that Python calls with these types, after `compile_engine`.

    It is cached on disk. Compiled code may call it too, and then shares its machine code.
    """

    def decorate(function: F) -> F:
        if INTERPRETED:
            # Compiled code is silent when a hash overflows or an unused element divides by zero.
            return np.errstate(all="ignore")(function)
        # numba watches only the function's own file for changes, but it names the cache's files
        # after the function. So the key of all the sources goes into that name.
        function.__qualname__ += f"_{compile_key()}"
        dispatcher = numba.njit(pipeline_class=EntryCompiler, **_OPTIONS)(function)
        with contextlib.suppress(RuntimeError):  # No folder is writable, so nothing is cached.
            enable_caching(dispatcher)
        _pending.append((dispatcher, tuple(map(numba_type, argument_types))))
        return cast(F, dispatcher)

    return decorate


def numba_type(kind: ArgumentType) -> Any:
    """Return a declared type as numba has it."""
    element = numba.from_dtype(kind.dtype)
    return numba.types.Array(element, kind.dimensions, kind.order) if kind.dimensions else element


def thread_count() -> int:
    """Return how many threads to use, which by default is one for each core.

    NUMBA_NUM_THREADS or `numba.set_num_threads` sets another count.
    """
    try:
        numba.threading_layer()
    except ValueError:
        # Nobody has set a count. Asking numba for it would start numba's own threads, and that
        # would fix the start method of `multiprocessing`.
        return int(numba.config.NUMBA_NUM_THREADS)
    return int(numba.get_num_threads())


def compile_engine() -> None:
    """Load the entry points from the cache, or compile them and say so.

    Other threads wait until that is done.
    """
    if not _pending:
        return
    notice = _CompileNotice()
    with _lock, _without_garbage_collection(), event.install_listener("numba:compile", notice):
        while _pending:
            _load_or_compile(*_pending[0])
            del _pending[0]
    if notice.report:
        notice.report(1)


@contextlib.contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Pause the collector, which takes a tenth of a compile's time and finds little."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _load_or_compile(dispatcher: Any, types: tuple[Any, ...]) -> None:
    """Load or compile one entry point, even if the cache is damaged or cannot be written."""
    try:
        dispatcher.compile(types)
    except Exception:
        # The cache is a pickle, so a damaged one may raise anything. A fault in the code itself is
        # raised again by the second try. An OSError means only that the result could not be saved.
        with contextlib.suppress(OSError):
            if not dispatcher.signatures:
                dispatcher.recompile()  # This empties the cache's index.
                dispatcher.compile(types)
    # From now on, arguments of other types are converted, and cause no new compile.
    dispatcher.disable_compile()
    share(dispatcher)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """A listener that reports progress once numba compiles, and not if all is in the cache."""

    report: Callable[[int], None] | None = None

    def on_start(self, _: object) -> None:
        if not self.report:
            self.report = reporter(COMPILING, 1)
            self.report(0)

    def on_end(self, _: object) -> None:
        pass


@functools.cache
def compile_key() -> str:
    """Return a digest of the compiled sources and the tags. A new digest means a new compile."""
    package = Path(__file__).parents[2]
    digest = hashlib.sha256(" ".join(Tag).encode())
    for pattern in _SOURCES:
        for path in sorted(package.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
