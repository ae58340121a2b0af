"""Stopping the work on a question once a newer one has been asked."""

import contextlib
from collections.abc import Callable

from crokistats.reporting import COMPILING, progress


class Superseded(Exception):
    """Raised to stop work whose answer nobody waits for."""


def stopped_when(
    is_superseded: Callable[[], bool], on_compile: Callable[[], None] = lambda: None
) -> contextlib.AbstractContextManager[None]:
    """Return a context manager within which work raises `Superseded` at the first step after it is superseded.

    A compile is never stopped, because the next question needs it too.
    """

    def listen(what: str, done: int, total: int) -> None:
        if what == COMPILING:
            on_compile()
        elif is_superseded():
            raise Superseded

    return progress(listen)
