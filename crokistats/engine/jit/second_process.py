"""A second Python process, for work that only saves time. numba compiles on one thread alone."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Callable
from typing import Self


class SecondProcess:
    """Runs a module's function in a process that never outlives the `with` block.

    It is silent even if it fails, since the caller then does the work itself. `multiprocessing`
    would run a user's script again, unless that had a guard for it.
    """

    def __init__(self, work: Callable[[], None]) -> None:
        self._program = f"from {work.__module__} import {work.__name__} as work; work()"
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        """Start the work, with the imports that this process has."""
        # -P keeps the current folder off the path, unless it is on this process's.
        command = [sys.executable, "-P", "-c", self._program]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
        unused = subprocess.DEVNULL
        with contextlib.suppress(OSError):
            self._process = subprocess.Popen(
                command, env=environment, stdin=unused, stdout=unused, stderr=unused
            )

    def wait(self) -> None:
        """Wait for the work, if it was started."""
        if self._process:
            self._process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, fault: type[BaseException] | None, *_: object) -> None:
        try:
            if fault is None:
                self.wait()
        finally:  # Ctrl-C may come during the wait, too.
            if self._process:
                self._process.kill()
                self._process.wait()
