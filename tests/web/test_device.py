"""The front that runs on a phone, run here natively."""

import json
import subprocess
import sys

import pytest

import crokistats as cs
from crokistats.reporting import Cancelled, cancelled_when
from crokistats.web import device
from crokistats.web.answers.routes import ROUTES
from tests.paths import ROOT
from tests.web.device import NAME, DeviceClient, short_game
from tests.web.serving import QUESTION, tally

ASKED = QUESTION | {"position": "opp 15 @ 2:00", "player": NAME}
THIRTY = ["made", "long"] * 15
WITHOUT_HEAVY_LIBRARIES = """
import json, pathlib, sys
heavy = "pandas scipy matplotlib pyarrow PIL starlette segno typst jinja2 python_calamine"
sys.modules.update(dict.fromkeys(heavy.split()))
from tests.web.device import DeviceClient

root, files, requests = json.load(sys.stdin)
phone = DeviceClient(pathlib.Path(root), files)
answers = [phone.ask(path, body) for path, body in requests]
json.dump([answers, phone.files, list(sys.modules)], sys.stdout)
"""


@pytest.fixture
def phone(tmp_path):
    opened = DeviceClient(tmp_path / "phone")
    opened.ask("players", {"name": NAME, "rate": 0.4})
    return opened


def with_only_numpy(root, files, requests):
    """Return the answers of a new process, the page's files after them, and what it imported."""
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_HEAVY_LIBRARIES],
        input=json.dumps([str(root), files, requests]),
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.slow
def test_every_route_works_without_the_heavy_libraries(tmp_path, phone):
    game = short_game()
    phone.ask("tally", tally(NAME, THIRTY, date="2026-03-24"))
    requests = {
        "players": {"name": "Sample B", "rate": 0.6},
        "import": {"sheets": [phone.ask("export")]},
        "club": None,
        "tally": tally(NAME, THIRTY),
        "game": game,
        "games": None,
        "lay": {"position": "ricochet"},
        "look": ASKED,
        "advice": ASKED | {"discs_left": [2, 1]},
        "line": ASKED | {"goal": "takeout"},
        "shot": ASKED | {"shot": {"place": 0, "aim": 0, "speed": 1}},
        "drill": {"player": NAME, "drill": "hanger"},
        "progress": {"player": NAME},
        "costliest": {"file": f"{game['date']}-{game['id']}.csv"},
        "export": None,
    }
    assert requests.keys() == ROUTES.keys()
    in_order, files, _ = with_only_numpy(tmp_path / "first", {}, list(requests.items()))
    answers = dict(zip(requests, in_order, strict=True))
    assert [day["n"] for day in answers["progress"]["days"]] == [30, 30]
    assert answers["costliest"]["shots"][0]["shot"]["tracks"]
    for word in ("laptop", "club", "folder", "crokistats "):
        assert word not in json.dumps([answers[path] for path in ("progress", "costliest")])

    # The profile is that of `fit`, with all its libraries, on the same sheets.
    profiles = map(cs.Player.load, (tmp_path / "first" / "players").iterdir())
    assert cs.fit(tmp_path / "first" / "practice", NAME).player in profiles

    # On a return visit, even a fitted player's first look neither fits nor reads a sheet.
    (look,), _, imported = with_only_numpy(tmp_path / "second", files, [("look", ASKED)])
    assert look == answers["look"]
    slow = ("crokistats.fitting", "crokistats.coaching", "crokistats.records.practice")
    assert [name for name in imported if name.startswith(slow)] == []


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "doubles"), [("tournament", False), ("classic", True)])
def test_the_pages_review_is_that_of_the_library(phone, rules, doubles):
    theirs = {"discs": [{"id": 0, "mine": False, "x": -40, "y": -30}], "twenties": [0, 0]}
    missed = {"starter": 3 if doubles else 1, "shots": [theirs, theirs]}
    game = short_game(rules=rules, doubles=doubles, rounds=[missed])
    file = phone.ask("game", game)["file"]
    view = phone.ask("costliest", {"file": file, "round": 1})
    found = cs.review(phone.root / "rounds" / file, "40%", "55%", rules=rules)
    assert view["shots"]
    for shot in view["shots"]:
        assert all(shot[part] in str(found) for part in ("title", "happened", "lesson"))
    assert phone.request("costliest", {"file": file, "round": 2})[0] == 400


def test_a_new_engine_needs_only_the_files_that_were_reported(phone):
    phone.ask("game", short_game())
    phone.ask("tally", tally(NAME, THIRTY[:9]))
    again = phone.restarted()
    for path, body in [("club", None), ("games", None), ("progress", {"player": NAME})]:
        assert again.ask(path, body) == phone.ask(path, body)
    assert again.files == phone.files


def test_games_of_one_day_keep_their_order_in_a_new_engine(phone, monkeypatch):
    for second, letter in enumerate("bca"):
        monkeypatch.setattr("time.time", lambda second=second: second)
        phone.ask("game", short_game(id=f"{letter:0<16}"))
    phone.files = dict(sorted(phone.files.items()))
    assert [game["file"][11] for game in phone.restarted().ask("games")] == list("acb")


def test_another_tabs_taps_are_taken_in_and_not_undone(phone):
    sent = tally(NAME, ["made"])
    phone.ask("tally", sent)
    phone.ask("progress", {"player": NAME})
    other = phone.restarted()
    other.ask("tally", sent | {"sets": [{"drill": "middle", "marks": THIRTY[:2]}], "revision": 3})
    request = {"path": "tally", "body": sent | {"revision": 2}, "files": other.files}
    assert json.loads(device.answer(json.dumps(request), phone.root))["files"] == {}
    assert phone.ask("progress", {"player": NAME})["days"][0]["n"] == 2


def test_what_a_cancelled_request_wrote_comes_with_the_next_answer(phone):
    with pytest.raises(Cancelled), cancelled_when(lambda: True):
        phone.ask("advice", ASKED)
    phone.ask("games")
    assert phone.sheet("cache")


@pytest.mark.parametrize(
    "request_text",
    [
        "",
        "[]",
        '{"path": "photo"}',
        '{"path": "look", "body": {}}',
        '{"path": "games", "files": {"../up.csv": ""}}',
        '{"path": "costliest", "body": {"file": "2026-03-31-0123456789abcdef.csv"}}',
    ],
)
def test_a_bad_request_is_refused_in_one_line(tmp_path, request_text):
    reply = json.loads(device.answer(request_text, tmp_path / "phone"))
    assert reply["status"] == 400
    assert "\n" not in reply["body"]["error"]
    assert [path.name for path in tmp_path.iterdir()] == ["phone"]


def test_the_opening_is_a_new_phones_club(tmp_path):
    club = DeviceClient(tmp_path / "phone").ask("club")
    assert json.loads(device.opening()) == club
    assert [points for _, points in club["rules"]["tournament"]["ring_points"]] == [15, 10, 5]
