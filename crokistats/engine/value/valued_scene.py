"""A scene whose attempts are valued: the same search then looks for the shot that wins the round."""

import numpy as np
from numpy.typing import NDArray

from crokistats.engine.jit.compiling import compile_engine, entry_point
from crokistats.engine.kernel import attempt
from crokistats.engine.layout import HAND, SETUP, WORLD, Floats, Hand, Setup, World, blank, compiled_type
from crokistats.engine.referee.tagging import tag
from crokistats.engine.scene import Attempts, Scene
from crokistats.engine.value.network import NETWORK, OUTLOOK, STAKES, Network, Stakes, evaluate
from crokistats.game.board import Board
from crokistats.game.position import Position
from crokistats.game.rules import Rules

_TABLE_OF_FLOATS = compiled_type(float, 2)


@entry_point(
    SETUP, NETWORK, WORLD, STAKES, HAND, _TABLE_OF_FLOATS, _TABLE_OF_FLOATS, compiled_type(bool), compiled_type(int),
    compiled_type(np.int32, 1), compiled_type(float, 1), _TABLE_OF_FLOATS,
)  # fmt: skip
def value_batch(
    setup: Setup, network: Network, world: World, stakes: Stakes, hand: Hand, shots: Floats, slips: Floats,
    paired: bool, hide_groups: int, bits: NDArray[np.int32], values: Floats, outlooks: Floats,
) -> None:  # fmt: skip
    """Like `play_batch`, with each attempt's value for its points and its outlook for its details."""
    column = 0
    for shot in range(len(shots)):
        for slip in range(shot if paired else 0, shot + 1 if paired else len(slips)):
            attempt(setup, world, hand, shots[shot], slips[slip])
            bits[column], values[column] = tag(setup, world, hide_groups), evaluate(setup, network, world, stakes)
            for row in range(len(OUTLOOK)):
                outlooks[row, column] = stakes.outlook[row]
            column += 1


class ValuedScene(Scene):
    """Its attempts' `points` are their values, and their `details` are their outlooks."""

    def __init__(self, position: Position, board: Board, rules: Rules, network: Network, stakes: Stakes) -> None:
        super().__init__(position, board, rules)
        compile_engine()
        self._network, self._stakes = network, stakes

    def _try(self, hand: Hand, shots: Floats, slips: Floats, paired: bool, groups: int) -> Attempts:
        count, stakes = len(shots) * (1 if paired else len(slips)), blank(Stakes)
        stakes.twenty_lead, stakes.shots_left = self._stakes.twenty_lead, self._stakes.shots_left
        stakes.skills[:] = self._stakes.skills
        attempts = Attempts(np.empty(count, np.int32), np.empty(count), np.empty((len(OUTLOOK), count)))
        value_batch(self.setup, self._network, self.world, stakes, hand, shots, slips, paired, groups, *attempts)
        return attempts
