"""Deriving the rules of thumb: a greedy search for the decision list that is worth most."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.engine.layout import Floats
from crokistats.strategy.playbook.rules import (
    Clause,
    Facts,
    Hammer,
    LastDiscs,
    LoneDisc,
    LoneHanger,
    OwnDisc,
    Rule,
    SeveralDiscs,
    Standing,
)
from crokistats.strategy.playbook.tactics import LEAST_RATE, Tactic

MOST_RULES = 8
_MOST_INSERTIONS = 2 * MOST_RULES  # One may push out an earlier rule.
# A rule's gain counts less so many standard errors, because it is the best of thousands.
_CAUTION = 1.5
# A rule with two clauses is harder to remember, so only this share of its gain counts.
_TWO_CLAUSES = 0.8
_RINGS = ((), (15,), (10,), (5,), (15, 10), (10, 5))
_SIDES = ("left", "right")


class Cases(NamedTuple):
    """Some states, with what each tactic is worth in them and how much each state counts.

    `worths`, and the `rates` at which the goals come off, are indexed by state and by tactic.
    """

    facts: Sequence[Facts]
    tactics: Sequence[Tactic]
    worths: Floats
    rates: Floats
    weights: Floats


class _Insertion(NamedTuple):
    """A rule, the index at which it would enter its list, and what it would surely gain."""

    gain: float
    at: int
    rule: Rule


def derive_lists(
    cases: Sequence[Cases], conditions: Sequence[tuple[Clause, ...]], least_gain: float
) -> list[tuple[Rule, ...]]:
    """Return a decision list for each set of cases, whose rules have some of the `conditions`.

    Each starts as its best tactic alone. Whichever rule then gains most is inserted, until none
    gains `least_gain` or, with that for the last shot, there are `MOST_RULES`.
    """
    lists = [_DecisionList(each, conditions) for each in cases]
    for _ in range(_MOST_INSERTIONS):
        offers = [(each.best_insertion(), each) for each in lists]
        insertion, decision_list = max(offers, key=lambda offer: offer[0].gain)
        is_full = 1 + sum(len(each.rules) for each in lists) == MOST_RULES
        if is_full or insertion.gain <= least_gain:
            break
        decision_list.insert(insertion)
    return [tuple(each.rules) for each in lists]


def conditions_for(is_symmetric: bool, by_difference: bool) -> list[tuple[Clause, ...]]:
    """Return every clause alone, and then every two that are about different things.

    None tells left from right if the game `is_symmetric`, or asks for the lead if it is scored
    `by_difference`.
    """
    quadrants: list[tuple[str, ...]] = [(), ("near",), ("far",), _SIDES]
    if not is_symmetric:
        quadrants += [(side,) for side in _SIDES]
    lone_discs = [LoneDisc(*where) for where in itertools.product(_RINGS, quadrants)]
    standings = [] if by_difference else list(Standing)
    subjects: list[list[Clause]] = [
        [LoneHanger(), SeveralDiscs(), *lone_discs],
        [OwnDisc()],
        [*standings, Hammer(is_mine=True), Hammer(is_mine=False)],
        [LastDiscs(1), LastDiscs(2), LastDiscs(3)],
    ]
    chosen = [*itertools.combinations(subjects, 1), *itertools.combinations(subjects, 2)]
    return [clauses for some in chosen for clauses in itertools.product(*some)]


class _DecisionList:
    """A list of rules as it grows, over one set of cases."""

    def __init__(self, cases: Cases, conditions: Sequence[tuple[Clause, ...]]) -> None:
        self._cases = cases
        self._conditions = conditions
        self._holds = {
            clause: np.array([clause.holds(facts) for facts in cases.facts], bool)
            for clause in set().union(*conditions)
        }
        self._fits = np.array([self._fit(clauses) for clauses in conditions], np.float32)
        # A tactic is on in some cases if its column of this has a sum over them of at least 0.
        self._spare_rates = cases.weights[:, None] * (cases.rates - LEAST_RATE)
        self.rules = [Rule((), self._best_tactic(self._fit(())))]

    def best_insertion(self) -> _Insertion:
        """Return the rule that would gain most, and where."""
        cases = self._cases
        deciding = self._deciding_rules()
        played = np.array([cases.tactics.index(rule.tactic) for rule in self.rules])[deciding]
        now = cases.worths[np.arange(len(played)), played]
        gains = (cases.weights[:, None] * (cases.worths - now[:, None])).astype(np.float32)
        spare_rates = self._spare_rates.astype(np.float32)
        shares = np.array([_TWO_CLAUSES ** (len(clauses) - 1) for clauses in self._conditions])

        def best_at(index: int) -> _Insertion:
            is_reached = deciding[:, None] >= index
            reached = np.where(is_reached, gains, 0)
            is_on = self._fits @ np.where(is_reached, spare_rates, 0) >= 0
            sure_gains = self._fits @ reached - _CAUTION * np.sqrt(self._fits @ reached**2)
            counted = np.where(is_on, shares[:, None] * sure_gains, 0)
            condition, tactic = divmod(int(counted.argmax()), len(cases.tactics))
            rule = Rule(self._conditions[condition], cases.tactics[tactic])
            return _Insertion(float(counted.max()), index, rule)

        return max(map(best_at, range(len(self.rules))), key=lambda insertion: insertion.gain)

    def insert(self, insertion: _Insertion) -> None:
        """Add a rule, and give every rule the best tactic for the cases that are left to it.

        A rule is dropped if the list then plays the same without it.
        """
        self.rules.insert(insertion.at, insertion.rule)
        deciding = self._deciding_rules()
        self.rules = [
            Rule(rule.clauses, self._best_tactic(deciding == index))
            for index, rule in enumerate(self.rules)
        ]
        played = self._played(self.rules)
        for rule in self.rules[:-1]:
            others = [each for each in self.rules if each is not rule]
            if self._played(others) == played:
                self.rules = others

    def _played(self, rules: Sequence[Rule]) -> list[Tactic]:
        """Return the tactic that some rules give each case."""
        return [rules[index].tactic for index in self._first_to_fit(rules)]

    def _deciding_rules(self) -> NDArray[np.intp]:
        return self._first_to_fit(self.rules)

    def _first_to_fit(self, rules: Sequence[Rule]) -> NDArray[np.intp]:
        """Return for each case the index of the first rule that fits it."""
        return np.asarray(np.argmax([self._fit(rule.clauses) for rule in rules], axis=0))

    def _fit(self, clauses: tuple[Clause, ...]) -> NDArray[np.bool_]:
        """Return whether all of some clauses hold, for each case."""
        every_case = np.ones(len(self._cases.facts), bool)
        return np.asarray(np.all([every_case, *(self._holds[each] for each in clauses)], axis=0))

    def _best_tactic(self, is_counted: NDArray[np.bool_]) -> Tactic:
        cases = self._cases
        totals = (is_counted * cases.weights) @ cases.worths
        is_on = is_counted @ self._spare_rates >= 0
        return cases.tactics[int(np.where(is_on, totals, -np.inf).argmax())]
