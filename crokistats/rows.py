"""Rows of a result's table: frozen dataclasses, whose fields give the table's columns."""

import dataclasses
from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple


class Categories(NamedTuple):
    """A long column of a few words, as each row's index among them."""

    codes: Any
    words: list[str]
    ordered: bool = False


class Mixed(NamedTuple):
    """A column whose cells are of several types, and must keep them."""

    cells: tuple[Any, ...]


def spread(**names: str) -> Any:
    """Declare a field whose value has parts, each of which is a column of its own.

    With no arguments, every part is a column under its own name. Otherwise each keyword is an
    attribute of the value, and gives the name of its column: `spread(rate="win", low="win_low")`.
    """
    return dataclasses.field(metadata={"spread": names})


def columns_of(row: Any) -> dict[str, Any]:
    """Return a row's cells by the names of their columns. An enum's cell is its value."""
    if not dataclasses.is_dataclass(row):
        return {name: _cell(value) for name, value in row._asdict().items()}
    cells: dict[str, Any] = {}
    for field in dataclasses.fields(row):
        value = getattr(row, field.name)
        if "spread" in field.metadata:
            cells |= _parts(value, field.metadata["spread"])
        else:
            cells[field.name] = _cell(value)
    return cells


def _parts(value: Any, names: Mapping[str, str]) -> dict[str, Any]:
    if not names:
        return columns_of(value)
    return {column: _cell(getattr(value, part)) for part, column in names.items()}


def _cell(value: Any) -> Any:
    return value.value if isinstance(value, Enum) else value
