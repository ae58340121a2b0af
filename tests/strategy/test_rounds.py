"""Whole rounds and games in self-play, and their replays."""

import itertools

import numpy as np
import pandas as pd
import pytest

import crokistats as cs
from crokistats.api.seating import as_seating
from crokistats.game.setting import Setting
from crokistats.strategy.games import game_rounds

PERFECT = cs.Player(0, 0)
HOPELESS = cs.Player(8, 0.5)
CLASSIC = cs.Rules.named("classic")


def test_two_players_who_always_make_the_twenty_tie():
    rounds = cs.play_rounds(PERFECT, PERFECT, n=2, styles=("twenty", "twenty"))
    assert rounds.drop_duplicates().to_numpy().tolist() == [[160, 160, 8, 8, 1, 1]]
    game = cs.play_games(PERFECT, PERFECT, n=1, styles=("twenty", "twenty")).iloc[0]
    assert (game["a_points"], game["b_points"], game["rounds"]) == (4, 4, 4)


@pytest.mark.parametrize(
    "rules",
    [
        cs.Rules(),
        CLASSIC,
        cs.Rules(doubles=True),
        cs.Rules.named("classic", doubles=True, no_hiding=False),
    ],
)
def test_a_replay_is_the_round_that_was_counted(me, rules):
    for number, row in enumerate(cs.play_rounds(me, me, n=12, rules=rules, seed=5).itertuples()):
        turns = cs.replay(me, me, number, rules=rules, seed=5).turns
        assert len(turns) == (16 if rules == cs.Rules() else 24)
        assert turns[-1].totals == (row.first_total, row.hammer_total)
        assert turns[-1].twenties == (row.first_twenties, row.hammer_twenties)
        assert rules.award(*turns[-1].totals) == (row.first_points, row.hammer_points)


def test_doubles_goes_clockwise_with_partners_opposite():
    turns = cs.replay((PERFECT, HOPELESS), (HOPELESS, HOPELESS), styles=("twenty", "twenty")).turns
    assert [turn.seat for turn in turns] == [0, 1, 2, 3] * 6
    assert turns[0].play.twenties == (1, 0)
    for before, after in itertools.pairwise(turns):
        assert after.play.start.theirs == tuple((-y, x) for x, y in before.play.position.mine)

    def twenties_a_shot(a, b, seat):
        replays = [cs.replay(a, b, number, styles=("twenty", "twenty")) for number in range(8)]
        return np.mean([turn.play.twenties[0] for each in replays for turn in each.turns[seat::4]])

    mixed = (HOPELESS, PERFECT)
    weak = (HOPELESS, HOPELESS)
    assert twenties_a_shot(mixed, weak, seat=2) > 0.6
    assert twenties_a_shot(mixed, weak, seat=0) < 0.2
    assert twenties_a_shot(weak, mixed, seat=3) > 0.6
    assert twenties_a_shot(weak, mixed, seat=1) < 0.2


def test_in_singles_the_board_is_seen_from_opposite_seats(me):
    turns = cs.replay(me, me).turns
    assert [turn.seat for turn in turns] == [0, 1] * 8
    assert all(
        b.play.start == a.play.position.seen_from("12:00") for a, b in itertools.pairwise(turns)
    )


def test_rounds_depend_only_on_their_seed_and_number(me):
    many = cs.play_rounds(me, me, n=40)
    pd.testing.assert_frame_equal(cs.play_rounds(me, me, n=20), many.head(20))
    assert not many.equals(cs.play_rounds(me, me, n=40, seed=1))


def test_the_classic_worked_example():
    assert CLASSIC.award(60, 35) == (25, 0)
    assert not CLASSIC.is_over(9, 95, 95)
    assert CLASSIC.is_over(9, 100, 0) and CLASSIC.is_over(9, 5, 115)
    assert [CLASSIC.next_starter(seat, 25, 0) for seat in (0, 1)] == [1, 1]
    assert [CLASSIC.next_starter(seat, 25, 25) for seat in (0, 1)] == [1, 0]
    doubles = cs.Rules.named("classic", doubles=True)
    assert [doubles.next_starter(seat, 25, 0) for seat in range(4)] == [1, 3, 3, 1]
    assert [doubles.next_starter(seat, 0, 25) for seat in range(4)] == [2, 2, 0, 0]
    assert [cs.Rules(doubles=True).next_starter(seat, 6, 0) for seat in range(4)] == [1, 2, 3, 0]


def test_a_classic_game_ends_at_a_hundred_and_the_trailing_side_starts(me):
    seating = as_seating(me, me, ("best", "best"), Setting(rules=CLASSIC))
    rounds = pd.DataFrame(game_rounds(seating, range(8)))
    for _, game in rounds.groupby("game"):
        a, b = game[["a_points", "b_points"]].cumsum().to_numpy().T
        has_a_hundred = np.maximum(a, b) >= 100
        assert has_a_hundred[-1] and not has_a_hundred[:-1].any()
        for next_starter, lead in zip(game["starter"][1:], a - b, strict=False):
            if lead != 0:
                assert next_starter == (1 if lead > 0 else 0)
    assert set(rounds[rounds["round"] == 0]["starter"]) == {0, 1}


def test_games_keep_each_side_with_its_player_and_can_be_replayed(me):
    novice = cs.Player.level("novice")
    games = cs.play_games(novice, cs.Player.level("champion"), n=20)
    assert set(games["rounds"]) == {4}
    assert set(games["a_points"] + games["b_points"]) == {8}
    assert games["b_points"].mean() > 6
    ends = [
        cs.replay(novice, cs.Player.level("champion"), number, game=3).turns for number in range(4)
    ]
    assert sum(cs.Rules().award(*turns[-1].totals)[0] for turns in ends) == games["a_points"][3]
    assert [turns[0].seat for turns in ends] in ([0, 1, 0, 1], [1, 0, 1, 0])
    with pytest.raises(cs.InputError, match="no round 4"):
        cs.replay(me, me, 4, game=0)


@pytest.mark.parametrize(
    ("style", "tag"),
    [("twenty", "twenty"), ("takeout", "takeout"), ("peel", "peel"), ("hide", "hide")],
)
@pytest.mark.slow
def test_a_style_keeps_its_habit_and_loses_by_it(me, style, tag):
    def share(styles):
        turns = [turn for k in range(25) for turn in cs.replay(me, me, k, styles=styles).turns[::2]]
        return np.mean([tag in turn.play.tags for turn in turns if turn.play.start.theirs])

    other_style = "takeout" if style == "twenty" else "best"
    assert share((style, "takeout")) > share((other_style, "takeout"))
    assert cs.play_rounds(me, me, n=300, styles=(style, "best"))["hammer_points"].mean() > 1.1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"n": 0}, "rounds"),
        ({"styles": "peel"}, "each side"),
        ({"styles": ("best", "pel")}, "peel"),
        ({"first": ()}, "0 players"),
    ],
)
def test_bad_arguments_are_refused_by_name(me, change, cause):
    with pytest.raises(cs.InputError, match=cause):
        cs.play_rounds(**{"first": me, "hammer": me} | change)


def test_a_lean_costs_20s_only_if_it_is_not_allowed_for():
    leaning = cs.Player(1.1, 0.08, aim_bias=2.0)
    keywords = {"n": 30, "styles": ("twenty", "twenty")}
    allowed = cs.play_rounds(leaning, leaning, allow_for_bias=True, **keywords)["first_twenties"]
    kept = cs.play_rounds(leaning, leaning, **keywords)["first_twenties"]
    assert allowed.mean() > 2 * kept.mean()


@pytest.mark.slow
def test_a_race_always_has_a_winner():
    rules = cs.Rules.named("race-to-5")
    assert rules == cs.Rules(game_rounds=None, game_points=5)
    assert rules != cs.Rules.named("Race to 9")
    points = cs.play_games("50%", "50%", n=400, rules=rules)[["a_points", "b_points"]]
    assert (points["a_points"] != points["b_points"]).all() and (points.max(axis=1) >= 5).all()
    assert (points.min(axis=1) >= 5).any()  # some game stood at 5–5, and went on
