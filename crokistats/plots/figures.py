"""What all pictures share: figures, text, the colour scale, and writing to a file."""

import contextlib
import io
import textwrap
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, cast

import matplotlib as mpl
from matplotlib import pyplot as plt
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import QuadMesh
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from crokistats.analysis.drawing import colour_limits
from crokistats.analysis.statistics.intervals import Scale
from crokistats.engine.layout import Floats
from crokistats.game.board import Board
from crokistats.output_kinds import PICTURE
from crokistats.storage import write_output
from crokistats.words.game.shots import footnote_words

INK = "#1c1c1c"
FAINT_INK = "#5a5a5a"
PAPER = "#ffffff"
ACCENT = "#1f5f8b"
SERIES_COLOURS = (ACCENT, "#c8661b", "#3a7d44", "#7b4b94", "#5a5a5a", "#b0304a")
COLOUR_MAP = "viridis_r"
CARD_WIDTH = 3.4  # inches
_DPI = 110
_PNG_COMPRESSION = 3  # out of zlib's 9, which is much slower
_HEADING = "heading"
_LETTER_WIDTH = 0.56  # as a share of the font's size, on average
_UNBREAKABLE_EQUALS = "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}"


def without_windows() -> None:
    """Switch matplotlib to a backend that opens no window, for programs that only write files."""
    mpl.use("agg")


def new_figure(width: float, height: float, layout: str = "none") -> Figure:
    """Return a new pyplot figure of this size in inches.

    By default it has no layout engine, so that the user's settings cannot move the axes that
    `add_axes` places.
    """
    return plt.figure(figsize=(width, height), facecolor=PAPER, layout=layout)


def unshown_figure(width: float, height: float) -> Figure:
    """Return a figure that is only for saving, and that no window or notebook shows."""
    figure = Figure(figsize=(width, height), facecolor=PAPER)
    figure.set_layout_engine("none")
    return figure


def font_folder() -> Path:
    """Return the folder of the fonts that come with matplotlib."""
    return Path(mpl.get_data_path()) / "fonts" / "ttf"


def add_axes(figure: Figure, left: float, top: float, width: float, height: float) -> Axes:
    """Add axes placed in inches from the figure's top left, and return them."""
    across, down = figure.get_size_inches()
    return figure.add_axes(
        (left / across, 1 - (top + height) / down, width / across, height / down)
    )


def plain_axes(ax: Axes, across: str, up: str) -> None:
    """Label a chart's two axes, and remove the top and the right of its box."""
    ax.set_xlabel(across, fontsize=9.5, color=INK)
    ax.set_ylabel(up, fontsize=9.5, color=INK)
    ax.tick_params(labelsize=9, colors=INK)
    ax.spines[["top", "right"]].set_visible(False)


def figure_of(ax: Axes) -> Figure:
    """Return the top-level figure that holds the axes, even if they are in a subfigure."""
    return cast(Figure, ax.figure.figure if ax.figure else None)


def width_of(ax: Axes) -> float:
    """Return the width of the axes as drawn, in inches."""
    ax.apply_aspect()
    return float(ax.bbox.width / figure_of(ax).dpi)


def font_size(ax: Axes) -> float:
    """Return a caption's font size in points. It is smaller on small axes, except on a card."""
    if figure_of(ax).get_figwidth() <= CARD_WIDTH:
        return 9.5
    return min(max(2 * width_of(ax), 6), 10)


def wrapped(text: str, inches: float, size: float) -> str:
    """Return `text` in lines that are about `inches` wide in a font of `size` points.

    No line breaks within a sample size, such as `n = 5,000`.
    """
    columns = max(int(inches * 72 / (size * _LETTER_WIDTH)), 20)
    lines = text.replace(" = ", _UNBREAKABLE_EQUALS).splitlines()
    filled = "\n".join(textwrap.fill(line, columns, break_on_hyphens=False) for line in lines)
    return filled.replace(_UNBREAKABLE_EQUALS, " = ")


def add_title(ax: Axes, text: str) -> None:
    """Add a bold title above the axes, wrapped to their width."""
    size = font_size(ax) + 2
    lines = wrapped(text, width_of(ax), size * 1.1)
    # Without a `y`, matplotlib measures every tick, drawn or not, to find the title a place.
    ax.set_title(lines, y=1, fontsize=size, fontweight="bold", color=INK, parse_math=False)


def add_caption(ax: Axes, text: str, below: float = 0.0) -> None:
    """Add wrapped text under the axes.

    `below` moves it further down, by that share of their height.
    """
    size = font_size(ax)
    lines = wrapped(text, width_of(ax), size)
    ax.annotate(
        lines,
        (0, -below),
        (0, -size),
        xycoords="axes fraction",
        textcoords="offset points",
        va="top",
        fontsize=size,
        color=INK,
        linespacing=1.3,
        parse_math=False,
        annotation_clip=False,
    )


def add_heading(figure: Figure, text: str) -> None:
    """Add a heading in the 0.6 inches that a figure keeps free at its top.

    It has two lines, or up to three in small type. It replaces any earlier heading.
    """
    for earlier in [each for each in figure.texts if each.get_gid() == _HEADING]:
        earlier.remove()
    width, height = figure.get_size_inches()
    lines = wrapped(text, width - 0.4, 12).splitlines()
    size = 12 if len(lines) <= 2 else 8
    lines = wrapped(text, width - 0.4, size).splitlines()[:3]
    figure.text(
        0.5,
        1 - 0.33 / height,
        "\n".join(lines),
        ha="center",
        va="center",
        fontsize=size,
        color=INK,
        parse_math=False,
        gid=_HEADING,
    )


def add_footnote(figure: Figure, board: Board | None) -> None:
    """Write `footnote_words` in small print at the bottom of the figure."""
    width, height = figure.get_size_inches()
    figure.text(
        0.5,
        0.08 / height,
        wrapped(footnote_words(board), width - 0.4, 8),
        ha="center",
        va="bottom",
        fontsize=8,
        color=FAINT_INK,
    )


def rate_colours(
    scale: Scale, least: float, most: float, *, from_zero: bool = True
) -> ScalarMappable:
    """Return a colour scale between the `colour_limits` of the values from `least` to `most`.

    Darker is better, and lightness alone carries the value, so that it reads in grey and to the
    colour-blind.
    """
    return ScalarMappable(Normalize(*colour_limits(scale, least, most, from_zero)), COLOUR_MAP)


def draw_mesh(
    ax: Axes, across: ArrayLike, up: ArrayLike, grid: Floats, colours: ScalarMappable, **style: Any
) -> QuadMesh:
    """Colour the cells of a grid, given their edges. A cell of NaN is left clear."""
    limits = colours.get_clim()
    return ax.pcolormesh(across, up, grid, cmap=colours.cmap, clim=limits, rasterized=True, **style)


def draw_star(ax: Axes, x: float, y: float, **style: Any) -> None:
    """Mark the best point of a map."""
    ax.plot(x, y, "*", markerfacecolor=PAPER, markeredgecolor=INK, **style)


def add_colour_bar(
    ax: Axes,
    colours: ScalarMappable,
    scale: Scale,
    label: str,
    ticks: Callable[[float], str] | None = None,
) -> float:
    """Add a colour bar under a board, and return the share of the axes' height that it takes.

    `ticks` prints the values along it. By default, shares are percentages.
    """
    size = font_size(ax) - 1
    bar = figure_of(ax).colorbar(
        colours, cax=ax.inset_axes((0.1, -0.04, 0.8, 0.028)), orientation="horizontal", alpha=1
    )
    bar.ax.set_title("", y=1)  # as in `add_title`
    bar.locator = MaxNLocator(5, steps=[1, 2, 5, 10])
    if ticks:
        bar.formatter = FuncFormatter(lambda value, _: ticks(value))
    elif scale is Scale.SHARE:
        bar.formatter = PercentFormatter(1, decimals=0)
    bar.ax.tick_params(labelsize=size, colors=INK, length=2, pad=2)
    bar.set_label(label, fontsize=size, color=INK, labelpad=2, parse_math=False)
    return 0.04 + 3 * size / 72 / width_of(ax)


@contextlib.contextmanager
def _closing(figure: Figure) -> Iterator[None]:
    """Close the figure when this block ends, and within it hide warnings of missing letters."""
    try:
        with warnings.catch_warnings():
            # A player's name may be in a script that the font lacks.
            warnings.filterwarnings("ignore", "Glyph .* missing")
            yield
    finally:
        plt.close(figure)


def picture_bytes(ax: Axes, kind: str, dpi: int = _DPI) -> bytes:
    """Return the axes' figure as `png`, `svg` or `pdf`, and close it.

    The same picture gives the same bytes.

    Letters are not fitted to the pixels (hinted), which would add a quarter to the time.
    """
    figure = figure_of(ax)
    content = io.BytesIO()
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
    packing: dict[str, Any] = (
        {"pil_kwargs": {"compress_level": _PNG_COMPRESSION}} if kind == "png" else {}
    )
    with (
        _closing(figure),
        mpl.rc_context({"svg.hashsalt": "crokistats", "text.hinting": "no_hinting"}),
    ):
        figure.savefig(content, format=kind, dpi=dpi, metadata=undated, facecolor=PAPER, **packing)
    return content.getvalue()


def save_picture(ax: Axes, path: Path, heading: str = "") -> None:
    """Write the axes' figure in the path's format, under any heading, and close it."""
    if heading:
        add_heading(figure_of(ax), heading)
    write_output(path, picture_bytes(ax, path.suffix[1:].lower()), PICTURE)


def notebook_png(plot: Callable[[], Axes]) -> bytes:
    """Return the picture that `plot` draws as a small PNG, for a notebook's output."""
    return picture_bytes(plot(), "png", dpi=80)
