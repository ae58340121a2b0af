"""Printing results, and writing them to files."""

import json
import math
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from crokistats.cli.inputs import Setting
from crokistats.errors import InputError
from crokistats.game.position import Position
from crokistats.game.shot import Shot
from crokistats.records.sheets.cells import for_spreadsheet
from crokistats.storage import check_target, write_atomically
from crokistats.text import sentence
from crokistats.words.shots import position_words

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

PICTURES = (".png", ".svg", ".pdf")
TABLE = ".csv"


def check_out(
    out: Path | None, suffixes: tuple[str, ...] = (*PICTURES, TABLE), keep: Iterable[Path | str | None] = ()
) -> None:
    """Refuse now what could not be written after the work, or would overwrite an input that must be kept."""
    if out is not None:
        if out.suffix.lower() not in suffixes:
            raise InputError(f"Cannot tell what to write to {out}. End the name in {', '.join(suffixes)}.")
        check_target(out, keep)


def write_template(out: Path, text: str, command: str, as_json: bool) -> None:
    """A sheet to fill in. It never replaces a file, which may be one that was filled in."""
    check_out(out, (TABLE,))
    if out.exists():
        raise InputError(f"{out} exists already, and is left as it is. Give --out another name.")
    write_atomically(out, text.encode())
    report(as_json, {}, [f"Fill in the sheet, and then run: {command} {out}"], out)


def heading(position: Position, whom: str, setting: Setting, link: str = "for") -> str:
    """Such as `Their disc in the 15 at 2:00, for an expert player`."""
    discs = sentence(position_words(position, setting["board"]))
    return f"{discs}, {link} {whom}{' in doubles' if setting['rules'].doubles else ''}"


def write_out(
    out: Path | None, table: "pd.DataFrame", plot: Callable[[], "Axes"] | None = None, title: str = ""
) -> None:
    """The table or the picture, as the name's suffix asks."""
    if out is None:
        return
    if plot is None or out.suffix.lower() == TABLE:
        # With the mark, spreadsheets read it as UTF-8.
        text = _flat(table).map(for_spreadsheet).to_csv(index=False, lineterminator="\n")
        write_atomically(out, text.encode("ascii" if text.isascii() else "utf-8-sig"))
    else:
        from crokistats.plots.figures import save_picture, without_windows

        without_windows()
        save_picture(plot(), out, title)


def _flat(table: "pd.DataFrame") -> "pd.DataFrame":
    return table.reset_index(drop=table.index.name is None)


def records(table: "pd.DataFrame") -> list[dict[Any, Any]]:
    """The rows, for JSON."""
    return _flat(table).to_dict("records")


def report(as_json: bool, data: dict[str, Any], lines: list[str], out: Path | None = None) -> None:
    """Print the data as JSON, or else the lines for a person to read."""
    if as_json:
        print(json.dumps(_without_nan(data | {"out": out and str(out)}), indent=2, allow_nan=False))
        return
    width = min(shutil.get_terminal_size().columns, 110) if sys.stdout.isatty() else sys.maxsize
    for line in "\n".join(lines + ([f"\nWrote {out}"] if out else [])).splitlines():
        indent = " " * (len(line) - len(line.lstrip()))
        print(textwrap.fill(line, width, subsequent_indent=indent + "  ", break_on_hyphens=False))


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_nan(item) for item in value]
    return None if isinstance(value, float) and math.isnan(value) else value


def indented(result: object) -> str:
    return textwrap.indent(str(result), "  ")


def shot_in(table: "pd.DataFrame", label: Any) -> Shot:
    """The shot of one row."""
    return Shot(table["place"][label], table["aim"][label], table["speed"][label])
