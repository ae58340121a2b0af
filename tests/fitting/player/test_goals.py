"""A drill or a plan counts in a fit by what its goal means, and not by how it is spelled."""

import random

import pandas as pd
import pytest

import crokistats as cs
from crokistats.fitting.player.from_sheet import batches_of_sheet, kind_of
from crokistats.fitting.player.shot_effects import purpose_of, shot_effects
from crokistats.fitting.player.sources import as_record
from crokistats.game.goal_notation import parse_goal
from crokistats.strategy.turn_kinds import Purpose

BOARD = cs.Board()
OPEN_TWENTIES = {"drill": "open 20", "attempts": 50, "made": 30}
TAGS = ["takeout", "peel", "twenty", "stick", "hide", "double", "ricochet_twenty", "in_15"]


def drill(goal, position="near-takeout"):
    return {"drill": goal, "position": position, "attempts": 40, "made": 12}


def sorted_as(goal, position):
    """Return all that the fit takes from a drill's row, but for the words of its name."""
    batches = batches_of_sheet([drill(goal, position)], BOARD)
    return [
        (kind.is_own, kind.position, kind.place, kind.goal.meaning, purpose_of(kind, BOARD))
        for kind in batches.by_kind
    ]


def two_spellings(chance, depth):
    """Return a random goal, and the same goal rewritten by the laws of logic."""
    if depth == 0:
        tag = chance.choice(TAGS)
        return tag, chance.choice([tag, f"not not {tag}", f"{tag} and valid"])
    left, other_left = two_spellings(chance, depth - 1)
    right, other_right = two_spellings(chance, chance.randrange(depth))
    word, dual = chance.choice([("and", "or"), ("or", "and")])
    if chance.random() < 0.5:
        return f"({left}) {word} not ({right})", f"not (({other_right}) {dual} not ({other_left}))"
    return f"({left}) {word} ({right})", f"({other_right}) {word} ({other_left})"


@pytest.mark.parametrize("seed", range(40))
def test_goals_that_mean_the_same_are_sorted_alike(seed):
    one, other = two_spellings(random.Random(seed), depth=seed % 3)
    assert parse_goal(one).means(parse_goal(other))
    for position in (None, "open", "near-takeout", "takeout-drill"):
        assert sorted_as(one, position) == sorted_as(other, position), (one, other, position)


@pytest.mark.parametrize(
    "spellings",
    [
        ("takeout and not peel", "not peel and takeout", "not (peel or not takeout)"),
        ("takeout", "not not takeout", "takeout or stick"),
    ],
)
def test_goals_that_mean_the_same_give_the_same_fit(spellings):
    first, *others = (cs.fit(pd.DataFrame([OPEN_TWENTIES, drill(goal)])) for goal in spellings)
    effect = shot_effects(first.posterior)[Purpose.STAYING_ON]
    for other in others:
        pd.testing.assert_frame_equal(other.table, first.table, check_exact=True)
        other_effect = shot_effects(other.posterior)[Purpose.STAYING_ON]
        assert other_effect.factors.tolist() == effect.factors.tolist()


def test_two_spellings_on_one_sheet_are_one_drill():
    sheet = [drill("takeout and not peel"), drill("not peel and takeout")]
    ((kind, batches),) = batches_of_sheet(sheet, BOARD).by_kind.items()
    assert kind.drill == "takeout and not peel"
    assert len(batches) == 2


@pytest.mark.parametrize(
    ("goal", "purpose"),
    [
        ("takeout and not peel", Purpose.STAYING_ON),
        ("takeout and not twenty", Purpose.STAYING_ON),
        ("takeout_twenty", Purpose.FOR_A_TWENTY),
        ("takeout and peel", None),
        ("takeout or twenty", None),
        ("valid and not takeout", None),
    ],
)
def test_a_drill_practises_what_its_goal_requires(goal, purpose):
    assert purpose_of(kind_of(drill(goal), BOARD), BOARD) is purpose


def test_a_tag_that_a_goal_forbids_implies_no_position():
    assert sorted_as("takeout and stick", None)
    assert not sorted_as("takeout and not stick", None)


def test_plans_that_mean_the_same_count_alike_in_recorded_rounds():
    def fitted_shots(twenty, takeout):
        rows = [
            ("me", 0, 0, "me 15 @ 3:00", twenty),
            ("them", 0, 0, "opp 10 @ 2:00", None),
            ("me", 0, 0, "me 10 @ 2:00", takeout),
        ]
        columns = ["by", "my_twenties", "their_twenties", "position", "plan"]
        shots = pd.DataFrame(rows, columns=columns)
        return as_record(shots).batches_of("me", BOARD).by_kind

    plainly = fitted_shots("twenty", "takeout")
    assert [kind.drill for kind in plainly] == ["open 20", "takeout"]
    assert fitted_shots("valid and twenty", "takeout or peel") == plainly
