import pytest

import crokistats as cs
from crokistats.analysis.board_maps import _coarse_to_fine
from crokistats.analysis.objectives import as_objective
from crokistats.analysis.search.best_shot import QUICK, Search
from crokistats.game.setting import Setting


def test_a_point_of_the_map_is_the_best_of_a_sweep_there(me):
    table = cs.board_map(me, "stick", spacing=125).table.set_index(["x", "y"])
    assert (0, 0) not in table.index
    for point in [(-125, 125), (0, 250), (250, 0)]:
        row = table.loc[point]
        position = cs.Position(theirs=[point])
        assert row["rate"] == pytest.approx(
            cs.sweep(position, me, "stick").best_rate.rate, abs=0.04
        )
        shot = cs.Shot(*row[["place", "aim", "speed"]])
        assert row["rate"] == pytest.approx(
            cs.simulate(position, shot, me)["stick"].mean(), abs=0.04
        )


def test_a_disc_hides_on_the_side_away_from_each_opponent(me):
    singles = cs.hide_map(me, spacing=125).table.set_index(["x", "y"])["rate"]
    assert singles[0, -250] < singles[0, 250] - 0.05
    doubles = cs.hide_map(me, spacing=125, rules=cs.Rules(doubles=True)).table.set_index(
        ["seat", "x", "y"]
    )["rate"]
    assert doubles["9:00", 250, 0] == doubles["3:00", -250, 0] == singles[0, -250]


@pytest.mark.parametrize("spacing", [7, 16, 32, 40])
def test_each_point_is_searched_once_and_after_its_neighbours(spacing):
    points = [(spacing * i, spacing * j) for i in range(10) for j in range(-9, 10)]
    passes = _coarse_to_fine(points, spacing)
    done = []
    for jobs in passes:
        assert all(set(neighbours) <= set(done) for _, neighbours in jobs)
        assert all(bool(neighbours) == bool(done) for _, neighbours in jobs)
        done += [point for point, _ in jobs]
    assert sorted(done) == points
    assert (len(passes) == 1) == (spacing == 40)


def test_a_good_lead_settles_a_search_and_a_bad_one_does_not_mislead_it(me, monkeypatch):
    takeout = as_objective("takeout")
    search = Search.of("opp 130,90", me, takeout, Setting(), QUICK)
    alone, lead = search.best_following(takeout, [])
    assert alone == search.best_anywhere([takeout])[0]
    searched = []
    grid_from = Search.grid_from
    monkeypatch.setattr(Search, "grid_from", lambda *to: searched.append(to) or grid_from(*to))
    for place, grids in ((lead.place, range(1, 6)), (-lead.place, range(10, 30))):
        searched.clear()
        shot, _ = search.best_following(takeout, [lead._replace(place=place)])
        rates = [search.measure(each, takeout, 4000).rate for each in (shot, alone)]
        assert rates[0] == pytest.approx(rates[1], abs=0.02)
        assert len(searched) in grids
