"""Where the discs end when a player tries a shot, and why the misses miss."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.objectives import Goal, Objective, as_objective, is_made_or_missed, scene_for
from crokistats.analysis.play import play_in
from crokistats.analysis.results import DrawnResult
from crokistats.analysis.simulate import ATTEMPTS, as_attempts
from crokistats.analysis.statistics.intervals import shares_of
from crokistats.deferred import pd
from crokistats.engine.kernel import DETAILS
from crokistats.engine.layout import Floats
from crokistats.engine.referee.tagging import LIPPED_OUT, PEG_FIRST, VALID
from crokistats.engine.scene import Scene
from crokistats.errors import InputError
from crokistats.game.board import DEFAULT_BOARD, Board, BoardLike
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot, as_shot
from crokistats.players.player import Player
from crokistats.players.sources import PlayerLike, as_player

if TYPE_CHECKING:
    from matplotlib.axes import Axes


MADE = "made"
CAUSES = ("short", "long", "left", "right", "peg", "lip_out")


class BreakdownQuestion(NamedTuple):
    """The checked arguments of `breakdown`."""

    position: Position
    shot: Shot
    player: Player
    goal: str
    n: int
    setting: Setting


@dataclass(frozen=True, eq=False, repr=False)
class Breakdown(DrawnResult):
    """Why a player's attempts at a shot miss, and where the discs end, as `breakdown` returns it.

    Attributes:
        question: What was asked: the `position`, `shot`, `player`, `goal`, `n` and `setting`.
        attempts: A row for each attempt. It has the `result` ("made", or the cause of the miss), whether it was a
            `foul`, and where the shooter (`x`, `y`) and the first opposing disc hit (`struck_x`, `struck_y`) stopped,
            dropped or left the surface, in mm and before the ruling.
        table: The `rate`, `low`, `high` and `n` of "made" and of each cause, which add up to 1, and then of "foul".

    Example:
        >>> found = cs.breakdown("open", cs.Shot(0, 0, 0.49), "expert", "twenty", n=1000)
        >>> list(found.table.index)
        ['made', 'short', 'long', 'left', 'right', 'peg', 'lip_out', 'foul']
        >>> list(found.attempts.columns)
        ['result', 'foul', 'x', 'y', 'struck_x', 'struck_y']
    """

    question: BreakdownQuestion
    attempts: pd.DataFrame
    table: pd.DataFrame

    def __str__(self) -> str:
        from crokistats.words.shot_results import breakdown_words

        return breakdown_words(self)

    def plot(self, ax: Axes | None = None, *, show: str | None = None) -> Axes:
        """Draw where the discs end and how the misses divide, and return the first axes.

        Args:
            ax: The matplotlib axes to draw on. By default, a new figure.
            show: The one picture to draw: "shooter", "struck" or "misses". By default, a new figure has them all, with
                the shot's path, and a given `ax` has "shooter".
        """
        from crokistats.plots.outcomes import plot_breakdown

        return plot_breakdown(self, ax, show)


def breakdown(
    position: Position | str,
    shot: Shot,
    player: PlayerLike,
    goal: Goal,
    *,
    n: int = ATTEMPTS,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Breakdown:
    """Return the attempts of `simulate`, with each miss of the goal put down to one cause.

    A miss is `peg` if the shooter met a peg on the way to its target, and `lip_out` if a disc of mine caught the hole
    and was stopped or turned by it when it was not meant to. Any other is played again on the intended line at the
    weight it had: if that misses too it was `short` or `long`, and if not `left` or `right`. If the shot fails even
    when played exactly, a weight or else a line near it that works is taken as intended.

    Args:
        position: The discs on the board: a Position, or text such as "opp 15 @ 2:00".
        shot: The Shot that the player intends.
        player: Who shoots: a Player, a Fit, a level such as "expert", a rate such as "64%" or 0.64, or the path of a
            profile, sheet or match file.
        goal: A tag such as "twenty", an expression such as "takeout and not peel", or a function that gives truths.
        n: The number of attempts.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
        seed: The seed of the random draws. The same seed gives the same result.

    Example:
        A shot that is too soft mostly misses short.

        >>> found = cs.breakdown("open", cs.Shot(0, 0, 0.38), "expert", "twenty", n=1000)
        >>> found.table["rate"].drop(["made", "foul"]).idxmax()
        'short'
    """
    setting, objective, shot, n = Setting.of(board, rules, seed), as_objective(goal), as_shot(shot), as_attempts(n)
    scene, player = scene_for(position, setting, objective, hides=True), as_player(player, setting.board)
    if not is_made_or_missed(objective):
        raise InputError("Points and other means are not made or missed. Give a goal such as 'twenty' or 'takeout'.")
    attempts = scene.repeat(player, shot, n, setting.key("attempts"), details=len(DETAILS))
    details = dict(zip(DETAILS, attempts.details, strict=False))

    (*line, speed), meant = _reference_shot(scene, player, shot, objective)
    on_line = scene.play_exactly(np.column_stack([np.tile(line, (n, 1)), details["speed"]]))
    by_weight = ~objective.values(on_line)
    start, *_ = events = [event for event in play_in(scene, Shot(line[0], line[1], speed)).events if event.disc == 0]
    reach = math.dist((start.x, start.y), (events[1].x, events[1].y))  # to what the shot is meant to meet first
    unmeant = attempts.bits & ~meant
    tests = {
        MADE: objective.values(attempts),
        "peg": (unmeant & PEG_FIRST != 0) & meets_peg_within(reach, details["place"], details["aim"], scene.board),
        "lip_out": unmeant & LIPPED_OUT != 0,
        "short": by_weight & (details["speed"] < speed),
        "long": by_weight,
        "left": details["aim"] < line[1],
    }
    results = pd.Categorical(np.select(list(tests.values()), list(tests), "right"), categories=[MADE, *CAUSES])
    fouls = attempts.bits & VALID == 0
    ends = {name.removeprefix("rest_"): details[name] for name in ("rest_x", "rest_y", "struck_x", "struck_y")}
    shares = shares_of(np.array([*(results == result for result in results.categories), fouls]))
    return Breakdown(
        BreakdownQuestion(scene.position, shot, player, objective.text, n, setting),
        pd.DataFrame({"result": results, "foul": fouls, **ends}),
        pd.DataFrame(shares, index=pd.Index([MADE, *CAUSES, "foul"], name="result")),
    )


def meets_peg_within(slide: float, places: Floats, aims: Floats, board: Board) -> NDArray[np.bool_]:
    """Return whether each straight shot touches a peg within its first `slide` mm.

    The limit matters because, on a slick board, most wide shots run on to some later peg.
    """
    starts = -1j * board.shooting_radius * np.exp(1j * np.radians(places))
    headings = 1j * np.exp(1j * np.radians(places - aims))
    meets = np.zeros(len(aims), bool)
    for peg in board.pegs:
        seen = (complex(*peg) - starts) / headings  # ahead, and to the left
        meets |= np.abs(seen - seen.real.clip(0, slide)) < board.disc_radius + board.peg_radius
    return meets


def _reference_shot(scene: Scene, player: Player, shot: Shot, objective: Objective) -> tuple[Floats, int]:
    """Return the place, aim and speed that misses are judged against, and the tag bits of playing them exactly.

    If neither the given shot nor any near it meets the objective, return the given shot and no bits.
    """
    given = np.array([shot.place, shot.aim, shot.speed])
    biased = np.array([shot.place, shot.aim + player.aim_bias, shot.speed * (1 + player.speed_bias)])
    families = (
        biased[None],  # a player with a bias may or may not have allowed for it
        given[None],
        given * np.array([(1, 1, weight) for weight in np.geomspace(0.4, 2.5, 101)]),
        given + np.array([(0, turn, 0) for turn in np.linspace(-5, 5, 101)]),
    )
    for shots in families:
        attempts = scene.play_exactly(shots)
        working = np.flatnonzero(objective.values(attempts))
        if len(working) >= 0.04 * len(shots):  # fewer are flukes
            middle = working[len(working) // 2]
            return shots[middle], int(attempts.bits[middle])
    return given, 0
