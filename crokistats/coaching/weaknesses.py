"""The changes that a player could make, each with its reason and a drill.

A change is listed only if enough is known of the player to support it. To add one, write a
function that yields it, and call that in `weaknesses`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from crokistats.coaching import drills
from crokistats.coaching.exercises import Exercise
from crokistats.coaching.improvements import (
    cut_to_match,
    firm_error,
    one_level_steadier,
    with_firm_error_cut,
    with_less,
)
from crokistats.coaching.pupil import Pupil
from crokistats.fitting.player.batches import added
from crokistats.fitting.player.findings import WeakerHalf, sure_sign
from crokistats.fitting.player.posterior import Posterior
from crokistats.fitting.player.prior import hands_at
from crokistats.fitting.player.shot_effects import purpose_of
from crokistats.players.hands import Hands
from crokistats.players.player import player_at
from crokistats.players.possible import range_hands
from crokistats.players.profile import Context
from crokistats.players.scaling import with_spreads_scaled
from crokistats.records.practice.wording.labels import OPEN_TWENTY
from crokistats.strategy.pricing import DRAWS, Counterfactual
from crokistats.strategy.strategies import Strategy
from crokistats.strategy.styles import Style
from crokistats.strategy.turn_kinds import AT_A_DISC, EVERY_SHOT, Purpose, Situation, TurnKind
from crokistats.words.fitting.fits import lean_amount_words, shot_effect_words
from crokistats.words.players import aim_error_mm

_OPEN_BOARD = (Situation.OPEN,)
# Above these multiples of a typical player's, the error of firm aim and the flub rate are unusual.
_SHAKY_AIM = 1.1
_MANY_FLUBS = 1.5

_HABIT_WORDS = {
    Style.TWENTY: "always go for the 20",
    Style.TAKEOUT: "always take out",
    Style.PEEL: "always clear both discs",
    Style.HIDE: "always hide",
    Style.USUAL: "choose as most at your level do",
}
_PURPOSE_TITLES = {
    Purpose.FAR_TAKEOUT: "Make more far takeouts",
    Purpose.FOR_A_TWENTY: "Make more ricochet 20s",
    Purpose.STAYING_ON: "Hit and stick more often",
}
_LEAN_TITLES = {
    "long": "Take some weight off: you miss long",
    "short": "Add some weight: you miss short",
    "left": "Move your aim right: you miss left",
    "right": "Move your aim left: you miss right",
}


@dataclass(frozen=True)
class Weakness:
    """A change that a player could make.

    Attributes:
        title: What to do, as an instruction.
        reason: The evidence for it, and how large a change is priced.
        drill: How to practise it.
        improved: The player after the change.
        turns: The kinds of turn on which the change applies.
        today: The player as they now are on those turns, if that differs from their usual self.
    """

    title: str
    reason: str
    drill: Exercise
    improved: Counterfactual
    turns: tuple[TurnKind, ...] = EVERY_SHOT
    today: Counterfactual | None = None


def weaknesses(pupil: Pupil, habit: Strategy) -> list[Weakness]:
    """Return every change that is worth pricing for a player who chooses shots by this habit."""
    if pupil.knows("aim_sd"):
        of_the_stroke = [_straighter_aim(pupil), _more_even_weight(pupil)]
    else:
        of_the_stroke = [_steadier_open_twenty(pupil)]
    return [
        *of_the_stroke,
        *_leans(pupil),
        *_kinds_of_shot(pupil),
        *_firm_aim(pupil),
        *_flubs(pupil),
        *_better_lane(pupil),
        *_match_form(pupil),
        *_habit(pupil, habit),
    ]


def _steadier_open_twenty(pupil: Pupil) -> Weakness:
    """Return the change for a pupil whose errors of aim and of weight cannot be told apart."""
    reason = (
        f"You make about {100 * pupil.rate:.0f} in 100. "
        f"This is the gain from reaching {100 * pupil.next_rate:.0f}."
    )
    improved = one_level_steadier(pupil)
    return Weakness("Steady your open 20", reason, drills.OPEN_TWENTIES, improved, _OPEN_BOARD)


def _straighter_aim(pupil: Pupil) -> Weakness:
    own = aim_error_mm(pupil.player.aim_sd, pupil.board)
    theirs = aim_error_mm(pupil.one_level_up.aim_sd, pupil.board)
    cut = _cut_in(pupil, "aim_sd")
    reason = (
        f"Your disc strays about {own:.0f} mm to either side at the hole, "
        f"{_comparison_words(own, theirs, ' mm')}. This is the gain from straying {cut:.0%} less."
    )
    where, turns = _scope_of_drill(pupil, WeakerHalf.AIM)
    improved = with_less(pupil, "aim_sd", cut)
    return Weakness(f"Straighten your aim {where}", reason, drills.GATE, improved, turns)


def _more_even_weight(pupil: Pupil) -> Weakness:
    own = pupil.player.speed_sd
    comparison = _comparison_words(100 * own, 100 * pupil.one_level_up.speed_sd, "%")
    cut = _cut_in(pupil, "speed_sd")
    reason = (
        f"How hard you shoot varies by about {own:.0%}, {comparison}. "
        f"This is the gain from varying {cut:.0%} less."
    )
    where, turns = _scope_of_drill(pupil, WeakerHalf.WEIGHT)
    improved = with_less(pupil, "speed_sd", cut)
    return Weakness(f"Even out your weight {where}", reason, drills.STOPS, improved, turns)


def _cut_in(pupil: Pupil, error: str) -> float:
    """Return the share by which practice is assumed to cut the error `aim_sd` or `speed_sd`.

    If neither aim nor weight is much the weaker, the cut is a typical player's, so that the luck of
    a tally does not rank the two.
    """
    is_lopsided = pupil.likely_weaker_half is not WeakerHalf.EVEN
    player = pupil.player if is_lopsided else pupil.typical
    return cut_to_match(getattr(player, error), getattr(pupil.one_level_up, error))


def _scope_of_drill(pupil: Pupil, half: WeakerHalf) -> tuple[str, tuple[TurnKind, ...]]:
    """Return the turns that a drill of aim or weight is assumed to help, in words and as kinds.

    It helps only the shot that it practises, unless it mends the weaker half of the whole stroke.
    """
    if pupil.likely_weaker_half is half:
        return "on every shot", EVERY_SHOT
    return "on open 20s", _OPEN_BOARD


def _comparison_words(own: float, theirs: float, unit: str) -> str:
    """Return a clause on two errors, such as `against 6 mm for a player one level up`."""
    if round(own) <= round(theirs):
        return "which is already as good as a player one level up"
    return f"against {theirs:.0f}{unit} for a player one level up"


def _leans(pupil: Pupil) -> Iterator[Weakness]:
    """Yield, for each of the pupil's biases of aim or weight, the change of removing it."""
    misses = added(pupil.fit.posterior.batches.of(OPEN_TWENTY)).misses if pupil.fit else {}
    for lean in pupil.leans:
        amount = lean_amount_words(lean, pupil.board)
        reason = f"On average you shoot {amount}. This is the gain from putting that right."
        one, other = lean.ways
        if one in misses and other in misses:
            reason = f"You missed {misses[one]:,} {one} and {misses[other]:,} {other}. {reason}"
        improved = with_less(pupil, lean.parameter, cut=1)
        yield Weakness(_LEAN_TITLES[lean.way], reason, drills.evening_out(one, other), improved)


def _kinds_of_shot(pupil: Pupil) -> Iterator[Weakness]:
    """Yield, for each purpose of a shot at a disc, the change of playing it a level better."""
    improved = one_level_steadier(pupil)
    recorded = {purpose_of(kind, pupil.board) for kind in pupil.batches.by_kind}
    for purpose, title in _PURPOSE_TITLES.items():
        evidence = "You have no drill of these on record."
        if purpose in recorded:
            evidence = "Your tallies of these count only towards the pass mark so far."
        today = None
        if effect := pupil.shot_effects.get(purpose):
            evidence = shot_effect_words(effect)
            factors = effect.factors.tolist()
            today = Counterfactual(tuple(map(with_spreads_scaled, pupil.today.players, factors)))
        reason = f"{evidence} This is the gain from playing them as one level up would."
        drill = drills.for_purpose(purpose, pupil)
        yield Weakness(title, reason, drill, improved, (purpose,), today)


def _firm_aim(pupil: Pupil) -> Iterator[Weakness]:
    """Yield the change of a straighter firm shot, if that aim was measured and is poor."""
    if pupil.knows_firm_aim and _is_unusually_high(pupil, "firm_aim_sd", _SHAKY_AIM):
        cut = cut_to_match(firm_error(pupil.player), firm_error(pupil.one_level_up))
        reason = (
            "Your takeouts lag behind your open 20. "
            f"This is the gain from straying {cut:.0%} less on them."
        )
        improved = with_firm_error_cut(pupil, cut)
        yield Weakness("Keep your line on hard shots", reason, drills.TAKEOUTS, improved, AT_A_DISC)


def _flubs(pupil: Pupil) -> Iterator[Weakness]:
    """Yield the change of halving the flub rate, if it is unusually high."""
    if pupil.knows("flub_rate") and _is_unusually_high(pupil, "flub_rate", _MANY_FLUBS):
        reason = (
            f"About {100 * pupil.player.flub_rate:.0f} shots in 100 go badly wrong. "
            "This is the gain from halving that."
        )
        improved = with_less(pupil, "flub_rate", cut=0.5)
        yield Weakness("Cut out the wild shots", reason, drills.ROUTINE, improved)


def _is_unusually_high(pupil: Pupil, field: str, ratio: float) -> bool:
    """Return whether a field of the pupil's `Hands` is unusually high for their open-20 rate.

    It must be above the typical value in 9 hands of 10, and over `ratio` times that in half.
    """
    hands = range_hands(pupil.player) or Hands.of(pupil.player)
    times_typical = getattr(hands, field) / getattr(Hands.of(pupil.typical), field)
    first_decile, median = np.quantile(times_typical, (0.1, 0.5))
    return bool(first_decile > 1 and median > ratio)


def _better_lane(pupil: Pupil) -> Iterator[Weakness]:
    """Yield the change of shooting open 20s from another lane, if that is clearly better."""
    if pupil.fit is None:
        return
    posterior = pupil.fit.posterior
    usual = posterior.batches.lane
    best = max(posterior.batches.lanes or [usual], key=lambda lane: posterior.rates(lane).mean())
    from_usual = posterior.rates()
    from_best = posterior.rates(best)
    if sure_sign(from_best - from_usual) > 0:
        title = f"Shoot your open 20s from the {best}"
        reason = (
            f"You make about {100 * from_best.mean():.0f} in 100 from there, "
            f"and {100 * from_usual.mean():.0f} from the {usual}."
        )
        improved = _as_fitted_in(posterior, best, posterior.context)
        yield Weakness(title, reason, drills.from_lane(best), improved, _OPEN_BOARD)


def _match_form(pupil: Pupil) -> Iterator[Weakness]:
    """Yield the change of playing matches as well as drills, if drills clearly go better."""
    if pupil.fit is None:
        return
    posterior = pupil.fit.posterior
    if posterior.context != Context.MATCH or Context.DRILL not in posterior.batches.contexts:
        return
    in_matches = posterior.rates()
    in_drills = posterior.rates(context=Context.DRILL)
    if sure_sign(in_drills - in_matches) > 0:
        reason = (
            f"You make about {100 * in_drills.mean():.0f} open 20s in 100 in practice, "
            f"and {100 * in_matches.mean():.0f} in matches. This is the gain from closing that gap."
        )
        improved = _as_fitted_in(posterior, posterior.batches.lane, Context.DRILL)
        yield Weakness("Take your practice form into matches", reason, drills.PRESSURE, improved)


def _as_fitted_in(posterior: Posterior, lane: str, context: Context) -> Counterfactual:
    """Return a version of a fitted player who always shoots as from this lane, in this context."""
    hands = hands_at(posterior.points, posterior.board, lane, context)
    return Counterfactual(tuple(player_at(hands, index) for index in range(DRAWS)))


def _habit(pupil: Pupil, habit: Strategy) -> Iterator[Weakness]:
    """Yield the change of choosing each shot by the score, if the pupil has another habit."""
    if habit is not Style.BEST:
        what = _HABIT_WORDS[habit] if isinstance(habit, Style) else f"play by “{habit}”"
        reason = f"Your habit is to {what}. This is the gain from choosing each shot by the score."
        # The hand stays as it is, with any lean, which is priced by itself.
        improved = replace(pupil.today, style=Style.BEST)
        yield Weakness("Choose your shot by the score", reason, drills.CALLING, improved)
