"""What a change in a player is worth, in the points of a game.

The player plays rounds. Each of their shots is replayed, on the same draws, as they would play it after the change,
and the round's value is taken from where it ends. The gains add up over the round, as strokes gained do in golf
(Broadie, 2012).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtrit

from crokistats.analysis.statistics.intervals import Estimate
from crokistats.engine.layout import Floats, Hand, dtype_of
from crokistats.engine.scene import hand_of
from crokistats.engine.value.network import OUTLOOK, round_value
from crokistats.engine.value.weights import TRAINED_SKILLS
from crokistats.game.board import Board
from crokistats.game.rules import Rules
from crokistats.players.player import Player
from crokistats.strategy.rounds import awards, new_rounds
from crokistats.strategy.seating import Seating, clockwise_from
from crokistats.strategy.self_play.playout import AFTER, DESCRIBED, EXPECTED, ReviewArrays, play_out
from crokistats.strategy.self_play.policy import STYLE_ORDER
from crokistats.strategy.self_play.stand_ins import MOST_STAND_INS, SAME_SHOT, TurnReview

DRAWS, ROUNDS_EACH = 32, 20  # players who fit the record, and the rounds that each plays, half with the hammer
VALUE_DOUBT = 0.2  # of a gain: how far it may be from that of whole rounds played again (docs/report.md)

OPEN, CENTRE, NEAR, FAR = "open", "centre", "near", "far"  # where the opposing disc nearest the hole lies
AT_DISCS = (CENTRE, NEAR, FAR)
EVERY_SHOT = (OPEN, *AT_DISCS)


class StandIn(NamedTuple):
    """A changed version of the player, who replays their shots: `players` has one for each posterior draw.

    With a `style` they choose their own shots, and without one they play those that the player chose.
    """

    players: tuple[Player, ...]
    style: str | None = None


@dataclass(frozen=True, eq=False)
class PricedRounds:
    """The player's rounds, with what each stand-in would have gained on each turn.

    The arrays are indexed by draw and round, and `situations` and `gains` then by turn.
    """

    rules: Rules
    in_doubt: bool  # whether the draws are different players
    points: Floats  # that the round gave the player, with the luck of the shots taken out
    situations: NDArray[np.str_]  # the kind of board faced, one of `EVERY_SHOT`; empty for others' turns
    gains: dict[StandIn, Floats]

    def gain(self, stand_in: StandIn, situations: Sequence[str] = EVERY_SHOT) -> Estimate:
        """Return the points a game that a stand-in gains over the player, on the turns that face these kinds of board.

        The interval is widened by `VALUE_DOUBT`, for the error of the value network.
        """
        gain, _, high, n = self._per_game((self.gains[stand_in] * np.isin(self.situations, situations)).sum(axis=-1))
        half = math.hypot(high - gain, VALUE_DOUBT * gain)
        return Estimate(gain, gain - half, gain + half, n)

    def shots(self, situations: Sequence[str]) -> float:
        """Return the mean number of the player's shots in a game that face these kinds of board."""
        return self._per_game(np.isin(self.situations, situations).sum(axis=-1).astype(float)).rate

    @property
    def result(self) -> Estimate:
        """The player's mean points a game, with its interval. Under scoring by difference, it is their margin."""
        return self._per_game(self.points)

    def _per_game(self, values: Floats) -> Estimate:
        """Return the mean over `rounds_counted` rounds, with its 95% interval, of values indexed by draw and round.

        The interval covers the sampling of the rounds and, if `in_doubt`, how much the draws truly differ. Rounds are
        averaged in pairs, one with the hammer and one without.
        """
        pairs = values.reshape(len(values), -1, 2).mean(axis=-1) * rounds_counted(self.rules)
        noise = float(pairs.var(axis=1, ddof=1).mean()) / pairs.shape[1]
        doubt = max(float(pairs.mean(axis=1).var(ddof=1)) - noise, 0.0) * self.in_doubt
        half = stdtrit(len(pairs) - 1, 0.975) * math.sqrt(doubt + (doubt + noise) / len(pairs))
        return Estimate(float(pairs.mean()), float(pairs.mean() - half), float(pairs.mean() + half), values.size)


def rounds_counted(rules: Rules) -> int:
    """Return the number of rounds that a price is quoted for: a game's, or 1 if a game has no set length."""
    return rules.game_rounds or 1


def replayed(seating: Seating, draws: StandIn, rates: Floats, stand_ins: Sequence[StandIn]) -> PricedRounds:
    """Return the player's rounds with each of their shots replayed by every stand-in.

    The player has seat 0, and each of the `draws` takes their place in turn, with its open-20 rate from `rates`.
    In doubles their partner plays as they do, and no stand-in takes the partner's shots.
    """
    stand_ins, count = list(dict.fromkeys([draws, *stand_ins])), len(rates) * ROUNDS_EACH
    if len(stand_ins) > MOST_STAND_INS:
        raise ValueError(f"The compiled review has room for {MOST_STAND_INS} stand-ins, not {len(stand_ins)}.")
    setting, rules = seating.setting, seating.setting.rules
    starters, draw = np.arange(count) % rules.seat_count, np.arange(count) // ROUNDS_EACH
    rounds = new_rounds(seating, starters, [setting.key("report", number) for number in range(count)])
    others = np.array([[hand_of(player) for player in each.players] for each in stand_ins], dtype_of(Hand)).T[draw]
    mine = clockwise_from(starters) % 2 == 0
    hands = np.where(mine, others[:, :1], seating.hands(starters))
    rounds["skills"] = np.where(mine, rates.clip(*TRAINED_SKILLS)[draw, None], rounds["skills"])
    rounds["reviewed_seat"] = -starters % rules.seat_count  # counted from the seat that starts

    styles = np.array([SAME_SHOT if each.style is None else STYLE_ORDER.index(each.style) for each in stand_ins])
    reviews = np.zeros((count, 2 * rules.side_discs), dtype_of(TurnReview))
    reviewers = ReviewArrays(np.ascontiguousarray(others), styles, reviews)
    log = play_out(rounds, hands, setting, DESCRIBED, "Replaying rounds", reviewers)

    shape, worths = (len(rates), ROUNDS_EACH), reviews["worths"]
    return PricedRounds(
        rules,
        len(set(draws.players)) > 1,
        luck_free_points(rounds, log, starters % 2, rules).reshape(shape),
        _situations(reviews, setting.board).reshape(*shape, -1),
        {each: (worths[..., k] - worths[..., 0]).reshape(*shape, -1) for k, each in enumerate(stand_ins)},
    )


def luck_free_points(rounds: Any, log: Floats, sides: NDArray[Any], rules: Rules) -> Floats:
    """Return the points that each round gave one side, with the luck of every shot taken out.

    `sides` is that side, 0 or 1, for each round. A shot's luck is its value as played less its expected value. It is a
    control variate: zero on average, so the mean is the same and far more exact (Burch and others, 2018).
    """
    luck = log[..., AFTER : AFTER + len(OUTLOOK)] - log[..., EXPECTED : EXPECTED + len(OUTLOOK)]
    by_difference, awarded = rules.by_difference, awards(rounds, rules)
    luck = round_value(np.moveaxis(luck, -1, 0), by_difference)
    signs = np.where(np.arange(luck.shape[1]) % 2 == sides[:, None], 1, -1)
    mine, theirs = (awarded[np.arange(len(sides)), side] for side in (sides, 1 - sides))
    points: Floats = mine - by_difference * theirs - (signs * luck).sum(axis=1)
    return points


def _situations(reviews: Any, board: Board) -> NDArray[np.str_]:
    """Return the kind of board that each turn faced, or "" if it was not reviewed."""
    return np.where(reviews["reviewed"], situations_at(reviews["nearest_x"], reviews["nearest_y"], board), "")


def situations_at(x: ArrayLike, y: ArrayLike, board: Board) -> NDArray[np.str_]:
    """Return `CENTRE`, `NEAR` or `FAR` for an opposing disc at each x, y, or `OPEN` where that is NaN."""
    tests = {OPEN: np.isnan(x), CENTRE: np.hypot(x, y) < board.fifteen_radius, FAR: np.greater(y, 0)}
    return np.select(list(tests.values()), list(tests), NEAR)
