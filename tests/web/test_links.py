"""A link carries its players and its board, so that it gives the same answer in any folder."""

import base64
import re

import numpy as np
import pandas as pd
import pytest

import crokistats as cs
from crokistats.fitting.player.drills import open_twenty_drill, standard_takeout_drill
from crokistats.players.possible import range_hands
from crokistats.web.links import board_in, board_notation, player_in, player_notation
from tests.paths import DATA
from tests.web.device import NAME, DeviceClient
from tests.web.serving import QUESTION, tally

BOARD = cs.Board()
ASKED = QUESTION | {"position": "opp 15 @ 2:00", "discs_left": [1, 0]}
FITTED = (
    "FnYCuPyaq9z3hXb4-kQ-6vXrf-DylZr8-zcxMPQAAgEB3rbo5v8BKrNQzasH"
    "rLYSY9jIRKrUqxDQDluSYM53LLisgMh_PKiCMwi5hoIC0HiAxo1gwSTg"
)


@pytest.mark.slow
@pytest.mark.parametrize("board", [BOARD, cs.Board(friction=0.05)])
def test_a_link_gives_the_same_advice_where_nobody_is_a_member(tmp_path, board):
    sender = DeviceClient(tmp_path / "sender")
    sender.ask("club")
    board.save(sender.root / "board.json")
    for name in (NAME, "Sample ~B"):
        sender.ask("players", {"name": name, "rate": 0.7})
    sender.ask("tally", tally(NAME, ["made", "long", "left"] * 15))
    sender.ask("tally", tally("Sample ~B", ["made", "missed"] * 9, "takeout-drill"))
    asked = ASKED | {"player": NAME, "opponent": "Sample ~B"}
    look = sender.ask("look", asked)
    me, them = look["players"]
    assert re.fullmatch(rf"{NAME}~f[\w-]{{100,120}}", me)
    assert them == "Sample ~B~r0.7_9_18"

    opener = DeviceClient(tmp_path / "opener")
    opener.ask("players", {"name": NAME, "rate": 0.2})
    linked = ASKED | {"player": me, "opponent": them, "board": look["board"]}
    assert opener.ask("look", linked) == look
    assert opener.ask("advice", linked) == sender.ask("advice", asked)


@pytest.mark.slow
@pytest.mark.parametrize(
    "record", [DATA / "season.csv", pd.DataFrame({"attempts": [1000], "made": [600]})]
)
def test_a_fitted_player_keeps_their_doubt(record):
    fitted = cs.fit(record).player
    linked = player_in(player_notation(fitted, BOARD), BOARD)
    assert linked == fitted
    for drill in (open_twenty_drill("middle", BOARD), standard_takeout_drill(BOARD)):
        ranges = [np.quantile(drill.rate(range_hands(p)), (0.025, 0.975)) for p in (linked, fitted)]
        assert ranges[0] == pytest.approx(ranges[1], abs=0.03)


@pytest.mark.parametrize(
    ("notation", "player"),
    [("r0.6", "60%"), ("r0.6_42_50", "60%, takeouts 42/50")],
)
def test_a_typical_player_is_their_rates(notation, player):
    assert cs.draw_players(player_in(notation, BOARD), 3) == cs.draw_players(player, 3)
    assert player_notation(player_in(notation, BOARD), BOARD) == notation


def test_a_released_notation_keeps_its_meaning():
    player = player_in(FITTED, BOARD)
    assert (player.aim_sd, player.speed_bias) == (1.3633, 0.03038)
    assert np.median(range_hands(player).aim_sd) == pytest.approx(1.36, abs=0.1)
    assert board_in("0.05__0.6") == cs.Board(friction=0.05, peg_restitution=0.6)


@pytest.mark.parametrize("board", [cs.Board.named("slow"), cs.Board(disc_friction=1e-5)])
def test_a_board_comes_back_exactly(board):
    assert board_in(board_notation(board)) == board


def test_an_exact_player_stays_exact():
    player = cs.Player(1.1, 0.08, aim_bias=-0.3)
    linked = player_in(player_notation(player, BOARD), BOARD)
    assert (linked, range_hands(linked)) == (player, None)


@pytest.mark.parametrize(
    "notation", ["", "r1.5", "r0.0", "r0.6_9_8", "r0.6_0_0", "z9", "f", FITTED[:-3], FITTED[:40]]
)
def test_a_damaged_player_is_refused(notation):
    with pytest.raises(cs.InputError):
        player_in(notation, BOARD)


@pytest.mark.parametrize(
    "notation", ["nan", "9", "0.05_x", "slow", "../board.json", "_" * 17 + "1"]
)
def test_a_damaged_board_is_refused(notation):
    with pytest.raises(cs.InputError, match="link's board is damaged"):
        board_in(notation)


@pytest.mark.slow
def test_any_bytes_in_a_player_give_an_answer_or_a_refusal(tmp_path):
    phone = DeviceClient(tmp_path / "phone")
    random = np.random.default_rng(0)
    sound = np.frombuffer(base64.urlsafe_b64decode(f"{FITTED[1:]}=="), np.uint8)
    statuses = set()
    for _ in range(20):
        damaged = sound.copy()
        damaged[random.integers(len(sound), size=5)] = random.integers(256, size=5)
        player = f"Sample~f{base64.urlsafe_b64encode(damaged).decode().rstrip('=')}"
        statuses.add(phone.request("advice", ASKED | {"player": player})[0])
    assert statuses == {200, 400}
