"""Write docs/functions.md from the docstrings of all that crokistats exports.

A test fails if the page is stale.

python -m scripts.make_reference
"""

import functools
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import crokistats as cs
from crokistats.storage import write_atomically

PAGE = Path(__file__).parents[1] / "docs" / "functions.md"
# The page's sections, each with the folders and the modules whose names it has.
SECTIONS = {
    "The game and the player": ("game", "players", "api.drawn_players"),
    "One shot": (
        "analysis",
        "plots",
        "api.attempts",
        "api.comparisons",
        "api.maps",
        "api.replies",
        "api.shots",
        "api.zones",
    ),
    "Rounds and advice": ("strategy", "api.advice", "api.rounds", "api.strategies"),
    "Records": ("records", "api.recorded"),
    "The camera": ("camera",),
    "Fits and ratings": ("fitting",),
    "Reports and reviews": ("coaching",),
    "Everything else": ("studies", "web", "reporting", "errors"),
}
_OPENING = """# Functions

This page is made from the docstrings. `help(cs.sweep)` has each argument and an example, and
[the reference](reference.md) has what many of them share: positions, players, goals, rules and
results.
"""


def summary(thing: Any) -> str:
    """Return the first paragraph of a docstring, as one line."""
    return " ".join((inspect.getdoc(thing) or "").partition("\n\n")[0].split())


def arguments(function: Any) -> str:
    """Return a function's arguments in brackets, without their types and defaults."""
    given = (
        each
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "cls")
    )
    return str(
        inspect.Signature(
            [each.replace(annotation=each.empty, default=each.empty) for each in given]
        )
    )


def members(kind: type) -> Iterator[str]:
    """Yield a line for each documented attribute of a class, and each of its public methods."""
    attributes = (inspect.getdoc(kind) or "").partition("Attributes:\n")[2].partition("\n\n")[0]
    for entry in filter(None, re.split(r"(?m)^ {4}(?=\S)", attributes)):
        names, _, words = " ".join(entry.split()).partition(": ")
        yield f"- {', '.join(f'`.{name}`' for name in names.split(', '))}: {words}"
    for name, member in vars(kind).items():
        if name.startswith("_"):
            continue
        if isinstance(member, property | functools.cached_property) and member.__doc__:
            yield f"- `.{name}`: {summary(member)}"
        elif inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
            yield f"- `.{name}{arguments(getattr(kind, name))}`: {summary(getattr(kind, name))}"


def entry(name: str) -> str:
    thing = getattr(cs, name)
    is_made_by_callers = not inspect.isclass(thing) or "\nArgs:" in (inspect.getdoc(thing) or "")
    parts = [
        f"### {name}",
        f"`cs.{name}{arguments(thing)}`" if is_made_by_callers else "",
        summary(thing),
    ]
    return "\n\n".join(
        filter(None, [*parts, "\n".join(members(thing)) if inspect.isclass(thing) else ""])
    )


def page() -> str:
    names = sorted(cs.__all__, key=str.swapcase)
    parts = [_OPENING.strip()]
    for title, homes in SECTIONS.items():
        prefixes = tuple(f"crokistats.{home}" for home in homes)
        parts.append(f"## {title}")
        parts += [
            entry(name) for name in names if getattr(cs, name).__module__.startswith(prefixes)
        ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    write_atomically(PAGE, page().encode())
