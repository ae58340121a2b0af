"""The chance of a round from any state, as the value network has it. No round is played out."""

import numpy as np

from crokistats.analysis.search.best_shot import arc_places
from crokistats.analysis.search.grid import SEARCH_KEY
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.game.primitives import MAX_AIM
from crokistats.game.recorded_round import seats_of
from crokistats.game.round_state import RoundState, unchecked_state
from crokistats.strategy.played_out import chance_of, probabilities_of
from crokistats.strategy.rounds import chosen_shots
from crokistats.strategy.seating import Seating
from crokistats.strategy.styles import Style

_DRAWS = 2048


def chance_in(seating: Seating, state: RoundState) -> float:
    """Return the chance of the round, with a tie as half, for seat 0, which is to shoot.

    It is what the last shooter's chance was after their shot, taken from 1.
    """
    setting = seating.setting
    rules = setting.rules
    shots_left = sum(state.discs_left)
    if not shots_left:
        return float(chance_of(probabilities_of(state.points_lead)))
    if shots_left == 2 * rules.side_discs:
        return _chance_at_the_start(seating, state)

    # The network values what a shot leaves. So the last shooter is given one more disc, and throws
    # it away, which leaves this very state.
    position = seats_of(rules)[-1].their_view(state.position)
    mine, theirs = state.twenties
    earlier = unchecked_state(position, (theirs, mine), shots_left + 1, setting)
    scene = ValuedScene(earlier, setting, np.roll(seating.skills, 1, axis=0), hides=False)
    place = next(filter(scene.is_clear, arc_places(rules)), 0.0)
    thrown_away = scene.play_exactly(np.array([[place, MAX_AIM, 1.0]]))
    return 1 - float(chance_of(thrown_away.outcome_probabilities)[0])


def _chance_at_the_start(seating: Seating, state: RoundState) -> float:
    """Return the mean chance after the shot with which self-play would open the round."""
    (shot,) = chosen_shots(seating, state, [Style.BEST], [SEARCH_KEY])
    scene = ValuedScene(state, seating.setting, seating.skills, hides=False)
    attempts = scene.sample(seating.players[0], shot, _DRAWS, SEARCH_KEY, quasi=True)
    return float(chance_of(attempts.outcome_probabilities).mean())
