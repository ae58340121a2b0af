"""What the app's worker calls: the device's back end, within a question that can be withdrawn."""

import time
from collections.abc import Callable

from crokistats.reporting import Cancelled, cancelled_when, stop_if_cancelled
from crokistats.web import device

_CHECK_INTERVAL = 0.04  # seconds. A check takes up to a millisecond.


def answer(request: str, is_withdrawn: Callable[[], bool]) -> str | None:
    """Return the answer to a request, or None once it is withdrawn."""
    due = 0.0

    def is_unwanted() -> bool:
        nonlocal due
        if time.monotonic() < due:
            return False
        if is_withdrawn():
            return True
        due = time.monotonic() + _CHECK_INTERVAL
        return False

    try:
        with cancelled_when(is_unwanted):
            stop_if_cancelled()
            return device.answer(request)
    except Cancelled:
        return None
