"""Each picture shows the numbers of its result."""

import math

import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import EllipseCollection, PatchCollection, QuadMesh
from matplotlib.contour import ContourSet
from matplotlib.patches import Circle
from PIL import Image

import crokistats as cs
from crokistats.plots.figures import wrapped
from crokistats.words.players import aim_error_mm
from tests.paths import DATA

POSITION = cs.Position.parse("opp 20,-60; me -120,150")
SHOT = cs.Shot(0, 4, 1.0)


def discs_on(ax, *, pale=False):
    """The centres of the light discs, and of the dark. Pale ones show where discs end."""
    discs = [
        (each.center, each.get_facecolor())
        for each in ax.patches
        if isinstance(each, Circle)
        and each.radius == cs.Board().disc_radius
        and bool(each.get_alpha()) == pale
    ]
    for each in [] if pale else of_kind(ax, EllipseCollection):
        discs += zip(each.get_offsets(), each.get_facecolor(), strict=True)
    return [[tuple(at) for at, fill in discs if (fill[1] > 0.5) == light] for light in (1, 0)]


def of_kind(ax, kind):
    return [each for each in ax.collections if isinstance(each, kind)]


def lines_on(ax):
    return [line.get_xydata() for line in ax.lines]


def shows_paths(ax, play, turn=1):
    paths = [turn * rows[["x", "y"]].to_numpy() for _, rows in play.table.groupby("disc")]
    return all(
        any(line.shape == path.shape and np.allclose(line, path) for line in lines_on(ax))
        for path in paths
    )


def words_on(ax):
    return " ".join(" ".join(text.get_text() for text in ax.texts).split())


def test_a_position_has_my_discs_light_and_theirs_dark():
    assert discs_on(POSITION.plot()) == [list(POSITION.mine), list(POSITION.theirs)]


def test_a_shot_shows_each_path_and_where_the_shooter_ends():
    play = cs.play(POSITION, SHOT)
    ax = play.plot()
    assert shows_paths(ax, play) and discs_on(ax, pale=True)[0] == [pytest.approx(play.rest[0])]
    assert str(play) in words_on(ax)


def test_an_animation_starts_with_their_disc_and_ends_without_it(tmp_path):
    cs.play(POSITION, SHOT).animate(tmp_path / "shot.gif")
    with Image.open(tmp_path / "shot.gif") as gif:
        first = np.array(gif.convert("RGB"), int)
        gif.seek(gif.n_frames - 1)
        last = np.array(gif.convert("RGB"), int)
    dark = [np.abs(frame - (0x8C, 0x1D, 0x18)).sum(axis=-1) < 40 for frame in (first, last)]
    middle = np.s_[150:300, 150:300]
    assert dark[0][middle].sum() > 100 and dark[1][middle].sum() == 0


def test_a_heatmap_draws_and_states_its_best_shot(me):
    found = cs.sweep(POSITION, me, "takeout", [-40, 0, 40], n=1000)
    ax = found.plot()
    assert shows_paths(
        ax, cs.play(POSITION, found.best)
    ) and f"{found.best_rate.rate:.0%}" in words_on(ax)


def test_a_breakdown_has_a_bar_for_each_miss_and_shades_where_discs_end(me):
    found = cs.breakdown(POSITION, SHOT, me, "stay", n=2000)
    misses = found.table["rate"].drop(["made", "foul"])
    assert [bar.get_width() for bar in found.plot(show="misses").containers[0]] == list(misses)
    for show, columns in (("shooter", ["x", "y"]), ("struck", ["struck_x", "struck_y"])):
        ends = found.attempts[columns].dropna().to_numpy()
        shades = [shade.get_paths()[0] for shade in of_kind(found.plot(show=show), ContourSet)]
        assert [shade.contains_points(ends).mean() for shade in shades] == pytest.approx(
            [0.95, 0.8, 0.5], abs=0.1
        )


def test_a_map_colours_each_point_by_its_rate_and_stars_the_best(me):
    leaning = cs.Player(me.aim_sd, me.speed_sd, aim_bias=0.5)  # so that left and right differ
    for found, best in (
        (cs.board_map(leaning, "twenty", spacing=140, n=300), max),
        (cs.hide_map(me, spacing=140), min),
    ):
        ax = found.plot()
        rates = found.table.set_index(["x", "y"])["rate"]
        (mesh,) = of_kind(ax, QuadMesh)
        corners = mesh.get_coordinates()
        shown = mesh.get_array()
        middles = (corners[1:, 1:] + corners[:-1, :-1]) / 2
        assert {
            tuple(middles[at]): shown[at] for at in zip(*np.nonzero(~shown.mask), strict=True)
        } == rates.to_dict()
        (star,) = (line for line in ax.lines if line.get_marker() == "*")
        assert rates[tuple(star.get_xydata()[0])] == best(rates)


def test_advice_shows_each_plan_and_darkens_the_line_with_its_value(me):
    advice = cs.advise(POSITION, me, n=300)
    ax = advice.plot(full=True)
    page = " ".join(" ".join(text.get_text().split()) for text in ax.figure.texts)
    panels = [each for each in ax.figure.axes if each is not ax and discs_on(each)[1]]
    for panel, row in zip(panels, advice.table.itertuples(), strict=True):
        assert shows_paths(panel, cs.play(POSITION, cs.Shot(row.place, row.aim, row.speed)))
        assert f"{row.Index + 1}. {row.plan}" in page and row.words in page
    (close_up, *_) = panels
    contact = next(e for e in cs.play(POSITION, advice.best).events if e.kind == "disc")
    assert np.ptp(close_up.get_xlim()) < 150 and close_up.viewLim.contains(contact.x, contact.y)
    assert all(panel.get_position().y1 < ax.get_position().y0 for panel in panels)
    share = f"{advice.table['value'][0] / 2:.0%}"
    assert share in [text.get_text() for text in ax.texts if text.get_fontweight() == "bold"]
    assert f"Your chance in the round is {share}" in page
    (cells,) = of_kind(ax, PatchCollection)
    greys = cells.to_rgba(cells.get_array())[:, :3].sum(axis=1)
    assert shows_paths(ax, cs.play(POSITION, advice.best))
    assert np.corrcoef(greys, advice.places["value"])[0, 1] < -0.9


def test_advice_is_one_board_with_its_three_lines(me):
    advice = cs.advise(POSITION, me, n=300)
    ax = advice.plot()
    page = " ".join(" ".join(text.get_text().split()) for text in ax.figure.texts)
    assert all(line in page for line in str(advice).splitlines())
    assert shows_paths(ax, cs.play(POSITION, advice.best))
    assert [each for each in ax.figure.axes if discs_on(each)[1]] == [ax]


def test_a_reply_is_drawn_from_my_seat(me):
    found = cs.reply("me 10 @ 10:00", me, n=300)
    shot = cs.Shot(*found.table.loc["takeout", ["place", "aim", "speed"]])
    ax = found.plot()
    assert shows_paths(ax, cs.play(found.question.position.seen_from("12:00"), shot), turn=-1)
    assert f"It works {found.takeout:.0%}" in words_on(ax)


@pytest.mark.parametrize(
    "ask",
    [
        lambda me: cs.sweep("opp 10 @ 4:00", me, "takeout", [0], n=100),
        lambda me: cs.breakdown("opp 10 @ 4:00", cs.Shot(0, 25, 1), me, "takeout", n=100),
        lambda me: cs.reply("opp 10 @ 4:00", me, n=100),
        lambda me: cs.advise("opp 10 @ 4:00", me, "novice", discs_left=(1, 0), places=[0], n=100),
    ],
)
def test_a_picture_names_its_position_and_its_player(me, ask):
    words = " ".join(" ".join(text.get_text().split()) for text in ask(me).plot().figure.texts)
    assert "Their disc in the 10 at 4:00" in words and "a player who makes 55%" in words


def test_a_round_is_drawn_from_the_first_seat(me):
    replay = cs.replay(me, me, rules=cs.Rules(discs=2))
    for number, (ax, turn) in enumerate(zip(replay.plot().figure.axes, replay.turns, strict=True)):
        assert shows_paths(ax, turn.play, turn=(-1) ** number) and f"{number + 1}. " in words_on(ax)


def test_a_fit_stars_the_player_and_a_trend_shows_each_day():
    fitted = cs.fit(DATA / "season.csv")
    trend = cs.trend(DATA / "season.csv")
    (star,) = (line for line in fitted.plot().lines if line.get_label() == "you")
    player = fitted.player
    assert (
        math.dist(
            star.get_xydata()[0], (aim_error_mm(player.aim_sd, cs.Board()), 100 * player.speed_sd)
        )
        < 1e-9
    )
    ax = trend.plot()
    assert list(ax.lines[0].get_ydata()) == list(trend.table["rate"])
    bars = np.array(ax.collections[0].get_segments())[..., 1]
    np.testing.assert_allclose(bars, trend.table[["low", "high"]])


def test_a_comparison_has_a_bar_and_an_interval_for_each_option(me):
    table = cs.compare(POSITION, me, "takeout", [0, 41, SHOT], n=500)
    ax = cs.plot_comparison(table)
    assert [bar.get_width() for bar in ax.patches] == list(table["rate"])
    ends = np.column_stack(
        [table[["low", "hand_low"]].min(axis=1), table[["high", "hand_high"]].max(axis=1)]
    )
    assert [list(line[:, 0]) for line in lines_on(ax)] == ends.tolist()
    assert (table["hand_low"] < table["low"]).any() and "such players" in ax.get_xlabel()


def test_rates_are_drawn_with_their_ranges_over_the_hands():
    table = pd.DataFrame(
        {"rate": 0.5, "low": 0.4, "high": 0.6, "n": 50, "hand_low": [0.2, np.nan]}, index=["a", "b"]
    )
    ax = cs.plot_rates(table.assign(hand_high=[0.55, np.nan]))
    assert [list(bar[:, 0]) for bar in ax.collections[0].get_segments()] == [[0.2, 0.6], [0.4, 0.6]]


def test_a_heatmaps_bold_figure_has_its_range_and_the_drill_is_named():
    found = cs.sweep("takeout-drill", "40%", "takeout", [0, 20], n=2000)
    ax = found.plot()
    (bold,) = [text.get_text() for text in ax.texts if text.get_fontweight() == "bold"]
    assert f"({math.floor(100 * found.best_rate.hand_low)}–" in bold
    assert "takeout drill" in " ".join(text.get_text() for text in ax.figure.texts)


def test_rates_are_drawn_at_their_labels_with_their_intervals():
    table = pd.DataFrame(
        {"rate": [0.2, 0.7], "low": [0.1, 0.6], "high": [0.35, 0.8], "n": 50}, index=["one", "two"]
    )
    ax = cs.plot_rates(table)
    assert lines_on(ax)[0].tolist() == [[0.2, 0], [0.7, 1]] and "n = 50" in ax.get_xlabel()
    assert [label.get_text() for label in ax.get_yticklabels()] == ["one", "two"]
    assert [list(bar[:, 0]) for bar in ax.collections[0].get_segments()] == [
        [0.1, 0.35],
        [0.6, 0.8],
    ]


def test_strategies_are_drawn_by_their_differences_from_the_best():
    columns = ["points", "low", "high", "n", "difference", "difference_low", "difference_high"]
    rows = [[4.1, 4.0, 4.2, 900, 0, 0, 0], [3.8, 3.7, 3.9, 900, -0.3, -0.35, -0.25]]
    table = pd.DataFrame(rows, ["best", "peel"], columns).assign(verdict=["best", "worse"])
    ax = cs.plot_comparison(table)
    assert [[-0.35, 1], [-0.25, 1]] in [line.tolist() for line in lines_on(ax)]
    assert "3.80 (3.70 to 3.90): worse, -0.30 (-0.35 to -0.25) against the best" in words_on(ax)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["best", "peel"]


def test_a_rate_of_no_shots_has_a_label_but_no_interval():
    table = pd.DataFrame({"rate": [np.nan, 0.5], "low": [0, 0.4], "high": [1, 0.6], "n": [0, 90]})
    ax = cs.plot_rates(table.set_axis(["hide", "twenty"]))
    assert [bar.tolist() for bar in ax.collections[0].get_segments()] == [[[0.4, 1], [0.6, 1]]]
    assert len(ax.get_yticklabels()) == 2


def test_no_line_breaks_within_a_sample_size():
    for letters in range(10, 20):
        assert "n = 5,000" in wrapped("x" * letters + " n = 5,000", inches=1, size=10)
