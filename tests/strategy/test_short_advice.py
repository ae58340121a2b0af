"""The simple shot wins a close call, and what is said of it is short and true."""

import re
from dataclasses import replace

import numpy as np
import pytest

import crokistats as cs
from crokistats.analysis.objectives import RoundObjective, fan_of_shots
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.game.setting import Setting
from crokistats.game.tags import Tag
from crokistats.presentation import describe
from crokistats.strategy.advising.effort import EXPLANATION, Request
from crokistats.strategy.advising.missed_replies import loss_to_missed_replies
from crokistats.strategy.advising.needs import needs_of
from crokistats.strategy.advising.plans import LAST_RESORTS
from crokistats.strategy.seating import Seating
from crokistats.strategy.turn import evaluate_turn
from crokistats.web.solver import WIN_THE_ROUND, BoardQuestion, solver_for
from crokistats.words.strategy.plans import coach_words, plan_name
from scripts.self_play_fields import random_position

STRONG = "75%"
LEANING = cs.Player(1, 0.07, aim_bias=3)


def seated(player):
    return Seating.between([player], [player], Setting())


def test_a_takeout_leads_against_an_easy_disc():
    advice = cs.advise("opp 10 @ 4:00", STRONG, STRONG, (2, 2), (4, 3))
    lead = advice.table.iloc[0]
    assert lead["plan"].startswith("Take out") and ", by" not in lead["plan"]
    assert lead["takeout"] > 0.9
    assert len(str(advice).splitlines()) == 3
    assert ("the takeout alone" in str(advice)) == (lead["takeout"] > lead["works"] + 0.15)
    assert len(advice.describe(full=True)) > 3 * len(str(advice))


def test_a_long_try_for_a_20_tells_how_often_the_takeout_alone_comes_off():
    advice = cs.advise("opp 15 @ 3:00", "55%", "55%", (0, 2), (2, 1), n=1000)
    assert advice.table["plan"][0].startswith("Take out and go for the 20")
    assert "the takeout alone" in str(advice)


def test_self_play_misses_more_replies_to_a_soft_shot_than_to_a_takeout():
    state = cs.RoundState("near-takeout", discs_left=(8, 7))
    seating = seated(cs.Player.from_open_twenty(0.75))
    scene = ValuedScene(state, seating.setting, seating.skills)
    touch_and_hide = cs.Shot(12, -3.52, 0.356)
    takeout = cs.Shot(-48, 24.78, 0.729)
    loss_of_soft = loss_to_missed_replies(scene, seating, touch_and_hide)
    assert loss_of_soft > 0.01 > loss_to_missed_replies(scene, seating, takeout) / 2


@pytest.mark.slow
def test_at_a_hanger_a_try_for_the_20_is_shown_and_is_named_so():
    table = cs.advise("hanger", STRONG, STRONG, (2, 2), (5, 4)).table
    assert "Take out and go for the 20" in table["plan"][:2].tolist()
    assert table["plan"].str.contains("20").equals(table["twenty"] > 0.1)


def test_an_open_twenty_is_from_any_lane_and_has_no_warning():
    advice = cs.advise("open", STRONG, STRONG, n=1000)
    assert "Go for the open 20: shoot from any lane." in str(advice)
    assert "Warning" not in advice.table["words"][0]


def test_a_player_with_a_lean_is_told_to_aim_off_and_is_drawn_dropping():
    advice = cs.advise("open", LEANING, STRONG, n=500)
    assert "left of the hole" in str(advice) and "peg" not in str(advice).splitlines()[1]
    assert "open_twenty" in advice.turn.candidates[0].play.tags


def test_a_hide_says_how_often_it_is_still_taken_out():
    advice = cs.advise("opp 0,-81", "65%", "65%", goals=["takeout and hide"], n=500)
    hide = next(each for each in advice.turn.candidates if each.is_yours)
    their_best = cs.reply(hide.play.position, "65%", n=2000).takeout
    stated = re.search(r"they take it out (\d+)%", coach_words(hide, advice.question.state))
    assert int(stated[1]) / 100 == pytest.approx(their_best, abs=0.06)


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("opp 5 @ 2:00", "any takeout that stays on the board wins"),
        ("opp 10 @ 3:00; me 5 @ 8:00", "any takeout wins"),
    ],
)
def test_the_needs_of_a_last_shot(position, words):
    assert words in cs.advise(position, STRONG, STRONG, (4, 4), (1, 0), n=200).needs


def test_a_last_shot_that_only_a_20_can_save_is_named_for_the_20():
    advice = cs.advise("opp 10 @ 9:00", "60%", "60%", (1, 2), (1, 0))
    assert advice.table["plan"][0].startswith("Try a long shot at the 20")


def test_a_last_open_20_that_must_drop_is_no_long_shot():
    advice = cs.advise("open", "60%", "60%", (1, 2), (1, 0), n=200)
    assert advice.table["plan"][0] == "Go for the open 20"


def test_a_round_that_is_lost_is_given_no_chance():
    assert "chance" not in str(cs.advise("opp 15 @ 4:00", "60%", "60%", (0, 6), (1, 0), n=200))


CLAIMED_TAGS = {
    "valid shot": "valid",
    "takeout": "takeout",
    "takeout that stays on the board": "stay",
    "20": "twenty",
    "takeout with a 20": "takeout_twenty",
    "double takeout": "double",
}


def test_the_sentence_on_a_last_shot_is_true_of_other_shots_scores():
    random = np.random.default_rng(29)
    seating = seated(cs.Player.level("expert"))
    wild = cs.Player(15, 0.6, place_sd=20)
    checked = 0
    for _ in range(30):
        position = random_position(random, int(random.integers(2)), int(random.integers(1, 3)))
        state = cs.RoundState(position, (1, int(random.integers(1, 3))), (1, 0))
        scene = ValuedScene(state, seating.setting, seating.skills)
        found = [cs.sweep(position, "expert", "points", [0, 40], n=1).best]
        value = RoundObjective(by_difference=False)
        sentence = describe(needs_of(scene, value, seating.players[0], found))
        shots = cs.simulate(position, cs.Shot(0, 0, 1.2), wild, n=2000, discs=True)
        lead = state.score[0] - state.score[1] + shots["points"]
        is_clean = ~shots["own_goal"]
        for number, (x, y) in enumerate(position.mine, 1):
            is_clean &= (
                np.hypot(shots[f"mine_{number}_x"] - x, shots[f"mine_{number}_y"] - y) < 0.01
            )
        counted = is_clean if "barring accidents" in sentence else slice(None)
        for how, shot, result in re.findall(
            r"(any|only a) (.*?) (wins|at least ties|ties)", sentence
        ):
            gets_it = lead > 0 if result == "wins" else lead >= 0
            earned = shots[CLAIMED_TAGS[shot]]
            assert gets_it[counted][earned[counted]].all(), sentence
            assert how == "any" or earned[gets_it].all(), sentence
            checked += 1
    assert checked > 10


NAME_CLAIMS = {
    r"Take out|takeout|Peel": "takeout",
    r"Take out two": "double",
    r"Peel": "peel",
    r"stick": "stick",
    r"roll away": "roll",
    r"[Hh]ide": "hide",
    r"\b20\b": "twenty",
    r"open 20": "open_twenty",
}


def check_claims(candidate, state, player):
    """Checks the words against the shot, played again as this player's hand sends it."""
    shot = candidate.shot
    sent = cs.Shot(shot.place, shot.aim + player.aim_bias, shot.speed)
    played = cs.play(state.position, sent)
    name = plan_name(candidate.plan)
    words = coach_words(candidate, state)
    assert {tag for claim, tag in NAME_CLAIMS.items() if re.search(claim, name)} <= played.tags
    pegs = {event.other for event in played.events if event.kind == "peg"}
    assert set(re.findall(r"the (\d+:\d+) peg", words)) == pegs, words
    assert "peg" not in name or pegs or candidate.plan.requires(Tag.TWENTY)
    shooter = re.search(r"Your disc (?!in the|on the).*?\.(?= |$)", words)[0]
    dropped = any(event.disc == 0 and event.kind == "drop" for event in played.events)
    assert ("drops" in shooter) == dropped, words
    assert ("goes to the ditch" in shooter) == (played.rest[0] is None and not dropped), words
    if ring := re.search(r"stops in the (15|10|5) ", shooter):
        assert cs.score(cs.Position(mine=[played.rest[0]]))[0] == int(ring[1]), words
    assert ("which is a foul" in words) == (not played.valid), words


@pytest.mark.parametrize("player", [cs.Player(1, 0.07), LEANING], ids=["straight", "leaning"])
@pytest.mark.parametrize("positions", [3, pytest.param(50, marks=pytest.mark.slow)])
def test_each_claim_about_a_shot_is_true_of_its_play(player, positions):
    random = np.random.default_rng(positions)
    seating = seated(player)
    effort = replace(EXPLANATION, draws=16, ranges_over_hands=False)
    for _ in range(positions):
        position = random_position(random, int(random.integers(2)), int(random.integers(3)))
        state = cs.RoundState(position, (0, 0), (3, 3))
        scene = ValuedScene(state, seating.setting, seating.skills)
        fan = fan_of_shots(scene, 400)
        is_valid = scene.play_exactly(fan).bits & Tag.VALID.bit != 0
        rows = np.vstack([fan[is_valid][:15], fan[~is_valid]])[:20] - [0, player.aim_bias, 0]
        request = Request(shots=tuple(cs.Shot(*row) for row in rows))
        for candidate in evaluate_turn(state, seating, effort, request).candidates:
            check_claims(candidate, state, player)


@pytest.mark.parametrize(
    "asked",
    [
        ["opp 10 @ 4:00; opp 15 @ 10:00; me 5 @ 7:00", "--twenties", "1-1", "--discs-left", "3-3"],
        ["opp 0,-81", "--game", "4-2", "--player", "60%, takeouts 42/50"],
        ["opp 5 @ 2:00", "--twenties", "4-4", "--discs-left", "1-0", "--game", "2-4"],
    ],
)
def test_the_command_advises_in_a_hundred_words(run, asked):
    assert len(run("advise", *asked).split()) <= 100


def test_a_map_takes_sixty_words(run):
    assert len(run("heatmap", "opp 15 @ 2:00", "--goal", "takeout and hide").split()) <= 60


def test_a_comparison_names_a_much_better_place(run):
    assert "Another place is much better" in run("compare", "opp behind peg 11:15")
    assert "Another place" not in run("compare", "open")


def test_the_boards_best_shot_played_exactly_does_what_it_says():
    position = cs.Position.parse("opp 15 @ 2:00; me 10 @ 10:00")
    me = cs.Player.from_open_twenty(0.48)
    solver = solver_for(BoardQuestion(position, me, WIN_THE_ROUND, me, (0, 0), None, Setting()))
    solver.fine_answers()
    shot = solver.best().shot
    played = cs.play(position, shot)
    assert played.valid and played.twenties[1] == 0
    assert solver.plan(shot).kind not in LAST_RESORTS
    assert cs.tally(position, shot, me)["rate"]["takeout"] > 0.7
