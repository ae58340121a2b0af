"""Finding a player's best shot.

A grid search from each place finds promising shots. Successive halving then tries those under the
player's real error: all get a few attempts, and the leaders are tuned and get many more.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from crokistats.analysis.objectives import Objective, scene_for
from crokistats.analysis.search.grid import SEARCH_KEY, Peaks, ShotGrid, side_of, top_speed
from crokistats.analysis.search.tuning import is_steady, tuned
from crokistats.analysis.statistics.counting import summed
from crokistats.analysis.statistics.hand_ranges import shifts_by_hand
from crokistats.analysis.statistics.intervals import Estimate
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Attempts, Scene
from crokistats.engine.threads import run_jobs
from crokistats.errors import InputError, listed
from crokistats.game.position import Position
from crokistats.game.primitives import MAX_AIM, MAX_SPEED
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import PLACE_STEP, Shot, as_place
from crokistats.game.sight import start_point
from crokistats.players.player import Player, as_believed
from crokistats.reporting import stop_if_cancelled

QUICK = 0.6  # the effort for work that repeats a search hundreds of times
_CLOSE = 100.0  # mm from a place, within which a disc makes it quite unlike the next place

# The two stages of successive halving: how many shots enter each, and the draws that each gets.
_ENTRANTS = 10
_FIRST_DRAWS = 128
_FINALISTS = 3
_FINAL_DRAWS = (320, 1280)
# A peak does not enter if it is over this share of the way from the best estimate to the worst.
_HOPELESS = 0.5
# A shot drops out if it is more than this many standard errors behind the leader.
_BEATEN = 1.0
_PEAKS_FROM_A_PLACE = 3
# A search that has leads stops at their places if it comes within this share of a success of the
# best of them. If not, it tries places that are so many apart. Its grids have less effort.
_AS_WELL = 0.02
_LED_STEP = 5
_LED_EFFORT = 0.4


class Lead(NamedTuple):
    """What a search tells those of positions like its own: its highest peak, and from where."""

    height: float
    place: float


def arc_places(rules: Rules) -> list[float]:
    """Return the places searched by default: every second degree, and both ends of the line."""
    steps = int(rules.max_place // PLACE_STEP)
    even_places = {float(PLACE_STEP * step) for step in range(-steps, steps + 1)}
    return sorted({-rules.max_place, rules.max_place} | even_places)


@dataclass(frozen=True)
class Search:
    """One player's search of one scene. `effort` multiplies the number of shots that it plays.

    Its shots aim off for any bias of the player's, but for those of `best_unaided`.
    """

    scene: Scene
    player: Player
    effort: float = 1.0

    @classmethod
    def of(
        cls,
        position: Position | str,
        player: Player,
        objective: Objective,
        setting: Setting,
        effort: float = 1.0,
    ) -> "Search":
        """Return a search of a position, in a scene that works out just what is needed."""
        return cls(scene_for(position, setting, objective), player, effort)

    def grid_from(self, place: float) -> ShotGrid:
        """Return the grid of every aim and speed that is worth trying from `place`, played."""
        stop_if_cancelled()
        return ShotGrid(self.scene, self.player, place, self.effort)

    def best_from(self, place: float, objective: Objective) -> Shot:
        """Return the best shot for the objective from one place."""
        grid = self.grid_from(place)
        return self.best_in(grid, grid.estimates(objective), objective)

    def best_in(self, grid: ShotGrid, estimates: Floats, objective: Objective) -> Shot:
        """Return the best shot near a grid's peaks, given its `estimates` for the objective."""
        peaks = grid.peaks(estimates, _ENTRANTS, _HOPELESS * np.ptp(estimates))
        return self.successive_halving(peaks.shots, objective)

    def best_anywhere(
        self, objectives: Sequence[Objective], places: Sequence[float] | None = None
    ) -> list[Shot]:
        """Return each objective's best shot from any of `places`, or else the whole shooting line.

        Below full effort, only every third place is searched, and those close to a disc. Then so
        are the neighbours of the best two, until these have none left.
        """
        clear = self.clear_places(places)
        peaks: list[dict[int, Peaks]] = [{} for _ in objectives]
        self.climb(objectives, clear, self._first_places(clear), peaks, leaders=2)

        def best_for(number: int) -> Shot:
            return self.best_among(list(peaks[number].values()), objectives[number])

        return run_jobs(best_for, range(len(objectives)), "Choosing the best shots")

    def best_following(self, objective: Objective, leads: Sequence[Lead]) -> tuple[Shot, Lead]:
        """Return the best shot from anywhere and its own lead, given those of positions around.

        Their places are searched first, on coarser grids. If one does about as well as the best of
        them did, that settles it. Otherwise both ends and every fifth place are searched too. With
        no leads, or for a player so steady that one cell may decide a shot, it is `best_anywhere`.
        """
        clear = self.clear_places()
        peaks: dict[int, Peaks] = {}
        is_led = bool(leads) and not is_steady(self.player)
        search = replace(self, effort=_LED_EFFORT) if is_led else self

        def lead_from(wanted: set[int], leaders: int) -> Lead:
            search.climb([objective], clear, wanted, [peaks], leaders)
            best = _best_first(peaks)[0]
            return Lead(peaks[best].heights[0], clear[best])

        if not is_led:
            own = lead_from(self._first_places(clear), leaders=2)
            return self.best_among(list(peaks.values()), objective), own
        nearest = {int(np.abs(np.subtract(clear, lead.place)).argmin()) for lead in leads}
        own = lead_from(nearest, leaders=1)
        is_settled = own.height >= max(leads).height - _AS_WELL * objective.unit
        if not is_settled:
            spread = range(clear.index(own.place) % _LED_STEP, len(clear), _LED_STEP)
            own = lead_from({0, *spread, len(clear) - 1}, leaders=3)
        if not objective.was_met(own.height):  # there is nothing to tune
            return Shot(*self._playable(peaks[clear.index(own.place)].shots)[0]), own
        return self.best_among(list(peaks.values()), objective, 1 if is_settled else 2), own

    def _first_places(self, clear: Sequence[float]) -> set[int]:
        """Return the indexes of the places at which a search of the whole line begins."""
        return {
            index
            for index, place in enumerate(clear)
            if self.effort >= 1 or index % 3 == 0 or self._is_by_a_disc(place)
        }

    def climb(
        self,
        objectives: Sequence[Objective],
        clear: Sequence[float],
        wanted: set[int],
        peaks: Sequence[dict[int, Peaks]],
        leaders: int,
    ) -> None:
        """Search the `wanted` places, then the neighbours of the `leaders` until none is left.

        `peaks` has, by objective, those of each place that has been searched, by its index in
        `clear`. The new ones are added to it.
        """

        def peaks_from(index: int) -> list[Peaks]:
            grid = self.grid_from(clear[index])
            return [grid.peaks(grid.estimates(each), _PEAKS_FROM_A_PLACE) for each in objectives]

        while due := sorted(wanted.intersection(range(len(clear))).difference(peaks[0])):
            found = run_jobs(peaks_from, due, "Searching the shooting line")
            for number, by_place in enumerate(peaks):
                by_place.update(zip(due, (of_place[number] for of_place in found), strict=True))
            best = [index for by_place in peaks for index in _best_first(by_place)[:leaders]]
            wanted = {index + offset for index in best for offset in (-1, 1)}

    def best_unaided(
        self, objectives: Sequence[Objective], places: Sequence[float] | None = None
    ) -> list[Shot]:
        """Return the shots of `best_anywhere` for a player who does not know of their bias."""
        return replace(self, player=as_believed(self.player)).best_anywhere(objectives, places)

    def _is_by_a_disc(self, place: float) -> bool:
        start = start_point(place, self.scene.board)
        return any(math.dist(start, disc) < _CLOSE for disc in self.scene.position.discs)

    def best_among(
        self, peaks: Sequence[tuple[Floats, Floats]], objective: Objective, breadth: int = 2
    ) -> Shot:
        """Return the best shot near the `Peaks` of several grids."""
        shots, heights = map(np.concatenate, zip(*peaks, strict=True))
        return self.successive_halving(
            shots[np.argsort(-heights, kind="stable")], objective, breadth
        )

    def clear_places(self, places: Sequence[float] | None = None) -> list[float]:
        """Return those of `places`, or else of `arc_places`, that no disc blocks.

        It raises InputError if there are none.
        """
        places = places or arc_places(self.scene.rules)
        board = self.scene.board
        near_the_line = board.shooting_radius - 2 * board.disc_radius
        if all(math.hypot(*disc) < near_the_line for disc in self.scene.position.discs):
            return list(places)
        clear = [place for place in places if self.scene.is_clear(place)]
        if not clear:
            raise InputError(
                "Discs block every place asked for on the shooting line. Try other places."
            )
        return clear

    def successive_halving(self, shots: Floats, objective: Objective, breadth: int = 1) -> Shot:
        """Return the best shot near any of `shots`, by successive halving.

        `shots` are rows of place, aim and speed, with the most promising first. `breadth`
        multiplies the numbers of entrants and of finalists, and how far behind a finalist may be.
        """
        entrants = shots[: breadth * _ENTRANTS]
        survivors = self._survivors(entrants, objective, _FIRST_DRAWS, breadth)
        leaders = survivors[: breadth * _FINALISTS]
        finalists = [
            tuned(self.scene, self.player, shot, objective, self.effort) for shot in leaders
        ]
        if is_steady(self.player):  # the tuning may then have moved the leader to a mere speck
            finalists.append(leaders[0])
        for draws in _FINAL_DRAWS:
            finalists = list(self._survivors(np.array(finalists), objective, draws, breadth))
        return Shot(*finalists[0])

    def _survivors(self, shots: Floats, objective: Objective, draws: int, leniency: int) -> Floats:
        """Return the shots that are not clearly beaten, best first.

        Of shots that tie on every draw, only one stays.
        """
        if len(shots) == 1:
            return self._playable(shots)
        shots, values = self._tried(shots, objective, draws)
        behind = values[0] - values
        allowed = leniency * _BEATEN * behind.std(axis=1) / math.sqrt(behind.shape[1])
        is_kept = behind.mean(axis=1) <= allowed
        is_kept[1:] &= behind[1:].any(axis=1)
        survivors: Floats = shots[is_kept]
        return survivors

    def measure(self, shot: Shot, objective: Objective, n: int, *stream: str | float) -> Estimate:
        """Return a shot's rate or mean, with its interval, from `n` fresh draws.

        `stream` names those draws. The ones that chose the shot would flatter it (selection bias).
        """

        def sums(attempts: Attempts) -> tuple[float, float]:
            """Return the sum of the attempts' values, and the sum of their squares."""
            values = objective.values(attempts)
            if values.dtype == bool:
                successes = int(np.count_nonzero(values))
                return successes, successes
            return values.sum(), np.square(values).sum()

        key = self.scene.setting.key("measure", *stream)
        total, squares = summed(self.scene, self.player, shot, n, key, sums)
        return objective.estimate_from_sums(total, squares, n)

    def shifts(self, shot: Shot, objective: Objective, shots_in_cell: int = 1) -> Floats:
        """Return how far each possible hand's rate or mean is above the typical hand's."""
        return shifts_by_hand(self.scene, self.player, shot, objective.values, shots_in_cell)[:, 0]

    def ranked(self, shots: Floats, objective: Objective, draws: int) -> Floats:
        """Return the rows of `shots`, best first.

        Each is tried on the same quasi-Monte Carlo draws, of which there are `draws` × effort.
        """
        return self._tried(shots, objective, draws)[0]

    def _tried(self, shots: Floats, objective: Objective, draws: int) -> tuple[Floats, Floats]:
        """Return what `ranked` does, and a row of each shot's values."""
        side = side_of(self.scene, shots[0, 0])
        shots = self._playable(shots)
        count = math.ceil(draws * self.effort)
        attempts = self.scene.sample(self.player, shots, count, SEARCH_KEY, side=side, quasi=True)
        values = objective.values(attempts).reshape(len(shots), -1).astype(float)
        best_first = np.argsort(-values.mean(axis=1), kind="stable")
        return shots[best_first], values[best_first]

    def _playable(self, shots: Floats) -> Floats:
        """Return shots clipped to what may be played.

        They are rounded as they are printed, so that a shot that is typed back in is the same one.
        """
        hardest = min(top_speed(self.scene.board) / (1 + self.player.speed_bias), MAX_SPEED)
        aims = shots[:, 1].clip(-MAX_AIM, MAX_AIM).round(2)
        speeds = shots[:, 2].clip(0.001, hardest).round(3)
        return np.column_stack([shots[:, 0], aims, speeds])


def _best_first(peaks: Mapping[int, Peaks]) -> list[int]:
    """Return the indexes of the places that have been searched, by their highest peaks."""
    return sorted(peaks, key=lambda index: -peaks[index].heights[0])


def as_places(places: Iterable[float] | None, rules: Rules) -> list[float]:
    """Return the caller's `places` as a checked list of degrees, or `arc_places` for None."""
    if places is None:
        return arc_places(rules)
    return [
        as_place(place, rules)
        for place in listed("places", places, "places in degrees, such as [-40, 0, 40]")
    ]
