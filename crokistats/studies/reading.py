"""From a study's keys and values to its plan. Its size is checked before anything slow is done."""

import collections
import dataclasses
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from crokistats.errors import (
    InputError,
    did_you_mean,
    listed,
    located,
    number,
    one_of,
    quoted,
    whole_number,
)
from crokistats.game.setting import MOST_SEED, Setting
from crokistats.game.shot import as_place
from crokistats.players.rates import DEFAULT_LEVEL
from crokistats.storage import as_path, read_file
from crokistats.strategy.styles import BOTH_BEST
from crokistats.studies.entries import Origin, board_entry, player_entry, rules_entry
from crokistats.studies.plan import (
    FORMAT_VERSION,
    Named,
    RoundsPlan,
    RowsAre,
    SearchDepth,
    ShotsPlan,
    StudyPlan,
)
from crokistats.studies.positions import (
    EVERY_POINT,
    is_every_point,
    point_count,
    point_entries,
    position_entry,
)
from crokistats.studies.study_file import parse_study

if TYPE_CHECKING:
    from crokistats.strategy.strategies import Strategies

T = TypeVar("T")
StudySource = str | os.PathLike[str] | Mapping[str, Any]

MOST_CELLS = 10**7
MOST_SHOTS = 10**13
MOST_ATTEMPTS = 10**9
MOST_PAIRINGS = 10**5
MOST_ROUNDS = 10**9
# The keys that take a list, and the most entries of each.
_MOST_ENTRIES = {
    "positions": 100_000,
    "players": 1000,
    "boards": 1000,
    "goals": 100,
    "places": 200,
    "opponents": 1000,
}

# A study's keys with their defaults: those of any study, of one of positions, and of one of rounds.
_COMMON = {"players": DEFAULT_LEVEL, "boards": "default", "rules": "tournament", "seed": 0}
_OF_POSITIONS = {
    "positions": None,
    "goals": None,
    "places": None,
    "spacing": 16,
    "search": SearchDepth.FULL,
    "n": 10_000,
}
_OF_ROUNDS = {"rounds": None, "opponents": None, "styles": BOTH_BEST, "table": RowsAre.ROUNDS}
_KEYS = [*_COMMON, *_OF_POSITIONS, *_OF_ROUNDS]
_SINGULARS = {key.removesuffix("s"): key for key in _MOST_ENTRIES}
_OTHER_SPELLINGS = _SINGULARS | {"shots": "n", "attempts": "n"}


def read_plan(
    study: StudySource, changes: Mapping[str, Any] | None = None, version: int = FORMAT_VERSION
) -> StudyPlan:
    """Return a study's plan. `changes` replace its keys, and `version` is its folder's format."""
    changes = dict(changes or {})
    if isinstance(study, Mapping):
        return _plan(_with_usual_keys(study) | changes, Origin(Path(), version))
    path = as_path("study", study, "Give the path of a .toml file, or a dict of its keys.")
    typed = parse_study(str(path), read_file(path).data)
    try:
        plan = _plan(_with_usual_keys(typed.keys) | changes, Origin(path.parent, version))
    except InputError as error:
        raise located(str(path), error) from None
    return dataclasses.replace(plan, notes=typed.notes)


def _with_usual_keys(typed: Mapping[Any, Any]) -> dict[str, Any]:
    """Return a study's values with each key spelt as in the manual, or refuse a key.

    The keys may all stand under `[study]`.
    """
    if list(typed) == ["study"] and isinstance(typed["study"], Mapping):
        typed = typed["study"]
    values = {}
    for typed_key, value in typed.items():
        word = str(typed_key).lower()
        key = _OTHER_SPELLINGS.get(word, word)
        if key not in _KEYS:
            nearest = did_you_mean(word, _KEYS)
            raise InputError(f"Unknown key {quoted(typed_key)}.{nearest} Use {', '.join(_KEYS)}.")
        if key in values:
            raise InputError(f"{key!r} is given twice, once as {quoted(typed_key)}. Keep one.")
        values[key] = value
    return values


def _plan(given: dict[str, Any], origin: Origin) -> StudyPlan:
    """Return the plan for a study's keys: of rounds if it has `rounds`, and else of positions."""
    if "rounds" in given:
        _refuse_keys_of_the_other_kind(given, "rounds", _OF_POSITIONS)
        return _rounds_plan(_completed(given, _OF_ROUNDS), origin)
    if "positions" not in given:
        raise InputError(
            "The study has nothing to do. "
            'Add positions = ["open"] and goals = ["twenty"], or rounds = 1000.'
        )
    _refuse_keys_of_the_other_kind(given, "positions", _OF_ROUNDS)
    values = _completed(given, _OF_POSITIONS)
    if "spacing" in given and not any(map(is_every_point, values["positions"])):
        raise InputError(
            f'spacing goes with positions = ["{EVERY_POINT}"]. Add that, or remove it.'
        )
    return _shots_plan(values, origin)


def _refuse_keys_of_the_other_kind(given: Iterable[str], kind: str, others: Iterable[str]) -> None:
    for key in given:
        if key in others:
            raise InputError(
                f"{key!r} does not go with {kind!r}. A study is of positions or of rounds."
            )


def _completed(given: dict[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """Return a study's values with their defaults, and with the lists, rules and seed checked."""
    values = {**_COMMON, **defaults, **given}
    for key in _MOST_ENTRIES:
        if key in given or key in _COMMON:
            values[key] = _as_list(key, values[key])
    values["rules"] = rules_entry(values["rules"])
    values["seed"] = whole_number("seed", values["seed"], 0, MOST_SEED)
    return values


def _shots_plan(values: dict[str, Any], origin: Origin) -> ShotsPlan:
    """Return the checked plan of a study of positions."""
    if values["goals"] is None:
        raise InputError('The study has no goals. Add some, as in goals = ["twenty", "takeout"].')
    n = whole_number("n, the number of attempts in a cell,", values["n"], 1, MOST_ATTEMPTS)
    spacing = number("spacing", values["spacing"], 2, 150, "mm")
    search = SearchDepth(one_of("search", values["search"], [depth.value for depth in SearchDepth]))
    places = {as_place(place, values["rules"]) for place in values["places"] or ()}
    named_boards = _read_each("boards", values, board_entry, origin)
    boards = [board for _, board in named_boards]

    typed_positions = [entry for entry in values["positions"] if not is_every_point(entry)]
    has_grid = len(typed_positions) < len(values["positions"])
    position_count = len(typed_positions) + (point_count(spacing, boards) if has_grid else 0)
    cells = position_count * len(values["players"]) * len(boards) * len(values["goals"])
    _check_size(position_count, _MOST_ENTRIES["positions"], "positions")
    _check_size(cells, MOST_CELLS, "cells (positions × players × boards × goals)")
    _check_size(cells * n, MOST_SHOTS, "shots (cells × n)")

    players = _read_each("players", values, player_entry, origin)
    positions = [position_entry(entry, boards) for entry in typed_positions]
    goals = _goal_names(values["goals"])
    if has_grid:
        positions += point_entries(spacing, boards)
    if not positions:
        raise InputError("No point of the grid can hold a disc. Give a smaller spacing.")
    _check_distinct("goals", goals)
    _check_distinct("positions", (position.name for position in positions))
    return ShotsPlan(
        boards=named_boards,
        players=players,
        positions=positions,
        goals=goals,
        places=tuple(sorted(places)),
        search=search,
        n=n,
        setting=Setting(boards[0], values["rules"], values["seed"]),
    )


def _goal_names(goals: list[Any]) -> tuple[str, ...]:
    """Return each goal in its standard spelling."""
    from crokistats.analysis.objectives import as_objective  # late, because it loads the engine

    return tuple(as_objective(goal).text for goal in goals)


def _rounds_plan(values: dict[str, Any], origin: Origin) -> RoundsPlan:
    """Return the checked plan of a study of rounds. With no opponents, the players meet."""
    values["opponents"] = values["opponents"] or values["players"]
    rounds = whole_number("rounds", values["rounds"], 1, MOST_ROUNDS)
    pairings = len(values["players"]) * len(values["opponents"]) * len(values["boards"])
    _check_size(pairings, MOST_PAIRINGS, "pairings (players × opponents × boards)")
    _check_size(pairings * rounds, MOST_ROUNDS, "rounds in all")
    styles = _styles(values["styles"])
    table = RowsAre(one_of("table", values["table"], [kind.value for kind in RowsAre]))
    players = _read_each("players", values, player_entry, origin)
    opponents = _read_each("opponents", values, player_entry, origin)
    boards = _read_each("boards", values, board_entry, origin)
    setting = Setting(boards[0].value, values["rules"], values["seed"])
    return RoundsPlan(boards, players, opponents, rounds, styles, table, setting)


def _styles(given: object) -> "Strategies":
    from crokistats.api.seating import as_strategy  # late, because it loads the engine

    if not isinstance(given, list | tuple) or len(given) != 2:
        raise InputError(
            f'styles is {quoted(given)}. Give one for each side, as in ["best", "twenty"].'
        )
    return as_strategy(given[0]), as_strategy(given[1])


def _as_list(key: str, value: Any) -> list[Any]:
    """Return a key's entries, or refuse none or too many. One may stand without brackets."""
    is_one = isinstance(value, str | Mapping) or not isinstance(value, Iterable)
    return listed(key, [value] if is_one else value, "entries", _MOST_ENTRIES[key])


def _read_each(
    key: str, values: dict[str, Any], read: Callable[[object, Origin], Named[T]], origin: Origin
) -> list[Named[T]]:
    """Return every entry under a key as `read` makes it, and refuse two that have one name."""
    entries = [read(entry, origin) for entry in values[key]]
    _check_distinct(key, (entry.name for entry in entries))
    return entries


def _check_distinct(key: str, names: Iterable[str]) -> None:
    """Refuse a name that occurs twice among the entries under a key."""
    name, count = collections.Counter(names).most_common(1)[0]
    if count > 1:
        raise InputError(
            f"{key} has {quoted(name)} twice, so its rows could not be told apart. "
            "Remove or rename one."
        )


def _check_size(count: int, most: int, what: str) -> None:
    """Refuse a study that has more than `most` of `what`."""
    if count > most:
        raise InputError(
            f"The study has {count:,} {what}, over the limit of {most:,}. "
            "Split it, or ask for less."
        )
