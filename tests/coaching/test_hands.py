"""What a report makes of a pupil who is known only in part."""

import dataclasses

import numpy as np
import pandas as pd
import pytest

import crokistats as cs
from crokistats.coaching import drills
from crokistats.coaching.exercises import EXERCISES, pass_mark
from crokistats.coaching.pupil_sources import as_pupil
from crokistats.coaching.weaknesses import weaknesses
from crokistats.game.setting import Setting
from crokistats.players.hands import Hands
from crokistats.players.possible import range_hands
from crokistats.strategy.styles import Style
from tests.coaching.reading import text_of

FIRM_AIM = "Keep your line on hard shots"


def pupil_of(player):
    return as_pupil(player, None, Setting())


def changes_for(player):
    return {each.title: each for each in weaknesses(pupil_of(player), Style.BEST)}


def test_a_pupil_given_by_a_rate_has_many_hands_and_a_count_has_many_rates():
    players, rates = pupil_of("60%").draws(32)
    assert len(set(players)) == 32
    assert rates == pytest.approx(0.6, abs=0.02)
    assert pupil_of("30/50").draws(32).rates.std() > 0.04
    assert pupil_of("30/50").open_twenty.n == 50 and not pupil_of("60%").knows("aim_sd")


def test_a_pupil_keeps_their_range_once_a_lean_is_put_right():
    misses = {"short": 10, "long": 130, "left": 20, "right": 20}
    pupil = pupil_of(pd.DataFrame([{"attempts": 300, "made": 120, **misses}]))
    own = range_hands(pupil.player)
    straight = range_hands(pupil.straight)
    assert own.speed_bias.mean() > 0.02 and not straight.speed_bias.any()
    assert straight.firm_aim_sd.tolist() == own.firm_aim_sd.tolist()


def test_only_a_firm_aim_that_is_measured_and_poor_is_an_action():
    assert FIRM_AIM not in changes_for("60%") and FIRM_AIM not in changes_for("60%, takeouts 50/50")
    change = changes_for("60%, takeouts 20/50")[FIRM_AIM]
    before = Hands.of(*pupil_of("60%, takeouts 20/50").today.players)
    after = Hands.of(*change.improved.players)
    assert after.firm_aim_sd == pytest.approx(0.65 * before.firm_aim_sd, rel=0.01)
    assert after.speed_sd.tolist() == before.speed_sd.tolist() and change.drill == drills.TAKEOUTS


def test_the_takeout_drills_tally_measures_the_firm_aim_and_narrows_its_pass_mark():
    rows = [
        {"drill": "open 20", "attempts": 100, "made": 60},
        {**drills.TAKEOUTS.row, "attempts": 50, "made": 40},
    ]
    before, after = (pupil_of(pd.DataFrame(sheet)) for sheet in (rows[:1], rows))
    assert (before.knows_firm_aim, after.knows_firm_aim) == (False, True)
    players = before.player, after.player, dataclasses.replace(after.player)
    marks = [pass_mark(EXERCISES["takeout-drill"], player, cs.Board()) for player in players]
    unmeasured, measured, exact = (mark.hand_high - mark.hand_low for mark in marks)
    assert unmeasured > measured > exact == 0


@pytest.mark.slow
def test_prices_carry_the_doubt_and_the_first_page_names_the_drill_that_would_narrow_it(
    no_cards, tmp_path
):
    players = {"rate": "60%", "exact": dataclasses.replace(cs.Player.from_open_twenty(0.6))}
    players["both"] = "60%, takeouts 60%"
    rate, exact, both = (
        cs.report(player, tmp_path / f"{name}.html") for name, player in players.items()
    )
    far = [each.actions.set_index("action").loc["Make more far takeouts"] for each in (rate, exact)]
    wide, narrow = (np.subtract(price["high"], price["low"]) for price in far)
    assert wide > 1.3 * narrow
    assert "until you record the takeout drill" in text_of(rate.path)
    assert "In the takeout drill you make about 60," in text_of(both.path)
    assert FIRM_AIM in both.actions["action"][:2].tolist()
    assert "takeout-drill" in set(both.homework["position"])
