"""What the simulator expects of a drill, for any player.

The shots around the one that is meant are played once, on a grid of errors. A player's chances are
then the grid weighted by that player's error, which is smooth in every parameter and costs no more
shots.
"""

import functools
import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.objectives import TagObjective, scene_for
from crokistats.analysis.search.best_shot import QUICK, Search
from crokistats.engine.kernel import DETAILS
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Attempts
from crokistats.game.board import Board, gentle_speed, open_twenty_speed
from crokistats.game.goals import Goal
from crokistats.game.position import Position
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot
from crokistats.game.sight import LANES
from crokistats.game.tags import Tag
from crokistats.players.drill_rates import expit, logit, tag_shares, takeout_drill, takeout_rates
from crokistats.players.error_grid import WIDE_GRID
from crokistats.players.hands import FIRM_WEIGHT, Hands
from crokistats.players.parameters import FLUB_RATE
from crokistats.players.player import Player
from crokistats.players.rates import DEFAULT_LEVEL

# The ways in which an open 20 can miss, and in which a stop on the line can.
WAYS = ("short", "long", "left", "right")
STOP_WAYS = ("short", "long")
MADE = 0  # the index of the first outcome of every drill

# Resting places are counted in zones, whose edges are so many mm past the hole and to its right.
# They are coarse, since a place is noted by eye.
_ZONE_DEPTHS = (-80, -25, 25, 80, 200)
_ZONE_SIDES = (-60, -12, 12, 60)
ZONES = (len(_ZONE_DEPTHS) + 1) * (len(_ZONE_SIDES) + 1)


@dataclass(frozen=True, eq=False)
class DrillModel:
    """One drill's outcomes over a grid of errors, which give any player's chances.

    Attributes:
        meant: The shot at the middle of the grid.
        board: The board that it is played on.
        shares: Each outcome's share of each cell, as `ErrorGrid.by_cell` gives them.
    """

    meant: Shot
    board: Board
    shares: NDArray[np.float32]

    def chances(self, hands: Hands) -> Floats:
        """Return the chance of each outcome, indexed by player and outcome."""
        return WIDE_GRID.means(self.shares, hands, self.meant.speed, self.board)

    def rate(self, hands: Hands) -> Floats:
        """Return each player's chance of making the shot."""
        return replace(self, shares=self.shares[:, :1]).chances(hands)[:, MADE]


class _TakeoutDrillModel(DrillModel):
    """The standard takeout drill, in which each player chooses the weight that suits them."""

    def chances(self, hands: Hands) -> Floats:
        """Return each player's `takeout_rates`, less what their biases and flubs cost them.

        That cost is in log odds, and is taken at the weight of the shot that is `meant`.
        """
        no_bias = np.zeros(len(hands))
        usual_flubs = np.full(len(hands), FLUB_RATE)
        plain = replace(hands, aim_bias=no_bias, speed_bias=no_bias, flub_rate=usual_flubs)
        cost = logit(super().chances(plain)) - logit(super().chances(hands))
        return expit(logit(takeout_rates(hands, self.board))[:, None] - cost)


@functools.lru_cache(maxsize=32)
def open_twenty_drill(lane: str, board: Board) -> DrillModel:
    """Return the model of open 20s from a lane, whose only outcome is that they are made.

    `calls` models the misses.
    """
    meant = Shot(LANES[lane], 0, open_twenty_speed(board))
    return DrillModel(
        meant, board, tag_shares(Position(), Tag.OPEN_TWENTY, meant, WIDE_GRID, board)
    )


@functools.lru_cache(maxsize=32)
def standard_takeout_drill(board: Board) -> DrillModel:
    """Return the model of the standard takeout drill, whose only outcome is that it is made."""
    meant = Shot(0, 0, FIRM_WEIGHT * gentle_speed(board))
    shares = tag_shares(takeout_drill(board), Tag.TAKEOUT, meant, WIDE_GRID, board)
    return _TakeoutDrillModel(meant, board, shares)


@functools.lru_cache(maxsize=32)
def stop_drill(board: Board) -> DrillModel:
    """Return the model of the stop drill, whose outcomes are made, short and long.

    A stop is made if the disc rests on the near 15 line, as the rules judge a line. Aim hardly
    matters, and is left out.
    """
    slide = board.shooting_radius - board.fifteen_radius
    meant = Shot(0, 0, math.sqrt(2 * board.deceleration * slide) / 1000)
    _, log_speed_errors = WIDE_GRID.errors
    past_the_line = slide * np.expm1(2 * log_speed_errors)  # a slide grows as the speed squared
    is_short = past_the_line < -board.line_reach
    is_long = past_the_line > board.line_reach
    is_made = ~(is_short | is_long)
    return DrillModel(meant, board, WIDE_GRID.by_cell(np.array([is_made, is_short, is_long])))


@functools.lru_cache(maxsize=64)
def goal_drill(position: Position, goal: Goal, place: float | None, board: Board) -> DrillModel:
    """Return the model of shooting for a goal in a position, whose only outcome is that it is made.

    The player is taken to try what is best for a typical one, from `place` or, if that is None,
    from anywhere.
    """
    objective = TagObjective.of(goal)
    typical = Player.level(DEFAULT_LEVEL, board=board)
    search = Search.of(position, typical, objective, Setting(board), QUICK)
    meant = search.best_anywhere([objective], None if place is None else [place])[0]
    attempts = search.scene.play_exactly(WIDE_GRID.shots_around(meant))
    return DrillModel(meant, board, WIDE_GRID.by_cell(objective.values(attempts)))


@functools.lru_cache(maxsize=32)
def resting_drill(position: Position, goal: Goal, meant: Shot, board: Board) -> DrillModel:
    """Return the model of one shot at a goal, whose outcomes are `MADE` and then each zone."""
    objective = TagObjective.of(goal)
    scene = scene_for(position, Setting(board), objective)
    attempts = scene.play_exactly(WIDE_GRID.shots_around(meant), details=len(DETAILS))
    zones = zones_of(resting_places(attempts), meant.place)
    outcomes = np.where(objective.values(attempts), MADE, 1 + zones)
    return DrillModel(meant, board, WIDE_GRID.by_cell(outcomes == np.arange(1 + ZONES)[:, None]))


def resting_places(attempts: Attempts) -> Floats:
    """Return a row of x and y for where the shooter of each attempt came to rest."""
    return attempts.details[[DETAILS.index("rest_x"), DETAILS.index("rest_y")]].T


def zones_of(rests: Floats, place: float) -> NDArray[Any]:
    """Return the zone, from 0 up to `ZONES`, of each row of x and y where a miss stopped."""
    to_the_right, past_the_hole = seen_from(rests, place)
    depths = np.digitize(past_the_hole, _ZONE_DEPTHS)
    sides = np.digitize(to_the_right, _ZONE_SIDES)
    return np.asarray(depths * (len(_ZONE_SIDES) + 1) + sides)


def seen_from(rests: Floats, place: float) -> tuple[Floats, Floats]:
    """Return how far rows of x and y lie right of the hole and past it, for a shooter's place."""
    turned = (rests[:, 0] + 1j * rests[:, 1]) * np.exp(-1j * math.radians(place))
    return turned.real, turned.imag
