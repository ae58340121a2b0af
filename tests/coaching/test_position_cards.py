"""The sentences of a report's position cards."""

from dataclasses import replace

import pytest

import crokistats as cs
from crokistats.analysis.statistics.verdicts import Gap, Verdict
from crokistats.coaching.sections.position_cards import _cost_words


@pytest.mark.parametrize(("sign", "verb"), [(-1, "costs"), (1, "gains")])
def test_an_alternative_costs_or_gains_a_positive_amount(sign, verb):
    state = cs.RoundState(cs.Position.parse("opp 15 @ 2:00"), discs_left=(1, 0))
    candidate = cs.advise(state, cs.Player(1.5, 0.1)).turn.candidates[0]
    low, high = sorted((sign * 0.02, sign * 0.04))
    gap = Gap(sign * 0.03, low, high, low, high, Verdict.CLOSE)
    assert f"{verb} 0.03 (0.02 to 0.04)" in _cost_words(replace(candidate, gap=gap), cs.Rules())
