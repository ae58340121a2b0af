"""Options side by side on the same draws, with the interval of each difference and a verdict."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, replace
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from crokistats.analysis.goals import Goal, as_goal
from crokistats.analysis.intervals import NO_ESTIMATE, Estimate, mean_of, wilson
from crokistats.analysis.search import Search, as_places, search_for
from crokistats.analysis.simulate import as_attempts
from crokistats.analysis.sweep import SHOT_COLUMNS
from crokistats.engine.draws import stream_key
from crokistats.engine.layout import Floats
from crokistats.engine.scene import hand_of, slips_of
from crokistats.engine.threads import run_jobs
from crokistats.errors import InputError, listed
from crokistats.game.board import DEFAULT_BOARD, Board
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.shot import Shot, as_place
from crokistats.players.player import Player, as_player

BEST, WORSE, CLOSE, BLOCKED = "best", "worse", "too close to call", "blocked"
PAIRS = 20_000
_EFFORT = 4.0  # few places are searched, so each can have more
_SEARCH_DOUBT = 0.004  # how far a searched shot may fall short of the very best from its place, at that effort
_CHUNK = 1 << 15
_DIFFERENCES = ["difference", "difference_low", "difference_high"]


def compare(
    position: Position | str,
    player: Player,
    goal: str,
    options: Iterable[float | Shot],
    *,
    n: int = PAIRS,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> pd.DataFrame:
    """Rank whole shots, or places (each with its best shot), best first. The index is the option's number.

    Columns: `place`, `aim`, `speed`; `rate`, `low`, `high`, `n`; `difference` from the best (zero or less) with
    `difference_low` and `difference_high`; and `verdict`: "best", "worse" or "too close to call". A place that
    a disc blocks comes last, as "blocked". All options face the same `n` draws, each also played mirrored.
    """
    aim, n = as_goal(goal), as_attempts(n)
    search = search_for(position, player, aim, board, rules, seed, _EFFORT)
    chosen = listed("options", options, "places in degrees or Shots, such as [-40, 0, 40]")
    places = [as_place(option.place if isinstance(option, Shot) else option, search.scene.rules) for option in chosen]
    clear = [index for index, place in enumerate(places) if search.scene.is_clear(place)]
    if not clear:
        raise InputError("Discs block the shooting line at every option. Try other places.")

    def shot_of(index: int) -> Shot:
        option = chosen[index]
        return option if isinstance(option, Shot) else search.best_from(places[index], aim)

    shots = run_jobs(shot_of, clear, f"Searching for {aim.words}")
    searched = not all(isinstance(option, Shot) for option in chosen)
    table = face_off([search] * len(shots), shots, aim, n, searched=searched)
    table.index = pd.Index([clear[row] for row in table.index])
    for index in sorted(set(range(len(chosen))) - set(clear)):
        table.loc[index] = pd.Series({"place": places[index], **NO_ESTIMATE._asdict(), "verdict": BLOCKED})
    return _finished(table.rename_axis("option"), aim)


def compare_players(
    position: Position | str,
    players: Mapping[str, Player],
    goal: str,
    places: Iterable[float] | None = None,
    *,
    n: int = PAIRS,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> pd.DataFrame:
    """Each player's own best shot at one position. The table of `compare`, indexed by the players' names."""
    aim, n = as_goal(goal), as_attempts(n)
    if not isinstance(players, Mapping) or not players:
        raise InputError("players must map names to players, as in {'me': Player.level('expert')}.")
    hands = [as_player(player) for player in players.values()]
    first = search_for(position, hands[0], aim, board, rules, seed)
    searches, places = (
        [replace(first, player=player) for player in hands],
        as_places(places, first.scene.rules),
    )
    table = face_off(searches, [search.best_anywhere([aim], places)[0] for search in searches], aim, n, searched=True)
    table.index = pd.Index([list(players)[row] for row in table.index], name="player")
    return _finished(table, aim)


def face_off(searches: Sequence[Search], shots: Sequence[Shot], goal: Goal, n: int, *, searched: bool) -> pd.DataFrame:
    """Each shot by the player of its search, best first, indexed by its number."""
    values = run_jobs(lambda k: _mirrored_pairs(searches[k], shots[k], goal, n), range(len(shots)), "Comparing")
    order = np.argsort([-row.mean() for row in values], kind="stable")
    # The best is picked after the fact, from among all: Bonferroni's correction keeps luck from earning a verdict.
    z = NormalDist().inv_cdf(1 - 0.025 / max(len(shots) - 1, 1))
    doubt = _SEARCH_DOUBT * goal.unit * searched
    rows: list[tuple[Any, ...]] = []
    for index in order:
        gap = mean_of(values[index] - values[order[0]], (-goal.unit, goal.unit), z)
        low, high = gap.low - doubt, gap.high + doubt
        judged = (0.0, 0.0, 0.0, BEST) if index == order[0] else (gap.rate, low, high, WORSE if high < 0 else CLOSE)
        rows.append((*astuple(shots[index]), *_estimate(values[index], goal), *judged))
    return pd.DataFrame(rows, index=order, columns=[*SHOT_COLUMNS, *Estimate._fields, *_DIFFERENCES, "verdict"])


def _mirrored_pairs(search: Search, shot: Shot, goal: Goal, n: int) -> Floats:
    """For each draw, the mean of the goal over it and its mirror image. So luck favours neither left nor right."""
    hand, key, means = hand_of(search.player), stream_key(search.seed, "compare"), np.zeros(n)
    for first in range(0, n, _CHUNK):
        slips = slips_of(hand, key, min(_CHUNK, n - first), first=first)
        for side in (1, -1):
            attempts = search.scene.try_shots(hand, np.array([astuple(shot)]), slips * (side, side, 1))
            means[first : first + _CHUNK] += goal.values(attempts) / 2
    return means


def _estimate(pairs: Floats, goal: Goal) -> Estimate:
    """A pair counts as one attempt, which it is at the least."""
    if goal.is_points:
        return goal.estimate(pairs)
    low, high = wilson(pairs.sum(), len(pairs))
    return Estimate(float(pairs.mean()), float(low), float(high), len(pairs))


def _finished(table: pd.DataFrame, goal: Goal) -> pd.DataFrame:
    table = table.astype(dict.fromkeys(table.columns.drop(["n", "verdict"]), float) | {"n": int})
    table.attrs["goal"] = goal.text
    return table
