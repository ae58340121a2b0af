"""The positions that players practise, which `named.toml` holds."""

import functools
import tomllib
from importlib import resources
from typing import NamedTuple


class NamedPosition(NamedTuple):
    discs: str  # in the notation; empty for the open board
    teaches: str


@functools.cache
def named_positions() -> dict[str, NamedPosition]:
    text = resources.files("crokistats.game").joinpath("named.toml").read_text(encoding="utf-8")
    return {name: NamedPosition(**entry) for name, entry in tomllib.loads(text).items()}


def positions() -> dict[str, str]:
    """The names that `Position.parse` knows, each with a line on what the position teaches."""
    return {name: entry.teaches for name, entry in named_positions().items()}
