"""The phone has the homework that its report set, and no mark that is hopeless or certain."""

import dataclasses
import datetime as dt
import shutil

import pytest

import crokistats as cs
from crokistats.coaching.exercises import EXERCISES
from crokistats.coaching.pupil_sources import as_pupil
from crokistats.game.setting import Setting
from crokistats.web.answers import practising
from crokistats.web.answers.practising import drill_view, progress_view
from crokistats.web.club import members
from crokistats.web.club.folder import Folder
from crokistats.web.club.homework import homework_path, homework_rows
from tests.paths import ROOT
from tests.web.serving import new_sheet
from tests.web.test_skills import NAME, keep, report_text

TODAY = dt.date.today()


@pytest.fixture
def folder(tmp_path):
    opened = Folder.opened(tmp_path / "club")
    members.add_member(opened, NAME, 0.45)
    return opened


def homework_on_the_phone(folder):
    keys = drill_view(folder, NAME, "middle")["homework"]
    return {key: drill_view(folder, NAME, key)["pass_mark"] for key in keys}


def shoot(folder, drill, made, mark):
    miss = (EXERCISES[drill].ways or ["missed"])[0]
    marks = ["made"] * made + [miss] * (25 - made)
    sets = [{"drill": drill, "marks": marks, "passMark": mark}]
    keep(folder, new_sheet(player=NAME, date=str(TODAY), sets=sets))


@pytest.mark.parametrize(("rate", "drill"), [("8%", "middle"), ("55%", "stop"), ("90%", "near")])
def test_a_drill_out_of_reach_has_no_mark_and_names_one_that_has(folder, rate, drill):
    view = drill_view(folder, rate, drill)
    assert view["pass_mark"] is None
    assert 8 <= drill_view(folder, rate, view["instead"])["pass_mark"] <= 22


def test_a_leaning_players_diagram_is_drawn_without_the_lean(folder, monkeypatch):
    def events(player):
        pupil = as_pupil(player, "", Setting())
        monkeypatch.setattr(practising, "pupil_named", lambda *_, before: pupil)
        return drill_view(folder, NAME, "middle")["shot"]["events"]

    straight = cs.Player.from_open_twenty(0.6)
    assert events(dataclasses.replace(straight, aim_bias=4, speed_bias=0.15)) == events(straight)


@pytest.mark.slow
def test_the_phone_and_the_next_report_keep_the_homework_for_four_weeks(folder, quick):
    assert homework_on_the_phone(folder) == {}
    _, text = report_text(folder)
    homework = homework_on_the_phone(folder)
    rows = [f"{EXERCISES[key].title} {mark} of 25" for key, mark in homework.items()]
    assert len(rows) == 3
    assert all(row in text for row in rows)

    (passed, high), (failed, low), _ = homework.items()
    shoot(folder, passed, 25, high)
    shoot(folder, failed, 2, low)
    assert homework_on_the_phone(folder) == homework
    _, text = report_text(folder)
    assert all(row in text for row in rows)
    for result in ("passed 1 of 1 set (made 25)", "passed 0 of 1 set (made 2)", "no full set"):
        assert result in text

    path = homework_path(folder, NAME)
    path.write_text(path.read_text().replace(str(TODAY), str(TODAY - dt.timedelta(weeks=4))))
    assert homework_on_the_phone(folder) == {}
    _, text = report_text(folder)
    assert f"is over. “{EXERCISES[passed].title}”: passed 1 of 1 set" in text
    assert len(homework_on_the_phone(folder)) == 3


def test_damaged_homework_is_told_of_and_stops_nothing(folder):
    homework_path(folder, NAME).write_text("week,drill\n1,juggling\n")
    assert homework_on_the_phone(folder) == {}
    (note,) = progress_view(folder, NAME, False)["notes"]
    assert "set that afresh" in str(note)


def test_homework_stored_in_version_1_opens(folder):
    shutil.copy(ROOT / "tests/promises/stored/homework-1.csv", homework_path(folder, NAME))
    rows, faults = homework_rows(folder, NAME, cs.Board())
    assert (len(rows), faults) == (12, [])
