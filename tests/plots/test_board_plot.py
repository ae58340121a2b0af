"""`BoardPlot` shows a caller's own data."""

import io
import itertools

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot as plt
from PIL import Image

import crokistats as cs

SMALL = cs.Board(surface_radius=280, shooting_radius=255, ten_radius=170, fifteen_radius=85)


@pytest.fixture
def plot():
    return cs.BoardPlot()


@pytest.fixture(scope="module")
def shots():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(0, 120, (900, 3)), columns=["x", "y", "gain"])
    table["made"] = pd.array(random.random(900) < 0.7, dtype="boolean")
    table.loc[::7, "x"] = np.nan
    table.loc[::11, "made"] = pd.NA
    return table.set_axis(np.arange(900)[::-1] // 2)


def words_on(plot):
    return [text.get_text() for text in plot.ax.texts]


@pytest.mark.parametrize(
    ("column", "statistic"),
    [("made", "mean"), ("made", "count"), ("gain", "median"), ("gain", lambda v: v.quantile(0.9))],
)
def test_zones_hold_what_a_groupby_gives(shots, column, statistic):
    cells = cs.BoardPlot(board=SMALL).zones(shots.x, shots.y, shots[column], statistic)
    groups = shots[column].groupby(cs.zone(shots.x, shots.y, board=SMALL), observed=False)
    np.testing.assert_allclose(cells.get_array(), groups.agg(statistic).astype(float))


def test_a_rate_has_its_interval_and_n_and_a_thin_cell_is_pale(plot):
    made = [*(np.arange(50) < 30), True, False, True]
    cells = plot.zones(0, [*np.full(50, -150), 150, 150, 999], made, vmin=0, vmax=1, cmap="Reds")
    assert {"60%", "46–73\nn=50", "50%", "9–91\nn=2", "n=0"} <= set(words_on(plot))
    near, far = (list(cs.zone([], []).categories).index(name) for name in ("near 10", "far 10"))
    assert cells.get_paths()[near].contains_point((0, -150))
    assert cells.get_alpha()[far] < cells.get_alpha()[near] == 1
    assert cells.get_array().count() == 2
    assert (cells.get_clim(), cells.cmap.name) == ((0, 1), "Reds")


def test_zones_count_points_and_print_other_values_as_asked(plot):
    assert plot.zones([0, 0, 0], [-60, -60, 60]).get_array().compressed().tolist() == [2, 1]
    assert plot.zones([0, 0], [60, 60], ["peel", "stick"], "nunique").get_array().max() == 2
    plot.zones([0, 0], [60, 60], [2, 5], "max", fmt="{:+.1f}")
    assert "+5.0" in words_on(plot)


@pytest.mark.parametrize("inches", [3, 6])
def test_the_labels_of_zones_do_not_overlap_in_a_grid(shots, inches):
    figure, axes = plt.subplots(1, 2, figsize=(2 * inches, inches), layout="constrained")
    plot = cs.BoardPlot(axes[1], ring_numbers=False)
    plot.zones(shots.x, shots.y, shots.made, colorbar=True)
    figure.canvas.draw()
    bold = [text for text in plot.ax.texts if text.get_fontweight() == "bold"]
    boxes = [text.get_window_extent() for text in bold]
    assert len(boxes) == 13
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))
    assert not axes[0].has_data()


def test_dots_and_arrows_are_at_their_points(plot):
    dots = plot.scatter(pd.Series([1, None, 3], dtype="Int64"), [4, 5, 6], c=[7, 8, 9], s=3)
    assert dots.get_offsets().compressed().tolist() == [1, 4, 3, 6]
    assert dots.get_array().compressed().tolist() == [7, 9]
    assert dots.get_sizes() == [3]
    arrows = plot.arrows(0, -300, [10, 20], [0, 50], c=[1, 2])
    assert arrows.get_offsets().tolist() == [[0, -300], [0, -300]]
    assert [arrows.U.tolist(), arrows.V.tolist()] == [[10, 20], [300, 350]]
    assert arrows.get_array().tolist() == [1, 2]


def test_the_line_has_each_places_value_or_the_mean_of_its_shots(plot):
    cells = plot.line([12, -12, 0, np.nan], [3, -1.5, np.nan, 9])
    assert cells.get_array().tolist() == [-1.5, None, 3]
    assert {"-1.50", "3.00"} <= set(words_on(plot))
    pooled = plot.line([-1, 1, 2, 23], [True, False, False, True], step=6)
    assert pooled.get_array().tolist() == [pytest.approx(1 / 3), 1]
    assert "33%\nn=3" in words_on(plot)


def test_a_shot_is_played_on_the_plots_own_board():
    shot = cs.Shot(0, 1, 1.0)
    path = cs.BoardPlot(board="slow").shot("opp 10 @ 6:00", shot, color="red")
    events = cs.play("opp 10 @ 6:00", shot, board="slow").table.query("disc == 0")
    np.testing.assert_allclose(path.get_xydata(), events[["x", "y"]])
    assert path.get_color() == "red"


@pytest.mark.parametrize("nothing", [[], [np.nan]])
def test_no_data_gives_an_empty_board_that_a_notebook_shows_once(plot, nothing):
    plot.discs("open")
    plot.scatter(nothing, nothing)
    plot.arrows(nothing, nothing, nothing, nothing)
    assert plot.zones(nothing, nothing, nothing).get_array().count() == 0
    assert plot.line(nothing, nothing).get_array().count() == 0
    assert Image.open(io.BytesIO(plot._repr_png_())).format == "PNG"
    assert plt.get_fignums() == []


def test_bad_input_is_refused():
    plot = cs.BoardPlot(rules="classic")
    for draw, cause in [
        (lambda: cs.BoardPlot("slow"), "ax must be"),
        (lambda: plot.scatter([1, 2], [1]), "x has 2, y has 1"),
        (lambda: plot.zones([1], [1], [1, 2]), "values has 2"),
        (lambda: plot.zones([1], [1], "takeout"), "no one column"),
        (lambda: plot.zones([1], [1], [1], "middling"), "'middling' gives no one number"),
        (lambda: plot.zones([1], [1], ["peel"]), "'mean' gives no one number"),
        (lambda: plot.zones([1], [1], [1], "describe"), "'describe' gives no one number"),
        (lambda: plot.zones([1], [1], [1], fmt=".1f"), "fmt is '.1f'"),
        (lambda: plot.line([48], [1]), "outside the quadrant"),
        (lambda: plot.shot("open", cs.Shot(47, 0, 1)), "outside the quadrant"),
        (lambda: plot.discs(cs.Position(mine=[(0, 400)])), "Impossible position"),
    ]:
        with pytest.raises(cs.InputError, match=cause):
            draw()
