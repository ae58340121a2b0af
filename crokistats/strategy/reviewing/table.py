"""Reviewing rounds turn by turn, into the rows of `Review.table`."""

import functools
import math
from collections.abc import Sequence
from dataclasses import astuple
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from crokistats.analysis.objectives import as_objective, is_made_or_missed
from crokistats.analysis.statistics.intervals import Z
from crokistats.engine.layout import Floats
from crokistats.engine.threads import run_jobs
from crokistats.engine.value.network import MARGIN
from crokistats.game.recorded_round import RecordedRound, RecordedShot, Seat, Standing, seats_of, state_for
from crokistats.game.rough_spots import as_it_might_be
from crokistats.game.round_state import RoundState
from crokistats.game.rules import ROUND_POINTS
from crokistats.game.shot import Shot
from crokistats.strategy.advising.planning import Trial
from crokistats.strategy.advising.plans import A_FOUL
from crokistats.strategy.advising.table import Measured, measured_plans
from crokistats.strategy.played_out import chance_of, outlook_of, theirs_as_mine
from crokistats.strategy.reviewing.kinds import HIDES, KINDS, kind_of
from crokistats.strategy.reviewing.outcome import Outcome
from crokistats.strategy.reviewing.verdicts import NOTABLE, TOO_ROUGH, verdict_of
from crokistats.strategy.reviewing.weighing import (
    DRAWS,
    Option,
    Weighed,
    planner_for,
    points_of,
    quick_outlook,
    weighed,
)
from crokistats.strategy.seating import Seating

COLUMNS = [
    "round", "shot", "by", "plan", "before", "after", "change", "choice", "stroke", "best_plan", "verdict", "guess",
    "sure", "low", "high", "margin", "kind", "made", "expected",
]  # fmt: skip
_PLACINGS = 8  # of the discs that were told roughly; a verdict that more than one of them changes is not sure
_REMEMBERED = 256  # turns; an open board with the same score comes up again and again
_SURPRISE = 0.002  # the likeness that any plan has to any outcome
_PREFERENCE = 10  # assumed: a player is e times less likely to pick a plan that is so many points worse


class RecordedTurn(NamedTuple):
    """One turn of a round. `shot` is None after the record's last."""

    seat: Seat
    standing: Standing
    shots_left: int
    shot: RecordedShot | None


class Appraisal(NamedTuple):
    """What a turn was worth to my side before its shot.

    Attributes:
        outlook: With the best plan.
        planned: With the plan that was meant, if that is known.
        error: The standard deviation of the chance in `outlook`.
        shifts: How that changes with each placing of the discs that were told roughly, in the points of verdicts.
        costs: What the choice cost the shooter in each placing, in points, or NaN.
        facts: The shot's columns of the table that need no later turn.
    """

    outlook: Floats
    planned: Floats | None
    error: float
    shifts: Floats
    costs: Floats
    facts: dict[str, Any]


class Reviewer:
    """Reviews rounds between the players of a seating, who sit as in the record: I am in seat 0."""

    def __init__(self, seating: Seating, is_thorough: bool) -> None:
        self.setting, self._is_thorough = seating.setting, is_thorough
        self._seatings = {seat: seating.from_seat(index) for index, seat in enumerate(seats_of(self.setting.rules))}
        self._weighed = functools.lru_cache(_REMEMBERED)(self._weigh)

    def table(self, rounds: Sequence[RecordedRound]) -> pd.DataFrame:
        """Return a row for each shot. Beside the `COLUMNS` of `Review.table`, it has more for the words."""
        turns = [
            RecordedTurn(*turn, shot)
            for each in rounds
            for turn, shot in zip(each.turns(), (*each.shots, None), strict=True)
        ]
        appraisals, rows = iter(run_jobs(self._appraise, turns, "Reviewing the shots")), []
        for each in rounds:
            before = next(appraisals)
            for shot in each.shots:
                after = next(appraisals)
                rows.append({"round": each.number, **self._row(shot, before, after)})
                before = after
        return pd.DataFrame(rows).astype({"made": "boolean"})

    def measured(self, shot: RecordedShot, meant: Shot) -> tuple[Measured, RoundState]:
        """Return a plan for a recorded turn with all that a coach's words need, and the turn as its shooter sees it."""
        left, seating = 2 * self.setting.rules.side_discs - shot.number + 1, self._seatings[shot.seat]
        state = state_for(shot.seat, shot.before, left, self.setting.board, self.setting.rules)
        planner = planner_for(state, seating, is_thorough=False)
        plans, _ = measured_plans(planner, seating, [planner.trial(meant, is_yours=True)], DRAWS[False])
        return plans[0], state

    def _weigh(self, seat: Seat, state: RoundState, plan: Shot | str | None, is_thorough: bool) -> Weighed:
        return weighed(state, self._seatings[seat], plan, is_thorough)

    def _appraise(self, turn: RecordedTurn) -> Appraisal:
        """Return what a turn was worth. After a round's last shot, that is its result."""
        seat, standing, shots_left, shot = turn
        board, rules, unshifted = self.setting.board, self.setting.rules, np.zeros(_PLACINGS)
        if not shots_left:
            return Appraisal(outlook_of(np.subtract(*standing.totals(board))), None, 0.0, unshifted, unshifted, {})
        state, plan = state_for(seat, standing, shots_left, board, rules), shot.plan if shot else None
        found = self._weighed(seat, state, plan, self._is_thorough)
        facts = self._facts(shot, found) if shot else {}
        shifts, scatter, costs = unshifted, 0.0, np.full(_PLACINGS, cost := self._cost(found))
        if standing.depths:
            placings = (as_it_might_be(standing, draw, board) for draw in range(_PLACINGS))
            states = [state_for(seat, placing, shots_left, board, rules) for placing in placings]
            as_told, *others = (quick_outlook(each, self._seatings[seat]) for each in (state, *states))
            changes = np.array(others) - as_told
            shifts = np.array([points_of(each, rules) for each in changes]) * (1 if seat.is_my_side else -1)
            scatter = math.sqrt(np.mean(chance_of(changes.T) ** 2))
            if cost >= NOTABLE and isinstance(plan, Shot):  # its aim was for where the disc really was
                costs = np.zeros(_PLACINGS)
            elif cost >= NOTABLE / 2:
                costs = np.array([self._cost(self._weighed(seat, each, plan, False)) for each in states])

        def mine(outlook: Floats) -> Floats:
            return outlook if seat.is_my_side else theirs_as_mine(outlook)

        planned = mine(found.planned.outlook) if found.planned else None
        error = math.hypot(found.error, scatter)
        return Appraisal(mine(found.best.outlook), planned, error, shifts, costs, facts | {"cost": cost})

    def _cost(self, found: Weighed) -> float:
        """Return what a plan cost its shooter against the best, in points, or NaN if it is unknown."""
        if not found.planned:
            return math.nan
        return max(points_of(found.best.outlook - found.planned.outlook, self.setting.rules), 0.0)

    def _facts(self, shot: RecordedShot, found: Weighed) -> dict[str, Any]:
        """Return a shot's plans, kind and outcome. With no plan known, it is held to the best one."""
        outcome, option = Outcome.of(shot, self.setting), found.planned or found.best
        kind = kind_of(option, is_meant=bool(found.planned))
        tag = KINDS[kind]
        is_counted = bool(tag) and not (kind == HIDES and outcome.rest in shot.after.depths)
        return {
            "plan": "{:g}, {:g}, {:g}".format(*astuple(shot.plan)) if isinstance(shot.plan, Shot) else shot.plan,
            "best_plan": found.best.name,
            "guess": None if found.planned else self._guess(found.others, outcome),
            "kind": kind,
            "made": outcome.tags[tag] if is_counted else None,
            "expected": _rate(tag, option) if is_counted else math.nan,
            "outcome": outcome,
            "best_shot": found.best.shot,
            "is_exact": isinstance(shot.plan, Shot),
            "meant": found.planned.name if found.planned else None,
            "works": _rate(option.goal, option),
            "best_takeout": _rate("takeout", found.best),
            "best_twenty": _rate("twenty", found.best),
            "unused": found.unused,
        }

    def _guess(self, trials: list[Trial], outcome: Outcome) -> str:
        """Return the name of the likeliest plan, given how like the outcome its attempts are and how good it is."""
        unit = _PREFERENCE * (1 if self.setting.rules.by_difference else ROUND_POINTS / 100)

        def log_odds(trial: Trial) -> tuple[bool, float]:
            likelihood = outcome.likeness(trial.attempts) + _SURPRISE
            return trial.plan.name != A_FOUL, math.log(likelihood) + trial.worth / unit

        return max(trials, key=log_odds).plan.name

    def _row(self, shot: RecordedShot, before: Appraisal, after: Appraisal) -> dict[str, Any]:
        """Return one shot's row, from the turns on either side of it."""
        side, start, end = 1 if shot.seat.is_my_side else -1, chance_of(before.outlook), chance_of(after.outlook)
        expected = before.outlook if before.planned is None else before.planned
        choice = math.nan if before.planned is None else chance_of(expected) - start
        gain = side * points_of(after.outlook - expected, self.setting.rules)
        verdict = verdict_of(before.facts["cost"], gain)
        gains = gain + side * (after.shifts - before.shifts)
        is_sure = sum(verdict_of(*each) != verdict for each in zip(before.costs, gains, strict=True)) < 2
        low, high = np.clip([end - Z * after.error, end + Z * after.error], 0, 1)
        return {
            "shot": shot.number, "by": shot.seat.name, "before": start, "after": end, "low": low, "high": high,
            "change": end - start, "choice": choice, "stroke": end - start - choice, "margin": after.outlook[MARGIN],
            "verdict": verdict + TOO_ROUGH * (not is_sure), "sure": is_sure, **before.facts,
        }  # fmt: skip


def _rate(goal: str, option: Option) -> float:
    """Return how often a plan's attempts meet a goal, or NaN if the goal is a mean, such as points."""
    objective = as_objective(goal)
    return float(objective.values(option.attempts).mean()) if is_made_or_missed(objective) else math.nan
