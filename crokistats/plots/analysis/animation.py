"""One shot as a GIF."""

import io
import math
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from crokistats.analysis.play import EventKind, Play, centres_at
from crokistats.output_kinds import ANIMATION
from crokistats.plots.board import PATH_LAYER, draw_disc
from crokistats.plots.board_plot import BoardPlot
from crokistats.plots.figures import FAINT_INK, INK, add_axes, unshown_figure, wrapped
from crokistats.presentation import write_animation
from crokistats.storage import check_suffix, write_output
from crokistats.words.analysis.plays import ruling_words

_FRAME = 30  # ms
_PAUSE = 1500  # ms, on the last frame
_SLOWED = 2
_MOST_FRAMES = 200


@write_animation.register
def write_gif(play: Play, path: str | Path) -> None:
    """Write a played shot as a looping GIF, whose last frame gives the ruling.

    It runs at half speed. A long shot gets longer frames, so that it has at most `_MOST_FRAMES`.
    """
    check_suffix(Path(path), [".gif"])
    seconds = play.events[-1].time
    # A GIF counts time in hundredths of a second.
    frame_ms = max(_FRAME, 10 * math.ceil(seconds * _SLOWED * 100 / _MOST_FRAMES))
    times = np.linspace(0, seconds, math.ceil(seconds * _SLOWED * 1000 / frame_ms) + 1)
    first, *others = _on_one_palette(_frames(play, times.tolist()))
    durations = [_PAUSE // 3, *(frame_ms for _ in others[:-1]), _PAUSE]
    content = io.BytesIO()
    first.save(content, "GIF", save_all=True, append_images=others, duration=durations, loop=0)
    write_output(path, content.getvalue(), ANIMATION)


def _frames(play: Play, times: list[float]) -> list[Image.Image]:
    """Return a picture of the board at each time, with a trail behind each disc."""
    figure = unshown_figure(4.8, 5.1)
    figure.set_dpi(90)
    canvas: Any = FigureCanvasAgg(figure)
    ax = add_axes(figure, 0.05, 0.05, 4.7, 4.5)
    BoardPlot(ax, play.board).discs(play.start).remove()  # Only its key stays.
    homes = [(play.events[0].x, play.events[0].y), *play.start.discs]
    discs = [
        draw_disc(ax, home, index <= len(play.start.mine), play.board)
        for index, home in enumerate(homes)
    ]
    trails = [ax.plot([], [], color=FAINT_INK, lw=0.8, zorder=PATH_LAYER)[0] for _ in homes]
    caption = figure.text(0.5, 0.06, "Half speed", ha="center", va="center", fontsize=10, color=INK)
    frames = []
    for time in times:
        for index, (disc, trail) in enumerate(zip(discs, trails, strict=True)):
            past = [event for event in play.events if event.disc == index and event.time <= time]
            if not past:
                continue
            centre = centres_at(play, index, [time])[0]
            is_gone = past[-1].kind in (EventKind.DITCH, EventKind.DROP)
            disc.set(center=centre, alpha=0.4 if is_gone else 1)
            trail.set_data(*np.transpose([*((event.x, event.y) for event in past), centre]))
        if time == times[-1]:
            caption.set_text(wrapped(ruling_words(play), 4.6, 10))
        canvas.draw()
        frames.append(Image.fromarray(np.array(canvas.buffer_rgba())).convert("RGB"))
    return frames


def _on_one_palette(frames: list[Image.Image]) -> list[Image.Image]:
    """Return frames with one palette for all, so that their colours do not flicker."""
    both_ends = Image.fromarray(np.vstack([np.asarray(frames[0]), np.asarray(frames[-1])]))
    palette = both_ends.quantize(128, Image.Quantize.FASTOCTREE)  # it keeps small discs' colours
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
