"""The player whom a report is for, and how much is known of them."""

import dataclasses
import functools
import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from crokistats.engine.layout import Floats
from crokistats.errors import InputError, quoted
from crokistats.fitting.player import findings
from crokistats.fitting.player.doubt import profile_draws
from crokistats.fitting.player.findings import Lean, parameter_estimate
from crokistats.fitting.player.fit import Fit, fit
from crokistats.fitting.player.knacks import Knack, knacks_of
from crokistats.fitting.player.sources import PlayerRecords, RecordSource, as_record
from crokistats.game.board import Board
from crokistats.game.setting import Setting
from crokistats.players.player import TYPICAL, Player
from crokistats.players.profile import RATE, Fitted, Profile
from crokistats.players.scaling import rate_as_played, with_spreads_scaled
from crokistats.players.sources import PlayerLike, Who, open_player, pick_player
from crokistats.records.practice.choices import ColumnChoices
from crokistats.records.shots.reader import ShotRecord
from crokistats.text import LONGEST_NAME, as_name

_LOPSIDED = 1.25  # times the typical ratio of aim's error to weight's


@dataclass(frozen=True, eq=False)
class Pupil:
    """The player whom a report is for, with the evidence about them.

    Without a `fit`, the player is taken as given, though a `profile` may still say what an earlier fit found.
    """

    name: str
    player: Player
    fit: Fit | None
    board: Board
    profile: Profile | None = None
    notes: tuple[str, ...] = ()  # on how a sheet was read, or a profile moved to this board
    shots: ShotRecord | None = None  # the rounds that they were fitted to, in which their seat is the fit's name

    @property
    def rate(self) -> float:
        """The estimated open-20 rate, from 0 to 1."""
        return self.open_twenty.estimate

    @functools.cached_property
    def open_twenty(self) -> Fitted:
        """The open-20 rate, with its 95% interval and sample size."""
        return self.measured(RATE)

    @property
    def counted(self) -> str:
        """The plural noun for what `open_twenty.n` counts, such as `shots` or `rounds`."""
        if self.fit:
            return "rounds" if self.fit.posterior.skill else "shots"
        return "shots or rounds"  # a profile does not say

    def measured(self, parameter: str) -> Fitted:
        """Return the estimate, interval and sample size of the open-20 rate or of a field of `Player`.

        A value that was given rather than fitted has an interval of no width, and an `n` of 0.
        """
        if self.fit:
            return Fitted(*parameter_estimate(self.fit, parameter))
        if self.profile and parameter in self.profile.decided:
            return self.profile.decided[parameter]
        given = rate_as_played(self.player, self.board) if parameter == RATE else getattr(self.player, parameter)
        return Fitted(given, given, given, 0)

    def knows(self, parameter: str) -> bool:
        """Return whether a parameter's value is the player's own, and not assumed from a typical player.

        A player given as a level or a rate has only assumptions.
        """
        if self.fit:
            return self.fit.posterior.is_decided(parameter)
        if self.profile and self.profile.decided:
            return parameter in self.profile.decided
        return not _is_typical(self.player)

    @property
    def weaker_half(self) -> str:
        """Which of aim and weight is the weaker: `AIM`, `WEIGHT`, `EVEN` or `UNKNOWN` of `findings`."""
        if self.fit:
            return findings.weaker_half(self.fit.posterior)
        if not self.knows("aim_sd"):
            return findings.UNKNOWN
        aim, weight = self.player.aim_sd / TYPICAL.aim_sd, self.player.speed_sd / TYPICAL.speed_sd
        return (
            findings.AIM if aim > _LOPSIDED * weight else findings.WEIGHT if weight > _LOPSIDED * aim else findings.EVEN
        )

    @property
    def leans(self) -> list[Lean]:
        """The player's biases of aim and weight whose intervals exclude zero."""
        if self.fit:
            return findings.leans(self.fit.posterior)
        sizes = {name: self.measured(name) for name in findings.LEAN_WAYS if self.knows(name)}
        return [Lean(name, *size[:3]) for name, size in sizes.items() if size.low * size.high > 0]

    @functools.cached_property
    def knacks(self) -> dict[str, Knack]:
        """How they do at each kind of shot that they have recorded drills of."""
        return knacks_of(self.fit.posterior) if self.fit else {}

    @functools.cached_property
    def straight(self) -> Player:
        """The player without their leans. Shots are shown for this one, so that they are drawn as they should run."""
        return dataclasses.replace(self.player, aim_bias=0, speed_bias=0)

    @property
    def is_in_doubt(self) -> bool:
        """Whether the player's parameters have intervals, from a fit or from the profile that one saved."""
        return bool(self.fit or (self.profile and self.profile.decided))

    def draws(self, count: int) -> tuple[list[Player], Floats]:
        """Return `count` players who fit what is known of this one, and the open-20 rate of each.

        A player who is taken as given is repeated.
        """
        if self.fit:
            return self.fit.draws(count), self.fit.posterior.rates()[:count]
        if self.profile and self.is_in_doubt:
            return profile_draws(self.profile, self.board, count)
        return [self.player] * count, np.full(count, self.rate)


def as_pupil(
    player: PlayerLike | Who | RecordSource | PlayerRecords,
    name: str | None,
    setting: Setting,
    columns: ColumnChoices | None = None,
) -> Pupil:
    """Return the pupil that a caller gives. `name` picks the rows of a sheet that has names, or else is the title."""
    if name is not None and (not isinstance(name, str) or len(name) > LONGEST_NAME):
        raise InputError(f"name is {quoted(name)}. Give text of up to {LONGEST_NAME} characters.")
    board = setting.board
    given = player if isinstance(player, Fit | pd.DataFrame | PlayerRecords) else open_player(player)
    if isinstance(given, Fit):
        return Pupil(as_name(name or given.name), given.player, given, board)
    if not isinstance(given, Who):
        record = as_record(given, columns, setting)
        is_title = record.players == [""] or (bool(record.shots) and name not in record.players)
        found = fit(record, None if is_title else name, **setting.keywords)
        notes = (*record.news, *found.left_out)
        return Pupil(as_name(name if is_title else found.name), found.player, found, board, None, notes, record.shots)
    pick_player(given, None, columns)  # refuses any `columns`
    if not isinstance(saved := given.skill, Profile):
        return Pupil(as_name(name), given.on(board), None, board)
    profile, notes = saved.on(board), () if saved.is_for(board) else (saved.moved_words(as_name(given.file)),)
    return Pupil(as_name(name or profile.name), profile.player, None, board, profile, notes)


def _is_typical(player: Player) -> bool:
    """Return whether the player is, to within 1%, the typical player with their errors scaled up or down."""
    scaled = dataclasses.asdict(with_spreads_scaled(TYPICAL, player.aim_sd / TYPICAL.aim_sd))
    return all(math.isclose(getattr(player, name), value, rel_tol=0.01) for name, value in scaled.items())
