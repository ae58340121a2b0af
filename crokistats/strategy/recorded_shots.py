"""Recorded rounds as rows of the table of shots. Nothing is searched for, and nothing guessed."""

import functools
import math
from collections.abc import Sequence
from dataclasses import astuple
from typing import NamedTuple

import numpy as np

from crokistats.engine.layout import NOBODY
from crokistats.engine.scene import Scene
from crokistats.errors import InputError
from crokistats.game.goals import And, Goal, all_of
from crokistats.game.position import Position
from crokistats.game.primitives import Point
from crokistats.game.recorded_round import (
    BoardState,
    RecordedRound,
    RecordedShot,
    seats_of,
    state_for,
)
from crokistats.game.round_state import RoundState
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot
from crokistats.game.tags import Tag
from crokistats.reporting import reporter
from crokistats.rows import Truths
from crokistats.strategy.advising.plans import LAST_RESORTS, PlanKind, plans_for
from crokistats.strategy.seating import Seating
from crokistats.strategy.settled_tags import settled
from crokistats.strategy.shot_table import ShotRows
from crokistats.strategy.state_chance import chance_in

_NOWHERE = (math.nan, math.nan)
_NOT_MEASURED = (math.nan, math.nan, math.nan)
_NO_PLAN = -1


class ShotTexts(NamedTuple):
    """A shot's cells as its record words them, so that a rough disc stays rough."""

    plan: str | None
    position_before: str
    position: str


def recorded_rows(
    rounds: Sequence[RecordedRound], texts: Sequence[ShotTexts], seating: Seating
) -> ShotRows:
    """Return the shots of some rounds, given the `texts` of each. I have seat 0 of the seating."""
    setting = seating.setting
    turns = _Turns(seating)
    shots = [shot for played in rounds for shot in played.shots]
    is_exact = not any(shot.before.depths or shot.after.depths for shot in shots)
    states = []
    shown = []
    chances = []
    report = reporter("Going through the shots", len(shots))
    for done, shot in enumerate(shots, start=1):
        states.append(turns.state_before(shot))
        shown.append(settled(shot, setting, is_exact))
        chances.append((turns.chance_before(shot), turns.chance_after(shot)))
        report(done)

    before, after = np.array(chances).T
    faced = list(zip(shots, states, strict=True))
    return ShotRows(
        round=np.array([played.number for played in rounds for _ in played.shots]),
        shot=np.array([shot.number for shot in shots]),
        seat=np.array([seats_of(setting.rules).index(shot.seat) for shot in shots]),
        twenties_lead=-np.diff([state.twenties for state in states]).ravel(),
        points_lead=-np.diff([state.score for state in states]).ravel(),
        n_mine=np.array([len(state.position.mine) for state in states]),
        n_theirs=np.array([len(state.position.theirs) for state in states]),
        target=np.array([_target(shot, state.position, setting) for shot, state in faced]),
        plan=[each.plan for each in texts],
        plan_kind=np.array([_plan_kind(shot, state.position) for shot, state in faced]),
        played=np.array([astuple(shot.played) if shot.played else _NOT_MEASURED for shot in shots]),
        tags={tag: Truths([each.tags[tag] for each in shown]) for tag in Tag},
        points=np.array([each.points for each in shown]),
        end=np.array([each.end or _NOWHERE for each in shown]),
        before=before,
        after=after,
        result=np.array([result for played in rounds for result in turns.results(played)]),
        twenties=np.array([shot.after.twenties for shot in shots]),
        position=[each.position for each in texts],
        twenties_before=np.array([shot.before.twenties for shot in shots]),
        position_before=[each.position_before for each in texts],
    )


class _Turns:
    """The states and the chances around recorded shots, each for its shooter's side."""

    def __init__(self, seating: Seating) -> None:
        self._setting = seating.setting
        self._seats = seats_of(seating.setting.rules)
        self._seatings = [seating.from_seat(index) for index in range(len(self._seats))]
        # One shot's chance after is the next one's before, and open boards come up again and again.
        self._chance = functools.cache(self._find_chance)

    def state_before(self, shot: RecordedShot) -> RoundState:
        return self._state(self._seats.index(shot.seat), shot.before, shot.number)

    def chance_before(self, shot: RecordedShot) -> float:
        return self._chance(self._seats.index(shot.seat), shot.before, shot.number)

    def chance_after(self, shot: RecordedShot) -> float:
        next_seat = (self._seats.index(shot.seat) + 1) % len(self._seats)
        return 1 - self._chance(next_seat, shot.after, shot.number + 1)

    def results(self, played: RecordedRound) -> list[float]:
        """Return what a round came to for each of its shooters, or NaN if it is unfinished."""
        last = played.shots[-1]
        result = self.chance_after(last) if played.is_finished else math.nan
        return [
            result if shot.seat.is_my_side == last.seat.is_my_side else 1 - result
            for shot in played.shots
        ]

    def _state(self, seat: int, faced: BoardState, number: int) -> RoundState:
        rules = self._setting.rules
        shots_left = 2 * rules.side_discs - number + 1
        return state_for(self._seats[seat], faced, shots_left, self._setting.board, rules)

    def _find_chance(self, seat: int, faced: BoardState, number: int) -> float:
        return chance_in(self._seatings[seat], self._state(seat, faced, number))


def _target(shot: RecordedShot, position: Position, setting: Setting) -> Point:
    """Return the disc that a shot was meant for: the only one, or that which its plan strikes.

    The disc that it did hit is no answer, because misses would then have no target.
    """
    if not isinstance(shot.plan, Shot) or not position.theirs:
        return position.theirs[0] if len(position.theirs) == 1 else _NOWHERE
    scene = Scene(position, setting, hides=False)
    try:
        scene.playable(shot.plan.place)
    except InputError:
        return _NOWHERE
    scene.play_exactly(shot.plan)
    world = scene.world
    if world.struck == NOBODY:
        return _NOWHERE
    return float(world.home_x[world.struck]), float(world.home_y[world.struck])


def _plan_kind(shot: RecordedShot, position: Position) -> int:
    """Return the value of the first `PlanKind` whose goal a recorded goal asks for."""
    if not isinstance(shot.plan, Goal):
        return _NO_PLAN
    if not position.discs and shot.plan.means(Tag.TWENTY):
        return int(PlanKind.OPEN_TWENTY.value)
    return _kind_of_goal(shot.plan, bool(position.theirs))


@functools.lru_cache(maxsize=256)
def _kind_of_goal(goal: Goal, has_theirs: bool) -> int:
    if not goal.requires(Tag.HIDE):
        goal = And((goal, all_of(but_not=(Tag.HIDE,))))  # A plan to stick is no plan to hide.
    for plan in plans_for(has_theirs, open_twenty_rate=1, is_last_shot=False):
        if plan.kind not in LAST_RESORTS and goal.requires(plan.kind.goal):
            return int(plan.kind.value)
    return _NO_PLAN
