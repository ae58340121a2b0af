"""The public interface, a promise on each line.

Running it adds today's to tests/promises/interface.txt.

It never takes a line away: a line that is no longer true is a broken promise.
"""

import contextlib
import inspect
import io
import json
import shlex
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import typer

import crokistats as cs
from crokistats.analysis.results import Result
from crokistats.cli import app, main
from crokistats.web.club.folder import Folder
from crokistats.web.server.app import application

ROOT = Path(__file__).parents[1]
PINNED = ROOT / "tests" / "promises" / "interface.txt"
_SEASON = ROOT / "data" / "season.csv"
_MEASUREMENTS = ROOT / "data" / "board-measurements.csv"
_MATCH = ROOT / "tests" / "records" / "samples" / "match.cmn.json"
_ROUND = ROOT / "data" / "round.csv"
_PHOTO = ROOT / "data" / "position.jpg"
_FILM = ROOT / "data" / "round.mp4"
# A result's typed values are for the package's own use. Callers have its tables.
_UNPROMISED = {
    "posterior",
    "footage",
    "rows",
    "detail_rows",
    "objective",
    "leader",
    "outcomes",
    "turn",
}
# A quick run of each command that has --json, with the options that add keys.
_JSON_RUNS = """
    heatmap --goal twenty --player SEASON
    shot --place 0 --aim 0 --speed 0.45 --player SEASON
    shot --place 0 --aim 0 --speed 5 --opponent expert
    compare --from 0 --from 41
    compare --from 0 --player novice --player expert
    advise --discs-left 1-0
    advise --discs-left 1-0 --game 4-2
    evaluate --discs-left 1-0
    review ROUND --quick
    match --games 2
    playbook --spots 2
    reply hanger
    map --spacing 150
    map --spacing 150 --hides
    sensitivity --from 0
    positions
    fit SEASON
    records MATCH
    records MATCH --name "Sample A"
    records MATCH --ratings
    scout MATCH --name "Sample A" --opponent-name "Próbka Ż"
    board MEASUREMENTS
    photo PHOTO --mine red
    film FILM --mine red
    report --position open
    study rounds.toml --out rounds
    study cells.toml --out cells
"""


def promises() -> set[str]:
    lines = {line for name in cs.__all__ for line in _of_member(name, getattr(cs, name))}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        lines |= {
            line
            for name, result in small_results(Path(folder)).items()
            for line in _of_result(name, result)
        }
        lines |= set(json_keys())
    return lines | set(_of_commands()) | set(_of_routes())


def _of_member(name: str, member: Any) -> Iterator[str]:
    yield name
    is_made_by_users = inspect.isclass(member) and not issubclass(member, Exception | Result)
    if is_made_by_users or (inspect.isroutine(member) and callable(member)):
        parameters = [
            each for each in inspect.signature(member).parameters.values() if each.name != "self"
        ]
        for place, each in enumerate(parameters, 1):
            default = (
                ""
                if each.default is each.empty
                else f"={each.default!r}".replace(repr(cs.Board()), "Board()")
            )
            yield (
                f"{name}({each.name}{default})"
                f" {place if each.kind <= each.POSITIONAL_OR_KEYWORD else 'by name'}"
            )
    if inspect.isclass(member):
        for attribute in _own_attributes(member):
            yield from _of_member(f"{name}.{attribute}", getattr(member, attribute, None))


def _own_attributes(kind: type) -> set[str]:
    """Not those of a library's base class."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("crokistats")]
    return {
        name
        for base in ours
        for name in (*vars(base), *inspect.get_annotations(base))
        if name[0] != "_"
    } - _unpromised(kind)


def _unpromised(kind: type) -> set[str]:
    """A study's `rows` is a count, which its docstring promises."""
    return set() if kind is cs.Study else _UNPROMISED


def _of_result(name: str, result: object) -> Iterator[str]:
    if isinstance(result, pd.DataFrame):
        yield from (f"{name}[{column!r}]" for column in result.columns)
        return
    if isinstance(result, Result):
        yield from (f"{name}.to_dict()[{key!r}]" for key in result.to_dict())
        question = result.question  # type: ignore[attr-defined]
        yield from (f"{name}.question.{field}" for field in getattr(question, "_fields", ()))
    for attribute in _own_attributes(type(result)) | {
        name for name in vars(result) if name[0] != "_"
    } - _unpromised(type(result)):
        value = getattr(result, attribute)
        yield from _of_member(f"{name}.{attribute}", value)
        if isinstance(value, pd.DataFrame):
            yield from _of_result(f"{name}.{attribute}", value)


def small_results(folder: Path) -> dict[str, object]:
    """One small answer from each function that gives a table or a result of its own."""
    me = cs.Player.level("expert")
    shot = cs.Shot(0, 4, 1.5)
    discs = "opp 20,-60"
    outcomes = cs.simulate(discs, shot, me, n=100)
    fitted = cs.fit(_SEASON)
    cells = {"positions": ["open"], "goals": ["twenty"], "places": [0], "n": 100}
    return {
        "advise()": cs.advise(discs, me, n=100),
        "board_map()": cs.board_map(me, "takeout", spacing=100, n=100),
        "breakdown()": cs.breakdown(discs, shot, me, "takeout", n=100),
        "compare()": cs.compare(discs, me, "takeout", [0, 41], n=100),
        "compare_players()": cs.compare_players(discs, {"a": me, "b": me}, "takeout", n=100),
        "evaluate()": cs.evaluate(discs, me, n=4),
        "fit()": fitted,
        "fit_board()": cs.fit_board(_MEASUREMENTS),
        "hide_map()": cs.hide_map(me, spacing=100, n=100),
        "match_record()": cs.match_record(_MATCH, "Sample A"),
        "means()": cs.means(outcomes, "points"),
        "play()": cs.play(discs, shot),
        "play_games()": cs.play_games(me, me, n=2),
        "play_shots()": cs.play_shots(me, me, n=2),
        "playbook()": cs.playbook(me, me, n=2),
        "shot_table()": cs.shot_table(_ROUND, me, me),
        "compare_strategies()": cs.compare_strategies(["usual"], me, me, n=20),
        "play_rounds()": cs.play_rounds(me, me, n=2),
        "rates()": cs.rates(outcomes),
        "read_film()": cs.read_film(_FILM),
        "read_matches()": cs.read_matches(_MATCH),
        "ratings()": cs.ratings(_MATCH),
        "ratings().forecast()": cs.ratings(_MATCH).forecast("Sample A", "Próbka Ż"),
        "scout()": cs.scout(_MATCH, "Sample A", "Próbka Ż", folder / "scouting.html"),
        "read_photo()": cs.read_photo(_PHOTO, "red"),
        "read_practice()": cs.read_practice(_SEASON),
        "read_rounds()": cs.read_rounds(_MATCH),
        "read_shots()": cs.read_shots(_ROUND),
        "report()": cs.report(me, folder / "report.html", positions=["open"]),
        "replay()": cs.replay(me, me, 1),
        "reply()": cs.reply("me 20,-60", me, n=100),
        "review()": cs.review(_ROUND, me, thorough=False),
        "sensitivity()": cs.sensitivity(discs, me, "takeout", n=100),
        "simulate()": outcomes,
        "study(cells)": cs.study(cells, folder / "of-cells"),
        "study(rounds)": cs.study({"rounds": 2}, folder / "of-rounds"),
        "sweep()": cs.sweep(discs, me, "takeout", [0], n=100),
        "tally()": cs.tally(discs, shot, me, n=100),
        "trend()": cs.trend(_SEASON),
    }


def _of_commands() -> Iterator[str]:
    root: Any = typer.main.get_command(app)
    for name, command in {
        "crokistats": root,
        **{f"crokistats {k}": v for k, v in root.commands.items()},
    }.items():
        yield name
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        yield from (f"{name} argument {place}" for place in range(1, len(arguments) + 1))
        for option in (each for each in command.params if each not in arguments):
            yield from (
                f"{name} {flag}{'' if option.is_flag else ' VALUE'}"
                for flag in (*option.opts, *option.secondary_opts)
            )


def _of_routes() -> Iterator[str]:
    routes: list[Any] = application(Folder(Path()), "", None).routes
    for route in routes:
        yield from (
            f"crokistats serve {method} {route.path}" for method in route.methods - {"HEAD"}
        )


def json_keys() -> Iterator[str]:
    """Yield the path of each key that the commands print under --json.

    It writes files in the working folder.
    """
    files = {"SEASON": _SEASON, "MATCH": _MATCH, "MEASUREMENTS": _MEASUREMENTS, "ROUND": _ROUND}
    files |= {"PHOTO": _PHOTO, "FILM": _FILM}
    Path("rounds.toml").write_text("rounds = 2", encoding="utf-8")
    Path("cells.toml").write_text(
        'positions = "open"\ngoals = "twenty"\nplaces = 0\nn = 100', encoding="utf-8"
    )
    for line in _JSON_RUNS.strip().splitlines():
        arguments = [str(files.get(word, word)) for word in shlex.split(line)]
        with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
            main([*arguments, "--json"])
        yield from _key_paths(f"crokistats {arguments[0]} --json ", json.loads(printed.getvalue()))


def _key_paths(path: str, value: object) -> Iterator[str]:
    """Yield paths such as `.maps[].best.rate`, as jq would write them."""
    if isinstance(value, list):
        for item in value:
            yield from _key_paths(f"{path}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from _key_paths(f"{path}.{key}", item)


def pinned() -> set[str]:
    return set(PINNED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text(
        "".join(f"{line}\n" for line in sorted(pinned() | promises())),
        encoding="utf-8",
        newline="\n",
    )
