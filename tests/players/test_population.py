"""Players who are given by their rates: the typical hand, and the others that they may have."""

import dataclasses
import pickle

import numpy as np
import pytest

import crokistats as cs
from crokistats.api.players import as_player, rates_in
from crokistats.game.board import gentle_speed
from crokistats.players.drill_rates import TAKEOUT_DRILL, takeout_drill, takeout_rates
from crokistats.players.hands import Hands
from crokistats.players.player import possible_hands
from crokistats.players.rates import Rate, Rates
from crokistats.players.scaling import open_twenty_rate

BOARD = cs.Board()


def drill_rates(player, n=200):
    return takeout_rates(Hands.of(*cs.draw_players(player, n)), BOARD)


@pytest.mark.parametrize(
    ("text", "rates"),
    [
        ("60%, takeouts 85%", Rates(Rate(0.6), Rate(0.85))),
        ("30/50, takeouts 42/50", Rates(Rate(0.6, 50), Rate(0.84, 50))),
        ("30 of 50; 42 out of 50 Take-outs", Rates(Rate(0.6, 50), Rate(0.84, 50))),
        ("62,5 % and takeout: 0,75", Rates(Rate(0.625), Rate(0.75))),
        ("Expert, takeouts 50/50", Rates(Rate(0.65), Rate(1.0, 50))),
        ("my takeouts.csv", None),
    ],
)
def test_rates_are_read_as_people_type_them(text, rates):
    assert rates_in(text) == rates
    assert rates is None or rates_in(str(rates)) == rates


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("60%, takeouts", "no share of takeouts"),
        ("60%, takeouts 120%", "no share of takeouts"),
        ("60%, takeouts 50/42", "more made than tried"),
        ("30%, takeouts 100%", "takeouts 50/50"),
        ("60%, takeouts 0%", "takeouts 0/50"),
        ("100%, takeouts 85%", "outside 1% to 99%"),
    ],
)
def test_rates_that_nobody_has_are_refused_with_a_remedy(text, words):
    with pytest.raises(cs.InputError, match=words):
        as_player(text, BOARD)


def test_the_named_drill_is_the_one_that_is_modelled():
    assert cs.Position.parse(TAKEOUT_DRILL) == takeout_drill(BOARD)


@pytest.mark.parametrize(("twenties", "takeouts"), [(0.6, 0.85), (0.75, 0.6), (0.35, 0.9)])
def test_a_player_with_two_rates_makes_both(twenties, takeouts):
    player = as_player(f"{twenties:.0%}, takeouts {takeouts:.0%}", BOARD)
    assert open_twenty_rate(player, BOARD) == pytest.approx(twenties, abs=0.01)
    assert cs.sweep(TAKEOUT_DRILL, player, "takeout", [0]).best_rate.rate == pytest.approx(
        takeouts, abs=0.02
    )


@pytest.mark.parametrize("board", ["tournament", "slow"])
def test_drawn_players_are_exact_and_all_make_the_open_twenties_that_were_given(board):
    players = cs.draw_players("60%", 8, board=board)
    assert len(set(players)) == 8 and not any(map(possible_hands, players))
    assert [open_twenty_rate(each, cs.Board.named(board)) for each in players] == pytest.approx(
        [0.6] * 8, abs=0.01
    )


def test_a_count_carries_its_own_doubt():
    rates = [open_twenty_rate(each, BOARD) for each in cs.draw_players("30/50", 30)]
    assert np.std(rates) == pytest.approx((0.6 * 0.4 / 50) ** 0.5, rel=0.35)


def test_each_thing_that_is_known_of_takeouts_narrows_them():
    unknown, counted, exact = (
        drill_rates(f"50%{more}").std() for more in ("", ", takeouts 44/50", ", takeouts 88%")
    )
    assert exact < 0.005 < counted < 0.7 * unknown


def test_a_short_count_is_drawn_towards_what_is_typical():
    typical, few, many = (
        np.median(drill_rates(f"60%{more}"))
        for more in ("", ", takeouts 5/10", ", takeouts 500/1000")
    )
    assert many == pytest.approx(0.5, abs=0.03) and many + 0.1 < few < typical


def test_the_seed_decides_the_draws():
    players = cs.draw_players("expert", 3)
    assert cs.draw_players("expert", 3) == players
    assert cs.draw_players("expert", 3, seed=1) != players
    assert np.std([cs.draw_players("expert", 1, seed=seed)[0].aim_sd for seed in range(10)]) > 0.1


def test_only_a_typical_player_as_given_is_known_in_part(tmp_path):
    typical = cs.Player.level("expert")
    typical.save(tmp_path / "me.json")
    assert possible_hands(typical) is not None
    assert possible_hands(pickle.loads(pickle.dumps(typical))) == possible_hands(typical)
    for exact in (
        cs.Player(1.5, 0.1),
        dataclasses.replace(typical, aim_bias=1),
        cs.Player.load(tmp_path / "me.json"),
    ):
        assert cs.draw_players(exact, 2) == [exact, exact]


def test_the_hole_does_not_change_where_a_hand_starts_to_lose_its_aim():
    assert gentle_speed(BOARD) == pytest.approx(0.511, abs=0.001)
    assert gentle_speed(cs.Board(hole_forgiveness=1)) == gentle_speed(BOARD)


def twenties_a_game(rate, style, discs):
    rounds = cs.play_rounds(rate, rate, 600, styles=(style, style), rules=cs.Rules(discs=discs))
    return 2 * (rounds["first_twenties"] + rounds["hammer_twenties"]).mean()


def test_usual_beginners_make_as_few_twenties_as_real_juniors_and_the_best_play_makes_more():
    usual = twenties_a_game("20%", "usual", 6)
    assert usual < 1.7 and twenties_a_game("20%", "best", 6) > 1.25 * usual


def test_the_hammer_helps_even_those_who_lapse_on_most_turns():
    rounds = cs.play_rounds("15%", "15%", 6000, styles=("usual", "usual"), rules=cs.Rules(discs=2))
    assert cs.means(rounds, "hammer_points")["low"].item() > 1
