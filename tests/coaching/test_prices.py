"""How large a price is, and whose it is."""

import dataclasses
from importlib import import_module

import numpy as np
import pandas as pd
import pytest

import crokistats as cs
from crokistats.coaching.prices import gain_per_game, points_per_game
from crokistats.coaching.pupil_sources import as_pupil
from crokistats.coaching.sections.basis import basis_section
from crokistats.game.setting import Setting
from crokistats.strategy import pricing
from crokistats.strategy.pricing import DRAWS, Counterfactual, priced_rounds
from crokistats.strategy.seating import Seating
from crokistats.strategy.turn_kinds import EVERY_SHOT
from tests.coaching.reading import text_of

HABIT = "Choose your shot by the score"
LEAN = "Take some weight off: you miss long"


def rounds_with(player, better, rules):
    player = dataclasses.replace(player)  # a copy is exact
    seating = Seating.between([player], [player], Setting(rules=rules))
    today = Counterfactual((player,) * DRAWS)
    change = Counterfactual((better,) * DRAWS)
    return priced_rounds(seating, today, np.full(DRAWS, 0.5), [change]), change


@pytest.mark.slow
def test_a_price_is_about_what_whole_rounds_give():
    player = cs.Player.from_open_twenty(0.5)
    better = cs.Player.from_open_twenty(0.6)
    rounds, change = rounds_with(player, better, cs.Rules())
    price = gain_per_game(rounds, change)
    games = cs.play_games(better, player, n=400)
    gained = cs.means(games, "a_points").iloc[0] - 4  # equals share the game's 8 points
    assert price.rate == pytest.approx(gained["mean"], rel=0.25)
    assert price.low < gained["high"] and gained["low"] < price.high


@pytest.mark.parametrize("true_sd", [0.02, 0.05, 0.2])
def test_a_prices_range_holds_the_pupils_own_gain_even_where_noise_hides_the_doubt(true_sd):
    random = np.random.default_rng(0)
    held = []
    for _ in range(400):
        points = random.normal(0, true_sd, (DRAWS, 1)) + random.normal(0, 0.25, (DRAWS, 20))
        rounds = pricing.PricedRounds(cs.Rules.named("classic"), True, points, {}, {})
        gain = points_per_game(rounds)
        held.append(gain.low < random.normal(0, true_sd) < gain.high)
    assert np.mean(held) > 0.9


def test_a_price_with_no_noise_still_allows_for_the_values_error(me):
    change = Counterfactual((me,))
    turns = np.ones((DRAWS, 20, 1), bool)
    rounds = pricing.PricedRounds(
        cs.Rules(), False, turns[..., 0], dict.fromkeys(EVERY_SHOT, turns), {change: turns / 8}
    )
    gain = gain_per_game(rounds, change)
    assert gain.rate == 0.5
    assert 0.35 < gain.low < 0.43 and 0.57 < gain.high < 0.65


@pytest.mark.slow
def test_in_doubles_only_the_pupils_own_shots_are_priced(me, monkeypatch):
    monkeypatch.setattr(pricing, "ROUNDS_EACH", 4)
    rounds, change = rounds_with(me, cs.Player.level("champion"), cs.Rules(doubles=True))
    is_own = rounds.turns_of(EVERY_SHOT)
    assert (is_own.sum(axis=-1) == 6).all()
    assert (rounds.gains[change][~is_own] == 0).all()
    assert gain_per_game(rounds, change).low > 0


@pytest.mark.slow
def test_a_habit_costs_about_the_same_with_a_lean_which_is_priced_by_itself(quick, tmp_path, me):
    def gains_of(player):
        written = cs.report(player, tmp_path / "report.html", habit="takeout")
        return written.actions.set_index("action")["gain"]

    straight = gains_of(me)
    leaning = gains_of(dataclasses.replace(me, speed_bias=0.2))
    assert leaning[HABIT] == pytest.approx(straight[HABIT], abs=leaning[LEAN] / 2)
    assert LEAN not in straight and leaning[LEAN] > 0.3


@pytest.mark.slow
def test_a_saved_profile_keeps_its_doubt_and_the_report_says_only_that(quick, tmp_path):
    report_module = import_module("crokistats.coaching.report")
    report_module.SECTIONS.append(basis_section)  # to the short list that `quick` put there
    fitted = cs.fit(pd.DataFrame({"attempts": [20], "made": [11]}))
    fitted.save(tmp_path / "me.json")
    given = cs.report(dataclasses.replace(fitted.player), tmp_path / "given.html", full=True)
    saved = cs.report(tmp_path / "me.json", tmp_path / "saved.html", full=True)
    widths = [
        (each.actions["high"] - each.actions["low"])[0] / each.actions["gain"][0]
        for each in (given, saved)
    ]
    rates = as_pupil(tmp_path / "me.json", None, Setting()).todays_rates
    stored = fitted.table.loc["open_twenty"]
    assert np.quantile(rates, [0.025, 0.975]) == pytest.approx(
        [stored["low"], stored["high"]], abs=0.05
    )
    assert widths[1] > widths[0]
    exact = "no range allows for doubt"
    in_doubt = "allows for the hands that you may have"
    assert exact in text_of(given.path) and in_doubt not in text_of(given.path)
    assert in_doubt in text_of(saved.path) and exact not in text_of(saved.path)
