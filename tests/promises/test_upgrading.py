"""What was stored when the slow board was the default, used now that it is not."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import crokistats as cs
from crokistats.players.scaling import rate_as_played
from tests.coaching.reading import text_of

STORED = Path(__file__).parent / "stored"
SLOW = cs.Board.named("slow")
SHOT = ["shot", "--place", "0", "--aim", "0", "--speed", "0.5", "--json"]


def player_and_note(run, *options):
    printed = run(*SHOT, *options, whole=True)
    return cs.Player(**json.loads(printed.out)["player"]), printed.err


def test_a_profile_of_version_1_keeps_its_rate_and_says_so(run):
    saved = cs.Player.load(STORED / "profile-1.json")
    used, note = player_and_note(run, "--player", STORED / "profile-1.json")
    assert rate_as_played(saved, cs.Board()) > 0.6
    assert rate_as_played(used, cs.Board()) == pytest.approx(0.484, abs=0.003)
    assert used.aim_sd / used.speed_sd == pytest.approx(saved.aim_sd / saved.speed_sd, rel=1e-3)
    assert "profile-1.json" in note and "keeps its recorded open-20 rate, 48%" in note


def test_on_the_slow_board_it_is_as_saved_and_so_is_a_player_without_a_fit(run):
    for name, options in (("profile-1.json", ["--board", "slow"]), ("player-1.json", [])):
        assert player_and_note(run, "--player", STORED / name, *options) == (cs.Player.load(STORED / name), "")


def test_a_new_profile_is_as_saved_on_its_board_and_keeps_its_rate_on_another(run):
    found = cs.fit(pd.DataFrame({"attempts": [400], "made": [240]}))
    found.save("me.json")
    assert player_and_note(run, "--player", "me.json") == (found.player, "")
    moved, note = player_and_note(run, "--player", "me.json", "--board", "slow")
    assert rate_as_played(moved, SLOW) == pytest.approx(0.6, abs=0.01) and "another board" in note


@pytest.mark.slow
def test_a_report_moves_an_older_profile_and_compares_only_its_rate(quick, tmp_path):
    written = cs.report(STORED / "profile-1.json", tmp_path / "a.html")
    assert "keeps its recorded" in written.notes[0] and "You make about 48 open 20s" in text_of(written.path)
    sheet = pd.DataFrame({"date": ["2026-06-01"], "attempts": 400, "made": 190, "short": 60, "long": 70})
    text = text_of(
        cs.report(sheet.assign(left=40, right=40), tmp_path / "b.html", since=STORED / "profile-1.json").path
    )
    assert "only the open-20 rate is compared" in text and "Aim strays" not in text


def test_slow_is_the_released_board_unless_a_file_has_that_name(run):
    assert SLOW == cs.Board.named("Slow") == cs.Board.named("tournament", **json.loads(
        (STORED / "study-1" / "_manifest.json").read_text().replace('"name": "default",', "")
    )["inputs"]["boards"][0])  # fmt: skip
    assert player_and_note(run, "--board", "slow")[0] == cs.Player.level("competitive", board=SLOW)
    (own := cs.Board(friction=0.05)).save("slow")
    assert player_and_note(run, "--board", "slow")[0] == cs.Player.level("competitive", board=own)
    Path("study.toml").write_text('rounds = 1\nboards = ["slow"]')
    cs.study("study.toml", "out")
    assert json.loads(Path("out/_manifest.json").read_text())["inputs"]["boards"][0]["friction"] == 0.05
    assert "Did you mean 'slow'" in run(*SHOT, "--board", "sloww", status=2).err


@pytest.mark.parametrize(
    ("name", "options"), [("study-1", []), ("study-1", ["--board", "slow"]), ("study-1-boards", [])], ids=str
)
def test_a_finished_study_of_version_1_opens_whole_and_names_its_model(run, name, options):
    before = {path.name: path.read_bytes() for path in shutil.copytree(STORED / name, Path("out")).iterdir()}
    printed = run("study", STORED / f"{name}.toml", "--out", "out", *options)
    assert "finished already" in printed and "made by crokistats 0.2.0 (model 9" in printed
    pd.testing.assert_frame_equal(cs.study(STORED / f"{name}.toml", "out").table, pd.read_parquet(STORED / name))
    assert {path.name: path.read_bytes() for path in Path("out").iterdir()} == before


def test_in_a_new_folder_the_same_file_gives_the_measured_board_and_moves_the_profile(run):
    done = cs.study(STORED / "study-1-boards.toml", "out")
    boards = json.loads(Path("out/_manifest.json").read_text())["inputs"]["boards"]
    assert [board["peg_restitution"] for board in boards] == [cs.Board().peg_restitution] * 2 + [0.6]
    assert "keeps its recorded" in done.notes[0] and "made by" not in str(done)
