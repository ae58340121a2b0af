"""What a member's advice, pass marks and report rest on, without a server."""

import datetime as dt
import json
import shutil
from importlib import import_module
from pathlib import Path
from unittest import mock

import pytest

import crokistats as cs
from crokistats.coaching.exercises import EXERCISES, Exercise
from crokistats.coaching.homework import tasks_for
from crokistats.coaching.sections.actions import actions_section
from crokistats.coaching.sections.basis import basis_section
from crokistats.coaching.sections.open_twenty import open_twenty_section
from crokistats.coaching.sections.practice import practice_section
from crokistats.fitting.player.from_sheet import kind_of
from crokistats.web.answers.practising import drill_view, progress_view
from crokistats.web.club import members, sheets, tallies
from crokistats.web.club.folder import Folder
from crokistats.web.club.players import player_named
from crokistats.web.club.skills import FilmedStroke, skill_of
from crokistats.web.fields import Fields
from crokistats.web.server.writing import write_report
from crokistats.words.game.shots import position_words
from tests.coaching.reading import text_of
from tests.web.serving import new_sheet, tally

NAME = "Sample A"
GUESS = cs.Player.from_open_twenty(0.8)
ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests" / "promises" / "stored"
THIRTY = ["made", "long"] * 15


@pytest.fixture
def folder(tmp_path):
    opened = Folder.opened(tmp_path / "club")
    members.add_member(opened, NAME, 0.8)
    return opened


def keep(folder, fields):
    sheet = tallies.tally_sheet(Fields(fields), folder)
    sheets.keep(sheet, folder)
    return sheet.path


def basis(folder, replaces_film=False):
    return progress_view(folder, NAME, replaces_film)["member"]["words"]


def saved_player(folder):
    return cs.Player.load(members.profile_path(folder, NAME))


def film(folder):
    found = cs.fit(ROOT / "data" / "club-night.csv", NAME)
    FilmedStroke.of(found, NAME).save(folder)
    return found.player


def report_text(folder):
    sections = [actions_section, practice_section, open_twenty_section, basis_section]
    with mock.patch.object(import_module("crokistats.coaching.report"), "SECTIONS", sections):
        written = write_report(folder, NAME, full=True)
    return written.lines, text_of(folder.reports / written.files[0])


@pytest.mark.parametrize("drill", ["near", "stop", "stick", "hanger"])
def test_only_open_twenties_take_the_place_of_a_guess(folder, drill):
    miss = (EXERCISES[drill].ways or ["missed"])[0]
    keep(folder, tally(NAME, ["made"] * 21 + [miss] * 29, drill))
    keep(folder, tally(NAME, THIRTY[:24]))
    assert basis(folder) == "80% of open 20s, by your own guess"
    assert player_named(folder, NAME) == saved_player(folder) == GUESS


def test_the_takeout_drill_adds_to_a_guess_and_does_not_replace_it(folder):
    keep(folder, tally(NAME, ["made", "made", "made", "made", "missed"] * 10, "takeout-drill"))
    assert str(skill_of(folder, NAME).pupil.given_rates) == "80%, takeouts 40/50"
    assert "40/50 in the takeout drill" in basis(folder)
    keep(folder, tally(NAME, THIRTY))
    assert "from your tallies" in basis(folder)
    assert len(set(cs.draw_players(player_named(folder, NAME), 5))) > 1


def test_open_twenties_count_from_every_lane(folder):
    keep(folder, tally(NAME, THIRTY[:24], "left"))
    keep(folder, tally(NAME, ["made"]))
    assert "n = 25 open 20s), from your tallies" in basis(folder)


@pytest.mark.parametrize(("drill", "miss"), [("middle", "long"), ("takeout-drill", "missed")])
@pytest.mark.parametrize("is_deleted", [False, True])
def test_advice_follows_the_tallies_there_and_back(folder, drill, miss, is_deleted):
    sent = tally(NAME, ["made", miss] * 15, drill)
    path = keep(folder, sent)
    tallied = player_named(folder, NAME)
    drill_view(folder, NAME, drill)
    assert saved_player(folder) == tallied != GUESS
    if is_deleted:
        path.unlink()
    else:
        keep(folder, sent | {"sets": [], "revision": 2})
    assert player_named(folder, NAME) == GUESS
    drill_view(folder, NAME, drill)
    assert saved_player(folder) == GUESS


def test_a_film_stays_until_it_is_replaced_and_the_guess_outlives_both(folder):
    filmed = film(folder)
    path = keep(folder, tally(NAME, THIRTY))
    assert "from film" in basis(folder)
    assert player_named(folder, NAME) == saved_player(folder) == filmed
    assert "from your tallies" in basis(folder, replaces_film=True)
    assert [cs.Player.load(each) for each in (folder.root / "set-aside").iterdir()] == [filmed]
    path.unlink()
    assert player_named(folder, NAME) == GUESS


def test_a_newcomer_is_not_taken_for_a_namesake_with_tallies(folder):
    keep(folder, tally(NAME, THIRTY))
    drill_view(folder, NAME, "middle")
    with pytest.raises(cs.InputError, match="already"):
        members.add_member(folder, NAME, 0.8)


def test_a_copy_of_a_sheet_counts_once(folder):
    path = keep(folder, tally(NAME, THIRTY))
    shutil.copy(path, folder.practice / "copy.csv")
    view = progress_view(folder, NAME, False)
    assert [day.n for day in view["days"]] == [30]
    assert any("copy" in str(note) for note in view["notes"])


def test_a_pass_mark_goes_by_the_latest_tries_whatever_the_files_are_called(folder):
    keep(folder, tally(NAME, ["made"] * 100, "near"))
    mark = drill_view(folder, NAME, "near")["pass_mark"]
    (folder.practice / "old.csv").write_text(
        f"player,date,drill,position,attempts,made\n{NAME},2025-01-05,takeout,near-takeout,100,9\n"
    )
    assert drill_view(folder, NAME, "near")["pass_mark"] == mark


@pytest.mark.parametrize("has_film", [False, True])
@pytest.mark.parametrize("tries", [18, 30])
def test_the_page_and_the_report_have_one_set_of_pass_marks(folder, tries, has_film):
    if has_film:
        film(folder)
    keep(folder, tally(NAME, THIRTY[:tries]))
    pupil = skill_of(folder, NAME).pupil
    keys = {exercise.title: key for key, exercise in EXERCISES.items()}
    for task in tasks_for([EXERCISES[key] for key in ("middle", "stop", "takeout-drill")], pupil):
        assert drill_view(folder, NAME, keys[task.exercise.title])["pass_mark"] == task.mark.made


def test_a_set_keeps_its_mark_until_it_is_full_or_another_day_has_tallies(folder):
    def mark_after(marks, revision):
        sets = [{"drill": "middle", "marks": marks, "passMark": 8}]
        keep(folder, sheet | {"sets": sets, "revision": revision})
        return drill_view(folder, NAME, "middle")["pass_mark"]

    sheet = new_sheet(player=NAME)
    assert mark_after(THIRTY[:25], 1) > 8
    assert mark_after(THIRTY[:24], 2) == 8
    keep(folder, tally(NAME, ["made"], "near", date="2026-04-07"))
    assert mark_after(THIRTY[:24], 3) > 8


@pytest.mark.parametrize(
    ("drill", "miss", "earlier"),
    [("middle", "long", 0), ("left", "long", 25), ("takeout-drill", "missed", 0)],
)
def test_a_sets_own_tries_do_not_move_a_mark_that_comes_late(folder, drill, miss, earlier):
    def mark_on(day):
        return drill_view(folder, NAME, drill, dt.date(2026, 3, day))["pass_mark"]

    full_set = THIRTY[:earlier]
    sheet = tally(NAME, full_set, drill)
    keep(folder, sheet)
    at_the_start = mark_on(31)
    keep(folder, tally(NAME, full_set + [miss] * 12, drill, id=sheet["id"], revision=2))
    assert mark_on(31) == at_the_start
    assert mark_on(30) != at_the_start


@pytest.mark.slow
def test_a_report_from_a_guess_says_how_many_more_tries_it_needs(folder, quick):
    keep(folder, tally(NAME, THIRTY[:18]))
    keep(folder, tally(NAME, ["made", "missed"], "stick"))
    lines, text = report_text(folder)
    assert "You have tallied 18 open 20s. Tally 7 more" in lines[0]
    assert lines[0] in text
    assert "No record" not in text
    assert "Your tallies of these count only towards the pass mark" in text


@pytest.mark.slow
def test_a_report_from_tallies_is_in_a_players_words(folder, quick):
    sets = [
        {"drill": "middle", "marks": THIRTY[:25], "passMark": 13},
        {"drill": "middle", "marks": THIRTY[:5], "passMark": 14},
        {"drill": "stick", "marks": ["made", "missed"] * 5},
        {"drill": "hanger", "marks": ["made", "missed"] * 5},
    ]
    keep(folder, new_sheet(player=NAME, sets=sets))
    _, text = report_text(folder)
    assert "from your tallies: 16 of 30 open 20s from the middle" in text
    assert "5 of 10 tries at “Hit and stick”" in text
    assert "you passed 1 of 1 set." in text
    for jargon in ("DataFrame", "crokistats fit", "at side-takeout", "Took a shot"):
        assert jargon not in text


@pytest.mark.parametrize(
    ("drill", "place"), [("stick", "on the 10 line at 3:00"), ("takeout-drill", "on the 10 line")]
)
def test_a_disc_on_a_line_is_said_to_be_there(drill, place):
    position = EXERCISES[drill].kind(cs.Board()).position
    assert place in position_words(position, cs.Board())


@pytest.mark.parametrize(
    ("drill", "counted"), [("peel", "a peel"), ("takeout and in_15", "“takeout and in_15”")]
)
def test_a_players_own_drill_says_what_counts(drill, counted):
    kind = kind_of({"drill": drill, "position": "ricochet"}, cs.Board())
    assert Exercise.of(kind, cs.Board()).words.endswith(f"Count each shot that is {counted}.")


@pytest.mark.parametrize(
    ("old", "words"),
    [
        ({"basis": "guess"}, "40% of open 20s, by your own guess"),
        ({"basis": "guess", "takeouts": "9/10"}, "40% of open 20s, by your own guess"),
        ({"basis": "tallies"}, "55% of open 20s, as for a guest"),
        ({"basis": "film", "words": "61%, from film"}, "61%, from film"),
    ],
)
def test_a_member_of_version_1_is_read(folder, old, words):
    film(folder)
    path = members.profile_path(folder, NAME)
    entry = {"name": NAME, "rate": 0.4, "words": "stale"} | old
    path.write_text(json.dumps(json.loads(path.read_text()) | {"member": entry}))
    assert basis(folder) == words
    assert basis(folder) == words


def test_a_member_of_a_newer_version_is_left_alone(folder):
    path = members.profile_path(folder, NAME)
    path.write_text(path.read_text().replace('"version": 2', '"version": 99'))
    with pytest.raises(cs.InputError, match="Upgrade"):
        skill_of(folder, NAME)


def test_a_clubs_folder_of_version_2_opens(tmp_path):
    folder = Folder.opened(shutil.copytree(STORED / "club-2", tmp_path / "club"))
    assert members.member_named(folder, NAME) == members.Member(NAME, 0.4)
    assert "n = 30 open 20s" in basis(folder)
    assert drill_view(folder, NAME, "middle")["pass_mark"] == 13
