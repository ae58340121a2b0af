"""Programs keep working, and stored files keep opening.

Add to `interface.txt` and `stored`; change nothing there.
"""

import datetime as dt
import json
import shutil
from dataclasses import astuple
from pathlib import Path

import pytest

import crokistats as cs
from crokistats.players.profile import load_profile
from crokistats.web.club.folder import Folder
from crokistats.web.club.games import games_in
from crokistats.web.club.members import members_in
from crokistats.web.club.tallies import tallies_of
from scripts import interface
from tests.coaching.shortcuts import quick_reports

STORED = Path(__file__).parent / "stored"  # its study is opened and resumed in tests/studies


@pytest.fixture(scope="module")
def promises():
    with quick_reports():
        return interface.promises()


def test_no_promise_is_broken(promises):
    assert sorted(interface.pinned() - promises) == []


def test_nothing_is_public_by_accident(promises):
    assert sorted(promises - interface.pinned()) == [], (
        "Make it private, or run: python -m scripts.interface"
    )


def test_every_command_with_json_has_its_keys_pinned():
    lines = [line.split() for line in interface.pinned() if " --json" in line]
    assert (
        {words[1] for words in lines if len(words) == 3}
        == {words[1] for words in lines if len(words) > 3}
        != set()
    )


def test_a_stored_board_and_player_open():
    assert cs.Board.load(STORED / "board-1.json") == cs.Board.named(
        "slow", friction=0.12, peg_restitution=0.6
    )
    assert cs.Player.load(STORED / "player-1.json") == cs.Player(1.5, 0.1, aim_bias=-0.2)


def test_stored_files_of_version_2_open(tmp_path):
    assert cs.Board.load(STORED / "board-2.json") == cs.Board(friction=0.04)
    assert cs.Player.load(STORED / "player-2.json") == cs.Player(1.5, 0.1, aim_bias=-0.2)
    profile = load_profile(STORED / "profile-2.json")
    assert (profile.name, profile.board, round(profile.rate, 1)) == (
        "Sample A",
        cs.Board(friction=0.04),
        0.5,
    )
    done = cs.study(STORED / "study-1.toml", shutil.copytree(STORED / "study-2", tmp_path / "out"))
    assert (done.reused, len(done.table)) == (2, 2)


def test_stored_files_of_version_3_open(tmp_path):
    assert cs.Board.load(STORED / "board-3.json") == cs.Board(friction=0.04, hole_forgiveness=0.8)
    assert cs.Player.load(STORED / "player-3.json") == cs.Player(1.5, 0.1, aim_bias=-0.2)
    profile = load_profile(STORED / "profile-3.json")
    saved = json.loads((STORED / "profile-3.json").read_text())
    assert (profile.name, profile.board) == ("Sample A", cs.Board.load(STORED / "board-3.json"))
    assert profile.decided["takeout_drill"].n == 50 and profile.hands.is_firm_aim_measured
    drawn = cs.draw_players(STORED / "profile-3.json", 200, board=profile.board)
    assert sorted(player.aim_sd for player in drawn) == sorted(saved["fit"]["hands"]["aim_sd"])
    done = cs.study(STORED / "study-1.toml", shutil.copytree(STORED / "study-3", tmp_path / "out"))
    assert (done.reused, len(done.table)) == (2, 2) and "hand_low" in done.table


def test_a_stored_profile_opens_whole():
    profile = load_profile(STORED / "profile-1.json")
    assert (profile.name, profile.last_date) == ("Sample A", dt.date(2026, 2, 24))
    assert astuple(profile.player) == (
        1.33071,
        0.14866,
        0.45003,
        -0.07909,
        0.05612,
        0.48039,
        0.05,
        4.0,
    )
    assert profile.decided["open_twenty"] == (0.48384, 0.43801, 0.52921, 500)


def test_what_is_written_today_has_a_stored_file(tmp_path, me):
    me.save(tmp_path / "player")
    cs.Board().save(tmp_path / "board")
    cs.study({"rounds": 1}, tmp_path / "study")
    versions = {
        kind: json.loads((tmp_path / kind).read_text())["version"] for kind in ("player", "board")
    }
    versions["profile"] = versions["player"]
    versions["study"] = json.loads((tmp_path / "study" / "_manifest.json").read_text())["version"]
    assert [
        kind for kind, version in versions.items() if not any(STORED.glob(f"{kind}-{version}*"))
    ] == []


def test_a_clubs_folder_of_version_1_opens(tmp_path):
    folder = Folder.opened(shutil.copytree(STORED / "club-1", tmp_path / "club"))
    assert [(member.name, member.rate) for member in members_in(folder)[0]] == [("Sample A", 0.4)]
    tallies, _ = tallies_of(folder, "Sample A")
    (row,) = tallies.record.rows
    assert (row["attempts"], row["made"], row["short"]) == (3, 2, 1)
    (game,) = games_in(folder)
    assert cs.read_shots(folder.rounds / game["file"])["their_twenties"].tolist() == [0, 1]
