"""The public interface, a promise on each line. Running it adds today's to tests/promises/interface.txt.

It never takes a line away: a line that is no longer true is a broken promise.
"""

import inspect
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import typer

import crokistats as cs
from crokistats.cli import app

ROOT = Path(__file__).parents[1]
PINNED = ROOT / "tests" / "promises" / "interface.txt"
_SAMPLES = ROOT / "tests" / "records" / "samples"


def promises() -> set[str]:
    lines = {line for name in cs.__all__ for line in _of_member(name, getattr(cs, name))}
    with tempfile.TemporaryDirectory() as folder:
        lines |= {line for name, result in _results(Path(folder)).items() for line in _of_result(name, result)}
    return lines | set(_of_commands())


def _of_member(name: str, member: Any) -> Iterator[str]:
    yield name
    if (inspect.isroutine(member) and callable(member)) or (
        inspect.isclass(member) and not issubclass(member, Exception)
    ):
        parameters = [each for each in inspect.signature(member).parameters.values() if each.name != "self"]
        for place, each in enumerate(parameters, 1):
            default = "" if each.default is each.empty else f"={each.default!r}".replace(repr(cs.Board()), "Board()")
            yield f"{name}({each.name}{default}) {place if each.kind <= each.POSITIONAL_OR_KEYWORD else 'by name'}"
    if inspect.isclass(member):
        for attribute in _own_attributes(member):
            yield from _of_member(f"{name}.{attribute}", getattr(member, attribute, None))


def _own_attributes(kind: type) -> set[str]:
    """Not those of a library's base class."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("crokistats")]
    return {name for base in ours for name in (*vars(base), *inspect.get_annotations(base)) if name[0] != "_"}


def _of_result(name: str, result: object) -> Iterator[str]:
    if isinstance(result, pd.DataFrame):
        yield from (f"{name}[{column!r}]" for column in result.columns)
        return
    for attribute in _own_attributes(type(result)) | {name for name in vars(result) if name[0] != "_"}:
        value = getattr(result, attribute)
        yield from _of_member(f"{name}.{attribute}", value)
        if isinstance(value, pd.DataFrame):
            yield from _of_result(f"{name}.{attribute}", value)


def _results(folder: Path) -> dict[str, object]:
    """One small answer from each function that gives a table or a result of its own."""
    me, shot, discs = cs.Player.level("expert"), cs.Shot(0, 4, 1.5), "opp 20,-60"
    season, match = ROOT / "data" / "season.csv", _SAMPLES / "match.cmn.json"
    outcomes, fitted = cs.simulate(discs, shot, me, n=100), cs.fit(season)
    cells = {"positions": ["open"], "goals": ["twenty"], "places": [0], "n": 100}
    return {
        "advise()": cs.advise(discs, me, n=100),
        "board_map()": cs.board_map(me, "takeout", spacing=100, n=100),
        "breakdown()": cs.breakdown(discs, shot, me, "takeout", n=100),
        "compare()": cs.compare(discs, me, "takeout", [0, 41], n=100),
        "compare_players()": cs.compare_players(discs, {"a": me, "b": me}, "takeout", n=100),
        "fit()": fitted,
        "fit_board()": cs.fit_board(ROOT / "data" / "board-measurements.csv"),
        "hide_map()": cs.hide_map(me, spacing=100, n=100),
        "match_record()": cs.match_record(match, "Sample A"),
        "means()": cs.means(outcomes, "points"),
        "play()": cs.play(discs, shot),
        "play_games()": cs.play_games(me, me, n=2),
        "play_rounds()": cs.play_rounds(me, me, n=2),
        "rates()": cs.rates(outcomes),
        "read_matches()": cs.read_matches(match),
        "read_practice()": cs.read_practice(season),
        "read_rounds()": cs.read_rounds(match),
        "replay()": cs.replay(me, me, 1),
        "reply()": cs.reply("me 20,-60", me, n=100),
        "sensitivity()": cs.sensitivity(discs, me, "takeout", n=100),
        "simulate()": outcomes,
        "study(cells)": cs.study(cells, folder / "cells"),
        "study(rounds)": cs.study({"rounds": 2}, folder / "rounds"),
        "sweep()": cs.sweep(discs, me, "takeout", [0], n=100),
        "tally()": cs.tally(discs, shot, me, n=100),
        "trend()": cs.trend(season),
    }


def _of_commands() -> Iterator[str]:
    root: Any = typer.main.get_command(app)
    for name, command in {"crokistats": root, **{f"crokistats {k}": v for k, v in root.commands.items()}}.items():
        yield name
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        yield from (f"{name} argument {place}" for place in range(1, len(arguments) + 1))
        for option in (each for each in command.params if each not in arguments):
            yield from (f"{name} {flag}{'' if option.is_flag else ' VALUE'}" for flag in option.opts)


def pinned() -> set[str]:
    return set(PINNED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | promises())), encoding="utf-8", newline="\n")
