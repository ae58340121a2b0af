"""A part's work, wherever it runs, and the version of the code that does it."""

import functools
import hashlib
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import crokistats
from crokistats.engine.compiling import compile_engine
from crokistats.studies.plan import Part, RoundsPart

Columns = dict[str, list[Any]]
Work = Callable[[Any, Callable[[], None]], Columns]

# The files that decide a row.
_MODEL = ("game/*", "engine/*", "players/*", "analysis/*", "strategy/*", "studies/shots.py", "studies/rounds.py")
_compiling = threading.Lock()


class Stopped(Exception):
    """Nobody waits for this part any more."""


def work_for(part: Part) -> Work:
    """The function that makes a part's columns. Only the engine that it needs is loaded, and compiled."""
    work: Work
    with _compiling:
        if isinstance(part, RoundsPart):
            from crokistats.studies.rounds import rounds_columns as work
        else:
            from crokistats.studies.shots import shots_columns as work
        compile_engine()
    return work


@functools.cache
def _model_digest() -> str:
    package, digest = Path(crokistats.__file__).parent, hashlib.sha256()
    for pattern in _MODEL:
        for path in sorted(package.glob(pattern), key=lambda path: path.name):
            if path.suffix in (".py", ".csv", ".toml", ".npz") and not path.name.startswith("."):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))  # as checked out on any system
    return digest.hexdigest()[:12]


def maker() -> dict[str, str]:
    """The version, and a digest that tells apart two copies with one version number."""
    return {"crokistats": crokistats.__version__, "model": _model_digest()}


def maker_words(made: dict[str, Any]) -> str:
    return f"crokistats {made['crokistats']} (model {made['model']})"
