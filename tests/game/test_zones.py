"""The zones of the board, and `cs.zone`."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path

import crokistats as cs
from crokistats.game.position import disc_points
from crokistats.game.zones import NO_ZONE, ZONES, zone_at, zone_codes

SMALL = cs.Board(surface_radius=280, shooting_radius=255, ten_radius=170, fifteen_radius=85)
BOARDS = pytest.mark.parametrize("board", [cs.Board(), SMALL])
POINTS = np.random.default_rng(0).uniform(-330, 330, (3000, 2))


@BOARDS
def test_a_zone_scores_what_its_discs_score(board):
    codes = zone_codes(*POINTS.T, board)
    scores = [0 if code == NO_ZONE else ZONES[code].points for code in codes]
    assert scores == [disc_points(point, board) for point in POINTS]
    assert set(codes) == {NO_ZONE, *range(len(ZONES))}


@BOARDS
def test_a_zone_holds_its_typical_disc_and_what_is_in_its_outline(board):
    codes = zone_codes(*POINTS.T, board)
    for code, zone in enumerate(ZONES):
        x, y = zone.typical_point(board)
        assert cs.score(cs.Position(mine=[(x, y)]), board=board) == (zone.points, 0)
        assert zone_at((x, y), board) is zone
        assert zone_at((-x, y), board) is zone.mirrored
        is_inside = Path(zone.outline(board)).contains_points(POINTS)
        assert np.sum(is_inside != (codes == code)) <= 1


@pytest.mark.parametrize(
    ("spot", "name"),
    [
        ("leaner @ 3:00", "hanger"),
        ("15 @ 6:00", "near 15"),
        ("on the 15 line @ 9:00", "left 10"),
        ("10 @ 3:00", "right 10"),
        ("5 @ 1:30", "far 5"),
        ("5 @ 10:30", "far 5"),
    ],
)
def test_zones_are_named_from_the_shooters_seat(spot, name):
    assert cs.zone(*cs.Position.parse(f"opp {spot}").theirs[0]) == name


def test_a_series_keeps_its_index_and_what_is_unknown_or_out_is_missing():
    x = pd.Series([0, None, 0, np.inf], index=list("abcd"), dtype="Float64")
    zones = cs.zone(x, [-60, 0, -300, 0])
    assert zones.isna().to_dict() == {"a": False, "b": True, "c": True, "d": True}
    assert zones.cat.ordered
    assert list(zones.cat.categories) == list(ZONES)
    assert pd.isna(cs.zone(None, 0))
    assert len(cs.zone([], [])) == 0
    assert list(cs.zone(0, [-60, 60])) == ["near 15", "far 15"]


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [([1, 2], [1], "x has 2, y has 1"), ("end_x", 0, "x is 'end_x'"), ([[1, 2]], [3], "x is")],
)
def test_what_is_no_column_of_numbers_is_refused(x, y, cause):
    with pytest.raises(cs.InputError, match=cause):
        cs.zone(x, y)
