"""Putting a benchmark's figures into the manual."""

import os
import platform
import re
import textwrap
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

SPEED = Path(__file__).parents[1] / "docs" / "speed.md"
ACCURACY = SPEED.with_name("accuracy.md")
MODEL = SPEED.with_name("model.md")
_PAGE_WIDTH = 120


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def listed(items: Sequence[str]) -> str:
    """Return two or more items as a sentence lists them."""
    return f"{', '.join(items[:-1])} and {items[-1]}"


def machine(*packages: str) -> str:
    """A sentence on what the figures were measured with."""
    about = Path("/proc/cpuinfo")
    named = (
        re.search(r"model name\s*: (.+)", about.read_text(encoding="utf-8"))
        if about.exists()
        else None
    )
    processor = (
        re.sub(r"\((R|TM)\)", "", named[1]) if named else platform.processor() or platform.machine()
    )
    versions = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", *packages))
    return (
        f"Measured on {os.cpu_count()} cores of {processor}, with Python"
        f" {platform.python_version()}, {versions}."
    )


def publish(name: str, text: str, page: Path = SPEED) -> None:
    """Print the text, and put it between the page's `<!-- name -->` and `<!-- /name -->`."""
    print(text)
    before, start, rest = page.read_text(encoding="utf-8").partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition(f"<!-- /{name} -->")
    if not end:
        raise SystemExit(f"{page} has no place marked for {name}.")
    page.write_text(f"{before}{start}\n{text}\n\n{end}{after}", encoding="utf-8", newline="\n")


def summarise(name: str, sentences: str) -> None:
    """Publish a paragraph on the page of accuracy, wrapped as the manual's lines are."""
    publish(name, textwrap.fill(sentences, _PAGE_WIDTH, break_on_hyphens=False), ACCURACY)
