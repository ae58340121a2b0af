"""Slides and rulings whose answers come from a separate, fine-step integration."""

import json
import math
from pathlib import Path

import pytest

import crokistats as cs
from crokistats.analysis.play import play_in
from crokistats.engine.scene import Scene


def cases(name):
    lines = (Path(__file__).parent / "reference" / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def crosses_the_hole(case):
    """Whether a disc goes right across the hole, which the reference lets it do as if the board were flat."""
    return any(event.kind == "hole" for event in on_a_hole_that_only_takes_slow_discs(case).events)


def on_a_hole_that_only_takes_slow_discs(case):
    scene = Scene(cs.Position(case["mine"], case["theirs"]), cs.Board(), case["rules"])
    scene.setup = scene.setup.copy()
    scene.setup.hole_top_speed, scene.setup.hole_drops[:] = 400, 1
    return play_in(scene, cs.Shot(**case["shot"]))


def assert_ruling(played, case):
    assert played.valid == case["valid"]
    assert list(played.twenties) == case["twenties"]
    assert [len(played.position.mine), len(played.position.theirs)] == case["left"]
    assert list(cs.score(played.position, played.twenties)) == case["score"]
    assert {tag: tag in played.tags for tag in case["tags"]} == case["tags"]
    before, after = cs.score(played.start), case["score"]
    assert played.points == (after[0] - after[1]) - (before[0] - before[1])


def test_every_slide_ends_within_a_thousandth_of_a_millimetre():
    for case in cases("slides.jsonl"):
        played = cs.play(cs.Position(theirs=case["discs"]), cs.Shot(**case["shot"]), board=cs.Board(**case["physics"]))
        assert [rest is None for rest in played.rest] == [rest is None for rest in case["rest"]]
        assert all(math.dist(ours, rest) < 0.001 for ours, rest in zip(played.rest, case["rest"], strict=True) if rest)


@pytest.mark.parametrize("case", cases("rulings.jsonl"), ids=lambda case: f"{case['why']}, {case['rules']}")
def test_ruling(case):
    assert_ruling(on_a_hole_that_only_takes_slow_discs(case), case)
    if not crosses_the_hole(case):
        position = cs.Position(case["mine"], case["theirs"])
        assert_ruling(cs.play(position, cs.Shot(**case["shot"]), rules=case["rules"]), case)


def test_only_one_ruling_needs_a_disc_to_cross_the_hole_untouched():
    """At 0.89 m/s and 1 mm off centre, which no real hole allows."""
    assert [case["shot"]["place"] for case in cases("rulings.jsonl") if crosses_the_hole(case)] == [40.17]
