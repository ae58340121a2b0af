"""Drills are sized for the player, named on their cards, and kept from one report to the next."""

import io

import pandas as pd
import pytest

import crokistats as cs
from crokistats.coaching import drills
from crokistats.coaching.exercises import EXERCISES
from crokistats.coaching.homework import measurements_for, tasks_for
from crokistats.coaching.pupil_sources import as_pupil
from crokistats.game.setting import Setting
from crokistats.strategy.turn_kinds import Purpose
from tests.coaching.reading import sheet_in, text_of

OPEN = {"drill": "open 20", "attempts": 200, "made": 110}
SET = ["drill", "position", "pass_mark"]


@pytest.mark.parametrize("rate", [1, 5, 15, 30, 55, 80, 90, 99])
def test_every_level_gets_three_drills_with_marks_from_8_to_22(rate):
    pupil = as_pupil(f"{rate}%", None, Setting())
    at_a_disc = [EXERCISES[key] for key in ("far", "ricochet", "stick")]
    for wanted in (at_a_disc, [drills.STOPS, drills.GATE, drills.PRESSURE], [drills.TAKEOUTS], []):
        filling = [each.drill for each in measurements_for(pupil, wanted)]
        tasks = tasks_for([*wanted, *filling], pupil)
        assert len({str(task.exercise.row) for task in tasks}) == 3
        assert all(8 <= task.mark.made <= 22 for task in tasks)
        assert all(0.2 < task.mark.chance < 0.5 for task in tasks)


@pytest.mark.parametrize(("rate", "key"), [("12%", "fifteen"), ("90%", "takeout-20")])
def test_the_tally_of_an_easier_or_harder_drill_fits_the_player_who_shot_it(rate, key):
    player = cs.Player.from_open_twenty(int(rate[:-1]) / 100)
    exercise = EXERCISES[key]
    kind = exercise.kind(cs.Board())
    shot = kind.model(cs.Board()).meant
    played = cs.simulate(kind.position, shot, player, 4000, seed=1)
    made = int(played.eval(str(kind.goal)).sum())
    found = cs.fit(pd.DataFrame([exercise.row | {"attempts": 400, "made": made // 10}]))
    fitted = as_pupil(found, None, Setting()).open_twenty
    assert fitted.low < int(rate[:-1]) / 100 < fitted.high


@pytest.mark.parametrize("speed_sd", [0.05, 0.1, 0.2, 0.3])
def test_uneven_weight_gets_a_drill_of_weight_at_every_level(speed_sd):
    pupil = as_pupil(cs.Player(1.5, speed_sd), None, Setting())
    (task,) = tasks_for([drills.STOPS], pupil)
    assert task.exercise.title in ("Stop on the line", "Tap into the 15")
    assert 8 <= task.mark.made <= 22


def test_a_card_names_its_drill_and_the_ricochet_card_sets_ricochets():
    pupil = as_pupil("45%", None, Setting())
    (task,) = tasks_for([drills.for_purpose(Purpose.FOR_A_TWENTY, pupil)], pupil)
    assert task.words.startswith("“Ricochet 20s”. Put their disc")


@pytest.mark.slow
def test_a_sheets_homework_is_kept_until_its_last_week(quick, tmp_path):
    first = cs.report(pd.DataFrame([OPEN]), tmp_path / "first.html")
    assert text_of(first.path).count("”. ") >= 3
    sheet = pd.read_csv(io.BytesIO(sheet_in(first.path))).drop(columns="player")

    def report_after(weeks):
        done = sheet[sheet["week"] <= weeks].assign(attempts=25, made=23)
        path = tmp_path / "done.csv"
        pd.concat([pd.DataFrame([OPEN]), done]).to_csv(path, index=False)
        return cs.report(path, tmp_path / "next.html")

    second = report_after(2)
    assert second.homework[SET].equals(first.homework[SET])
    assert text_of(second.path).count("passed 2 of 2 sets (made 23, 23)") == 3
    last = report_after(4)
    assert not last.homework[SET].equals(first.homework[SET])
    assert text_of(last.path).count("passed 4 of 4 sets") == 3
