"""The two pages that a coach hands out, and a club's ladders."""

import re

import pandas as pd
import pytest
from pypdf import PdfReader

import crokistats as cs
from crokistats.cli import main
from crokistats.coaching.blocks import Document, Paragraph, Section
from crokistats.coaching.exercises import EXERCISES
from crokistats.coaching.forms import as_pdf
from crokistats.coaching.pupil_sources import as_pupil
from crokistats.coaching.weaknesses import weaknesses
from crokistats.fitting.player.shot_effects import shot_effects
from crokistats.game.setting import Setting
from crokistats.strategy import pricing
from crokistats.strategy.styles import Style
from crokistats.words.fitting.trends import form_words
from tests.coaching.reading import text_of


def weekly(made, attempts=50, **more):
    dates = pd.date_range("2026-01-05", periods=len(made), freq="7D").strftime("%Y-%m-%d")
    return pd.DataFrame({"date": dates, "attempts": attempts, "made": made, **more})


def pupil_of(sheet):
    return as_pupil(sheet, None, Setting())


def headings_in(path):
    return re.findall("<h2>(.*)</h2>", path.read_text("utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_report_is_two_pages_that_coach_todays_form(tmp_path, monkeypatch, paper):
    monkeypatch.setattr(pricing, "ROUNDS_EACH", 4)
    sheet = weekly([12] * 6 + [22] * 4)
    path = cs.report(sheet, tmp_path / "report.pdf", "Sample A", paper=paper).path
    first, second = (" ".join(page.extract_text().split()) for page in PdfReader(path).pages)
    assert first.count("Drill:") == 3 and second.startswith("Homework")
    assert int(re.search(r"You make about (\d+) open", first)[1]) == pytest.approx(44, abs=3)
    assert "Since 5 January 2026 it has risen" in first and "from 16 February 2026 on" in first


@pytest.mark.slow
def test_the_rest_comes_on_request(quick, tmp_path):
    out = tmp_path / "report.html"
    short = cs.report("55%", out)
    assert len(headings_in(out)) == 2
    assert cs.report("55%", out, full=True).table.equals(short.table)
    assert "Your open 20" in headings_in(out)
    out.unlink()
    with pytest.raises(SystemExit, match="0"):
        main(["report", "--full", "--out", str(out)])
    assert "Your open 20" in headings_in(out)


def test_a_crowded_page_is_set_smaller_and_does_not_run_over(tmp_path):
    lines = [Paragraph(f"Line {number}.") for number in range(55)]
    path = tmp_path / "crowded.pdf"
    path.write_bytes(as_pdf(Document("A", "", [Section("One", lines, own_page=True)]), "letter"))
    (page,) = PdfReader(path).pages
    heights = []
    page.extract_text(visitor_text=lambda text, matrix, *_: heights.append(matrix[5]))
    assert "Line 54." in text_of(path) and min(heights) >= 0


@pytest.mark.parametrize(
    ("made", "today"),
    [([12, 14, 14, 17, 17, 20, 20, 22], 0.44), ([30, 31, 29, 30, 20, 19, 21], 0.40)],
)
def test_a_player_who_has_moved_is_coached_as_they_are_today(made, today):
    pupil = pupil_of(weekly(made))
    assert pupil.rate == pytest.approx(today, abs=0.04)
    assert len(pupil.batches.of("open 20")) == len(made)


@pytest.mark.parametrize(
    "sheet",
    [
        weekly([20, 17, 23, 19, 22, 16, 21, 24]),
        weekly([20, 21, 19, 20, 22, 19, 20, 29]),
        weekly([30, 31, 29, 20, 19, 21], context=["drill"] * 3 + ["match"] * 3),
    ],
    ids=["steady", "one good night", "from drills to matches"],
)
def test_a_steady_player_keeps_their_whole_record(sheet):
    pupil = pupil_of(sheet)
    assert not pupil.form.has_moved and pupil.fit is pupil.whole_fit


def test_a_rise_that_is_likely_but_not_sure_is_coached_and_told_as_such():
    sheet = weekly([14, 15, 13, 19, 16, 20, 18, 21])
    early_misses = pd.DataFrame({"short": [2] * 3, "long": 30, "left": 1, "right": 1})
    pupil = pupil_of(sheet.join(early_misses))
    assert "long" in [lean.way for lean in pupil.leans]
    assert pupil.rate == pytest.approx(0.41, abs=0.03)
    assert "it has probably risen" in form_words(pupil.form)


def shaky_takeouts():
    """Return a sheet whose best estimate has aim as the weaker half, at odds of under 3 to 1."""
    misses = {"short": 3, "long": 6, "left": 2, "right": 2}
    rows = [
        {"drill": "open 20", "attempts": 100, "made": 47},
        {"drill": "open 20", "attempts": 25, "made": 12, **misses},
        {**EXERCISES["takeout-drill"].row, "attempts": 55, "made": 39},
        {**EXERCISES["stick"].row, "attempts": 25, "made": 15},
    ]
    return pd.DataFrame(rows)


def test_no_half_of_the_stroke_is_priced_as_the_weaker_on_a_thin_tally():
    pupil = pupil_of(shaky_takeouts())
    typical = pupil.typical
    aim = pupil.player.aim_sd / typical.aim_sd
    assert aim > 1.25 * pupil.player.speed_sd / typical.speed_sd
    assert not any("every shot" in each.title for each in weaknesses(pupil, Style.BEST))


@pytest.mark.slow
def test_the_first_page_has_the_fits_takeouts_and_says_why_a_count_differs(quick, tmp_path):
    sheet = shaky_takeouts()
    fit = cs.fit(sheet)
    text = text_of(cs.report(sheet, tmp_path / "report.html").path)
    takeouts = fit.table.loc["takeout_drill", "estimate"]
    assert f"In the takeout drill you make about {100 * takeouts:.0f} " in text
    assert "Your count alone gives 47%" in text and "Your count alone gives 47%" in str(fit)
    assert "count alone" not in str(cs.fit(weekly([26] * 4)))


def with_drill(key, made, open_twenties):
    rows = [
        {"drill": "open 20", "attempts": 100, "made": open_twenties},
        {**EXERCISES[key].row, "attempts": 80, "made": made},
    ]
    return pd.DataFrame(rows)


@pytest.mark.parametrize(("made", "sign"), [(21, 1), (40, 1), (66, 0)])
def test_a_count_beyond_luck_is_a_weakness_though_its_cause_is_in_doubt(made, sign):
    (effect,) = shot_effects(cs.fit(with_drill("far", made, 55)).posterior).values()
    assert effect.sign == sign


def test_a_poor_count_does_not_lower_what_is_expected_of_it():
    effects = (shot_effects(cs.fit(with_drill("far", made, 55)).posterior) for made in (36, 58))
    (poor,), (good,) = (each.values() for each in effects)
    assert poor.expected == pytest.approx(good.expected, abs=4)


@pytest.mark.slow
def test_a_weak_shot_is_named_on_the_first_page(quick, tmp_path):
    text = text_of(cs.report(with_drill("far", 21, 66), tmp_path / "report.html").path)
    assert re.search(r"you made 21 of 80, where [^:]*: a weakness of yours.*Homework", text)


@pytest.mark.slow
def test_a_clubs_rates_in_drills_and_in_matches_have_their_own_ladders(quick, tmp_path):
    rows = [("A", "drill", 140), ("A", "match", 80), ("B", "drill", 110), ("C", "match", 100)]
    sheet = pd.DataFrame(rows, columns=["player", "context", "made"]).assign(attempts=200)
    text = text_of(cs.club_report(sheet, tmp_path / "club.html").path)
    drills, matches = text.partition("The players")[0].split("By open 20s in matches")
    assert re.findall(r"\d\. (\w)", drills) == ["A", "B"]
    assert re.findall(r"\d\. (\w)", matches) == ["C", "A"]
