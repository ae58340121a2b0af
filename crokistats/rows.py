"""Tables without pandas: a result's rows as frozen dataclasses, and a caller's columns."""

import contextlib
import dataclasses
import sys
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.errors import InputError, quoted


class Categories(NamedTuple):
    """A long column of a few words, as each row's index among them."""

    codes: Any
    words: list[str]
    ordered: bool = False


class Truths(NamedTuple):
    """A long column of truths, with None for each that is not known."""

    cells: Sequence[bool | None]


class Texts(NamedTuple):
    """A long column of text, which is text even if every cell is None."""

    cells: Sequence[str | None]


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


def numeric_columns(**given: Any) -> list[NDArray[np.float64]]:
    """Return a caller's lists, arrays or Series as floats of one length, with NaN where missing.

    They are paired by order, and not by index. A single number stands for every row.
    """
    columns = {name: _numbers(name, values) for name, values in given.items()}
    check_lengths({name: len(column) for name, column in columns.items() if column.ndim})
    return list(np.broadcast_arrays(*map(np.atleast_1d, columns.values())))


def check_lengths(lengths: Mapping[str, int]) -> None:
    """Raise InputError unless a caller's columns, given by name, are of one length."""
    if len(set(lengths.values())) > 1:
        counts = ", ".join(f"{name} has {length:,}" for name, length in lengths.items())
        raise InputError(f"The lengths differ: {counts}. Give as many of each.")


def _numbers(name: str, values: Any) -> NDArray[np.float64]:
    with contextlib.suppress(TypeError, ValueError):
        cells = np.asarray(values)
        # A value can be pandas's NA only once that is imported.
        if cells.dtype == object and (pandas := sys.modules.get("pandas")):
            cells = np.where(pandas.isna(cells), np.nan, cells)
        if cells.ndim <= 1:
            return cells.astype(float)
    shown = quoted(values) if isinstance(values, str) else "no column of numbers"
    raise InputError(f"{name} is {shown}. Give a number, or one list, array or Series of them.")
