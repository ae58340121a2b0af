"""The methods that `dataclasses` writes, compiled when the app is built and not as it starts.

Compiling them is two fifths of the time that WebKit takes to import the package. Each is found by
its source, so one that the build did not meet is compiled as usual.
"""

import dataclasses
import importlib
import marshal
from collections.abc import Iterable
from pathlib import Path
from types import CodeType
from typing import Any

FILE = "precompiled.marshal"

_by_source: dict[str, CodeType] = {}


def _run(source: str, *namespaces: Any) -> None:
    """Stand in for the `exec` by which `dataclasses` defines a class's methods."""
    if source not in _by_source:
        _by_source[source] = compile(source, "<string>", "exec")
    exec(_by_source[source], *namespaces)


def record(modules: Iterable[str]) -> None:
    """Import some modules, and write the methods of their dataclasses to the working folder."""
    vars(dataclasses)["exec"] = _run
    for name in modules:
        importlib.import_module(name)
    Path(FILE).write_bytes(marshal.dumps(_by_source))


def use() -> None:
    """Have `dataclasses` take its methods from those that were recorded."""
    _by_source.update(marshal.loads(Path(__file__).with_name(FILE).read_bytes()))
    vars(dataclasses)["exec"] = _run
