import unicodedata

import pytest

from crokistats.errors import InputError
from crokistats.records.practice.reader import OpenTwentyRecord, open_twenty_record
from tests.paths import DATA


def test_only_open_twenties_are_pooled(samples):
    assert open_twenty_record(samples / "every-column.csv") == OpenTwentyRecord("Sample A", 143, 78)


def test_a_blank_drill_counts_and_a_drill_of_ones_own_does_not(sheet):
    record = open_twenty_record(sheet("drill,attempts,made\n,10,4\nOpen 20s,10,6\nhide,10,9\n"))
    assert record == OpenTwentyRecord("", 20, 10)


@pytest.mark.parametrize("name", ["PRÓBKA ż", " próbka\xa0 Ż ", "PróbkaŻ", unicodedata.normalize("NFD", "Próbka Ż")])
def test_names_match_loosely(samples, name):
    assert open_twenty_record(samples / "clean.csv", name) == OpenTwentyRecord("Próbka Ż", 100, 41)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (None, "2 players: 'Sample A', 'Próbka Ż'. Pick one with --name."),
        ("Probka Z", "Did you mean 'Próbka Ż'"),
        ("sam", "Did you mean 'Sample A'"),
        ("Nobody", "Pick one of 'Sample A', 'Próbka Ż'"),
        (7, "as text"),
    ],
)
def test_a_missing_or_unknown_name_is_refused(samples, name, words):
    with pytest.raises(InputError, match=words):
        open_twenty_record(samples / "clean.csv", name)


def test_a_name_needs_a_player_column(sheet):
    with pytest.raises(InputError, match="names no players"):
        open_twenty_record(sheet("attempts,made\n10,4\n"), "Sample A")


@pytest.mark.parametrize("row", ["A,takeout,10,4", "A,,0,0"])
def test_no_open_twenties(sheet, row):
    with pytest.raises(InputError, match="no open-20 attempts by 'A'"):
        open_twenty_record(sheet(f"player,drill,attempts,made\n{row}\n"))


def test_faults_in_other_columns_do_not_matter(sheet):
    path = sheet("attempts,made,date,day,from,short,%\n10,4,03/04/2026,Tue,home,lots,#DIV/0!\n")
    assert open_twenty_record(path).rate == 0.4


def test_a_players_subtotal_is_not_counted_twice(sheet):
    path = sheet("player,date,attempts,made\nA,1 May,10,4\nA,8 May,20,9\nA,Total,30,13\n")
    assert open_twenty_record(path) == OpenTwentyRecord("A", 30, 13)


def test_the_shipped_sheet_gives_what_the_manual_says():
    path = DATA / "club-night.csv"
    assert open_twenty_record(path, "Sample A") == OpenTwentyRecord("Sample A", 100, 61)


def test_a_published_record(real_open_twenties):
    assert open_twenty_record(real_open_twenties, "justin slater") == OpenTwentyRecord("Justin Slater", 594, 449)
