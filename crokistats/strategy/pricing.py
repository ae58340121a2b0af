"""What a change in a player is worth, in the points of a round.

The player plays rounds. Each of their shots is replayed, on the same random draws, by a
counterfactual player who has made the change, and the value network rates the result. The gains
add up over the round, as strokes gained do in golf (Broadie, 2012).

That sum is the slope at today's skill. It reads low in two ways, and each is measured:

- A steadier player takes other shots and meets other positions, so the slope itself rises. It is
  measured again in a steadier player's rounds, and a price follows the trapezoid rule.
- To save time the shots are chosen hastily, a little off their best line, which hides part of what
  a straighter aim gains. That part is found by letting a straighter and a wilder player choose
  their own shots.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from crokistats.engine.layout import Floats, Hand, Ints, dtype_of
from crokistats.engine.scene import hand_of
from crokistats.engine.value.network import OUTCOME_FIELDS, round_value
from crokistats.game.board import Board
from crokistats.game.rules import Rules
from crokistats.players.drill_rates import expit
from crokistats.players.hands import Hands
from crokistats.players.player import Player, players_of, possible_hands
from crokistats.players.population import traits_of
from crokistats.players.scaling import open_twenty_rate, scaled_parameter, with_spreads_scaled
from crokistats.strategy.rounds import Rounds, awards, instructor_for, new_rounds
from crokistats.strategy.seating import Seating, clockwise_from
from crokistats.strategy.self_play.counterfactuals import (
    MOST_COUNTERFACTUALS,
    SAME_SHOT,
    TurnReplay,
)
from crokistats.strategy.self_play.playout import (
    AFTER,
    DESCRIBED,
    EXPECTED,
    Counterfactuals,
    play_out,
)
from crokistats.strategy.skills import lapse_rates_of, skills_of
from crokistats.strategy.strategies import Strategy
from crokistats.strategy.turn_kinds import Purpose, Situation, TurnKind, situations_at

DRAWS = 32  # hands that are drawn from those which the player may have
ROUNDS_EACH = 20  # that each draw plays, half of them with the hammer

_STEADIER = 0.7  # times the errors, for the steadier player in whose rounds the slope is measured
_LEAST_STEP = 1e-3  # points a round: a smaller gain from being steadier is too small to divide by
# The slope changes in proportion to the way to that steadier player, between these shares of it.
_LINEAR_RANGE = (-1.0, 1.5)
_LEAST_SLOPE_FACTOR = 0.5
_CHOICE_FACTOR_RANGE = (1.0, 1.25)

# A shot is taken to be played for a result if more than this share of its attempts have it.
_OFTEN_DROPS = 0.15
_OFTEN_STAYS = 0.4


@dataclass(frozen=True)
class Counterfactual:
    """A version of the player who replays their turns.

    Attributes:
        players: One for each draw of the player's possible hands.
        style: How they choose their own shots. With None, they play those that the player chose.
    """

    players: tuple[Player, ...]
    style: Strategy | None = None

    def changed(self, change: Callable[[Player], Player]) -> "Counterfactual":
        """Return this version with the same change made to each draw."""
        return replace(self, players=tuple(map(change, self.players)))


@dataclass(frozen=True, eq=False)
class PricedRounds:
    """The player's rounds, with what each counterfactual player would have gained on each turn.

    Attributes:
        rules: The rules of the rounds.
        in_doubt: Whether the draws differ, because the player or the opponent is known in part.
        points: What each round gave the player, without the luck of the shots, by draw and round.
        is_of_kind: Which turns are the player's and of each kind, by draw, round and turn.
        gains: The expected points that each counterfactual gains, by draw, round and turn.
    """

    rules: Rules
    in_doubt: bool
    points: Floats
    is_of_kind: Mapping[TurnKind, NDArray[np.bool_]]
    gains: Mapping[Counterfactual, Floats]

    def turns_of(self, kinds: Iterable[TurnKind]) -> NDArray[np.bool_]:
        """Return which turns are the player's and of any of these kinds."""
        return np.asarray(np.any([self.is_of_kind[kind] for kind in kinds], axis=0))

    def mean_gain(self, counterfactual: Counterfactual) -> float:
        """Return the points a round that a counterfactual player gains over all turns."""
        return float(self.gains[counterfactual].sum(axis=-1).mean())


def opponent_draws(opponent: Player) -> Counterfactual:
    """Return the opponent whom each draw of the player faces: one of their possible hands."""
    if possible := possible_hands(opponent):
        hands = possible.draw(DRAWS, np.random.default_rng(1))
        return Counterfactual(tuple(players_of(hands)))
    return Counterfactual((opponent,) * DRAWS)


def priced_rounds(
    seating: Seating, today: Counterfactual, rates: Floats, changes: Sequence[Counterfactual]
) -> PricedRounds:
    """Return the player's rounds, with what each of the `changes` gains on each of their shots.

    The player has seat 0. Each draw of `today` takes that seat in turn, with its open-20 rate from
    `rates`, and faces one of `opponent_draws`. In doubles the partner has the same hand, and the
    partner's shots are not replayed.
    """
    seating = replace(seating, is_hasty=True)
    board = seating.setting.board
    steadier = today.changed(lambda player: with_spreads_scaled(player, _STEADIER))
    priced = _replay_turns(
        seating, today, rates, [steadier, *changes], ROUNDS_EACH, with_points=True
    )

    # The slope rises in its own way for each change, so it is measured again at the greatest
    # change, if that is large enough.
    of_hand = [change for change in changes if change.style is None]
    greatest = max(of_hand, key=priced.mean_gain, default=steadier)
    if priced.mean_gain(greatest) >= priced.mean_gain(steadier) / 2:
        steadier = greatest
    step = priced.mean_gain(steadier)
    if step < _LEAST_STEP:
        return priced

    rate_before = open_twenty_rate(today.players[0], board)
    rate_after = open_twenty_rate(steadier.players[0], board)
    steadier_rates = rates + rate_after - rate_before
    steadier_rounds = _replay_turns(seating, steadier, steadier_rates, [today], ROUNDS_EACH)
    step_back = -steadier_rounds.mean_gain(today)
    slope_rise = step_back / step - 1
    whole_cut = _cut_in_error(today, steadier)
    choice_factor = _choice_factor(seating, today, rates)

    def corrected_gains(change: Counterfactual) -> Floats:
        gains = priced.gains[change]
        if change.style is not None:  # this player already chooses their own shots
            return gains
        # The slope rises partly with the points gained, and partly with the cut in error.
        share_of_step = priced.mean_gain(change) / step
        cut = _cut_in_error(today, change)
        if whole_cut > 0 and cut != 0:
            share_of_step = (share_of_step + cut / whole_cut) / 2
        share_of_step = float(np.clip(share_of_step, *_LINEAR_RANGE))
        gains = gains * max(1 + slope_rise * share_of_step / 2, _LEAST_SLOPE_FACTOR)
        return gains * choice_factor if _aims_differ(today, change) else gains

    return replace(priced, gains={change: corrected_gains(change) for change in priced.gains})


def _aims_differ(today: Counterfactual, change: Counterfactual) -> bool:
    before = today.players[0]
    after = change.players[0]
    return before.aim_sd != after.aim_sd or before.aim_growth != after.aim_growth


def _cut_in_error(today: Counterfactual, change: Counterfactual) -> float:
    """Return the log of the factor by which the error of aim or of weight shrinks.

    Each error is the median of the draws', and the one that changes more is taken.
    """
    before = Hands.of(*today.players)
    after = Hands.of(*change.players)
    errors = [
        (np.median(before.aim_sd), np.median(after.aim_sd)),
        (np.median(before.speed_sd), np.median(after.speed_sd)),
    ]
    cuts = [math.log(old / new) for old, new in errors if old and new]
    return max(cuts, key=abs, default=0.0)


def _choice_factor(seating: Seating, today: Counterfactual, rates: Floats) -> float:
    """Return how many times as much a straighter aim gains if the shots are chosen to suit it."""

    def with_aim_error_times(factor: float) -> Counterfactual:
        return today.changed(
            lambda player: replace(player, aim_sd=scaled_parameter("aim_sd", player.aim_sd, factor))
        )

    straighter = with_aim_error_times(_STEADIER)
    wilder = with_aim_error_times(1 / _STEADIER)
    straighter_choosing = replace(straighter, style=seating.styles[0])
    wilder_choosing = replace(wilder, style=seating.styles[0])
    changes = [straighter, wilder, straighter_choosing, wilder_choosing]
    # The step from wilder to straighter is large, so few rounds are needed to measure it.
    priced = _replay_turns(seating, today, rates, changes, math.ceil(ROUNDS_EACH / 5))
    with_same_shots = priced.mean_gain(straighter) - priced.mean_gain(wilder)
    with_own_shots = priced.mean_gain(straighter_choosing) - priced.mean_gain(wilder_choosing)
    factor = with_own_shots / max(with_same_shots, _LEAST_STEP)
    return float(np.clip(factor, *_CHOICE_FACTOR_RANGE))


def _replay_turns(
    seating: Seating,
    today: Counterfactual,
    rates: Floats,
    changes: Sequence[Counterfactual],
    rounds_each: int,
    *,
    with_points: bool = False,
) -> PricedRounds:
    """Play the rounds of `today`, and return each change's gains on its turns, uncorrected.

    The rounds' points are NaN unless they are asked for, since measuring luck takes time.
    """
    replayers = list(dict.fromkeys([today, *changes]))
    if len(replayers) > MOST_COUNTERFACTUALS:
        raise ValueError(
            f"Self-play replays {MOST_COUNTERFACTUALS} players at most, not {len(replayers)}."
        )
    setting = seating.setting
    rules = setting.rules
    opponents = opponent_draws(seating.players[1])
    their_rates = expit(traits_of(Hands.of(*opponents.players), setting.board).touch)

    # From here on, each array has a row for each round.
    count = len(rates) * rounds_each
    starters = np.arange(count) % rules.seat_count
    draw = np.arange(count) // rounds_each
    replayers_hands = _hands_by_draw(replayers)[draw]
    is_my_seat = clockwise_from(starters) % 2 == 0
    hands = np.where(is_my_seat, replayers_hands[:, :1], _hands_by_draw([opponents])[draw])
    rates_by_seat = np.where(is_my_seat, rates[draw, None], their_rates[draw, None])

    keys = [setting.key("report", number) for number in range(count)]
    rounds = new_rounds(seating, starters, keys)
    rounds["skills"] = skills_of(hands, rates_by_seat)
    rounds["lapse_rates"] = lapse_rates_of(rates_by_seat)
    rounds["reviewed_seat"] = -starters % rules.seat_count  # seat 0, counted from the starter

    styles = [SAME_SHOT if each.style is None else each.style.code for each in replayers]
    reviews = np.zeros((count, 2 * rules.side_discs), dtype_of(TurnReplay))
    arrays = Counterfactuals(np.ascontiguousarray(replayers_hands), np.array(styles), reviews)
    instructor = instructor_for(seating, rounds, starters)
    what = "Replaying rounds"
    logged = DESCRIBED if with_points else 0
    log = play_out(rounds, hands, setting, logged, what, arrays, instructor=instructor)

    points = np.full(count, np.nan)
    if with_points:
        points = points_without_luck(rounds, log, starters % 2, rules)
    turns = reviews.reshape(len(rates), rounds_each, -1)
    values = turns["worths"]
    matchups = set(zip(today.players, opponents.players, strict=True))
    return PricedRounds(
        rules,
        in_doubt=len(matchups) > 1,
        points=points.reshape(len(rates), rounds_each),
        is_of_kind=_turns_by_kind(turns, setting.board),
        gains={each: values[..., index] - values[..., 0] for index, each in enumerate(replayers)},
    )


def _hands_by_draw(versions: Sequence[Counterfactual]) -> NDArray[np.void]:
    """Return the `Hand` records of some versions of a player, indexed by draw and version."""
    hands = [[hand_of(player) for player in version.players] for version in versions]
    return np.array(hands, dtype_of(Hand)).T


def points_without_luck(rounds: Rounds, log: Floats, sides: Ints, rules: Rules) -> Floats:
    """Return the points that each round gave one side, less the luck of every shot.

    `sides` is that side, 0 or 1, for each round. A shot's luck is its value as played less its
    expected value. It is a control variate: zero on average, so the mean is the same and far more
    exact (Burch and others, 2018).
    """
    after = log[..., AFTER : AFTER + len(OUTCOME_FIELDS)]
    expected = log[..., EXPECTED : EXPECTED + len(OUTCOME_FIELDS)]
    shooters_luck = round_value(np.moveaxis(after - expected, -1, 0), rules.by_difference)
    is_my_turn = np.arange(log.shape[1]) % 2 == sides[:, None]
    my_luck: Floats = np.where(is_my_turn, shooters_luck, -shooters_luck).sum(axis=1)

    awarded = awards(rounds, rules)
    each_round = np.arange(len(sides))
    points = awarded[each_round, sides]
    if rules.by_difference:
        points = points - awarded[each_round, 1 - sides]
    return points - my_luck


def _turns_by_kind(turns: NDArray[np.void], board: Board) -> dict[TurnKind, NDArray[np.bool_]]:
    """Return, for each kind, which of an array of `TurnReplay` records are replayed turns of it."""
    situations = situations_at(turns["nearest_x"], turns["nearest_y"], board)
    kinds: dict[TurnKind, NDArray[np.bool_]] = {
        situation: turns["reviewed"] & (situations == situation) for situation in Situation
    }
    # A shot at a disc has the first of these purposes that fits it.
    tests = {
        Purpose.FOR_A_TWENTY: turns["twenty_share"] > _OFTEN_DROPS,
        Purpose.FAR_TAKEOUT: kinds[Situation.FAR],
        Purpose.STAYING_ON: turns["staying_share"] > _OFTEN_STAYS,
    }
    undecided = turns["reviewed"] & ~kinds[Situation.OPEN]
    for purpose, fits in tests.items():
        kinds[purpose] = undecided & fits
        undecided = undecided & ~fits
    return kinds
