"""The shots that do most to win the round, as a few distinct plans."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crokistats.analysis.objectives import Objective, RoundObjective, as_objective
from crokistats.analysis.results import DrawnResult
from crokistats.analysis.search.best_shot import Search, arc_places
from crokistats.analysis.simulate import as_attempts
from crokistats.analysis.statistics.intervals import clipped, mean_of
from crokistats.analysis.statistics.paired import SEARCH_DOUBT, mirrored_pairs, verdicts
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Attempts
from crokistats.engine.threads import run_jobs
from crokistats.engine.value.network import LOSS, TIE, WIN, round_value
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.position import Position
from crokistats.game.round_state import RoundState, state_to_shoot_in
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import SHOT_COLUMNS, Shot
from crokistats.players.player import DEFAULT_LEVEL, Player
from crokistats.strategy.plans import LAST_RESORTS, plan_goals, plan_of
from crokistats.strategy.seating import Seating, Side
from crokistats.strategy.styles import BOTH_BEST

if TYPE_CHECKING:
    from matplotlib.axes import Axes


PAIRS = 5_000
MOST_PLANS = 5
PLACE_EFFORT = 0.3  # for each place; the winners are then tuned at full effort
_ARC_DRAWS = 2_000
_PLAN_BONUS = 1.0  # of a won round, for coming off: it steers a search to a well-valued shot of one plan
_SAME_SHOT = (6.0, 2.0, 0.15)  # two plans this near in place, aim and share of speed are one
_VALUE_DOUBT = 0.01  # of a won round: plans closer than this are within the learned value's own error


class AdviceQuestion(NamedTuple):
    """The checked arguments of `advise`.

    `partners` are mine and theirs. In singles they are the player and the opponent again.
    """

    state: RoundState
    player: Player
    opponent: Player
    partners: tuple[Player, ...]
    n: int
    setting: Setting

    @property
    def position(self) -> Position:
        return self.state.position


@dataclass(frozen=True, eq=False, repr=False)
class Advice(DrawnResult):
    """The shots that do most to win a round, as `advise` returns them.

    Attributes:
        question: What was asked: the round's `state`, the `player`, `opponent`, `partners`, `n` and `setting`.
        table: A row for each of up to five distinct plans, best first. It has the `plan` in words, and its `place`,
            `aim` and `speed`. `win` (from `win_low` to `win_high`), `tie` and `loss` are the chances for the round.
            `value` (from `low` to `high`) is the round's expected points, 2 for a win and 1 for a tie, or under the
            classic rules mine less theirs. `works` (from `works_low` to `works_high`) is how often the plan itself
            comes off, and `n` counts the draws. The `difference` in value from the best, its interval and the `verdict`
            are as in `compare`.
        places: The best shot from each place, with its `win`, `tie`, `loss`, `value`, `low`, `high`, `n`, `win_low` and
            `win_high`. A place that a disc blocks has NaN and an `n` of 0.

    Example:
        >>> advice = cs.advise("opp 10 @ 6:00", "expert", discs_left=(1, 0), n=200)
        >>> top = advice.table.iloc[0]
        >>> print(top["verdict"], round(top["win"] + top["tie"] + top["loss"], 3), advice.best.place == top["place"])
        best 1.0 True
    """

    question: AdviceQuestion
    table: pd.DataFrame
    places: pd.DataFrame
    _PARTS = "best table places"

    @property
    def best(self) -> Shot:
        """The shot of the best plan."""
        return Shot(*self.table[SHOT_COLUMNS].iloc[0])

    def __str__(self) -> str:
        from crokistats.words.advice import advice_words

        return advice_words(self)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the shooting line coloured by the chance to win, and return the board's axes.

        Args:
            ax: The matplotlib axes to draw the board on. By default a new figure, with the plans beside the board.
        """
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
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Advice:
    """Return the player's shots that do most to win this round against this opponent, as a few distinct plans.

    Args:
        position: The discs on the board: a Position, or text such as "opp 15 @ 2:00".
        player: Who shoots: a Player, a Fit, a level such as "expert", a rate such as "64%" or 0.64, or the path of a
            profile, sheet or match file. A list of two makes it doubles, with the one to shoot now first.
        opponent: The other side, in any of the forms of `player`, with the next to shoot first. By default,
            "competitive".
        twenties: The 20s so far, `(mine, theirs)`.
        discs_left: The discs still to be shot, `(mine, theirs)`, with the one in my hand. Theirs equals mine, or is one
            fewer when I have the hammer. In doubles it counts both partners' discs. By default, the most that the rules
            and the position allow.
        n: The number of draws, and so of mirrored pairs of attempts, that measure each plan.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
        seed: The seed of the random draws. The same seed gives the same result.

    Example:
        With the round's last shot and 30 points behind, only a takeout with a 20 can even tie.

        >>> advice = cs.advise("opp 10 @ 6:00", "expert", twenties=(0, 1), discs_left=(1, 0), n=200)
        >>> best = advice.table.iloc[0]
        >>> print(best["win"], best["tie"] > 0)
        0.0 True
    """
    n, opponent = as_attempts(n), DEFAULT_LEVEL if opponent is None else opponent
    seating = Seating.of(player, opponent, BOTH_BEST, Setting.of(board, rules, seed))
    setting, (me, them, *partners) = seating.setting, seating.players
    state = state_to_shoot_in(position, twenties, discs_left, setting)
    search = Search(ValuedScene(state, setting, seating.skills), me, PLACE_EFFORT)
    value = RoundObjective(by_difference=setting.rules.by_difference)

    arc, planned = _search_line(search, value)
    leaders = _best_of_each_plan([*arc, *planned])
    tuned = replace(search, effort=1.0).race(np.array([astuple(leaders[0].shot)]), value)
    leaders = _best_of_each_plan([_trial(search, tuned), *leaders])
    table = _plan_table(search, value, leaders, n, _VALUE_DOUBT if sum(state.discs_left) > 1 else 0)
    rows = [(*astuple(trial.shot), *_outlook_row(trial.outlooks, value)) for trial in arc]
    places = pd.DataFrame(rows, columns=[*SHOT_COLUMNS, *_OUTLOOK_COLUMNS]).set_index("place")
    places = places.reindex(arc_places(setting.rules)).fillna({"n": 0}).astype({"n": int}).reset_index()
    return Advice(AdviceQuestion(state, me, them, tuple(partners), n, setting), table, places)


class _Trial(NamedTuple):
    """A shot, and what it did on draws that every trial shares.

    Attributes:
        plan, goal: What the shot tries to do, in words and as a goal's text.
        worth: The mean value of the round after it.
        outlooks: For each attempt, how the round is then expected to end.
    """

    shot: Shot
    plan: str
    goal: str
    worth: float
    outlooks: Floats


def _trial(search: Search, shot: Shot) -> _Trial:
    """Return what a shot does on the shared draws, and the plan that describes it."""
    scene = search.scene
    attempts = scene.sample(search.player, shot, _ARC_DRAWS, scene.setting.key("trial"))
    return _Trial(shot, *plan_of(attempts, bool(scene.position.theirs)), attempts.values.mean(), attempts.outlooks)


@dataclass(frozen=True, kw_only=True)
class _PlanObjective(RoundObjective):
    """The round's value, with a bonus for an attempt at which one plan comes off."""

    plan: Objective

    def values(self, attempts: Attempts) -> NDArray[Any]:
        values: Floats = attempts.values + _PLAN_BONUS * self.unit * self.plan.values(attempts)
        return values


def _search_line(search: Search, value: RoundObjective) -> tuple[list[_Trial], list[_Trial]]:
    """Return the best-valued shot from each place, and the best-valued way to try each plan."""
    goals, places = plan_goals(bool(search.scene.position.theirs)), search.clear_places()
    plans = [_PlanObjective(by_difference=value.by_difference, plan=as_objective(goal)) for goal in goals]

    def look_from(index: int) -> tuple[_Trial, list[tuple[Floats, Floats]]]:
        survey = search.survey(places[index])
        peaks = [survey.peaks(survey.estimates(plan), 2) for plan in plans if index % 2 == 0]
        return _trial(search, search.best_in(survey, survey.estimates(value), value)), peaks

    def best_at(number: int) -> _Trial:
        return _trial(search, search.best_among([peaks[number] for _, peaks in found if peaks], plans[number]))

    found = run_jobs(look_from, range(len(places)), "Searching the shooting line")
    return [trial for trial, _ in found], run_jobs(best_at, range(len(plans)), "Weighing the plans")


def _best_of_each_plan(trials: Sequence[_Trial]) -> list[_Trial]:
    """Return the best-valued trial of each plan, best first, leaving out any whose shot is like a better one's."""
    leaders: dict[str, _Trial] = {}
    for trial in sorted(trials, key=lambda trial: -trial.worth):
        if not any(_are_alike(trial.shot, leader.shot) for leader in leaders.values()):
            leaders.setdefault(trial.plan, trial)
    return list(leaders.values())


def _are_alike(one: Shot, other: Shot) -> bool:
    """Return whether two shots are so near in place, aim and speed that they count as one."""
    gaps = np.abs([one.place - other.place, one.aim - other.aim, one.speed / other.speed - 1])
    return bool((gaps <= _SAME_SHOT).all())


_OUTLOOK_COLUMNS = ["win", "tie", "loss", "value", "low", "high", "n", "win_low", "win_high"]


def _outlook_row(outlooks: Floats, value: RoundObjective) -> tuple[float, ...]:
    """Return the `_OUTLOOK_COLUMNS` of one shot's attempts."""
    win = clipped(mean_of(outlooks[WIN], (0, 1)), 0, 1)
    return *outlooks[[WIN, TIE, LOSS]].mean(axis=1), *value.estimate_from_outlooks(outlooks), win.low, win.high


def _plan_table(search: Search, value: RoundObjective, leaders: list[_Trial], n: int, doubt: float) -> pd.DataFrame:
    """Return `Advice.table`. The plans are measured afresh, because the draws that picked them flatter them."""

    def measured(trial: _Trial) -> tuple[Floats, tuple[Any, ...]]:
        plan = as_objective(trial.goal)
        pairs = mirrored_pairs(
            search.scene, search.player, trial.shot, lambda tries: np.vstack([tries.outlooks, plan.values(tries)]), n
        )
        outlooks, works = pairs[:-1], plan.estimate(pairs[-1])
        row = trial.plan, *astuple(trial.shot), *_outlook_row(outlooks, value), works.rate, works.low, works.high
        return round_value(outlooks, value.by_difference), row

    leaders = [trial for rank, trial in enumerate(leaders) if rank == 0 or trial.plan not in LAST_RESORTS][:MOST_PLANS]
    values, rows = zip(*run_jobs(measured, leaders, "Comparing the plans"), strict=True)
    table = pd.DataFrame(rows, columns=["plan", *SHOT_COLUMNS, *_OUTLOOK_COLUMNS, "works", "works_low", "works_high"])
    judged = verdicts(values, value.unit, SEARCH_DOUBT + doubt)
    return table.join(judged).loc[judged.index].reset_index(drop=True)
