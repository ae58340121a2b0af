"""How the engine is compiled and cached."""

import contextlib
import functools
import gc
import hashlib
import importlib
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from llvmlite import binding
from numba.core import event

from crokistats.engine.jit.arguments import ArgumentType
from crokistats.engine.jit.linking import (
    EntryCompiler,
    HelperCompiler,
    address_of,
    call_by_symbol,
    without_specialising,
)
from crokistats.engine.jit.loading import enable_caching
from crokistats.engine.jit.second_process import SecondProcess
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

_RESULT_TYPES = {None: numba.void, bool: numba.boolean, int: numba.int64, float: numba.float64}

# These modules have about half of the compile. While a first run compiles the rest, a second
# process puts their entry points into the cache.
_COMPILED_BESIDE = ("crokistats.engine.value.valued_scene", "crokistats.strategy.self_play.playout")
_NOWHERE = 1  # the address of machine code that will never be run


class _EntryPoint(NamedTuple):
    """A function that Python calls. Compiled code knows its machine code as `symbol`."""

    dispatcher: Any
    signature: Any
    symbol: str

    @property
    def is_compiled_beside(self) -> bool:
        return self.dispatcher.py_func.__module__ in _COMPILED_BESIDE


_pending: list[_EntryPoint] = []  # those that are not yet loaded, each after any that it calls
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
        result_type = _RESULT_TYPES[function.__annotations__["return"]]
        signature = result_type(*map(numba_type, argument_types))
        symbol = f"{function.__module__}.{function.__qualname__}"
        _pending.append(_EntryPoint(dispatcher, signature, symbol))

        # Given the dispatcher itself, numba would compile it for any caller.
        @functools.wraps(function)
        def call(*arguments: Any) -> Any:
            return dispatcher(*arguments)

        call_by_symbol(call, symbol, signature)
        return cast(F, call)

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
    with _lock, _without_garbage_collection(), SecondProcess(compile_beside) as second:
        first_miss = _FirstMiss(second)
        with event.install_listener("numba:compile", first_miss):
            while _pending:
                entry = _pending[0]
                if entry.is_compiled_beside:
                    second.wait()
                _load_or_compile(entry)
                binding.add_symbol(entry.symbol, address_of(entry.dispatcher))
                del _pending[0]
    if first_miss.report:
        first_miss.report(1)


def compile_beside() -> None:
    """Put the second process's share of the entry points into the cache. None can then be run."""
    gc.disable()
    for module in _COMPILED_BESIDE:
        importlib.import_module(module)
    for entry in _pending:
        binding.add_symbol(entry.symbol, _NOWHERE)
        if entry.is_compiled_beside:
            _load_or_compile(entry)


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


def _load_or_compile(entry: _EntryPoint) -> None:
    """Load or compile one entry point, even if the cache is damaged or cannot be written."""
    dispatcher = entry.dispatcher
    try:
        dispatcher.compile(entry.signature)
    except Exception:
        # The cache is a pickle, so a damaged one may raise anything. A fault in the code itself is
        # raised again by the second try. An OSError means only that the result could not be saved.
        with contextlib.suppress(OSError):
            if not dispatcher.signatures:
                dispatcher.recompile()  # This empties the cache's index.
                dispatcher.compile(entry.signature)
    # From now on, arguments of other types are converted, and cause no new compile.
    dispatcher.disable_compile()


class _FirstMiss(event.Listener):  # type: ignore[misc]
    """Once the cache lacks something, this reports progress and starts the second process."""

    def __init__(self, second: SecondProcess) -> None:
        self.report: Callable[[int], None] | None = None
        self._second = second

    def on_start(self, _: object) -> None:
        if not self.report:
            self.report = reporter(COMPILING, 1)
            self.report(0)
            if thread_count() > 1:
                self._second.start()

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
