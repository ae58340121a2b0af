"""What makes a study's numbers: the version of crokistats, and a digest of its model.

Parts from different models must not be mixed in one folder. The digest tells apart two copies of
the code that have one version number.
"""

import ast
import functools
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

import crokistats
from crokistats.game.tags import Tag

# The files that decide a study's numbers, as patterns within the package.
MODEL_FILES = (
    "game/board.py",
    "game/clock.py",
    "game/goals.py",
    "game/notation.py",
    "game/position.py",
    "game/primitives.py",
    "game/rules.py",
    "game/setting.py",
    "game/shot.py",
    "game/sight.py",
    "game/zones.py",
    "engine/**/*",
    "players/*",
    "analysis/judging.py",
    "analysis/objectives.py",
    "analysis/safety.py",
    "analysis/search/*",
    "analysis/statistics/counting.py",
    "analysis/statistics/hand_ranges.py",
    "analysis/statistics/intervals.py",
    "analysis/statistics/sequences.py",
    "strategy/advising/plans.py",
    "strategy/goal_tables.py",
    "strategy/rounds.py",
    "strategy/seating.py",
    "strategy/shot_table.py",
    "strategy/simulated_shots.py",
    "strategy/skills.py",
    "strategy/state_chance.py",
    "strategy/strategies.py",
    "strategy/styles.py",
    "strategy/self_play/*",
    "studies/plan.py",
    "studies/rounds.py",
    "studies/shots.py",
)
_MODEL_SUFFIXES = (".py", ".csv", ".npz")


class Provenance(TypedDict):
    """A version and a digest. It is a dict so that a worker of any version can unpickle it."""

    crokistats: str
    model: str


def provenance() -> Provenance:
    """Return the provenance of the numbers that this installation makes."""
    return Provenance(crokistats=crokistats.__version__, model=model_digest())


def provenance_words(made_by: Provenance) -> str:
    """Return words such as `crokistats 1.2.0 (model 3fa85f64c2d1)`."""
    return f"crokistats {made_by['crokistats']} (model {made_by['model']})"


@functools.cache
def model_digest() -> str:
    """Return a digest of the code and the tables that decide a study's numbers."""
    digest = hashlib.sha256(" ".join(Tag).encode())
    for pattern in MODEL_FILES:
        for path in model_files(pattern):
            content = path.read_bytes().replace(b"\r\n", b"\n")  # as checked out on any system
            digest.update(code_without_prose(content) if path.suffix == ".py" else content)
    return digest.hexdigest()[:12]


def model_files(pattern: str) -> list[Path]:
    """Return the source files and tables that match a pattern, in one order on any system."""
    matches = Path(crokistats.__file__).parent.glob(pattern)
    visible = [path for path in matches if not path.name.startswith(".")]
    paths = [path for path in visible if path.suffix in _MODEL_SUFFIXES]
    return sorted(paths, key=lambda path: path.parts)


def code_without_prose(source: bytes) -> bytes:
    """Return what Python source does, without its layout, comments, refusals and sentences.

    `ast.dump` will not do, because it differs between versions of Python.
    """
    return " ".join(_tokens(ast.parse(source))).encode()


def _tokens(node: ast.AST) -> Iterator[str]:
    """Yield the tokens of a syntax tree, leaving out `raise` statements and prose."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or isinstance(node, ast.Raise):
        return
    yield f"{type(node).__name__}("
    for _, value in ast.iter_fields(node):
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, ast.AST):
                yield from _tokens(part)
            elif part is not None and not _is_sentence(node, part):
                yield ascii(part)
    yield ")"


def _is_sentence(node: ast.AST, value: object) -> bool:
    """Return whether a node's value is a string that starts with a capital letter."""
    return isinstance(node, ast.Constant) and isinstance(value, str) and value[:1].isupper()
