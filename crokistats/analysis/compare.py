"""Options side by side on the same draws, with the interval of each difference and a verdict."""

from collections.abc import Iterable, Mapping

import pandas as pd

from crokistats.analysis.objectives import Objective, as_objective
from crokistats.analysis.search.best_shot import Search, as_places
from crokistats.analysis.simulate import as_attempts
from crokistats.analysis.statistics.intervals import NO_ESTIMATE
from crokistats.analysis.statistics.paired import BLOCKED, paired_comparison
from crokistats.engine.scene import Scene
from crokistats.engine.threads import run_jobs
from crokistats.errors import InputError, listed
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot, as_place
from crokistats.players.sources import PlayerLike, as_player

PAIRS = 20_000
_EFFORT = 4.0  # few places are searched, so each can have more


def compare(
    position: Position | str,
    player: PlayerLike,
    goal: str,
    options: Iterable[float | Shot],
    *,
    n: int = PAIRS,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> pd.DataFrame:
    """Rank whole shots, or places (each with its best shot), best first. The index is the option's number.

    Columns: `place`, `aim`, `speed`; `rate`, `low`, `high`, `n`; `difference` from the best (zero or less) with
    `difference_low` and `difference_high`; and `verdict`: "best", "worse" or "too close to call". A place that
    a disc blocks comes last, as "blocked". All options face the same `n` draws, each also played mirrored.
    """
    setting, objective, n = Setting.of(board, rules, seed), as_objective(goal), as_attempts(n)
    search = Search.of(position, as_player(player, setting.board), objective, setting, _EFFORT)
    chosen = listed("options", options, "places in degrees or Shots, such as [-40, 0, 40]")
    places = [as_place(option.place if isinstance(option, Shot) else option, setting.rules) for option in chosen]
    clear = [index for index, place in enumerate(places) if search.scene.is_clear(place)]
    if not clear:
        raise InputError("Discs block the shooting line at every option. Try other places.")

    def shot_of(index: int) -> Shot:
        option = chosen[index]
        return option if isinstance(option, Shot) else search.best_from(places[index], objective)

    shots = run_jobs(shot_of, clear, f"Searching for {objective.words}")
    searched = not all(isinstance(option, Shot) for option in chosen)
    table = paired_comparison(search.scene, [(search.player, shot) for shot in shots], objective, n, searched=searched)
    table.index = pd.Index([clear[row] for row in table.index])
    for index in sorted(set(range(len(chosen))) - set(clear)):
        table.loc[index] = pd.Series({"place": places[index], **NO_ESTIMATE._asdict(), "verdict": BLOCKED})
    return _finished(table.rename_axis("option"), objective)


def compare_players(
    position: Position | str,
    players: Mapping[str, PlayerLike],
    goal: str,
    places: Iterable[float] | None = None,
    *,
    n: int = PAIRS,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> pd.DataFrame:
    """Each player's own best shot at one position. The table of `compare`, indexed by the players' names."""
    setting, objective, n = Setting.of(board, rules, seed), as_objective(goal), as_attempts(n)
    if not isinstance(players, Mapping) or not players:
        raise InputError("players must map names to players, as in {'me': 'expert', 'you': 0.6}.")
    scene, places = Scene(position, setting, hides=objective.needs_hides), as_places(places, setting.rules)
    entrants = [as_player(player, setting.board) for player in players.values()]
    entries = [(player, Search(scene, player).best_anywhere([objective], places)[0]) for player in entrants]
    table = paired_comparison(scene, entries, objective, n, searched=True)
    table.index = pd.Index([list(players)[row] for row in table.index], name="player")
    return _finished(table, objective)


def _finished(table: pd.DataFrame, objective: Objective) -> pd.DataFrame:
    table = table.astype(dict.fromkeys(table.columns.drop(["n", "verdict"]), float) | {"n": int})
    table.attrs["goal"] = objective.text
    return table
