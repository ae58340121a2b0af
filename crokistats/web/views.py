"""What the page draws, as JSON: the board, the coloured arc, and one shot. Lengths are in mm."""

from collections.abc import Sequence
from dataclasses import asdict, astuple
from typing import Any

import numpy as np

from crokistats.analysis.drawing import cell_edges, colour_limits, rim_radius
from crokistats.analysis.objectives import Objective, TagObjective
from crokistats.analysis.play import Play, centres_at, play_in
from crokistats.analysis.search.best_shot import arc_places
from crokistats.analysis.statistics.intervals import (
    HAND_COLUMNS,
    Estimate,
    Scale,
    ranged_row,
    rate_rows,
    widest,
)
from crokistats.engine.kernel import DETAILS
from crokistats.engine.layout import Floats
from crokistats.game.board import Board, open_twenty_speed
from crokistats.game.position import disc_points
from crokistats.game.primitives import TWENTY_POINTS
from crokistats.game.rules import NextStart, Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot
from crokistats.game.tags import Tag
from crokistats.strategy.advising.plans import Plan, as_played
from crokistats.text import sentence
from crokistats.web.discs import Discs
from crokistats.web.fields import RULES
from crokistats.web.solver import Answer, Solver
from crokistats.words.analysis.plays import narrate
from crokistats.words.game.shots import disc_words, footnote_words, place_words, weight_words
from crokistats.words.numbers import (
    estimate_parts,
    estimate_words,
    precision_words,
    range_words,
    short_value_words,
)
from crokistats.words.strategy.plans import aim_as_sent_words, plan_name

Json = dict[str, Any]

_CLOUD_ATTEMPTS = 300
# Even steps along the pictures' colour scale, which is matplotlib's `viridis_r`.
_SCALE = (
    "#fde724",
    "#bdde26",
    "#79d151",
    "#44be70",
    "#22a784",
    "#208f8c",
    "#29788e",
    "#345e8d",
    "#404387",
    "#482374",
    "#440154",
)
# The seconds between the points of a track, which the page joins by straight lines.
_TRACK_STEP = 0.02
_VALID = TagObjective.of(Tag.VALID)
_VALID_OR_FOUL = {"works": "valid shot", "fails": "foul"}
_WORKS_OR_FAILS = {"works": "shot comes off", "fails": "shot fails"}


def board_view(setting: Setting) -> Json:
    """Return all that never changes: the board's sizes, the line's cells and the footnote."""
    board = setting.board
    places = arc_places(setting.rules)
    lows, highs = cell_edges(np.array(places))
    cells = [
        {"place": place, "from": low, "to": high, "words": _cell_words(place, board)}
        for place, low, high in zip(places, lows.tolist(), highs.tolist(), strict=True)
    ]
    return asdict(board) | {
        "pegs": board.pegs,
        "rim_radius": rim_radius(board),
        "open_twenty_speed": open_twenty_speed(board),
        "in_play_radius": board.ring_limits[-1],
        "cells": cells,
        "assumed": footnote_words(board),
    }


def _cell_words(place: float, board: Board) -> str:
    return f"{place_words(place, board)} ({place:g}°)"


def rules_views(board: Board) -> dict[str, Json]:
    """Return each set of rules that the phone offers, with what it needs to draw and to score."""
    return {name: _rules_view(name, board) for name in RULES}


def _rules_view(name: str, board: Board) -> Json:
    rules = Rules.named(name)
    return {
        "label": RULES[name],
        "board": board_view(Setting(board, rules)),
        "side_discs": (rules.side_discs, 2 * rules.doubles_discs),
        "no_hiding": rules.no_hiding,
        "moved_discs_count": rules.moved_discs_count,
        "by_difference": rules.by_difference,
        "game_rounds": rules.game_rounds,
        "game_points": rules.game_points,
        "starts_left_of_leader": rules.next_start == NextStart.LEFT_OF_LEADER,
        "round_points": (rules.award(1, 0)[0], rules.award(0, 0)[0], rules.award(0, 1)[0]),
        "ring_points": [
            (limit, disc_points((limit - board.line_reach, 0), board))
            for limit in board.ring_limits
        ],
        "twenty_points": TWENTY_POINTS,
        "flat_radius": board.flat_radius,
        "centre_limit": board.fifteen_radius + board.line_reach,
    }


def arc_view(solver: Solver, answers: Sequence[Answer], best: Answer | None = None) -> Json:
    """Return the coloured shooting line: each cell's colour and words, the scale and the captions.

    Without a `best` it is rough. Places between the answers are then shaded by interpolation, and
    no rate is printed.
    """
    scale = solver.objective.scale
    estimates = {answer.shot.place: answer.estimate for answer in answers}
    measured = rate_rows(list(map(ranged_row, estimates.values())), [], HAND_COLUMNS)
    if best:
        estimates[best.shot.place] = best.estimate
    rates = [estimate.rate for estimate in estimates.values()]
    ends = colour_limits(scale, min(rates), max(rates), from_zero=not solver.state)

    shades = np.interp(solver.places, list(estimates), rates)
    fills = _colours(shades, ends)
    cells = {place: {"colour": fill} for place, fill in zip(solver.places, fills, strict=True)}
    if best:
        for place, estimate in estimates.items():
            cells[place]["short"] = short_value_words(estimate.rate, scale, 1)
            cells[place]["words"] = estimate_words(estimate, scale)

    is_points = scale is Scale.POINTS
    measure = f"points {_measure_words(solver)}" if is_points else _measure_words(solver)
    return {
        "stage": "fine" if best else "rough",
        "cells": [cells.get(place) for place in arc_places(solver.scene.rules)],
        "best": best.shot.place if best and solver.is_found(best) else None,
        "scale": _SCALE,
        "ends": [f"{end:+z.0f}" if is_points else f"{end:.0%}" for end in ends],
        "caption": sentence(f"{measure}, from each place"),
        "doubt": precision_words(measured, scale, "a place"),
    }


def shot_view(solver: Solver, answer: Answer, is_best: bool) -> Json:
    """Return one shot for the page: its rate, its words, its tracks and where its attempts end.

    `is_best` says that it is the best from any place. A shot that never worked has only its rate
    and a title.
    """
    shot = answer.shot
    view = {"place": shot.place} | chance_view(solver, answer)
    if not solver.is_found(answer):
        return view | {"title": "No shot found" if is_best else "No shot found from here"}
    return {
        **view,
        **drawn_shot(solver, shot),
        "title": "The best shot" if is_best else "The best shot from here",
        "words": shot.describe(solver.scene.position, board=solver.scene.board),
    }


def chance_view(solver: Solver, answer: Answer) -> Json:
    """Return an answer's `estimate_view`, with what it is a `measure` of."""
    view = estimate_view(answer.estimate, solver.objective.scale)
    return view | {"measure": _measure_words(solver)}


def estimate_view(estimate: Estimate, scale: Scale) -> Json:
    """Return an estimate in words: its `rate`, the `span` of its wider range, and its `doubt`."""
    rate, doubt = estimate_parts(estimate, scale)
    return {"rate": rate, "span": range_words(*widest(estimate), scale), "doubt": doubt}


def drawn_shot(solver: Solver, shot: Shot, plan: Plan | None = None) -> Json:
    """Return any shot to draw: its plan, how to play it, its tracks and where its attempts end.

    The tracks have the player's bias. The `plan` is worked out, unless it is known already.
    """
    scene = solver.scene
    (as_it_travels,) = as_played(np.array([astuple(shot)]), solver.search.player).tolist()
    played = play_in(scene, Shot(*as_it_travels))
    manner = "exactly" if played.shot == shot else "with only your usual bias"
    plan = plan or solver.plan(shot)
    goal = _painted_goal(solver, plan)
    place = place_words(shot.place, scene.board)
    weight = weight_words(shot.speed, scene.board)
    return asdict(shot) | {
        "plan": plan_name(plan) if plan else "",
        "how": f"Shoot from {place}. {aim_as_sent_words(shot, played)}, with {weight}.",
        "story": f"Played {manner}: {narrate(played)}",
        "events": [event._asdict() for event in played.events],
        "tracks": _tracks(played),
        "cloud": _cloud(solver, shot, goal),
        "legend": _VALID_OR_FOUL if goal == _VALID else _WORKS_OR_FAILS,
    }


def _painted_goal(solver: Solver, plan: Plan | None) -> Objective:
    """Return what an attempt must do to be painted as a success. No plan makes a foul one."""
    if plan is None:
        return solver.objective
    return _VALID if plan.is_a_foul else plan.goal


def discs_view(discs: Discs, board: Board) -> list[Json]:
    """Return what the page needs of each disc: its id, its owner, its centre and its words."""
    views = []
    for key, (is_mine, (x, y)) in discs.items():
        words = sentence(disc_words((x, y), is_mine, board))
        views.append({"id": key, "mine": is_mine, "x": x, "y": y, "words": words})
    return views


def state_words(solver: Solver | None) -> str:
    """Return the state of the round, or "" if the solver is not about the round.

    An example is `Points 20–15, 20s 1–0, discs left 3–2, you have the hammer.`
    """
    if solver is None or solver.state is None:
        return ""
    mine, theirs = solver.state.score
    return f"Points {mine}–{theirs}, {solver.state}."


def _tracks(played: Play) -> dict[int, list[list[float]]]:
    """Return rows of time, x and y for each disc that moves, so that the page needs no physics."""
    tracks = {}
    for disc in {event.disc for event in played.events}:
        moments = [event.time for event in played.events if event.disc == disc]
        times = np.union1d(moments, np.arange(moments[0], moments[-1], _TRACK_STEP))
        tracks[disc] = np.column_stack([times, centres_at(played, disc, times)]).round(4).tolist()
    return tracks


def _cloud(solver: Solver, shot: Shot, goal: Objective) -> dict[str, list[list[float]]]:
    """Return the end points of many attempts at a shot, as the lists `works`, `fails` and `struck`.

    The first two are where the shooter stops, drops or leaves the surface, split by whether the
    attempt met the goal. The third is where the disc that it struck ends.
    """
    scene = solver.scene
    key = scene.setting.key("cloud")
    attempts = scene.repeat(solver.search.player, shot, _CLOUD_ATTEMPTS, key, details=len(DETAILS))
    details = dict(zip(DETAILS, attempts.details.round(1), strict=True))
    works = goal.values(attempts)
    shooter = np.column_stack([details["rest_x"], details["rest_y"]])
    struck = np.column_stack([details["struck_x"], details["struck_y"]])
    clouds = {"works": shooter[works], "fails": shooter[~works], "struck": struck}
    return {
        name: points[np.isfinite(points).all(axis=1)].tolist() for name, points in clouds.items()
    }


def _measure_words(solver: Solver) -> str:
    """Return the words that follow the page's main figure, such as `chance of a takeout`."""
    is_points = solver.objective.scale is Scale.POINTS
    if solver.state is None:
        return "gained on average" if is_points else f"chance of {solver.objective.words}"
    return "for you in this round" if is_points else "chance to win the round (a tie counts half)"


def _colours(values: Floats, ends: tuple[float, float]) -> list[str]:
    """Return the CSS colours of some values, on a scale between these ends."""
    stops = np.linspace(*ends, len(_SCALE))
    channels = np.transpose([list(bytes.fromhex(colour[1:])) for colour in _SCALE])
    mixed = np.transpose([np.interp(values, stops, channel) for channel in channels])
    return [f"#{bytes(colour).hex()}" for colour in mixed.round().astype(np.uint8)]
