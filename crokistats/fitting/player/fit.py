"""A fitted player. `from_records.py` makes one from a caller's file."""

import functools
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from crokistats.analysis.compare import PAIRS, as_options, compare_options
from crokistats.analysis.objectives import GoalLike, as_objective
from crokistats.analysis.results import Result
from crokistats.analysis.simulate import ATTEMPTS, count_attempts
from crokistats.analysis.statistics.intervals import Estimate
from crokistats.engine.scene import Scene
from crokistats.fitting.player.batches import ShotsLeftOut
from crokistats.fitting.player.checks import checks_of, checks_table
from crokistats.fitting.player.information import next_drill
from crokistats.fitting.player.posterior import ParameterRow, Posterior
from crokistats.game.position import Position, as_position
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot, as_shot
from crokistats.messages import Message, as_message
from crokistats.players.player import Player
from crokistats.players.possible import RANGE_HANDS, as_player_count, possible_players
from crokistats.players.profile import RATE, as_stored, save_profile
from crokistats.presentation import describe, draw, frame

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class FitQuestion(NamedTuple):
    """The checked arguments of `fit`.

    `source` is the name of the file, and `context` the one that was fitted.
    """

    source: str
    name: str
    context: str
    setting: Setting


class Fit(Result):
    """A player fitted to their records, as `fit` returns it.

    Print it for the same in a player's words. A Fit can be given wherever a player is asked for.

    Attributes:
        question: What was asked: the file's name as `source`, the player's `name`, `context` and
            `setting`.
        name: The player's name, as the record spells it.
        player: The Player who stands for the record. They are known in part, so their rates carry a
            range.
        table: A row for each parameter. It has the `estimate`, the 95% interval `low` to `high`,
            whether it was `decided_by` "data" or the "prior", and the `n` shots (or rounds) behind
            it. `open_twenty` is the rate as played, and `takeout_drill` that of the standard
            takeout drill. Where the sheet has several lanes or contexts, rows such as
            `open_twenty_left` and `open_twenty_match` follow.
        notes: The sentences of `left_out`, and then those on how the file was read.
        posterior: The sample of possible players behind all this. It is for the package's own use,
            and may change.

    Example:
        A bare count of 20s tells the rate, but not whether the misses come from aim or from weight.

        >>> import pandas as pd
        >>> found = cs.fit(pd.DataFrame({"attempts": [100], "made": [60]}))
        >>> found.table["decided_by"][["open_twenty", "aim_sd"]].tolist()
        ['data', 'prior']
    """

    _PARTS = "name player table checks left_out next_drill"

    def __init__(
        self, source: str, name: str, posterior: Posterior, reading: tuple[str, ...] = ()
    ) -> None:
        self.question = FitQuestion(source, name, str(posterior.context), posterior.setting)
        self.posterior = posterior
        self.name = name
        self.player = posterior.player
        self.rows = {row.parameter: row for row in posterior.rows()}
        self.notes = (*self.left_out, *reading)

    @functools.cached_property
    def table(self) -> "pd.DataFrame":
        return frame(list(self.rows.values()), index="parameter")

    @functools.cached_property
    def checks(self) -> "pd.DataFrame":
        """Each count on the sheet, beside what the fitted players give.

        A row has what was `seen` and `expected` in `n` shots, the 95% interval `low` to `high`, and
        whether the count `agrees`.
        """
        return checks_table(checks_of(self.posterior))

    @functools.cached_property
    def next_drill(self) -> str:
        """The drill that would teach the fit most, in words."""
        return describe(next_drill(self.posterior))

    @property
    def left_out(self) -> tuple[str, ...]:
        """Sentences on what the fit could not use, and why."""
        return tuple(map(str, left_out_of(self)))

    def draws(self, n: int = RANGE_HANDS) -> list[Player]:
        """Return players who could each have made this record: draws from the posterior.

        Args:
            n: The number of players, up to 10,000. Among many hundreds, some come more than once.
        """
        return possible_players(self.player, as_player_count(n), self.question.setting)

    def rates(
        self,
        position: Position | str,
        shot: Shot,
        *,
        rules: Rules | str = "tournament",
        seed: int | None = None,
    ) -> "pd.DataFrame":
        """Return the table of `tally`, with its intervals widened for doubt about the player.

        The shot is played on the board of the fit.

        Args:
            position: The discs on the board: a Position, or text such as "opp 15 @ 2:00".
            shot: The Shot that the player intends.
            rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
            seed: The seed of the random draws. By default, that of the fit.
        """
        from crokistats.frames import tag_table  # A phone makes a fit, and has no pandas.

        setting = self._setting(rules, seed)
        scene = Scene(as_position(position, setting.board), setting)
        return _widened(tag_table(count_attempts(scene, self.player, as_shot(shot), ATTEMPTS)))

    def compare(
        self,
        position: Position | str,
        goal: GoalLike,
        options: Iterable[float | Shot],
        *,
        rules: Rules | str = "tournament",
        seed: int | None = None,
    ) -> "pd.DataFrame":
        """Return the table of `cs.compare`, with its intervals widened for doubt about the player.

        The shots are played on the board of the fit.

        Args:
            position: The discs on the board: a Position, or text such as "opp 15 @ 2:00".
            goal: A tag such as "twenty"; an expression such as "takeout and points >= 30"; "points"
                or "safety", for which `rate` holds the mean; or a function from the table of
                `simulate` to truths or numbers.
            options: Whole Shots, or places in degrees along the shooting line, right of the middle.
                A place stands for the best shot from there.
            rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
            seed: The seed of the random draws. By default, that of the fit.
        """
        from crokistats.frames import comparison_table

        setting = self._setting(rules, seed)
        comparison = compare_options(
            as_position(position, setting.board),
            self.player,
            as_objective(goal),
            as_options(options, setting.rules),
            PAIRS,
            setting,
        )
        table = _widened(comparison_table(comparison))
        return _widened(table, prefix="difference_")

    def save(self, path: str | Path) -> None:
        """Write the profile: the player, with the fit's board, intervals and possible hands.

        `Player.load` reads it, and it can be given wherever a player is asked for.

        Args:
            path: The file to write, such as "me.json".
        """
        save_profile(path, self.player, self.posterior.board, summary_of(self))

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the mixes of aim and weight error that fit the record, and return the axes.

        The five levels are drawn beside them.

        Args:
            ax: The matplotlib axes to draw on. By default, a new figure.
        """
        return draw(self, ax)

    def _setting(self, rules: Rules | str, seed: int | None) -> Setting:
        """Return the fit's board under these rules, with this seed or else the fit's own."""
        own = self.question.setting
        return Setting.of(own.board, rules, own.seed if seed is None else seed)


def _widened(table: "pd.DataFrame", prefix: str = "") -> "pd.DataFrame":
    """Return a table whose interval, in the columns with this prefix, holds the hands' range."""
    low = table[[f"{prefix}low", f"{prefix}hand_low"]]
    high = table[[f"{prefix}high", f"{prefix}hand_high"]]
    return table.assign(**{f"{prefix}low": low.min(axis=1), f"{prefix}high": high.max(axis=1)})


def parameter_estimate(found: Fit, parameter: str = RATE) -> Estimate:
    """Return the estimate in one row of a fit's table, which by default is the open-20 rate."""
    row = found.rows[parameter]
    return Estimate(float(row.estimate), float(row.low), float(row.high), int(row.n))


def left_out_of(found: Fit) -> tuple[Message, ...]:
    """Return `Fit.left_out` as messages."""
    skill = found.posterior.skill
    return tuple(map(as_message, skill.left_out)) if skill else found.posterior.batches.notes


def unused_shots(found: Fit) -> list[ShotsLeftOut]:
    """Return a fit's notes on the shots that it could not use, without those on assumptions."""
    return [message for message in left_out_of(found) if isinstance(message, ShotsLeftOut)]


def summary_of(found: Fit) -> dict[str, Any]:
    """Return what a profile keeps of a fit, beside its player and its board."""
    dates = [
        batch.date.date()
        for part in found.posterior.evidence
        for batch in part.batches
        if batch.date is not None
    ]
    if (skill := found.posterior.skill) and skill.last_date:
        dates.append(skill.last_date)
    return {
        "name": found.name,
        "context": found.posterior.context,
        "lane": found.posterior.batches.lane,
        "last_date": f"{max(dates):%Y-%m-%d}" if dates else None,
        "parameters": {name: _as_stored(row) for name, row in found.rows.items()},
        "hands": as_stored(found.draws()),
    }


def _as_stored(row: ParameterRow) -> dict[str, object]:
    figures = np.round([row.estimate, row.low, row.high], 5).tolist()
    rounded = dict(zip(("estimate", "low", "high"), figures, strict=True))
    return {**rounded, "decided_by": row.decided_by.value, "n": int(row.n)}
