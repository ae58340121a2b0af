"""Drills that fit the player, their pass marks, and reading them back."""

import io

import numpy as np
import pandas as pd
import pytest

import crokistats as cs
from benchmarks.homework import PLANTED, first_action
from crokistats.coaching import club
from crokistats.coaching.assessment import Assessment
from crokistats.coaching.options import as_options
from crokistats.coaching.prices import points_per_game
from crokistats.coaching.pupil_sources import as_pupil
from crokistats.fitting.player import shot_effects
from crokistats.game.setting import Setting
from tests.coaching.reading import sheet_in, text_of

OPEN = {"drill": "open 20", "attempts": 200, "made": 110}


def effect_of(attempts, made):
    own = {"drill": "hit and stick", "position": "side-takeout", "attempts": attempts, "made": made}
    (found,) = shot_effects.shot_effects(cs.fit(pd.DataFrame([OPEN, own])).posterior).values()
    return found


def test_a_shot_effect_is_shrunk_when_its_record_is_thin():
    thin = effect_of(4, 1)
    thick = effect_of(100, 25)
    assert (thin.sign, thick.sign) == (0, 1)
    assert 1 < thin.factors.mean() < thick.factors.mean() - 0.3


def test_a_shot_effect_is_drawn_by_the_quantiles_of_its_grid():
    normal = np.tile(-(((shot_effects._LOG_FACTORS - 0.4) / 0.25) ** 2) / 2, (3, 1))
    assert shot_effects._quantiles(normal, np.array([0.1587, 0.5, 0.9772])) == pytest.approx(
        [0.15, 0.4, 0.9], abs=0.02
    )


def test_any_goal_names_a_drill_and_a_missing_position_is_said_to_be_assumed():
    rows = [
        OPEN,
        OPEN | {"drill": "takeout and in_15", "position": "ricochet"},
        OPEN | {"drill": "ricochet 20s"},
    ]
    found = cs.fit(pd.DataFrame(rows))
    open_twenties, *own = (part.kind.goal for part in found.posterior.evidence)
    assert open_twenties is None
    assert list(map(str, own)) == ["takeout and in_15", "twenty"]
    assert "Took 'ricochet 20s', which has no position, as shot at ricochet." in found.left_out


def test_resting_places_count_in_a_drill_at_a_disc():
    shot = {
        "drill": "ricochet 20",
        "position": "ricochet",
        "from": "middle",
        "attempts": 1,
        "made": 0,
    }
    counted, noted = (
        cs.fit(pd.DataFrame([OPEN, *[shot | more] * 10])) for more in ({}, {"x": -60, "y": 40})
    )
    assert "with where 10 of the misses stopped" in str(noted)
    assert noted.player != counted.player


def test_lopsided_misses_are_told():
    sheet = pd.DataFrame(
        [{"attempts": 60, "made": 29, "short": 15, "long": 4, "left": 6, "right": 6}]
    )
    assert "You called 15 misses short and 4 long" in str(cs.fit(sheet))
    assert "You called" not in str(cs.fit(sheet.assign(short=10, long=9)))


@pytest.mark.slow
def test_homework_is_read_back_and_the_next_report_says_what_was_passed(quick, tmp_path):
    first = cs.report(pd.DataFrame([OPEN]), tmp_path / "first.html", "Sample A")
    assert first.homework["chance"].between(0.2, 0.47).all()
    sheet = pd.read_csv(io.BytesIO(sheet_in(first.path)))
    marks = pd.concat([first.homework["pass_mark"]] * 4, ignore_index=True)
    is_first_week = sheet["week"] == 1
    path = tmp_path / "done.csv"
    sheet.assign(attempts=25, made=marks.mask(is_first_week, marks - 2)).to_csv(path, index=False)
    assert "passed 9 of 12 sets" in str(cs.fit(path))
    assert "passed 9 of 12 sets" in text_of(cs.report(path, tmp_path / "next.html").path)


@pytest.mark.slow
def test_a_weak_and_a_strong_player_get_other_homework(quick, tmp_path):
    weak, strong = (cs.report(rate, tmp_path / "report.html").homework for rate in ("42%", "68%"))
    assert set(weak["position"]) != set(strong["position"])
    assert (
        weak.query("drill == 'open 20'")["pass_mark"].max()
        < strong.query("drill == 'open 20'")["pass_mark"].max()
    )


@pytest.mark.slow
@pytest.mark.parametrize("planted", PLANTED)
def test_a_planted_weakness_comes_first_in_most_trials(planted, quick):
    weakness, words = PLANTED[planted]
    # A sheet of 300 shots is noisy: benchmarks/homework.py asks for the right drill in only 80%
    # of trials. So any one seed may miss by luck, and a majority of five is asked for.
    assert sum(words in first_action(weakness, seed) for seed in range(5)) >= 3


@pytest.mark.slow
def test_a_very_weak_players_points_are_possible(quick):
    options = as_options(Setting(), opponent="champion")
    assessment = Assessment(as_pupil("6%", None, options.setting), options)
    points, low, high, _ = points_per_game(assessment.rounds)
    assert 0 <= low <= points <= high < 1


@pytest.mark.slow
def test_a_club_run_that_is_stopped_keeps_the_finished_reports(quick, tmp_path, monkeypatch):
    render = club.render
    sheet = pd.DataFrame({"player": ["A", "B"], "attempts": 50, "made": 20})

    def render_until_stopped(path, *arguments):
        if "02" in path.name:
            raise KeyboardInterrupt
        return render(path, *arguments)

    monkeypatch.setattr(club, "render", render_until_stopped)
    with pytest.raises(KeyboardInterrupt):
        cs.club_report(sheet, tmp_path / "club.html")
    assert [path.name for path in tmp_path.iterdir()] == ["club-01-a.html"]


@pytest.mark.slow
def test_a_club_has_a_ladder_one_report_for_each_name_and_names_those_left_out(quick, tmp_path):
    rows = "J. Sample,50,10\nJ Sample,50,12\nSample B,100,70\nSample C,0,0\nSample D,,\n"
    path = tmp_path / "club.csv"
    path.write_text(f"player,attempts,made\n{rows}")
    written = cs.club_report(path, tmp_path / "club.html")
    assert written.actions["file"].nunique() == 2
    for name in ("Sample C", "Sample D"):
        assert any(f"{name} has no report" in note for note in written.notes)
    text = text_of(written.path)
    assert "1. Sample B" in text and "clear 2. J. Sample" in text
