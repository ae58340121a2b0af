"""Playing on from a state, and the chances that this gives."""

from dataclasses import replace

import numpy as np
import pytest

import crokistats as cs
from crokistats.api.seating import as_seating
from crokistats.game.setting import Setting
from crokistats.strategy.played_out import played_until_sure, shots_played, truncation_of
from crokistats.strategy.styles import BOTH_BEST

STATE = cs.RoundState("opp 15 @ 4:00; me 10 @ 8:00", (1, 1), (2, 2))


@pytest.mark.slow
def test_the_chances_are_those_of_plain_rounds_with_less_scatter(me):
    found = cs.evaluate(STATE, me, "expert", n=300)
    played = cs.play_rounds(me, "expert", 2500, STATE, seed=1)
    plain = cs.means(played, "first_points").iloc[0]
    assert found.low < plain["high"] and plain["low"] < found.high
    assert found.tie == pytest.approx((played["first_points"] == 1).mean(), abs=0.025)
    assert found.high - found.low < plain["high"] - plain["low"]
    assert (found.win + found.tie + found.loss, found.value) == pytest.approx(
        (1, 2 * found.win + found.tie)
    )


def test_a_state_and_its_parts_give_the_same(me):
    assert cs.evaluate(STATE, me).table.equals(
        cs.evaluate(STATE.position, me, None, (1, 1), (2, 2)).table
    )
    with pytest.raises(cs.InputError, match="has its own 20s"):
        cs.evaluate(STATE, me, twenties=(1, 0))


def test_a_finished_round_is_certain(me):
    found = cs.evaluate("opp 10 @ 6:00", me, twenties=(1, 0), discs_left=(0, 0), rules="classic")
    assert (found.win, found.value, found.low, found.high, found.n) == (1, 10, 10, 10, 0)


def test_first_shoots_the_given_shot_even_with_the_hammer(me):
    last = cs.RoundState("open", (2, 3), (1, 0))
    shot = cs.Shot(0, 2, 0.49)
    played = cs.play_rounds(me, "novice", 3000, last, shot)
    assert set(played["hammer_total"]) == {60}
    assert (played["first_twenties"] - 2).mean() == pytest.approx(
        cs.tally("open", shot, me)["rate"]["twenty"], abs=0.03
    )


def test_a_states_board_and_rules_hold(me):
    state = cs.RoundState("me 10 @ 6:00", (3, 0), (1, 0), rules="classic")
    played = cs.play_rounds(me, me, 20, state)
    assert np.array_equal(played["first_points"], played["first_total"])


@pytest.mark.parametrize(
    ("start", "shot", "cause"),
    [
        ("open", None, "RoundState"),
        (cs.RoundState("me 0,-285", discs_left=(2, 2)), cs.Shot(0, 0, 1), "blocks"),
    ],
)
def test_a_bad_start_is_refused(me, start, shot, cause):
    with pytest.raises(cs.InputError, match=cause):
        cs.play_rounds(me, me, 5, start, shot)


@pytest.mark.parametrize("doubles", [False, True])
def test_a_fresh_round_is_tied_as_often_as_whole_rounds_are(doubles):
    rules = cs.Rules(doubles=doubles)
    # These rounds are played to their end, so the value network has no say.
    whole = cs.evaluate("open", "55%", "55%", rules=rules, n=300).tie
    assert cs.evaluate("open", "55%", "55%", rules=rules).tie == pytest.approx(whole, abs=0.025)


@pytest.mark.parametrize(("player", "shots"), [("55%", 5), ("75%, takeouts 60%", 16), ("99%", 16)])
def test_the_round_is_finished_for_a_player_whom_the_value_has_seldom_seen(player, shots):
    seating = as_seating("55%", player, BOTH_BEST, Setting())
    assert shots_played(seating, cs.RoundState("open")) == shots


def test_doubles_is_played_to_the_end_or_else_has_the_wider_doubt():
    rules = cs.Rules(doubles=True)
    seating = as_seating("55%", "55%", BOTH_BEST, Setting(rules=rules))
    state = cs.RoundState("open", rules=rules)
    assert shots_played(seating, state) == 24
    assert truncation_of(state, rules, 24) == 0
    hasty = shots_played(replace(seating, is_hasty=True), state)
    assert truncation_of(state, rules, hasty) > 2 * truncation_of(state, cs.Rules(), hasty) > 0


@pytest.mark.parametrize(
    ("scatter", "rounds"),
    [(0.02, 64), (0.05, 128), (0.08, 200), (0.1003, 200), (0.15, 450), (0.5, 800)],
)
def test_rounds_that_scatter_widely_get_more_work(scatter, rounds):
    def play(numbers):
        assert len(numbers) >= 16
        wins = 0.5 + scatter * (-1) ** np.array(numbers)
        return np.column_stack([wins, 0 * wins, 1 - wins, 0 * wins])

    played = played_until_sure(play, cs.RoundState("open"), work=1000, by_difference=False)
    assert len(played) == pytest.approx(rounds, abs=1)


@pytest.mark.parametrize("rules", ["tournament", "classic"])
def test_their_shot_gives_me_what_it_does_not_give_them(me, rules):
    keywords = {"n": 8, "rules": rules}
    mine = cs.evaluate("me 20,-60", me, "expert", (1, 0), (1, 2), **keywords)
    theirs = cs.evaluate("opp -20,60", "expert", me, (0, 1), (2, 1), **keywords)
    shared = 0 if rules == "classic" else 2
    assert (mine.win, mine.tie, mine.loss) == (theirs.loss, theirs.tie, theirs.win)
    assert (mine.value, mine.low) == (shared - theirs.value, shared - theirs.high)
    assert mine.hand_high == shared - theirs.hand_low
    assert str(mine).startswith("Their shot, 20s 1–0, discs left 1–2, they have the hammer.")


def test_in_doubles_their_shot_is_that_of_the_player_on_my_left():
    perfect, hopeless = cs.Player(0, 0), cs.Player(30, 0.9)
    state = {"twenties": (0, 0), "discs_left": (0, 1), "n": 8}
    assert cs.evaluate("me 15 @ 9:00", [hopeless] * 2, [perfect, hopeless], **state).loss > 0.99
    found = cs.evaluate("me 15 @ 9:00", [hopeless] * 2, [hopeless, perfect], **state)
    assert found.win > 0.7
    assert found.question.state.position == cs.Position.parse("opp 15 @ 6:00")


def test_with_level_discs_it_is_their_shot_only_if_that_is_said(me):
    after = STATE.after(None)
    assert (
        cs.evaluate(after, me, to_shoot="them", n=8).value == 2 - cs.evaluate(after, me, n=8).value
    )
    level = cs.evaluate("open", me, discs_left=(1, 1), to_shoot="them", n=8)
    assert "discs left 1–1, you have the hammer" in str(level)
    with pytest.raises(cs.InputError, match="With them to shoot"):
        cs.evaluate("open", me, discs_left=(2, 1), to_shoot="them")
