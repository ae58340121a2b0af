"""Sheets as clubs lay them out: the invented samples, and one known record in random layouts."""

import json
import random
from collections import Counter

import pytest

from crokistats import InputError, read_practice
from tests.paths import SAMPLES
from tests.records.practice.layouts import OPEN_TWENTIES, Writer

CLUBS = SAMPLES / "clubs"
ANSWERS = json.loads((CLUBS / "answers.json").read_text(encoding="utf-8"))


def open_twenties(path, **keywords):
    """Return each player's attempts and shots made."""
    sheet = read_practice(path, **keywords)
    rows = sheet[sheet["drill"] == "open 20"] if "drill" in sheet else sheet
    return {
        name: list(sums)
        for name, sums in rows.groupby("player")[["attempts", "made"]].sum().iterrows()
    }


@pytest.mark.parametrize("name", ANSWERS)
def test_each_sample_gives_its_answer(name):
    assert open_twenties(CLUBS / name) == ANSWERS[name]["open_twenties"]


def test_sets_without_a_size_are_asked_about():
    with pytest.raises(InputError, match="How many shots does a set have"):
        read_practice(CLUBS / "sets-without-a-size.csv")
    assert open_twenties(CLUBS / "sets-without-a-size.csv", columns={"attempts": 10}) == {
        "": [200, 150]
    }


@pytest.mark.parametrize("title", ["Tuesday juniors\n\n", "Sample A\n", ""])
def test_rows_with_no_name_below_a_clubs_table_are_given_to_nobody(sheet, title):
    named = "Pupil,Shots,Made\nSample A,50,22\nSample B,50,14\n"
    homework = "week,drill,target,attempts,made\n1,open 20,13 in 25,25,12\n"
    with pytest.raises(InputError, match="Give the name on every row"):
        read_practice(sheet(f"{title}{named}\n{homework}"))


def test_a_homeworks_week_is_said_to_be_used(sheet):
    homework = "week,date,target,attempts,made\n1,2026-03-03,13 in 25,25,12\n"
    assert "not used" not in read_practice(sheet(homework)).attrs["reading"]


def test_single_shots_keep_their_resting_places():
    sheet = read_practice(CLUBS / "shots-with-places.csv")
    assert list(sheet["attempts"]) == [1] * 4
    assert sheet.query("made == 0")[["x", "y"]].to_numpy().tolist() == [[12, 48], [-4, -31]]


def test_a_resting_place_may_have_its_unit(sheet):
    frame = read_practice(sheet("result,x (cm),y (cm)\nmissed,-1.5,40 mm\nmade,0,0"))
    assert frame[["x", "y"]].iloc[0].tolist() == [-15, 40]


def test_merged_degrees_hold_for_both_rows():
    assert list(read_practice(CLUBS / "merged-degrees.xlsx")["from"]) == [30, 30]


@pytest.mark.parametrize(
    "seeds", [range(150), pytest.param(range(150, 1500), marks=pytest.mark.slow)], ids=str
)
def test_a_record_in_any_layout_is_read_right_or_asked_about(sheet, seeds):
    results = Counter()
    forms = set()
    for seed in seeds:
        writer = Writer(random.Random(seed))
        path = sheet(writer.content())
        forms.update(writer.forms)
        try:
            assert open_twenties(path) == OPEN_TWENTIES, (seed, writer.forms)
            results["right"] += 1
        except InputError as question:
            assert "columns=" in " ".join(question.faults), (seed, writer.forms)
    assert results["right"] >= 0.9 * len(seeds)
    assert len(forms) > 30, "the layouts do not vary"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Shot,Made\n1,1\n2,0\n3,1\n4,1\n5,0", {"": [5, 3]}),
        (
            "Flicker,Shots,Made\nSample A,20,14\nSample B,20,3",
            {"Sample A": [20, 14], "Sample B": [20, 3]},
        ),
        ("Type,Shots,Made\nOpen 20,20,8\nTakeout,20,19", {"": [20, 8]}),
        (
            "Name,Shots,Made\nSample A,20,14\nSample B\nSample C,20,\nSample D,20,absent",
            {"Sample A": [20, 14]},
        ),
        (
            "Name,Shots,Made\nSample A,20,14\n,20,9\nSample B,20,3\n,20,0",
            {"Sample A": [40, 23], "Sample B": [40, 3]},
        ),
        (
            'Name,Shots,Made\nSample A,20,14\n",20,9\nSample B,",3',
            {"Sample A": [40, 23], "Sample B": [20, 3]},
        ),
        ("Name,Shots,Made\n,(count),(count)\nSample A,20,14", {"Sample A": [20, 14]}),
        ("Name,Result\nSample A,14/20\nSample A,9 out of 10", {"Sample A": [30, 23]}),
        ("Name,Made (out of 20)\nSample A,14", {"Sample A": [20, 14]}),
        ("Name,Shots\nSample A,✓✗✓✓", {"Sample A": [4, 3]}),
        (
            ",Sample A,,Sample B,\nDate,Shots,Made,Shots,Made\n2026-03-03,20,14,10,3",
            {"Sample A": [20, 14], "Sample B": [10, 3]},
        ),
        (
            "Sample A\nShots,Made\n20,14\n\nSample B\nShots,Made\n10,3",
            {"Sample A": [20, 14], "Sample B": [10, 3]},
        ),
        (
            "Sample A,,,Sample B,\nShots,Made,,Shots,Made\n20,14,,10,3",
            {"Sample A": [20, 14], "Sample B": [10, 3]},
        ),
        (
            "Name,Sample A,Sample B\nShots,20,10\nMade,14,3",
            {"Sample A": [20, 14], "Sample B": [10, 3]},
        ),
        ("Name,Shots,Made\nJ. Sample,20,14\nj sample,20,9", {"J. Sample": [40, 23]}),
        (
            "Name,Shots,Made\nSample A,20,14\nSample B,20,9\nSample C,10,4\n,50,27",
            {"Sample A": [20, 14], "Sample B": [20, 9], "Sample C": [10, 4]},
        ),
    ],
)
def test_each_form(sheet, content, expected):
    assert open_twenties(sheet(content)) == expected
