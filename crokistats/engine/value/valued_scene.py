"""A scene whose attempts are valued: the same search then looks for the shot that wins the round."""

import numpy as np
from numpy.typing import NDArray

from crokistats.engine.jit.compiling import compile_engine, entry_point
from crokistats.engine.kernel import attempt
from crokistats.engine.layout import HAND, SETUP, WORLD, Floats, Hand, Setup, World, blank, compiled_type
from crokistats.engine.referee.tagging import tag
from crokistats.engine.scene import Attempts, Scene
from crokistats.engine.value.network import NETWORK, OUTLOOK, STAKES, Network, Stakes, evaluate
from crokistats.engine.value.weights import network_for
from crokistats.game.round_state import RoundState
from crokistats.game.setting import Setting

_TABLE_OF_FLOATS = compiled_type(float, 2)


@entry_point(
    SETUP, NETWORK, WORLD, STAKES, HAND, _TABLE_OF_FLOATS, _TABLE_OF_FLOATS, compiled_type(bool), compiled_type(int),
    compiled_type(np.int32, 1), compiled_type(float, 1), _TABLE_OF_FLOATS,
)  # fmt: skip
def value_batch(
    setup: Setup, network: Network, world: World, stakes: Stakes, hand: Hand, shots: Floats, slips: Floats,
    paired: bool, hide_groups: int, bits: NDArray[np.int32], values: Floats, outlooks: Floats,
) -> None:  # fmt: skip
    """Try shots as `play_batch` does, but fill in each attempt's value and outlook, not its points and details."""
    column = 0
    for shot in range(len(shots)):
        for slip in range(shot if paired else 0, shot + 1 if paired else len(slips)):
            attempt(setup, world, hand, shots[shot], slips[slip])
            bits[column], values[column] = tag(setup, world, hide_groups), evaluate(setup, network, world, stakes)
            for row in range(len(OUTLOOK)):
                outlooks[row, column] = stakes.outlook[row]
            column += 1


class ValuedScene(Scene):
    """A scene within a round, whose attempts have the value network's `values` and `outlooks`."""

    def __init__(self, state: RoundState, setting: Setting, skills: Floats) -> None:
        """Prepare the state's position. `skills` are the four seats' open-20 rates, clockwise from mine."""
        super().__init__(state.position, setting)
        compile_engine()
        self._state, self._skills, self._network = state, skills, network_for(setting.rules)

    def _try(self, hand: Hand, shots: Floats, slips: Floats, paired: bool, groups: int) -> Attempts:
        count, stakes, (mine, theirs) = len(shots) * (1 if paired else len(slips)), blank(Stakes), self._state.twenties
        stakes.twenty_lead, stakes.shots_left = mine - theirs, sum(self._state.discs_left) - 1
        stakes.skills[:] = self._skills
        out = np.empty(count, np.int32), np.empty(count), np.empty((len(OUTLOOK), count))
        value_batch(self.setup, self._network, self.world, stakes, hand, shots, slips, paired, groups, *out)
        return Attempts.empty(0, 0)._replace(bits=out[0], values=out[1], outlooks=out[2])
