"""The table of shots of simulated rounds, held to the table of rounds and to exact replays."""

import numpy as np
import pytest

import crokistats as cs
from crokistats.api.seating import as_seating
from crokistats.game.recorded_round import seats_of
from crokistats.game.setting import Setting
from crokistats.game.tags import Tag
from crokistats.strategy import simulated_shots
from crokistats.strategy.state_chance import chance_in

HAND = cs.Player(1.5, 0.1)
RULES = [cs.Rules(discs=4), cs.Rules.named("classic", doubles=True, doubles_discs=2)]


@pytest.fixture(scope="module", params=RULES, ids=["singles", "doubles"])
def played(request):
    keywords = {"styles": ("best", "hide"), "rules": request.param, "seed": 3}
    return cs.play_shots(HAND, "50%", 6, **keywords), keywords


def test_the_shots_add_up_to_the_rounds(played):
    shots, keywords = played
    rounds = cs.play_rounds(HAND, "50%", 6, **keywords)
    last = shots.groupby("round").last()
    assert last["my_twenties"].tolist() == rounds["first_twenties"].tolist()
    assert last["their_twenties"].tolist() == rounds["hammer_twenties"].tolist()
    lead = rounds["hammer_total"] - rounds["first_total"]
    assert (last["points_lead"] + last["points"]).tolist() == lead.tolist()
    assert last["result"].tolist() == last["after"].tolist() == ((np.sign(lead) + 1) / 2).tolist()


def test_each_row_is_what_its_shot_does_when_it_is_played_again(played):
    shots, keywords = played
    rules = keywords["rules"]
    seats = {seat.name: seat for seat in seats_of(rules)}
    seating = as_seating(HAND, "50%", ("best", "best"), Setting.of("tournament", rules, 3))
    for _, rows in shots.groupby("round"):
        state = cs.RoundState("open", rules=rules)
        for row in rows.itertuples():
            assert (row.has_hammer, row.discs_left) == (state.has_hammer, state.discs_left[0])
            assert row.twenties_lead == state.twenties[0] - state.twenties[1]
            assert row.points_lead == state.score[0] - state.score[1]
            assert (row.n_mine, row.n_theirs) == (state.n_mine, state.n_theirs)
            chance = chance_in(seating.from_seat((row.shot - 1) % 4), state)
            assert row.before == pytest.approx(chance, abs=1e-5)
            if not np.isnan(row.target_x):
                target = (row.target_x, row.target_y)
                assert any(np.allclose(target, disc) for disc in state.position.theirs)

            play = cs.play(state.position, cs.Shot(row.place, row.aim, row.speed), rules=rules)
            assert {tag for tag in Tag if getattr(row, tag)} == set(play.tags)
            left = seats[row.by].their_view(cs.Position.parse(row.position))
            assert np.allclose(sorted(left.mine), sorted(play.position.mine))
            assert np.allclose(sorted(left.theirs), sorted(play.position.theirs))
            if not np.isnan(row.end_x):
                assert any(np.allclose((row.end_x, row.end_y), disc) for disc in left.mine)
            state = state.after(play)
    assert shots["target_x"].notna().any() and shots["end_x"].notna().any()


def test_a_plan_is_named_for_what_was_meant():
    state = cs.RoundState("opp 10 @ 6:00", (1, 0), (2, 1))
    shots = cs.play_shots(cs.Player(0.5, 0.03), HAND, 3, state, styles=("peel", "twenty"))
    first = shots.groupby("round").nth(0)
    assert set(zip(first["shot"], first["plan_kind"], first["target_zone"], strict=True)) == {
        (14, "peel", "near 10")
    }
    at_an_empty_board = shots.query("n_mine == 0 and n_theirs == 0")
    assert set(at_an_empty_board["plan_kind"]) == {"open_twenty"}
    assert at_an_empty_board["target_zone"].isna().all()


def test_batches_change_nothing(played, monkeypatch):
    shots, keywords = played
    monkeypatch.setattr(simulated_shots, "_ROUNDS_IN_A_BATCH", 4)
    assert cs.play_shots(HAND, "50%", 6, **keywords).equals(shots)


def test_a_turn_with_the_line_blocked_has_a_row_with_no_shot():
    rules = cs.Rules(max_place=1)
    state = cs.RoundState("me 0,-285", discs_left=(1, 1), rules=rules)
    passed, last = cs.play_shots(HAND, HAND, 1, state).itertuples()
    assert np.isnan([passed.speed, passed.end_x]).all() and not passed.valid
    assert passed.after == passed.before == 1 - last.before
    assert (passed.position, last.n_theirs) == ("me 0,-285", 1)


def test_a_finished_round_has_no_shots():
    with pytest.raises(cs.InputError, match="round is over"):
        cs.play_shots(HAND, HAND, 1, cs.RoundState("open", discs_left=(0, 0)))
