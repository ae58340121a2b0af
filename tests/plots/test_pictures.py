import io
import itertools

import numpy as np
import pytest
from matplotlib import pyplot as plt
from matplotlib.patches import Circle, Wedge
from PIL import Image

import crokistats as cs
from crokistats.plots.analysis.heatmap import plot_sweeps

POSITION = cs.Position.parse("opp 15 @ 2:00; me 0,-285")
SHOT = cs.Shot(-16, 6.5, 1.7)


@pytest.fixture(scope="module")
def results(me):
    return {
        "position": POSITION,
        "play": cs.play(POSITION, SHOT),
        "sweep": cs.sweep(POSITION, me, "takeout", range(-48, 49, 8)),
        "points": cs.sweep(POSITION, me, "points", [20]),
        "hopeless": cs.sweep("open", me, "peel", [0, 2]),
        "blocked": cs.sweep(POSITION, me, "takeout", [0]),
        "breakdown": cs.breakdown(POSITION, SHOT, me, "takeout"),
        "sure": cs.breakdown("open", cs.Shot(0, 0, 0.85), cs.Player(0, 0), "twenty", n=10),
        "advice": cs.advise("opp 15 @ 4:30; me 10 @ 8", me, rules="classic", n=200),
        "round": cs.replay(me, me, rules=cs.Rules(discs=3)),
        "map": cs.board_map(me, "twenty", spacing=140),
        "hides": cs.hide_map(me, spacing=140, rules=cs.Rules(doubles=True)),
    }


NAMES = [
    "position",
    "play",
    "sweep",
    "points",
    "hopeless",
    "blocked",
    "breakdown",
    "sure",
    "map",
    "hides",
    "advice",
    "round",
]


def assert_nothing_is_clipped_or_overlaps(figure):
    figure.canvas.draw()
    boxes = [ax.get_tightbbox() for ax in figure.axes] + [
        text.get_window_extent() for text in figure.texts
    ]
    assert all(figure.bbox.padded(1).contains(x, y) for box in boxes for x, y in box.corners())
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))


@pytest.mark.parametrize("name", NAMES)
def test_a_result_draws_itself(results, name):
    assert_nothing_is_clipped_or_overlaps(results[name].plot().figure)
    plt.close()
    figure, ax = plt.subplots()
    assert results[name].plot(ax) is ax
    assert Image.open(io.BytesIO(results[name]._repr_png_())).format == "PNG"
    assert plt.get_fignums() == [figure.number]


def test_maps_side_by_side_fit(results):
    assert_nothing_is_clipped_or_overlaps(
        plot_sweeps([results["sweep"], results["points"], results["hopeless"]]).figure
    )


def test_the_heatmap_is_a_true_board_whose_arc_darkens_with_the_rate(results):
    ax = results["sweep"].plot()
    table = results["sweep"].table
    circles = {(patch.center, patch.radius) for patch in ax.patches if isinstance(patch, Circle)}
    assert {(peg, 4.7625) for peg in cs.Board().pegs} <= circles
    cells, discs = ax.collections
    assert [tuple(disc) for disc in discs.get_offsets()] == list(POSITION.discs)
    assert list(discs.get_widths()) == [31.75]
    turns = np.radians(table["place"])
    middles = 320 * np.column_stack([np.sin(turns), -np.cos(turns)])
    assert all(cell.contains_point(at) for cell, at in zip(cells.get_paths(), middles, strict=True))
    hatched = [patch for patch in ax.patches if isinstance(patch, Wedge) and patch.get_hatch()]
    blocked = table["place"][table["rate"].isna()]
    assert [(cell.theta1 + cell.theta2) / 2 + 90 for cell in hatched] == list(blocked) != []
    ax.figure.canvas.draw()
    greys = cells.get_facecolor()[:, :3] @ (0.299, 0.587, 0.114)
    assert (np.diff(greys[table["rate"].dropna().sort_values().index]) <= 0.002).all()
    assert any("n = 10,000" in " ".join(text.get_text().split()) for text in ax.texts)


def test_a_comparison_shows_names_as_typed(me):
    table = cs.compare_players("open", {"$x^$ Łukasz": me, "B": cs.Player(3, 0.2)}, "twenty", [0])
    ax = cs.plot_comparison(table)
    assert_nothing_is_clipped_or_overlaps(ax.figure)
    assert ax.get_yticklabels()[0].get_text().startswith("$x^$ Łukasz")


def test_an_animation_moves(results, tmp_path):
    results["play"].animate(tmp_path / "shot.gif")
    with Image.open(tmp_path / "shot.gif") as gif:
        assert gif.n_frames > 20
