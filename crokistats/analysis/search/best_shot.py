"""Finding a player's best shot: survey each place, then race the promising shots under the player's real error."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from crokistats.analysis.objectives import Goal
from crokistats.analysis.search.survey import Survey, search_slips, side_of, top_speed
from crokistats.analysis.statistics.counting import measured
from crokistats.analysis.statistics.intervals import Estimate
from crokistats.engine.draws import stream_key
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Scene, hand_of
from crokistats.engine.threads import run_jobs
from crokistats.errors import InputError, listed
from crokistats.game.board import Board
from crokistats.game.position import Position
from crokistats.game.primitives import MAX_AIM, MAX_SPEED
from crokistats.game.rules import Rules
from crokistats.game.shot import Shot, as_place
from crokistats.players.player import Player, as_player

PLACE_STEP = 2  # degrees between the places searched: a third of a disc
QUICK = 0.25  # the effort for work that repeats a search hundreds of times

# The race: the survey's best shots each get a few tries, and the leaders are fine-tuned and get many more.
_ENTRANTS, _HEAT_DRAWS = 12, 256
_FINALISTS, _FINAL_DRAWS = 3, 1536


def arc_places(rules: Rules) -> list[float]:
    """The places that are searched by default: every second degree, and both ends."""
    steps = int(rules.max_place // PLACE_STEP)
    return sorted({-rules.max_place, rules.max_place, *(float(PLACE_STEP * k) for k in range(-steps, steps + 1))})


@dataclass(frozen=True)
class Search:
    """One player's search of one scene. `effort` multiplies the number of shots that it plays."""

    scene: Scene
    player: Player
    seed: int
    effort: float = 1.0
    check: Callable[[], None] = lambda: None  # called many times a second; it may raise, to stop the search

    def survey(self, place: float) -> Survey:
        self.check()
        return Survey.whole(self.scene, self.player, place, self.effort)

    def best_from(self, place: float, goal: Goal) -> Shot:
        survey = self.survey(place)
        return self.best_in(survey, survey.estimates(goal), goal)

    def best_in(self, survey: Survey, estimates: Floats, goal: Goal) -> Shot:
        return self.race(survey.peaks(estimates, _ENTRANTS)[0], goal)

    def best_anywhere(self, goals: Sequence[Goal], places: Sequence[float] | None = None) -> list[Shot]:
        """For each goal, the best shot from any place.

        Below full effort, every third place is surveyed, and then only the neighbours of the best two.
        """
        clear = self.clear_places(places)
        peaks: dict[int, list[tuple[Floats, Floats]]] = {}

        def look_from(index: int) -> list[tuple[Floats, Floats]]:
            survey = self.survey(clear[index])
            return [survey.peaks(survey.estimates(goal), 3) for goal in goals]

        def look(indexes: Sequence[int]) -> None:
            peaks.update(zip(indexes, run_jobs(look_from, indexes, "Searching the shooting line"), strict=True))

        look(range(0, len(clear), 1 if self.effort >= 1 else 3))
        near = {
            index + offset
            for goal in range(len(goals))
            for index in sorted(peaks, key=lambda index: -peaks[index][goal][1][0])[:2]
            for offset in (-1, 1)
        }
        look(sorted(near.intersection(range(len(clear))) - peaks.keys()))

        def final(goal: int) -> Shot:
            return self.best_among([found[goal] for found in peaks.values()], goals[goal])

        return run_jobs(final, range(len(goals)), "Choosing the best shots")

    def best_among(self, peaks: Sequence[tuple[Floats, Floats]], goal: Goal) -> Shot:
        """The best shot near the peaks of several surveys."""
        shots, heights = map(np.concatenate, zip(*peaks, strict=True))
        return self.race(shots[np.argsort(-heights, kind="stable")], goal, breadth=2)

    def clear_places(self, places: Sequence[float] | None = None) -> list[float]:
        clear = [place for place in places or arc_places(self.scene.rules) if self.scene.is_clear(place)]
        if not clear:
            raise InputError("Discs block every place asked for on the shooting line. Try other places.")
        return clear

    def race(self, shots: Floats, goal: Goal, breadth: int = 1) -> Shot:
        """The best shot near any of these, which come best first."""
        leaders = self._ranked(shots[: breadth * _ENTRANTS], goal, _HEAT_DRAWS)[: breadth * _FINALISTS]
        tuned = [Survey.close(self.scene, self.player, shot, self.effort).summit(goal) for shot in leaders]
        return Shot(*self._ranked(np.array([*tuned, leaders[0]]), goal, _FINAL_DRAWS)[0])

    def measure(self, shot: Shot, goal: Goal, n: int, *stream: str | float) -> Estimate:
        """The shot's rate on fresh draws: those that chose it would flatter it."""
        key = stream_key(self.seed, "measure", *stream)
        return measured(self.scene, self.player, shot, key, n, goal, self.check)

    def _ranked(self, shots: Floats, goal: Goal, draws: int) -> Floats:
        """Best first, on the same draws. Shots are rounded as they are printed, so that one can be typed back in."""
        hardest = min(top_speed(self.scene.board) / (1 + self.player.speed_bias), MAX_SPEED)
        aims, speeds = shots[:, 1].clip(-MAX_AIM, MAX_AIM).round(2), shots[:, 2].clip(0.001, hardest).round(3)
        shots, hand = np.column_stack([shots[:, 0], aims, speeds]), hand_of(self.player)
        slips = search_slips(hand, math.ceil(draws * self.effort), side_of(self.scene, shots[0, 0]))
        attempts = self.scene.try_shots(hand, shots, slips)
        ranked: Floats = shots[np.argsort(-goal.values(attempts).reshape(len(shots), -1).mean(axis=1), kind="stable")]
        return ranked


def search_for(
    position: Position | str,
    player: Player,
    goal: Goal,
    board: Board,
    rules: Rules | str,
    seed: int,
    effort: float = 1.0,
) -> Search:
    """The search for one goal, from the caller's arguments."""
    player = as_player(player)
    return Search(Scene(position, board, rules, hides="hide" in goal.tags), player, seed, effort)


def as_places(places: Iterable[float] | None, rules: Rules) -> list[float]:
    """The caller's `places` argument, checked."""
    if places is None:
        return arc_places(rules)
    return [as_place(place, rules) for place in listed("places", places, "places in degrees, such as [-40, 0, 40]")]
