"""A scene whose attempts are valued, so that a search can look for the shot that wins the round."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from crokistats.engine.jit.compiling import compile_engine, entry_point
from crokistats.engine.kernel import attempt, draw_and_column, write_details
from crokistats.engine.layout import (
    HAND,
    SETUP,
    WORLD,
    Floats,
    Hand,
    Ints,
    Setup,
    World,
    blank,
    compiled_type,
)
from crokistats.engine.referee.tagging import tag
from crokistats.engine.scene import Attempts, Scene
from crokistats.engine.value.network import (
    CONTEXT,
    NETWORK,
    OUTCOME_FIELDS,
    EvaluationContext,
    Network,
    begin_turn,
    evaluate,
)
from crokistats.engine.value.weights import network_for
from crokistats.game.round_state import RoundState
from crokistats.game.setting import Setting


@entry_point(
    SETUP,
    NETWORK,
    WORLD,
    CONTEXT,
    HAND,
    compiled_type(float, 2),  # shots
    compiled_type(float, 2),  # errors
    compiled_type(int, 1),  # order
    compiled_type(int),  # hide_groups
    compiled_type(np.int32, 1),  # bits
    compiled_type(int, 1),  # points
    compiled_type(float, 2),  # details
    compiled_type(float, 1),  # values
    compiled_type(float, 2),  # probabilities
)
def value_batch(
    setup: Setup,
    network: Network,
    world: World,
    context: EvaluationContext,
    hand: Hand,
    shots: Floats,
    errors: Floats,
    order: Ints,
    hide_groups: int,
    bits: NDArray[np.int32],
    points: NDArray[np.int64],
    details: Floats,
    values: Floats,
    probabilities: Floats,
) -> None:
    """Try shots as `play_batch` does, and fill in each attempt's value and probabilities too."""
    begin_turn(setup, network, context)
    for shot in range(len(shots)):
        for step in range(max(len(order), 1)):
            draw, column = draw_and_column(order, shot, step)
            played = attempt(setup, world, hand, shots[shot], errors[draw])
            bits[column] = tag(setup, world, hide_groups)
            points[column] = world.points
            if len(details):
                write_details(world, played, details, column)
            values[column] = evaluate(setup, network, world, context)
            for row in range(len(OUTCOME_FIELDS)):
                probabilities[row, column] = context.probabilities[row]


class ValuedScene(Scene):
    """A scene within a round, whose attempts have `values` and `outcome_probabilities`."""

    def __init__(
        self,
        state: RoundState,
        setting: Setting,
        skills: Floats,
        *,
        hides: bool = True,
        ends: bool = False,
    ) -> None:
        """Prepare the state's position. `skills` has a row for each seat, clockwise from mine."""
        super().__init__(state.position, setting, hides=hides, ends=ends)
        compile_engine()
        # Each thread keeps a context that is made from these two.
        self.state: Final = state
        self.skills: Final = skills
        self._network = network_for(setting.rules)

    def _try(self, hand: Hand, shots: Floats, errors: Floats, order: Ints, groups: int) -> Attempts:
        count = len(shots) * max(len(order), 1)
        attempts = self._unfilled(count)._replace(
            values=np.empty(count), outcome_probabilities=np.empty((len(OUTCOME_FIELDS), count))
        )
        value_batch(
            self.setup,
            self._network,
            self.world,
            self._context,
            hand,
            shots,
            errors,
            order,
            groups,
            attempts.bits,
            attempts.points,
            attempts.details,
            attempts.values,
            attempts.outcome_probabilities,
        )
        return attempts

    @property
    def _context(self) -> EvaluationContext:
        """This thread's context, made on first use."""
        if not hasattr(self._this_thread, "context"):
            self._this_thread.context = self._new_context()
        context: EvaluationContext = self._this_thread.context
        return context

    def _new_context(self) -> EvaluationContext:
        """Return the state of the round around this shot, as the network reads it."""
        context: EvaluationContext = blank(EvaluationContext)
        my_twenties, their_twenties = self.state.twenties
        context.twenty_lead = my_twenties - their_twenties
        context.shots_left = sum(self.state.discs_left) - 1
        context.skills[:] = self.skills
        return context
