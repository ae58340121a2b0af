"""A shot's plan: what it does when it is played as meant, and often enough when it is not.

To add a plan, give it a member of `PlanKind` and a line in a table of least shares. Then name it
in `words/strategy/plans.py`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Self

import numpy as np

from crokistats.analysis.objectives import Objective, TagObjective
from crokistats.analysis.play import Event, EventKind, Play
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Attempts
from crokistats.engine.value.network import LOSS
from crokistats.game.goals import Earns, Goal, all_of
from crokistats.game.position import Position
from crokistats.game.primitives import MAX_AIM, MAX_SPEED
from crokistats.game.tags import Tag
from crokistats.players.player import Player
from crokistats.rows import Categories

# A shot that is valid less often than this is taken to be a foul on purpose.
_SELDOM_VALID = 0.2
# A last shot is for a 20, however seldom it makes one, if this share of its saves are 20s.
_MOSTLY = 0.9


class PlanKind(Enum):
    """A kind of plan, given by the `goal` that counts as its coming off."""

    TAKEOUT_TWENTY = all_of(Tag.TAKEOUT_TWENTY)
    TWENTY_OFF_THEIRS = all_of(Tag.TWENTY)
    DOUBLE = all_of(Tag.DOUBLE)
    TAKEOUT_AND_HIDE = all_of(Tag.TAKEOUT, Tag.HIDE)
    PEEL = all_of(Tag.PEEL)
    STICK = all_of(Tag.STICK, but_not=(Tag.HIDE,))
    ROLL_AWAY = all_of(Tag.ROLL, but_not=(Tag.HIDE,))
    STAY = all_of(Tag.STAY)
    TAKEOUT = all_of(Tag.TAKEOUT)
    TOUCH_AND_HIDE = all_of(Tag.HIDE, but_not=(Tag.TAKEOUT,))
    TOUCH = all_of(Tag.VALID, but_not=(Tag.TAKEOUT,))
    OPEN_TWENTY = all_of(Tag.OPEN_TWENTY)
    INDIRECT_TWENTY = all_of(Tag.TWENTY, but_not=(Tag.OPEN_TWENTY,))
    HIDE = all_of(Tag.HIDE)
    LAY_IN_15 = all_of(Tag.IN_15)
    AWAY_FROM_THE_HOLE = all_of(Tag.VALID, but_not=(Tag.TWENTY, Tag.HANGER))
    LONG_SHOT_TAKEOUT = all_of(Tag.TAKEOUT)
    LONG_SHOT_TWENTY = all_of(Tag.TWENTY)
    SURE_HIT = all_of(Tag.VALID)
    HIT = all_of(Tag.VALID)
    LONG_SHOT_HIT = all_of(Tag.VALID)
    ANY_VALID_SHOT = all_of(Tag.VALID)
    THROW_AWAY = all_of(but_not=(Tag.VALID,))
    FOUL_IF_EXACT = all_of(Tag.VALID)

    goal: Goal

    def __new__(cls, goal: Goal) -> Self:
        # Members are numbered, because two with equal values would be one member.
        member = object.__new__(cls)
        member._value_ = len(cls.__members__)
        member.goal = goal
        return member


# The least share of a shot's attempts that must meet each kind's goal. A shot takes the first kind
# that it reaches. Hard plans have low shares, because such a shot is still that plan at long odds.
_AGAINST_DISCS = {
    PlanKind.TAKEOUT_TWENTY: 0.12,
    PlanKind.TWENTY_OFF_THEIRS: 0.12,
    PlanKind.DOUBLE: 0.25,
    PlanKind.TAKEOUT_AND_HIDE: 0.45,
    PlanKind.PEEL: 0.4,
    PlanKind.STICK: 0.4,
    PlanKind.ROLL_AWAY: 0.4,
    PlanKind.STAY: 0.6,
    PlanKind.TAKEOUT: 0.45,
    PlanKind.TOUCH_AND_HIDE: 0.4,
    PlanKind.TOUCH: 0.75,
    PlanKind.LONG_SHOT_TAKEOUT: 0.15,
    PlanKind.LONG_SHOT_TWENTY: 0.03,
    PlanKind.SURE_HIT: 0.97,
    PlanKind.HIT: 0.5,
    PlanKind.LONG_SHOT_HIT: 0.05,
}
_ON_AN_OPEN_BOARD = {
    PlanKind.OPEN_TWENTY: 0.6,  # This share is multiplied by the player's open-20 rate.
    PlanKind.INDIRECT_TWENTY: 0.08,
    PlanKind.HIDE: 0.3,
    PlanKind.LAY_IN_15: 0.45,
    PlanKind.AWAY_FROM_THE_HOLE: 0.4,
    PlanKind.LONG_SHOT_TWENTY: 0.01,
    PlanKind.ANY_VALID_SHOT: 0.02,
}
# The kinds that are not searched for, and are offered only when nothing is better.
LAST_RESORTS = frozenset(
    {
        PlanKind.LONG_SHOT_TAKEOUT,
        PlanKind.LONG_SHOT_TWENTY,
        PlanKind.SURE_HIT,
        PlanKind.HIT,
        PlanKind.LONG_SHOT_HIT,
        PlanKind.ANY_VALID_SHOT,
        PlanKind.THROW_AWAY,
        PlanKind.FOUL_IF_EXACT,
    }
)


def plan_kind_column(values: Any) -> Categories:
    """Return a table's column of kinds, given each one's value, or -1 where it is not known."""
    return Categories(values, [kind.name.lower() for kind in PlanKind])


class Trick(Enum):
    """Something unusual that a shot relies on."""

    BANK = auto()  # The shooter bounces off a peg before it hits a disc.
    DOUBLE_KISS = auto()  # The shooter meets one disc twice.
    DOUBLE_KISS_OFF_A_PEG = auto()  # It does so because that disc comes back off a peg.
    OTHER_PEG = auto()  # It needs a peg in some other way, as a rebound 20 does.


@dataclass(frozen=True)
class Plan:
    """What a shot is meant to do. `describe` gives its name.

    Attributes:
        kind: The kind of plan that the shot's attempts show.
        goal: What counts as its coming off.
        trick: What its exact play relies on, if that is unusual.
        requested: The caller's goal, if the shot was chosen for one.
    """

    kind: PlanKind
    goal: Objective
    trick: Trick | None = None
    requested: Objective | None = None

    @classmethod
    def of(cls, kind: PlanKind) -> "Plan":
        """Return the plan of a kind, with that kind's own goal."""
        return cls(kind, TagObjective.of(kind.goal))

    @property
    def is_teachable(self) -> bool:
        """Whether the shot does what is meant when it is played exactly."""
        return self.kind is not PlanKind.FOUL_IF_EXACT

    @property
    def is_a_foul(self) -> bool:
        """Whether the shot is a foul when it is played exactly, or nearly always."""
        return self.kind in (PlanKind.THROW_AWAY, PlanKind.FOUL_IF_EXACT)

    def requires(self, wanted: Goal | Tag) -> bool:
        """Return whether every shot with which the plan comes off also meets this goal."""
        return isinstance(self.goal, TagObjective) and self.goal.goal.requires(wanted)

    def has_goal_of(self, other: "Plan") -> bool:
        """Return whether two plans differ at most in a trick, or in how likely the shot is."""
        if isinstance(self.goal, TagObjective) and isinstance(other.goal, TagObjective):
            return self.goal.goal.means(other.goal.goal)
        return self.goal == other.goal


_FOUL_IF_EXACT = Plan.of(PlanKind.FOUL_IF_EXACT)


def plans_in(position: Position, open_twenty_rate: float, is_last_shot: bool) -> dict[Plan, float]:
    """Return the `plans_for` a position."""
    return plans_for(bool(position.theirs), open_twenty_rate, is_last_shot)


def plans_for(has_theirs: bool, open_twenty_rate: float, is_last_shot: bool) -> dict[Plan, float]:
    """Return the plans that make sense, in order, each with its least share.

    After the round's last shot there is nobody to hide from or to roll away from, so it matters
    only whether the shooter stays.
    """
    plans = {}
    for kind, share in (_AGAINST_DISCS if has_theirs else _ON_AN_OPEN_BOARD).items():
        is_for_the_reply = Earns(Tag.HIDE) in kind.goal.atoms
        is_pointless = is_for_the_reply if is_last_shot else kind is PlanKind.STAY
        if not is_pointless:
            is_scaled = kind is PlanKind.OPEN_TWENTY
            plans[Plan.of(kind)] = share * open_twenty_rate if is_scaled else share
    return plans


def plans_of_last_shot(plans: Mapping[Plan, float], attempts: Attempts) -> Mapping[Plan, float]:
    """Return a last shot's `plans`, with those for a 20 first if only its 20s save the round."""
    saves = attempts.bits[attempts.outcome_probabilities[LOSS] == 0]
    if np.count_nonzero(saves & Tag.TWENTY.bit) <= _MOSTLY * len(saves):
        return plans
    for_a_twenty = {plan: share for plan, share in plans.items() if plan.requires(Tag.TWENTY)}
    return {**for_a_twenty, **plans, Plan.of(PlanKind.LONG_SHOT_TWENTY): 0.0}


def plan_of(plans: Mapping[Plan, float], attempts: Attempts, exact: Attempts | None) -> Plan:
    """Return the first of `plans` whose least share a shot's attempts reach.

    If the shot's `exact` play is given, that must meet the plan's goal too.
    """
    return plans_of(plans, attempts, exact)[0]


def plans_of(plans: Mapping[Plan, float], attempts: Attempts, exact: Attempts | None) -> list[Plan]:
    """Return the `plan_of` each of many shots, whose attempts have a row for each."""
    shape = attempts.bits.shape[:-1]
    found = np.full(shape, _FOUL_IF_EXACT)
    is_open = np.ones(shape, bool)
    for plan, is_shown in _shown_plans(plans, attempts, exact):
        found[is_open & is_shown] = plan
        is_open &= ~is_shown
        if not is_open.any():
            break
    return list(found.ravel())


def _shown_plans(
    plans: Mapping[Plan, float], attempts: Attempts, exact: Attempts | None
) -> Iterator[tuple[Plan, Any]]:
    """Yield the plans in order, each with whether each shot shows it."""
    count = attempts.bits.shape[-1]

    def works_exactly(goal: Objective) -> Any:
        return exact is None or goal.values(exact)[..., 0]

    for plan, least_share in plans.items():
        is_often = plan.goal.values(attempts).sum(axis=-1) / count >= least_share
        yield plan, is_often & works_exactly(plan.goal)
    valid = TagObjective.of(Tag.VALID)
    if exact is not None:
        yield Plan.of(PlanKind.ANY_VALID_SHOT), works_exactly(valid)
    yield Plan.of(PlanKind.THROW_AWAY), valid.values(attempts).mean(axis=-1) < _SELDOM_VALID


def shooter_contacts(play: Play) -> list[Event]:
    """Return the shooter's contacts with discs and pegs, in order of time."""
    kinds = (EventKind.DISC, EventKind.PEG)
    return [event for event in play.events if event.disc == 0 and event.kind in kinds]


def trick_of(play: Play) -> Trick | None:
    """Return the trick that a shot's exact play relies on, if it has one."""
    contacts = shooter_contacts(play)
    struck = [event.other for event in contacts if event.kind == EventKind.DISC]
    if not (play.valid and struck):
        return None
    if contacts[0].kind == EventKind.PEG:
        return Trick.BANK
    if struck.count(struck[0]) == 1:
        return None
    if any(event.disc == struck[0] and event.kind == EventKind.PEG for event in play.events):
        return Trick.DOUBLE_KISS_OFF_A_PEG
    return Trick.DOUBLE_KISS


def as_played(shots: Floats, player: Player) -> Floats:
    """Return rows of place, aim and speed with a player's bias added, but no other error."""
    places, aims, speeds = shots.T
    played_aims = (aims + player.aim_bias).clip(-MAX_AIM, MAX_AIM)
    played_speeds = (speeds * (1 + player.speed_bias)).clip(0, MAX_SPEED)
    return np.column_stack([places, played_aims, played_speeds])
