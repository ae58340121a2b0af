"""Who sits where, and the records that self-play needs for them."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crokistats.engine.layout import Floats, Hand, Ints, dtype_of
from crokistats.engine.scene import hand_of
from crokistats.game.setting import Setting
from crokistats.players.player import Player, as_believed
from crokistats.players.scaling import open_twenty_rate, rate_as_played
from crokistats.strategy.skills import skills_of
from crokistats.strategy.strategies import Strategies
from crokistats.strategy.styles import BOTH_BEST


@dataclass(frozen=True)
class Seating:
    """Four seats, clockwise, with the first side in seats 0 and 2.

    In singles each player has two seats.

    Attributes:
        players: The player in each seat.
        styles: How each side chooses its shots.
        setting: The board, the rules and the seed.
        allow_for_bias: Whether a player with a bias in aim or speed corrects for it. Real
            players do not, or their records would show no bias.
        is_hasty: Whether shots are chosen with half the usual tries, to play more rounds.
        are_pairs: Whether each side is two people. Partners may have equal `Player`s.
    """

    players: tuple[Player, ...]
    styles: Strategies
    setting: Setting
    allow_for_bias: bool
    is_hasty: bool = False
    are_pairs: tuple[bool, bool] = (False, False)

    @classmethod
    def between(
        cls,
        one: Sequence[Player],
        other: Sequence[Player],
        setting: Setting,
        styles: Strategies = BOTH_BEST,
        allow_for_bias: bool = False,
    ) -> "Seating":
        """Return the seating of two sides, each of one player or of two in their order of play.

        A pair on either side makes it doubles, and a lone player then has both of a side's seats.
        """
        are_pairs = (len(one) == 2, len(other) == 2)
        if any(are_pairs):
            setting = replace(setting, rules=replace(setting.rules, doubles=True))
        players = (one[0], other[0], one[-1], other[-1])
        return cls(players, styles, setting, allow_for_bias, are_pairs=are_pairs)

    @functools.cached_property
    def open_twenty_rates(self) -> Floats:
        """The four seats' open-20 rates."""
        rate_of = open_twenty_rate if self.allow_for_bias else rate_as_played
        return np.array([rate_of(player, self.setting.board) for player in self.players])

    @functools.cached_property
    def skills(self) -> Floats:
        """What the value network is told of the players: a row of `skills_of` for each seat."""
        players = map(as_believed, self.players) if self.allow_for_bias else self.players
        return skills_of(_hands_of(players), self.open_twenty_rates)

    def from_seat(self, seat: int) -> "Seating":
        """Return the same seating, with the seats numbered from this one."""
        side = seat % 2
        other_side = 1 - side
        return replace(
            self,
            players=self.players[seat:] + self.players[:seat],
            styles=(self.styles[side], self.styles[other_side]),
            are_pairs=(self.are_pairs[side], self.are_pairs[other_side]),
        )

    @property
    def seats_by_person(self) -> list[list[int]]:
        """The seats of each different person. In singles they are 0 and 2, and 1 and 3."""
        people = []
        for seat, is_pair in enumerate(self.are_pairs):
            opposite = seat + 2
            if is_pair or self.players[seat] != self.players[opposite]:
                people += [[seat], [opposite]]
            else:
                people.append([seat, opposite])
        return people

    def hands(self, starters: ArrayLike) -> NDArray[np.void]:
        """Return a row of four `Hand` records for each round, in order from its starting seat."""
        return _hands_of(self.players)[clockwise_from(starters)]


def _hands_of(players: Iterable[Player]) -> NDArray[np.void]:
    return np.array([hand_of(player) for player in players], dtype_of(Hand))


def clockwise_from(starters: ArrayLike) -> Ints:
    """Return a row for each starting seat, with the four seats in the order in which they shoot."""
    seats: Ints = (np.asarray(starters)[:, None] + np.arange(4)) % 4
    return seats
