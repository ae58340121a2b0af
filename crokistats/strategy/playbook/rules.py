"""Rules of thumb: a decision list over facts that a player can see at the board."""

import math
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from crokistats.game.round_state import RoundState
from crokistats.game.zones import Zone, zone_at
from crokistats.strategy.playbook.tactics import Tactic


class Facts(NamedTuple):
    """What a rule may ask about a state. `zone` is that of their disc, if they have just one."""

    twenties_lead: int
    has_hammer: bool
    discs_left: int
    n_mine: int
    n_theirs: int
    zone: Zone | None

    @classmethod
    def of(cls, state: RoundState) -> "Facts":
        """Return the facts of the side that is to shoot."""
        theirs = state.position.theirs
        return cls(
            twenties_lead=state.twenties[0] - state.twenties[1],
            has_hammer=state.has_hammer,
            discs_left=state.discs_left[0],
            n_mine=len(state.position.mine),
            n_theirs=len(theirs),
            zone=zone_at(theirs[0], state.board) if len(theirs) == 1 else None,
        )


class Standing(Enum):
    """A span of my lead in 20s, from its least to its most. The hammer counts as half a 20."""

    TWO_BEHIND = (-math.inf, -1.5)
    BEHIND = (-math.inf, -0.5)
    BEHIND_OR_LEVEL_WITHOUT_HAMMER = (-math.inf, 0)
    NOT_AHEAD = (-math.inf, 0.5)
    NOT_BEHIND = (0, math.inf)
    AHEAD_OR_LEVEL_WITH_HAMMER = (0.5, math.inf)
    AHEAD = (1, math.inf)
    TWO_AHEAD = (2, math.inf)

    def holds(self, facts: Facts) -> bool:
        """Return whether the lead is within the span."""
        least, most = self.value
        return bool(least <= facts.twenties_lead + facts.has_hammer / 2 <= most)


@dataclass(frozen=True)
class Hammer:
    """The hammer is mine, or else theirs."""

    is_mine: bool

    def holds(self, facts: Facts) -> bool:
        """Return whether that side has it."""
        return facts.has_hammer == self.is_mine


@dataclass(frozen=True)
class LastDiscs:
    """My side has at most so many discs left, with the one in hand."""

    most: int

    def holds(self, facts: Facts) -> bool:
        """Return whether the round is so near its end."""
        return facts.discs_left <= self.most


@dataclass(frozen=True)
class SeveralDiscs:
    """They have more than one disc on the board."""

    def holds(self, facts: Facts) -> bool:
        """Return whether they have."""
        return facts.n_theirs > 1


@dataclass(frozen=True)
class OwnDisc:
    """My side has a disc on the board."""

    def holds(self, facts: Facts) -> bool:
        """Return whether it has."""
        return facts.n_mine > 0


@dataclass(frozen=True)
class LoneDisc:
    """Their only disc is in one of some rings and one of some quadrants. Empty means any.

    A hanger is in the 15, and in no quadrant.
    """

    rings: tuple[int, ...] = ()
    quadrants: tuple[str, ...] = ()

    def holds(self, facts: Facts) -> bool:
        """Return whether they have one disc, and it lies there."""
        if facts.zone is None:
            return False
        is_in_ring = not self.rings or facts.zone.points in self.rings
        return is_in_ring and (not self.quadrants or facts.zone.quadrant in self.quadrants)


@dataclass(frozen=True)
class LoneHanger:
    """Their only disc hangs over the hole."""

    def holds(self, facts: Facts) -> bool:
        """Return whether it does."""
        return facts.zone is Zone.HANGER


Clause = Standing | Hammer | LastDiscs | SeveralDiscs | OwnDisc | LoneDisc | LoneHanger


class Rule(NamedTuple):
    """Play a tactic if all the clauses hold. A rule with none is its list's last."""

    clauses: tuple[Clause, ...]
    tactic: Tactic


@dataclass(frozen=True)
class RulesOfThumb:
    """A strategy that plays the first rule that fits, after one for the round's last shot.

    That shot plays to win the round or else to tie it, or `by_difference` for the most points.

    Attributes:
        on_an_open_board: The rules for when they have no disc on the board.
        against_discs: The rules for when they have.
    """

    on_an_open_board: tuple[Rule, ...]
    against_discs: tuple[Rule, ...]
    by_difference: bool

    def __call__(self, state: RoundState) -> tuple[str, ...]:
        """Return the goals to play for."""
        tactic = self.tactic_in(state)
        if tactic is None:
            mine, theirs = state.score
            return f"points > {theirs - mine}", f"points >= {theirs - mine}"
        return tactic.goals

    def tactic_in(self, state: RoundState) -> Tactic | None:
        """Return the tactic of the first rule that fits, or None if the score must be counted."""
        if is_last_shot(state):
            return Tactic.POINTS if self.by_difference else None
        facts = Facts.of(state)
        rules = self.against_discs if facts.n_theirs else self.on_an_open_board
        return next(
            rule.tactic for rule in rules if all(clause.holds(facts) for clause in rule.clauses)
        )


def is_last_shot(state: RoundState) -> bool:
    """Return whether no shot of either side follows this one."""
    return sum(state.discs_left) == 1
