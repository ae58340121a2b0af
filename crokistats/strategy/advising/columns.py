"""The cells of `Advice.table` and `Advice.places`, by the names of their columns."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from crokistats.analysis.statistics.intervals import Estimate
from crokistats.game.round_state import RoundState
from crokistats.game.shot import Shot
from crokistats.presentation import describe
from crokistats.strategy.advising.candidates import Candidate, Odds
from crokistats.strategy.advising.plans import plan_kind_column
from crokistats.strategy.advising.ranges import RANGED_RATES

_Cells = dict[str, object]
Columns = dict[str, Any]


@dataclass(frozen=True)
class Instructions:
    """A candidate in its turn. `describe` gives all that a coach would say of it."""

    candidate: Candidate
    state: RoundState


def plan_columns(candidates: Sequence[Candidate], state: RoundState) -> Columns:
    """Return the columns of `Advice.table`."""
    rows = [_plan_cells(candidate, state) for candidate in candidates]
    columns: dict[str, Any] = {column: [row[column] for row in rows] for column in rows[0]}
    kinds = [candidate.plan.kind.value for candidate in candidates]
    return columns | {"plan_kind": plan_kind_column(kinds)}


def place_columns(found: Mapping[Shot, Odds], places: Sequence[float]) -> Columns:
    """Return the columns of `Advice.places`. A place that a disc blocks has NaN and an `n` of 0."""
    by_place = {
        shot.place: asdict(shot) | _odds_cells(odds) | _odds_ranges(odds)
        for shot, odds in found.items()
    }
    rows = [by_place.get(place, {"place": place, "n": 0}) for place in places]
    columns = next(iter(by_place.values()))
    return {column: [row.get(column, math.nan) for row in rows] for column in columns}


def _plan_cells(candidate: Candidate, state: RoundState) -> _Cells:
    rates = {rate.name.lower(): candidate.rates[rate] for rate in RANGED_RATES}
    figures = {"works": candidate.works, **rates, "difference": candidate.difference}
    return {
        "plan": describe(candidate.plan),
        **asdict(candidate.shot),
        **_odds_cells(candidate.odds),
        **_with_interval("works", candidate.works),
        **_with_interval("difference", candidate.difference),
        "verdict": candidate.verdict.value,
        **{name: estimate.rate for name, estimate in rates.items()},
        **_odds_ranges(candidate.odds),
        **_ranges(figures),
        "best_for": candidate.best_for.value if candidate.best_for else "",
        "sturdy": candidate.least_works,
        "yours": candidate.is_yours,
        "words": describe(Instructions(candidate, state)),
    }


def _odds_cells(odds: Odds) -> _Cells:
    cells: _Cells = {
        "win": odds.win.rate,
        "tie": odds.tie.rate,
        "loss": odds.loss.rate,
        "value": odds.value.rate,
        "low": odds.value.low,
        "high": odds.value.high,
        "n": odds.value.n,
        "win_low": odds.win.low,
        "win_high": odds.win.high,
    }
    if odds.game_win:
        cells |= _with_interval("game_win", odds.game_win)
    return cells


def _odds_ranges(odds: Odds) -> _Cells:
    cells = _ranges({"win": odds.win, "tie": odds.tie, "loss": odds.loss})
    cells |= {"hand_low": odds.value.hand_low, "hand_high": odds.value.hand_high}
    if odds.game_win:
        cells |= _ranges({"game_win": odds.game_win})
    return cells


def _with_interval(name: str, estimate: Estimate) -> _Cells:
    return {name: estimate.rate, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def _ranges(figures: Mapping[str, Estimate]) -> _Cells:
    cells: _Cells = {}
    for name, estimate in figures.items():
        cells[f"{name}_hand_low"] = estimate.hand_low
        cells[f"{name}_hand_high"] = estimate.hand_high
    return cells
