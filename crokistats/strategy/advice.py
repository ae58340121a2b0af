"""The shots that do most to win the round, as a few distinct plans."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from crokistats.analysis.objectives import Goal, as_goal
from crokistats.analysis.results import Drawn
from crokistats.analysis.search.best_shot import Search, arc_places
from crokistats.analysis.simulate import as_attempts
from crokistats.analysis.statistics.intervals import mean_of, within
from crokistats.analysis.statistics.paired import SEARCH_DOUBT, mirrored_pairs, pairs_estimate, verdicts
from crokistats.engine.draws import stream_key
from crokistats.engine.layout import Floats, blank
from crokistats.engine.scene import Attempts, hand_of, slips_of
from crokistats.engine.threads import run_jobs
from crokistats.engine.value.network import LOSS, TIE, WIN, Stakes
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.engine.value.weights import network_for, round_points
from crokistats.game.board import DEFAULT_BOARD, Board
from crokistats.game.position import Position, as_position
from crokistats.game.primitives import TWENTY_POINTS
from crokistats.game.round_state import Situation, as_situation
from crokistats.game.rules import Rules
from crokistats.game.shot import SHOT_COLUMNS, Shot
from crokistats.players.player import DEFAULT_LEVEL, Player
from crokistats.strategy.plans import LAST_RESORTS, plan_goals, plan_of
from crokistats.strategy.seating import Seating, Side
from crokistats.strategy.styles import BOTH_BEST

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PAIRS = 5_000
MOST_PLANS = 5
_EFFORT = 0.3  # for each place; the winners are then tuned at full effort
_ARC_DRAWS = 2_000
_PLAN_BONUS = 1.0  # of a won round, for coming off: it steers a search to a well-valued shot of one plan
_SAME_SHOT = (6.0, 2.0, 0.15)  # two plans this near in place, aim and share of speed are one
_VALUE_DOUBT = 0.01  # of a won round: plans closer than this are within the learned value's own error


@dataclass(frozen=True, eq=False, repr=False)
class Advice(Drawn):
    """What `advise` found.

    table: distinct plans, best first. `plan` in words, and its `place`, `aim` and `speed`. The chances to `win`
        (`win_low` to `win_high`), `tie` and `loss`. `value`, from `low` to `high`: the round's expected points,
        2 for a win and 1 for a tie, or under the classic rules mine less theirs. How often the plan itself
        `works`. `n` draws. `difference` in value from the best, its interval and the `verdict`, as in `compare`.
    places: the best shot from each place, with its `win`, `tie`, `loss`, `value`, `low`, `high` and `n`.
    """

    table: pd.DataFrame
    places: pd.DataFrame
    _search: Search
    _situation: Situation

    @property
    def best(self) -> Shot:
        return Shot(*self.table[SHOT_COLUMNS].iloc[0])

    def __repr__(self) -> str:
        from crokistats.words.advice import advice_words

        return advice_words(self)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the shooting line by the chance to win, and the plans beside it; on a given `ax`, only the board."""
        from crokistats.plots.advice import plot_advice

        return plot_advice(self, ax)


def advise(
    position: Position | str,
    player: Side,
    opponent: Side | None = None,
    twenties: tuple[int, int] = (0, 0),
    discs_left: tuple[int, int] | None = None,
    *,
    n: int = PAIRS,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Advice:
    """Search the player's shots for those that most often win this round against this opponent.

    `discs_left` counts the disc in hand, so theirs equals mine, or is one fewer when I have the hammer; by
    default it is the most that the rules and the position allow. In doubles it counts both partners' discs, and
    a side may be two players, the next to shoot first. The opponent is competitive unless given.
    """
    position, n = as_position(position, board), as_attempts(n)
    rival = Player.level(DEFAULT_LEVEL, board=board) if opponent is None else opponent
    seating = Seating.of(player, rival, BOTH_BEST, board, rules)
    situation = as_situation(position, twenties, discs_left, seating.rules)
    search = Search(valued_scene(position, seating, situation), seating.players[0], seed, _EFFORT)
    value = Goal("value", frozenset(), None, TWENTY_POINTS if seating.rules.scoring == "difference" else 2)

    arc, planned = _search_line(search, value)
    leaders = _best_of_each_plan([*arc, *planned])
    tuned = replace(search, effort=1.0).race(np.array([astuple(leaders[0].shot)]), value)
    leaders = _best_of_each_plan([_trial(search, tuned), *leaders])
    table = _plan_table(search, value, leaders, n, _VALUE_DOUBT if sum(situation.discs_left) > 1 else 0)
    rows = [(*astuple(trial.shot), *_outlook_row(trial.outlooks, value, seating.rules)) for trial in arc]
    places = pd.DataFrame(rows, columns=[*SHOT_COLUMNS, *_OUTLOOK_COLUMNS]).set_index("place")
    places = places.reindex(arc_places(seating.rules)).fillna({"n": 0}).astype({"n": int}).reset_index()
    return Advice(table, places, search, situation)


def valued_scene(position: Position, seating: Seating, situation: Situation) -> ValuedScene:
    stakes: Stakes = blank(Stakes)
    stakes.twenty_lead, stakes.shots_left = situation.twenties[0] - situation.twenties[1], sum(situation.discs_left) - 1
    stakes.skills[:] = seating.skills
    return ValuedScene(position, seating.board, seating.rules, network_for(seating.rules), stakes)


class _Trial(NamedTuple):
    """A shot, and what it did on draws that every trial shares."""

    shot: Shot
    plan: str
    goal: str
    worth: float
    outlooks: Floats


def _trial(search: Search, shot: Shot) -> _Trial:
    hand = hand_of(search.player)
    attempts = search.scene.try_shots(
        hand, np.array([astuple(shot)]), slips_of(hand, stream_key(search.seed, "trial"), _ARC_DRAWS)
    )
    return _Trial(
        shot, *plan_of(attempts, bool(search.scene.position.theirs)), attempts.points.mean(), attempts.details
    )


class _PlanGoal(Goal):
    def values(self, attempts: Attempts) -> Any:
        return attempts.points + _PLAN_BONUS * self.unit * super().values(attempts)


def _search_line(search: Search, value: Goal) -> tuple[list[_Trial], list[_Trial]]:
    """The best-valued shot from each place, and the best-valued way to try each plan."""
    goals = [
        _PlanGoal(goal.text, goal.tags, goal.test, value.unit)
        for goal in map(as_goal, plan_goals(bool(search.scene.position.theirs)))
    ]
    places = search.clear_places()

    def look_from(index: int) -> tuple[_Trial, list[tuple[Floats, Floats]]]:
        survey = search.survey(places[index])
        peaks = [survey.peaks(survey.estimates(goal), 2) for goal in goals if index % 2 == 0]
        return _trial(search, search.best_in(survey, survey.estimates(value), value)), peaks

    def best_at(goal: int) -> _Trial:
        return _trial(search, search.best_among([peaks[goal] for _, peaks in found if peaks], goals[goal]))

    found = run_jobs(look_from, range(len(places)), "Searching the shooting line")
    return [trial for trial, _ in found], run_jobs(best_at, range(len(goals)), "Weighing the plans")


def _best_of_each_plan(trials: Sequence[_Trial]) -> list[_Trial]:
    leaders: dict[str, _Trial] = {}
    for trial in sorted(trials, key=lambda trial: -trial.worth):
        if not any(_are_alike(trial.shot, leader.shot) for leader in leaders.values()):
            leaders.setdefault(trial.plan, trial)
    return list(leaders.values())


def _are_alike(one: Shot, other: Shot) -> bool:
    gaps = np.abs([one.place - other.place, one.aim - other.aim, one.speed / other.speed - 1])
    return bool((gaps <= _SAME_SHOT).all())


_OUTLOOK_COLUMNS = ["win", "tie", "loss", "value", "low", "high", "n", "win_low", "win_high"]


def _outlook_row(outlooks: Floats, value: Goal, rules: Rules) -> tuple[float, ...]:
    least, most = (-np.inf, np.inf) if rules.scoring == "difference" else (0, 2)
    points = mean_of(round_points(outlooks, rules), (max(least, -value.unit), value.unit))
    win = within(mean_of(outlooks[WIN], (0, 1)), 0, 1)
    return *outlooks[[WIN, TIE, LOSS]].mean(axis=1), *within(points, least, most), win.low, win.high


def _plan_table(search: Search, value: Goal, leaders: list[_Trial], n: int, doubt: float) -> pd.DataFrame:
    """Measured afresh, because the draws that picked the leaders flatter them."""

    def measured(trial: _Trial) -> Floats:
        goal = as_goal(trial.goal)
        return mirrored_pairs(search, trial.shot, lambda tries: np.vstack([tries.details, goal.values(tries)]), n)

    leaders = [trial for rank, trial in enumerate(leaders) if rank == 0 or trial.plan not in LAST_RESORTS][:MOST_PLANS]
    pairs, rules = run_jobs(measured, leaders, "Comparing the plans"), search.scene.rules
    rows = [
        (
            trial.plan,
            *astuple(trial.shot),
            *_outlook_row(its[:-1], value, rules),
            *pairs_estimate(its[-1], as_goal(trial.goal))[:3],
        )
        for trial, its in zip(leaders, pairs, strict=True)
    ]
    table = pd.DataFrame(rows, columns=["plan", *SHOT_COLUMNS, *_OUTLOOK_COLUMNS, "works", "works_low", "works_high"])
    judged = verdicts([round_points(its, rules) for its in pairs], value.unit, SEARCH_DOUBT + doubt)
    return table.join(judged).loc[judged.index].reset_index(drop=True)
