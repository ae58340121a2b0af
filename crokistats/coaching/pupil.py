"""The player whom a report is for, and how much is known of them."""

import dataclasses
import functools
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from crokistats.analysis.statistics.intervals import share_from_count
from crokistats.api.players import PlayerSource
from crokistats.coaching.exercises import shots_words
from crokistats.engine.layout import Floats
from crokistats.fitting.player import findings
from crokistats.fitting.player.batches import Batches, BatchKind
from crokistats.fitting.player.drills import open_twenty_drill, standard_takeout_drill
from crokistats.fitting.player.findings import Lean, WeakerHalf
from crokistats.fitting.player.fit import Fit, parameter_estimate
from crokistats.fitting.player.form import Form, fit_of_today, form_of
from crokistats.fitting.player.shot_effects import ShotEffect, shot_effects
from crokistats.game.board import Board
from crokistats.players.hands import Hands, PossibleHands
from crokistats.players.hands_with_rates import HandsWithRates
from crokistats.players.on_board import profile_on
from crokistats.players.player import Player, known_in_part, players_of, possible_hands
from crokistats.players.possible import range_hands
from crokistats.players.profile import RATE, TAKEOUT_RATE, Fitted, Profile
from crokistats.players.rates import HIGHEST_RATE, LOWEST_RATE, Rates
from crokistats.players.resizing import ProfileResized, holds_on
from crokistats.players.scaling import rate_as_played
from crokistats.records.shots.reader import ShotRecord
from crokistats.strategy.pricing import DRAWS, Counterfactual
from crokistats.strategy.turn_kinds import Purpose
from crokistats.text import as_name

if TYPE_CHECKING:
    from crokistats.fitting.player.sources import PlayerRecords

_LEVEL_STEP = 0.10  # the open-20 rate that one level adds
# Aim or weight is much the weaker if the ratio of their errors is this many times the typical one.
_LOPSIDED = 1.25
# This share of a fit's hands must agree on which it is. At 0.9, half of those who have twice the
# usual error of aim would be missed.
_LIKELY = 0.75
# A ratio that is within this share of the typical one was assumed, and not measured.
_AS_TYPICAL = 0.05


class DrawnPlayers(NamedTuple):
    """Exact players who each fit what is known of a pupil, with their open-20 rates."""

    players: list[Player]
    rates: Floats


class PageRecord(NamedTuple):
    """What the phone's page has of a pupil.

    Attributes:
        batches: Their tallies, whether or not they are enough to go by.
        basis: Their rate and what it rests on, such as `80% of open 20s, by your own guess`.
        needs: While that is a guess, sentences on how many more tries would take its place.
    """

    batches: Batches
    basis: str
    needs: str = ""


@dataclass(frozen=True)
class WithoutLeans:
    """A player's possible hands, each with its biases put right."""

    possible: PossibleHands

    @property
    def is_firm_aim_measured(self) -> bool:
        return self.possible.is_firm_aim_measured

    def draw(self, count: int, random: np.random.Generator) -> Hands:
        hands = self.possible.draw(count, random)
        return dataclasses.replace(hands, aim_bias=np.zeros(count), speed_bias=np.zeros(count))


@dataclass(frozen=True, eq=False)
class Pupil:
    """The player whom a report is for, with the evidence about them.

    Attributes:
        name: The title of their report. It may be empty.
        player: Their typical hand on this board, which carries any other hands that they may have.
        board: The board of the report.
        fit: Their fit, if they come from a record. If their form has moved, it is of today's.
        profile: What an earlier fit found, if they come from a saved profile.
        reading_notes: Sentences on how their sheet was read, or their profile moved to this board.
        notes: Those sentences, and any on what a fit that was made for the report left out.
        shots: The recorded rounds that they were fitted to, in which their seat is the fit's name.
        matches: The match file that they were fitted to.
        page: What the phone's page has of them, if they practise with it.
        whole_fit: The fit of their whole record, whatever their form has done.
        form: How their open 20 has moved, if their record has dates.
    """

    name: str
    player: Player
    board: Board
    fit: Fit | None = None
    profile: Profile | None = None
    reading_notes: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    shots: ShotRecord | None = None
    matches: "PlayerRecords | None" = None
    page: PageRecord | None = None
    whole_fit: Fit | None = None
    form: Form | None = None

    @property
    def batches(self) -> Batches:
        """The drills that they have recorded."""
        if self.page:
            return self.page.batches
        return self.whole_fit.posterior.batches if self.whole_fit else Batches({}, "middle")

    @property
    def fit_of_faults(self) -> Fit | None:
        """The fit that shows their faults: of the whole record, unless their form surely moved."""
        return self.whole_fit if self.form and not self.form.is_sure else self.fit

    def shots_words(self, kind: BatchKind) -> str:
        """Return the shots of one of their drills, as a sentence counts them."""
        return shots_words(kind, self.board)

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
        return "shots" if self.given_rates else "shots or rounds"  # a profile does not say which

    @property
    def given_rates(self) -> Rates | None:
        """The rates that the player was given by, if nothing else is known of them."""
        possible = possible_hands(self.player)
        return possible.rates if isinstance(possible, HandsWithRates) else None

    @functools.cached_property
    def typical(self) -> Player:
        """The population's typical player at this one's open-20 rate."""
        return Player.from_open_twenty(_modelled_rate(self.rate), board=self.board)

    @property
    def next_rate(self) -> float:
        """The open-20 rate of one level up: ten more in a hundred."""
        return _modelled_rate(self.rate + _LEVEL_STEP)

    @functools.cached_property
    def one_level_up(self) -> Player:
        """The population's typical player at `next_rate`."""
        return Player.from_open_twenty(self.next_rate, board=self.board)

    def measured(self, parameter: str) -> Fitted:
        """Return the estimate of the open-20 rate, the takeout drill's, or a field of `Player`.

        A value that was given as exact has an interval of no width. Where no count is known, `n` is
        0.
        """
        if self.fit:
            return Fitted(*parameter_estimate(self.fit, parameter))
        if self.profile and parameter in self.profile.decided:
            return self.profile.decided[parameter]
        if self.given_rates and parameter == RATE:
            share, tries = self.given_rates.open_twenties
            if tries:
                return Fitted(*share_from_count(share * tries, tries))
            return Fitted(share, share, share, n=0)
        return self._over_possible_hands(parameter)

    def _over_possible_hands(self, parameter: str) -> Fitted:
        """Return a parameter of the typical hand, with its range over any other possible hands."""
        if parameter == RATE:
            value = rate_as_played(self.player, self.board)
        else:
            value = float(self._of_each(Hands.of(self.player), parameter)[0])
        hands = range_hands(self.player)
        if hands is None:
            return Fitted(value, value, value, n=0)
        values = self._of_each(hands, parameter)
        low, high = np.quantile(values, (0.025, 0.975)).tolist()
        return Fitted(value, min(low, value), max(high, value), n=0)

    def knows(self, parameter: str) -> bool:
        """Return whether a parameter is the player's own, and not assumed from a typical player."""
        if self.fit:
            return self.fit.posterior.is_decided(parameter)
        if self.profile and self.profile.decided:
            return parameter in self.profile.decided
        if self.given_rates:
            return False
        if self.is_in_doubt and parameter in ("aim_sd", "speed_sd"):
            return not math.isclose(*self._errors_over_typical, rel_tol=_AS_TYPICAL)
        return True

    @property
    def knows_firm_aim(self) -> bool:
        """Whether the aim on a firm shot, which decides most takeouts, is the player's own."""
        possible = possible_hands(self.player)
        return possible is None or possible.is_firm_aim_measured

    @property
    def _errors_over_typical(self) -> tuple[float, float]:
        """How many times the typical player's error of aim, and of weight, this one has."""
        aim = self.player.aim_sd / self.typical.aim_sd
        weight = self.player.speed_sd / self.typical.speed_sd
        return aim, weight

    @property
    def weaker_half(self) -> WeakerHalf:
        """Which of aim and weight is the weaker, as far as the evidence shows that."""
        if self.fit:
            return findings.weaker_half(self.fit.posterior)
        return self.likely_weaker_half if self.knows("aim_sd") else WeakerHalf.UNKNOWN

    @property
    def likely_weaker_half(self) -> WeakerHalf:
        """Which of aim and weight is much the weaker. A fit must give that odds of 3 to 1."""
        if self.fit and not findings.sure_sign(self.fit.posterior.imbalances, _LIKELY):
            return WeakerHalf.EVEN
        aim, weight = self._errors_over_typical
        if aim > _LOPSIDED * weight:
            return WeakerHalf.AIM
        return WeakerHalf.WEIGHT if weight > _LOPSIDED * aim else WeakerHalf.EVEN

    @property
    def leans(self) -> list[Lean]:
        """The player's biases of aim and weight whose intervals exclude zero."""
        if self.fit:
            return findings.leans(self.fit.posterior)
        sizes = {name: self.measured(name) for name in findings.LEAN_WAYS if self.knows(name)}
        return [
            Lean(name, size.estimate, size.low, size.high)
            for name, size in sizes.items()
            if size.low > 0 or size.high < 0
        ]

    @functools.cached_property
    def shot_effects(self) -> dict[Purpose, ShotEffect]:
        """How they do at each kind of shot that they have recorded drills of."""
        fit = self.fit_of_faults
        return shot_effects(fit.posterior) if fit else {}

    @functools.cached_property
    def straight(self) -> Player:
        """The player without their leans.

        Shots are shown for this one, so that they are drawn as they should run.
        """
        straight = dataclasses.replace(self.player, aim_bias=0, speed_bias=0)
        if straight == self.player:
            return self.player
        possible = possible_hands(self.player)
        return known_in_part(straight, WithoutLeans(possible)) if possible else straight

    @property
    def is_in_doubt(self) -> bool:
        """Whether the player is known only in part, and so may have other hands."""
        return possible_hands(self.player) is not None

    @functools.cached_property
    def today(self) -> Counterfactual:
        """The player as they are now, in the form in which a change is priced against them."""
        return Counterfactual(tuple(self.draws(DRAWS).players))

    @property
    def todays_rates(self) -> Floats:
        """The open-20 rate of each draw of `today`."""
        return self.draws(DRAWS).rates

    def draws(self, count: int) -> DrawnPlayers:
        """Return so many players who fit what is known of this one. An exact one is repeated.

        A fit's are the first draws of its posterior, with which its `shot_effects` are paired.
        """
        if self.fit:
            return DrawnPlayers(self.fit.draws(count), self.fit.posterior.rates()[:count])
        if possible := possible_hands(self.player):
            hands = possible.draw(count, np.random.default_rng(0))
            return DrawnPlayers(players_of(hands), self._of_each(hands, RATE))
        return DrawnPlayers([self.player] * count, np.full(count, self.rate))

    def _of_each(self, hands: Hands, parameter: str) -> Floats:
        """Return each hand's value of a parameter of `measured`. Rates are as played."""
        if parameter == RATE:
            return open_twenty_drill("middle", self.board).rate(hands)
        if parameter == TAKEOUT_RATE:
            return standard_takeout_drill(self.board).rate(hands)
        return np.asarray(getattr(hands, parameter))


def _modelled_rate(rate: float) -> float:
    """Return an open-20 rate as a whole percentage, within the range that the model covers."""
    return min(max(round(rate, 2), LOWEST_RATE), HIGHEST_RATE)


def pupil_of_fit(whole: Fit, name: str | None, board: Board) -> Pupil:
    """Return the pupil of a fit, in their current form."""
    form = form_of(whole.posterior.batches)
    today = fit_of_today(whole, form) if form else whole
    return Pupil(as_name(name), today.player, board, today, whole_fit=whole, form=form)


def pupil_of_source(source: PlayerSource, name: str | None, board: Board) -> Pupil:
    """Return the pupil of a level, rates, a `Player` or a saved profile."""
    saved = source.skill
    if not isinstance(saved, Profile):
        return Pupil(as_name(name), source.on(board), board)
    profile = profile_on(saved, board)
    notes = () if holds_on(saved, board) else (str(ProfileResized(as_name(source.file), saved)),)
    return Pupil(
        as_name(name or profile.name),
        profile.player,
        board,
        profile=profile,
        reading_notes=notes,
        notes=notes,
    )
