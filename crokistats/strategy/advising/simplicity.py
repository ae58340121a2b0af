"""How simple a shot is to play. The simplest shot wins a close call."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from crokistats.analysis.play import Play
from crokistats.engine.scene import Attempts
from crokistats.game.tags import Tag
from crokistats.strategy.advising.plans import Plan, trick_of
from crokistats.strategy.advising.sturdiness import needs_a_peg

# However unsure the difference, a simpler shot is preferred only within this share of a won round.
PRICE_OF_SIMPLICITY = 0.02


class Intricacy(IntEnum):
    """How much a shot asks of the player and of the model, from least to most."""

    PLAIN = 0  # It is a straight takeout, a straight 20 or a shot at an open board.
    SOFT = 1  # It leaves their disc on the board on purpose.
    CLEVER = 2  # It needs a peg or a second kiss.


def intricacy_of(plan: Plan, play: Play, attempts: Attempts) -> Intricacy:
    """Return the intricacy of a plan, given its exact play and the player's attempts."""
    if trick_of(play) or needs_a_peg(play) or _needs_a_rebound(plan, attempts):
        return Intricacy.CLEVER
    return Intricacy.SOFT if is_soft(plan, play) else Intricacy.PLAIN


def is_soft(plan: Plan, play: Play) -> bool:
    """Return whether a shot is meant to touch their disc, and neither remove it nor make a 20."""
    is_direct = plan.requires(Tag.TAKEOUT) or plan.requires(Tag.TWENTY)
    return bool(play.start.theirs) and not is_direct


def _needs_a_rebound(plan: Plan, attempts: Attempts) -> bool:
    """Return whether a plan is for a 20, and most of its 20s come back off a peg."""
    twenties = np.count_nonzero(attempts.bits & Tag.TWENTY.bit)
    rebounds = np.count_nonzero(attempts.bits & Tag.REBOUND_TWENTY.bit)
    return plan.requires(Tag.TWENTY) and bool(rebounds > twenties / 2)


def simplest(intricacies: Sequence[Intricacy]) -> int:
    """Return the index of the first of the least intricate shots."""
    return intricacies.index(min(intricacies))
