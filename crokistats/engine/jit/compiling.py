"""How the engine is compiled and cached."""

import contextlib
import functools
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from crokistats.engine.jit.linking import HelperCompiler
from crokistats.reporting import COMPILING, reporter

F = TypeVar("F", bound=Callable[..., Any])

# Without numba's runtime, compiled code can neither allocate nor count references.
# No fastmath: it would let a result depend on its place in a batch.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_HELPER_OPTIONS = {**_OPTIONS, "no_cpython_wrapper": True, "pipeline_class": HelperCompiler}

_entry_points: list[tuple[Any, tuple[Any, ...]]] = []


def compiled(function: F) -> F:
    """A function that only other compiled code can call."""
    return cast(F, numba.njit(**_HELPER_OPTIONS)(function))


def inlined(function: F) -> F:
    """Like `compiled`, and copied into each caller."""
    return cast(F, numba.njit(forceinline=True, **_HELPER_OPTIONS)(function))


def entry_point(*argument_types: Any) -> Callable[[F], F]:
    """A function that Python calls with these types, after `compile_engine`. It is cached on disk."""

    def decorate(function: F) -> F:
        # numba names a cache file after the function, and watches only the function's own source file.
        function.__qualname__ += f"_{_fingerprint()}"
        dispatcher = numba.njit(**_OPTIONS)(function)
        with contextlib.suppress(RuntimeError):  # no folder is writable, so each process compiles
            dispatcher.enable_caching()
        _entry_points.append((dispatcher, argument_types))
        return cast(F, dispatcher)

    return decorate


def compile_engine() -> None:
    """Load the entry points from the cache, or compile them and say so."""
    pending = [(dispatcher, types) for dispatcher, types in _entry_points if not dispatcher.signatures]
    if not pending:
        return
    notice = _CompileNotice()
    with event.install_listener("numba:compile", notice):
        for dispatcher, types in pending:
            with contextlib.suppress(OSError):  # compiled, but the disk would not take the cache
                dispatcher.compile(types)
            dispatcher.disable_compile()  # from now on, convert arguments rather than compile again
    if notice.report:
        notice.report(1)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    report: Callable[[int], None] | None = None

    def on_start(self, _: object) -> None:
        if not self.report:
            self.report = reporter(COMPILING, 1)
            self.report(0)

    def on_end(self, _: object) -> None:
        pass


@functools.cache
def _fingerprint() -> str:
    """Of every source that compiled code is made from: with the game, whose constants it freezes."""
    package = Path(__file__).parents[2]
    sources = sorted(path for folder in ("game", "engine", "strategy") for path in (package / folder).rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
