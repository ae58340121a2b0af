"""The rules of thumb: how they are read, how they are derived, and that they say what they play."""

import numpy as np
import pytest

import crokistats as cs
from crokistats.game.setting import Setting
from crokistats.game.zones import ZONES, Zone, zone_at
from crokistats.strategy.playbook.deriving import MOST_RULES, Cases, conditions_for, derive_lists
from crokistats.strategy.playbook.rules import (
    Facts,
    LoneDisc,
    Rule,
    RulesOfThumb,
    SeveralDiscs,
    Standing,
)
from crokistats.strategy.playbook.tactics import AGAINST_DISCS, ON_AN_OPEN_BOARD, Tactic
from crokistats.strategy.playbook.zone_costs import random_lone_disc
from crokistats.words.strategy.playbook import rule_sentences

OPEN_TWENTY = (Rule((), Tactic.TWENTY),)
RULES = RulesOfThumb(
    OPEN_TWENTY,
    (
        Rule((SeveralDiscs(),), Tactic.POINTS),
        Rule((LoneDisc((10, 5)), Standing.AHEAD_OR_LEVEL_WITH_HAMMER), Tactic.STICK),
        Rule((LoneDisc((5,), ("far",)),), Tactic.PEEL),
        Rule((), Tactic.TAKEOUT_TWENTY),
    ),
    by_difference=False,
)
CONDITIONS = conditions_for(is_symmetric=True, by_difference=False)
TACTICS = (Tactic.TAKEOUT, Tactic.PEEL, Tactic.TAKEOUT_TWENTY)


def test_the_rules_read_as_sentences():
    assert rule_sentences(RULES)[1:] == [
        "If they have no disc on the board, go for the 20.",
        "If they have two or more discs on the board, "
        "play for the most points, counting what you take out.",
        "If their only disc is outside the 15 and you are ahead on 20s (or level with the hammer), "
        "take out and stick.",
        "If their only disc is in the 5 on the far side, "
        "peel: take out, and send your own disc off too.",
        "Otherwise, take out and go for the 20.",
    ]


@pytest.mark.parametrize(
    ("position", "twenties", "discs_left", "goals"),
    [
        ("me 15 @ 2:00", (0, 0), (4, 4), ("twenty",)),
        ("opp 5 @ 12:00; opp 10 @ 3:00", (0, 0), (4, 3), ("points",)),
        ("opp 5 @ 12:00", (0, 0), (4, 3), ("takeout", "stick")),
        ("opp 5 @ 12:00", (1, 0), (4, 4), ("takeout", "stick")),
        ("opp 5 @ 12:00", (0, 0), (4, 4), ("takeout", "peel")),
        ("opp 5 @ 12:00", (0, 1), (4, 3), ("takeout", "peel")),
        ("opp 5 @ 3:00", (0, 0), (4, 4), ("takeout_twenty",)),
        ("opp 15 @ 12:00", (2, 0), (4, 3), ("takeout_twenty",)),
        ("opp 10 @ 3:00", (0, 1), (1, 0), ("points > 30", "points >= 30")),
    ],
)
def test_the_first_rule_that_fits_is_played(position, twenties, discs_left, goals):
    assert RULES(cs.RoundState(position, twenties, discs_left)) == goals


def test_every_rule_that_can_be_derived_has_a_sentence_of_its_own():
    conditions = conditions_for(is_symmetric=False, by_difference=False)
    rules = RulesOfThumb(
        tuple(Rule((), tactic) for tactic in ON_AN_OPEN_BOARD),
        (
            *(Rule(clauses, Tactic.PEEL) for clauses in conditions),
            *(Rule((), tactic) for tactic in AGAINST_DISCS),
        ),
        by_difference=False,
    )
    sentences = rule_sentences(rules)
    assert len(set(sentences)) == len(sentences) > len(conditions)


def invented_cases(worths_in, rates=(1, 1, 1)):
    """Return cases with a lone disc at every score, whose tactics are worth what is given."""
    facts = [
        Facts(lead, has_hammer, left, 0, 1, zone)
        for lead in range(-2, 3)
        for has_hammer in (False, True)
        for left in (2, 3, 5)
        for zone in ZONES
    ]
    worths = np.array([worths_in(each) for each in facts], float)
    weights = np.full(len(facts), 1 / len(facts))
    return Cases(facts, TACTICS, worths, np.tile(rates, (len(facts), 1)), weights)


def planted(facts):
    return 0.5, 0.6 if facts.zone is Zone.FAR_5 else 0.3, 0.55 if facts.twenties_lead < 0 else 0.4


def test_planted_rules_are_found_and_no_others():
    (rules,) = derive_lists([invented_cases(planted)], CONDITIONS, least_gain=1e-4)
    assert rules == (
        Rule((LoneDisc((5,), ("far",)),), Tactic.PEEL),
        Rule((Standing.BEHIND,), Tactic.TAKEOUT_TWENTY),
        Rule((), Tactic.TAKEOUT),
    )


def test_a_plan_that_never_comes_off_is_not_taught():
    (rules,) = derive_lists([invented_cases(planted, (1, 1, 0))], CONDITIONS, least_gain=1e-4)
    assert [rule.tactic for rule in rules] == [Tactic.PEEL, Tactic.TAKEOUT]


def test_there_are_never_more_than_eight_rules():
    random = np.random.default_rng(0)
    by_zone = dict(zip(ZONES, random.random((len(ZONES), 2, 3)), strict=True))
    cases = invented_cases(lambda facts: by_zone[facts.zone][int(facts.has_hammer)])
    lists = derive_lists([cases, cases], CONDITIONS, least_gain=0)
    assert 1 + sum(map(len, lists)) == MOST_RULES == 8


@pytest.mark.parametrize("zone", ZONES)
def test_a_random_disc_lies_in_its_zone(zone):
    setting = Setting()
    position = random_lone_disc(zone, setting, np.random.default_rng(1))
    assert zone_at(position.theirs[0], setting.board) is zone
