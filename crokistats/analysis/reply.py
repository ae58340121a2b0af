"""What the next shooter can see and do: against a position, and on average after a shot of mine."""

import math
from collections import Counter
from dataclasses import astuple, dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from crokistats.analysis.objectives import as_objective
from crokistats.analysis.play import play_in
from crokistats.analysis.results import Result
from crokistats.analysis.search.best_shot import QUICK, Search
from crokistats.analysis.simulate import ATTEMPTS, as_attempts
from crokistats.analysis.statistics.intervals import Estimate, mean_of, within
from crokistats.engine.scene import Scene
from crokistats.engine.threads import run_jobs
from crokistats.errors import whole_number
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.clock import as_seat
from crokistats.game.position import Position, as_position
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import SHOT_COLUMNS, Shot, as_shot
from crokistats.players.player import Player
from crokistats.players.sources import PlayerLike, as_player

# Each chance, and the goal that it is for the opponent. While I have a disc on the board, valid means contact.
_GOALS = {"contact": "valid", "takeout": "takeout", "stay": "stay", "twenty": "twenty"}
_OUTCOMES = 200
_DRAWS_FOR_EACH_OUTCOME = 500


class ReplyQuestion(NamedTuple):
    """`shot` and `player` are those given to `leaves`, and None for `reply`."""

    position: Position
    shot: Shot | None
    player: Player | None
    opponent: Player
    seat: str
    n: int
    setting: Setting


@dataclass(frozen=True, eq=False, repr=False)
class Reply(Result):
    """The opponent's best chances, each with the shot that is best for that chance alone.

    table: indexed by chance, with `rate`, `low`, `high` and `n`. From `reply` it also has the shot, as the
        opponent would give it from their own seat.
    """

    question: ReplyQuestion
    table: pd.DataFrame

    @property
    def contact(self) -> float:
        return float(self.table["rate"]["contact"])

    @property
    def takeout(self) -> float:
        return float(self.table["rate"]["takeout"])

    @property
    def stay(self) -> float:
        return float(self.table["rate"]["stay"])

    @property
    def twenty(self) -> float:
        return float(self.table["rate"]["twenty"])

    def __str__(self) -> str:
        from crokistats.words.shot_results import reply_words

        return reply_words(self)


def reply(
    position: Position | str,
    opponent: PlayerLike,
    *,
    seat: str | None = None,
    n: int = ATTEMPTS,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Reply:
    """Search the opponent's real shots at this position, peg bounces included.

    `seat` is where they sit, by default the next shooter's: "12:00", or in doubles "9:00" and later "3:00".
    With no disc of mine on the board, only `twenty` is more than zero.
    """
    setting, n = Setting.of(board, rules, seed), as_attempts(n)
    position, seat = as_position(position, setting.board), _seat_or_next(seat, setting.rules)
    opponent = as_player(opponent, setting.board, "opponent")
    found = _best_chances(Search(Scene(position.seen_from(seat), setting, hides=False), opponent), n)
    rows = [(*estimate, *(astuple(shot) if shot else (math.nan,) * 3)) for estimate, shot in found]
    table = pd.DataFrame(rows, index=pd.Index(_GOALS, name="chance"), columns=[*Estimate._fields, *SHOT_COLUMNS])
    return Reply(ReplyQuestion(position, None, None, opponent, seat, n, setting), table)


def leaves(
    position: Position | str,
    shot: Shot,
    player: PlayerLike,
    opponent: PlayerLike,
    *,
    seat: str | None = None,
    n: int = _OUTCOMES,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Reply:
    """What a shot leaves: the chances of `reply`, averaged over `n` outcomes of the player's attempts at it.

    Misses and fouls are among the outcomes. Each gets a quick search of its own, so 200 take some seconds.
    """
    setting, shot = Setting.of(board, rules, seed), as_shot(shot)
    n, seat = whole_number("n, the number of outcomes,", n, 1, 100_000), _seat_or_next(seat, setting.rules)
    scene = Scene(position, setting, hides=False)
    player, opponent = as_player(player, setting.board), as_player(opponent, setting.board, "opponent")
    played = scene.repeat(player, shot, n, setting.key("attempts"), details=5).details[:3].T
    views = [play_in(scene, Shot(*row)).position.seen_from(seat) for row in played]
    seen = Counter(views)

    def chances(view: Position) -> list[float]:
        search = Search(Scene(view, setting, hides=False), opponent, QUICK)
        found = _best_chances(search, _DRAWS_FOR_EACH_OUTCOME * seen[view], str(view))
        return [estimate.rate for estimate, _ in found]

    by_view = dict(zip(seen, run_jobs(chances, list(seen), "Searching the replies"), strict=True))
    means = [within(mean_of(rates, (0, 1)), 0, 1) for rates in np.array([by_view[view] for view in views]).T]
    question = ReplyQuestion(scene.position, shot, player, opponent, seat, n, setting)
    return Reply(question, pd.DataFrame(means, index=pd.Index(_GOALS, name="chance")))


def _best_chances(search: Search, n: int, stream: str = "") -> list[tuple[Estimate, Shot | None]]:
    """In the order of `_GOALS`. A chance that needs a disc to hit, when there is none, is exactly zero."""
    chances = list(_GOALS) if search.scene.position.theirs else ["twenty"]
    objectives = [as_objective(_GOALS[chance]) for chance in chances]
    found: dict[str, tuple[Estimate, Shot | None]] = dict.fromkeys(_GOALS, (Estimate(0.0, 0.0, 0.0, 0), None))
    for chance, objective, shot in zip(chances, objectives, search.best_anywhere(objectives), strict=True):
        found[chance] = search.measure(shot, objective, n, "reply", stream), shot
    return list(found.values())


def exposure(
    position: Position | str,
    seat: str | None = None,
    *,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
) -> tuple[float, ...]:
    """For each of my discs, the share of straight aims at it that no peg or disc blocks, over a seat's whole arc.

    `seat` is "9:00" (left), "12:00" (opposite), "3:00" (right) or "6:00" (mine); by default the next shooter's.
    """
    scene = Scene(position, Setting.of(board, rules), hides=False)
    return tuple(scene.exposures(_seat_or_next(seat, scene.rules))[: len(scene.position.mine)])


def _seat_or_next(seat: object, rules: Rules) -> str:
    return rules.opposing_seats[0] if seat is None else as_seat(seat)
