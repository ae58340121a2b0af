"""The drills that can be tallied at the board, and one player's pass mark in each."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crokistats.engine.layout import Floats
from crokistats.fitting.player.batches import Batch, Batches, BatchKind
from crokistats.fitting.player.drills import STOP_WAYS, WAYS
from crokistats.fitting.player.from_sheet import kind_of
from crokistats.game.board import Board
from crokistats.game.sight import LANES
from crokistats.players.drill_rates import TAKEOUT_DRILL
from crokistats.players.hands import Hands
from crokistats.players.player import Player
from crokistats.players.possible import range_hands
from crokistats.players.profile import Context
from crokistats.records.practice.wording.headings import TARGET
from crokistats.records.practice.wording.labels import OPEN_TWENTY, STOP, TAKEOUT
from crokistats.text import sentence
from crokistats.words.game.shots import position_words

_PASS_SHARE = 1 / 3  # of the sets, in which a player should reach their pass mark today
LOWEST_MARK = 8  # of 25; a drill with a lower pass mark is too hard for the player
HIGHEST_MARK = 22
_RECENT_TRIES = 100  # of a drill, that count towards its pass mark
_PRIOR_TRIES = 20  # the model's rate for a drill weighs as much as so many of the player's tries


class Exercise(NamedTuple):
    """One shot, to be repeated.

    Attributes:
        title: Its name.
        words: How to set it up, and what counts as made.
        row: Its cells on a practice sheet.
        ways: The ways of missing that are worth telling apart.
        tries: The shots in one set.
    """

    title: str
    words: str
    row: dict[str, str]
    ways: tuple[str, ...] = ()
    tries: int = 25

    @classmethod
    def of(cls, kind: BatchKind, board: Board) -> "Exercise":
        """Return the exercise of a player's own drill, which has a position and a goal."""
        assert kind.position is not None
        setup = position_words(kind.position, board)
        row = {"drill": kind.drill, "position": kind.label}
        if kind.place is not None:
            row["from"] = f"{kind.place:g}"
        words = f"Set up {setup}. Count each shot that is {kind.goal_words}."
        return cls(sentence(kind.drill), words, row)

    @property
    def is_for_matches(self) -> bool:
        return self.row.get("context") == Context.MATCH

    @property
    def practice_row(self) -> dict[str, str]:
        """Its cells when it is shot with nothing at stake."""
        return {column: cell for column, cell in self.row.items() if column != "context"}

    def for_matches(self, how: str = "Shoot with a partner, for a stake.") -> "Exercise":
        """Return the exercise as it is shot in a match, with a sentence on `how`."""
        row = self.row | {"context": Context.MATCH.value}
        return self._replace(words=f"{self.words} {how}".strip(), row=row)

    def row_with_mark(self, pass_mark: int) -> dict[str, str]:
        """Return its cells on a practice sheet, for a set that has a pass mark."""
        return self.row | {TARGET: f"{pass_mark} in {self.tries}"}

    def kind(self, board: Board) -> BatchKind:
        """Return the kind of batch that a fit reads its row as, with its position and model."""
        start = self.row.get("from")
        if start is None or start in LANES:
            return kind_of(self.row, board)
        return kind_of(self.row | {"from": float(start)}, board)


def _open_twenties(lane: str) -> Exercise:
    words = f"Shoot at the hole from the {lane}, on an empty board. Count each one that drops."
    return Exercise(f"Open 20s from the {lane}", words, {"drill": OPEN_TWENTY, "from": lane}, WAYS)


def _at_a_disc(title: str, drill: str, position: str, words: str) -> Exercise:
    return Exercise(title, words, {"drill": drill, "position": position})


EXERCISES = {
    "middle": _open_twenties("middle"),
    "left": _open_twenties("left"),
    "right": _open_twenties("right"),
    "fifteen": Exercise(
        "Into the 15",
        "Shoot from the middle, on an empty board. Count each one that drops or scores 15.",
        {"drill": "twenty or in_15", "position": "open", "from": "middle"},
    ),
    "stop": Exercise(
        "Stop on the line",
        "Slide your disc to rest on the near 15 line. Count each one that touches it.",
        {"drill": STOP},
        STOP_WAYS,
    ),
    "tap": Exercise(
        "Tap into the 15",
        "Put their disc in the near 5, straight ahead. "
        "Count each tap that leaves theirs in the 15 and yours in the 5.",
        {"drill": "tap into the 15", "position": "opp 5 @ 6:00", "from": "middle"},
    ),
    TAKEOUT_DRILL: Exercise(
        "The takeout drill",
        "Put their disc on the far 10 line, straight across. Count each takeout from the middle.",
        {"drill": TAKEOUT, "position": TAKEOUT_DRILL, "from": "middle"},
    ),
    "touch": _at_a_disc(
        "Hit their disc",
        "valid",
        "near-takeout",
        "Put their disc in the near 10. Count each shot that hits it.",
    ),
    "close": _at_a_disc(
        "Close takeouts",
        TAKEOUT,
        "opp 5 @ 6:00",
        "Put their disc in the near 5, straight ahead. Count each takeout.",
    ),
    "near": _at_a_disc(
        "Near takeouts",
        TAKEOUT,
        "near-takeout",
        "Put their disc in the near 10. Count each takeout.",
    ),
    "wide": _at_a_disc(
        "Wide takeouts",
        TAKEOUT,
        "opp 5 @ 2:00",
        "Put their disc in the 5 at 2:00. Count each takeout.",
    ),
    "far": _at_a_disc(
        "Far takeouts",
        TAKEOUT,
        "far-takeout",
        "Put their disc straight across, in the far 5. Count each takeout.",
    ),
    "alley": _at_a_disc(
        "Hogan's Alley",
        TAKEOUT,
        "hogans-alley",
        "Hide their disc in the far 10, just right of the middle. "
        "Count each takeout through the pegs.",
    ),
    "alley-stay": _at_a_disc(
        "Hogan's Alley and stay",
        "hit and stay",
        "hogans-alley",
        "Hide their disc in the far 10, just right of the middle. "
        "Count each takeout that leaves yours on the board.",
    ),
    "stay": _at_a_disc(
        "Hit and stay",
        "hit and stay",
        "near-takeout",
        "Put their disc in the near 10. Count each takeout that leaves yours on the board.",
    ),
    "stick": _at_a_disc(
        "Hit and stick",
        "hit and stick",
        "side-takeout",
        "Put their disc on the 10 line at 3:00. "
        "Count each takeout that leaves yours where theirs was.",
    ),
    "far-stick": _at_a_disc(
        "Far hit and stick",
        "hit and stick",
        "far-takeout",
        "Put their disc straight across, in the far 5. "
        "Count each takeout that leaves yours where theirs was.",
    ),
    "roll": _at_a_disc(
        "Roll into the 15",
        "takeout and in_15",
        "near-takeout",
        "Put their disc in the near 10. Count each takeout that leaves yours in the 15.",
    ),
    "ricochet": _at_a_disc(
        "Ricochet 20s",
        "ricochet 20",
        "ricochet",
        "Put their disc in the 15 at 4:00. Count each 20 made off it.",
    ),
    "hanger": _at_a_disc(
        "Hanger 20s",
        "hanger 20",
        "far-hanger",
        "Hang their disc on the far lip. Count each 20 made off it.",
    ),
    "near-hanger": _at_a_disc(
        "Near hanger 20s",
        "hanger 20",
        "hanger",
        "Hang their disc on the near lip. Count each 20 of yours.",
    ),
    "follow": _at_a_disc(
        "20s past a blocker",
        "ricochet 20",
        "follow-through",
        "Put their disc in the near 15, in front of the hole. Count each 20 made off it.",
    ),
    "takeout-20": _at_a_disc(
        "Takeout 20s",
        "takeout 20",
        "near-takeout",
        "Put their disc in the near 10. Count each takeout in which yours drops.",
    ),
}


def exercise_for(kind: BatchKind, board: Board) -> Exercise | None:
    """Return the one of `EXERCISES` that a kind of batch records, if there is one."""
    return next((each for each in EXERCISES.values() if each.kind(board).is_same_drill(kind)), None)


def shots_words(kind: BatchKind, board: Board) -> str:
    """Return a kind's shots as a sentence counts them. A drill at a disc goes by its title."""
    exercise = exercise_for(kind, board)
    if exercise is None or kind.position is None or kind.is_takeout_drill:
        return str(kind)
    return f"tries at “{exercise.title}”"


def sets_of(exercise: Exercise, batches: Batches, board: Board) -> list[Batch]:
    """Return the recorded sets of an exercise, the oldest first. Any with no date come first."""
    kind = exercise.kind(board)
    sets = []
    for other, alike in batches.by_kind.items():
        if other.is_same_drill(kind):
            sets += alike
    return sorted(sets, key=lambda batch: batch.date or dt.datetime.min)


class PassMark(NamedTuple):
    """How many to make in a set, and today's `chance` of that, with its range over the hands."""

    made: int
    chance: float
    hand_low: float
    hand_high: float

    @property
    def excess(self) -> int:
        """By how many it is too high or too low to be worth setting. It is 0 for a good mark."""
        return max(LOWEST_MARK - self.made, self.made - HIGHEST_MARK, 0)


def lately(sets: Sequence[Batch]) -> tuple[int, int]:
    """Return how many were made and tried lately, given the sets with the oldest first."""
    made = 0
    tried = 0
    for batch in reversed(sets):
        counted = min(_RECENT_TRIES - tried, batch.attempts)
        made += round(batch.made * counted / max(batch.attempts, 1))
        tried += counted
    return made, tried


def pass_mark(
    exercise: Exercise,
    player: Player,
    board: Board,
    made: int = 0,
    tried: int = 0,
    kept: int | None = None,
) -> PassMark:
    """Return the count that the player reaches nearest to one set in three, or one that is `kept`.

    For each hand that they may have, the count is beta-binomial: its prior is the model's rate for
    that hand, updated by `made` of `tried` lately.
    """
    hands = range_hands(player) or Hands.of(player)
    rates = exercise.kind(board).model(board).rate(hands).clip(0.01, 0.99)[:, None]
    hits = _PRIOR_TRIES * rates + made
    misses = _PRIOR_TRIES * (1 - rates) + tried - made
    at_least = _beta_binomial_tail(exercise.tries, hits, misses)
    mark = kept or int(np.abs(at_least.mean(axis=0) - _PASS_SHARE).argmin()) + 1
    chances = at_least[:, mark - 1].clip(0, 1)
    low, high = np.quantile(chances, (0.025, 0.975)).tolist()
    return PassMark(mark, float(chances.mean()), low, high)


def _beta_binomial_tail(tries: int, alpha: Floats, beta: Floats) -> Floats:
    """Return the chances of at least 1, 2, 3 and so on up to `tries` successes, as columns.

    Each count's chance is a simple multiple of the one before.
    """
    counts = np.arange(tries)
    none = ((beta + counts) / (alpha + beta + counts)).prod(axis=1, keepdims=True)
    ratios = (tries - counts) / (counts + 1) * (alpha + counts) / (beta + tries - counts - 1)
    exactly = np.hstack([none, ratios[:, :-1]]).cumprod(axis=1)
    return np.asarray(1 - exactly.cumsum(axis=1))
