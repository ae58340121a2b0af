"""Files that could be read in a wrong way are read rightly, or refused."""

import pytest

import crokistats as cs
from crokistats.records.sheets.cells import STAMP_PREFIX
from crokistats.web.club.sheets import as_csv


@pytest.mark.parametrize(
    ("content", "settled"),
    [
        ("Shots,20s\n20,9\n40,21\n60,32\n80,44\n", {"attempts": "Shots"}),
        ("Score\n9/20\n21/40\n32/60\n44/80\n", {"made": "Score"}),
    ],
)
def test_running_totals_are_not_added_up(sheet, content, settled):
    with pytest.raises(cs.InputError, match="running totals") as refusal:
        cs.read_practice(sheet(content))
    assert str(settled) in str(refusal.value)
    assert cs.read_practice(sheet(content), columns=settled)["attempts"].sum() == 200


def test_a_row_of_units_may_have_a_dash_for_no_unit(sheet):
    frame = cs.read_practice(sheet("Player,Attempts,Made %\n,-,%\nSample A,50,54\n"))
    assert frame["made"].tolist() == [27]


def test_a_phones_classic_game_is_not_taken_for_a_tournament_one(sheet):
    stamp = [STAMP_PREFIX + '{"version": 1, "rules": "classic"}']
    header = ["by", "my_twenties", "their_twenties", "position"]
    path = sheet(as_csv([stamp, header, ["me", 1, 0, "open"]]))
    with pytest.raises(cs.InputError, match="rules='classic'"):
        cs.review(path, "60%")
    assert len(cs.read_shots(path)) == len(cs.read_shots(path, rules="classic")) == 1


def test_a_version_may_be_written_with_a_point(sheet):
    path = sheet('{"format": "crokistats board", "version": 3.0, "board": {"friction": 0.04}}')
    assert cs.Board.load(path) == cs.Board(friction=0.04)
