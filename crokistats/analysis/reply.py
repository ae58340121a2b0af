"""What the next shooter can see and do: against a position, and on average after a shot of mine."""

import math
from collections import Counter
from dataclasses import astuple, dataclass, field

import numpy as np
import pandas as pd

from crokistats.analysis.objectives import as_goal
from crokistats.analysis.play import play_in
from crokistats.analysis.search.best_shot import QUICK, Search
from crokistats.analysis.simulate import ATTEMPTS, as_attempts
from crokistats.analysis.statistics.intervals import Estimate, estimate_in, mean_of
from crokistats.engine.draws import stream_key
from crokistats.engine.scene import Scene, hand_of
from crokistats.engine.threads import run_jobs
from crokistats.errors import whole_number
from crokistats.game.board import DEFAULT_BOARD, Board
from crokistats.game.position import Position, as_position, opponents_view
from crokistats.game.rules import Rules, as_rules, as_seat
from crokistats.game.shot import SHOT_COLUMNS, Shot, as_shot
from crokistats.players.player import Player, as_player
from crokistats.words.numbers import estimate_words

# Each chance, and the goal that it is for the opponent. While I have a disc on the board, valid means contact.
_GOALS = {"contact": "valid", "takeout": "takeout", "stay": "stay", "twenty": "twenty"}
_CHANCE_WORDS = {
    "contact": "Touch a disc of yours",
    "takeout": "Take one out",
    "stay": "Take one out and stay",
    "twenty": "Make a 20",
}
_OUTCOMES = 200
_DRAWS_FOR_EACH_OUTCOME = 500


@dataclass(frozen=True, eq=False, repr=False)
class Reply:
    """The opponent's best chances, each with the shot that is best for that chance alone.

    table: indexed by chance, with `rate`, `low`, `high` and `n`. From `reply` it also has the shot, as the
        opponent would give it from their own seat.
    """

    table: pd.DataFrame
    _counted: str = field(default="shots")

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

    def __repr__(self) -> str:
        estimates = {words: estimate_in(self.table, chance) for chance, words in _CHANCE_WORDS.items()}
        return "\n".join(
            f"{words}: {estimate_words(found, of=self._counted)}" for words, found in estimates.items() if found.n
        )


def reply(
    position: Position | str,
    opponent: Player,
    *,
    seat: str | None = None,
    n: int = ATTEMPTS,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Reply:
    """Search the opponent's real shots at this position, peg bounces included.

    `seat` is where they sit, by default the next shooter's: "12:00", or in doubles "9:00" and later "3:00".
    With no disc of mine on the board, only `twenty` is more than zero.
    """
    opponent, n, rules = as_player(opponent, "opponent"), as_attempts(n), as_rules(rules)
    view = opponents_view(as_position(position, board), as_seat(seat, rules))
    found = _best_chances(Search(Scene(view, board, rules, hides=False), opponent, seed), n)
    rows = [(*estimate, *(astuple(shot) if shot else (math.nan,) * 3)) for estimate, shot in found]
    return Reply(pd.DataFrame(rows, index=pd.Index(_GOALS, name="chance"), columns=[*Estimate._fields, *SHOT_COLUMNS]))


def leaves(
    position: Position | str,
    shot: Shot,
    player: Player,
    opponent: Player,
    *,
    seat: str | None = None,
    n: int = _OUTCOMES,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Reply:
    """What a shot leaves: the chances of `reply`, averaged over `n` outcomes of the player's attempts at it.

    Misses and fouls are among the outcomes. Each gets a quick search of its own, so 200 take some seconds.
    """
    opponent, hand, shot = as_player(opponent, "opponent"), hand_of(as_player(player)), as_shot(shot)
    n = whole_number("n, the number of outcomes,", n, 1, 100_000)
    scene = Scene(position, board, rules, hides=False)
    seat = as_seat(seat, scene.rules)
    played = scene.repeat(hand, shot, stream_key(seed, "attempts"), n, details=5).details[:3].T
    views = [opponents_view(play_in(scene, Shot(*row)).position, seat) for row in played]
    seen = Counter(views)

    def chances(view: Position) -> list[float]:
        search = Search(Scene(view, board, rules, hides=False), opponent, seed, QUICK)
        found = _best_chances(search, _DRAWS_FOR_EACH_OUTCOME * seen[view], str(view))
        return [estimate.rate for estimate, _ in found]

    by_view = dict(zip(seen, run_jobs(chances, list(seen), "Searching the replies"), strict=True))
    means = [mean_of(rates, (0, 1)) for rates in np.array([by_view[view] for view in views]).T]
    table = pd.DataFrame(means, index=pd.Index(_GOALS, name="chance"))
    return Reply(table.assign(low=table["low"].clip(lower=0), high=table["high"].clip(upper=1)), "outcomes")


def _best_chances(search: Search, n: int, stream: str = "") -> list[tuple[Estimate, Shot | None]]:
    """In the order of `_GOALS`. A chance that needs a disc to hit, when there is none, is exactly zero."""
    chances = list(_GOALS) if search.scene.position.theirs else ["twenty"]
    goals = [as_goal(_GOALS[chance]) for chance in chances]
    found: dict[str, tuple[Estimate, Shot | None]] = dict.fromkeys(_GOALS, (Estimate(0.0, 0.0, 0.0, 0), None))
    for chance, goal, shot in zip(chances, goals, search.best_anywhere(goals), strict=True):
        found[chance] = search.measure(shot, goal, n, "reply", stream), shot
    return list(found.values())


def exposure(
    position: Position | str,
    seat: str | None = None,
    *,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
) -> tuple[float, ...]:
    """For each of my discs, the share of straight aims at it that no peg or disc blocks, over a seat's whole arc.

    `seat` is "9:00" (left), "12:00" (opposite), "3:00" (right) or "6:00" (mine); by default the next shooter's.
    """
    scene = Scene(position, board, rules, hides=False)
    return tuple(scene.exposures(as_seat(seat, scene.rules))[: len(scene.position.mine)])
