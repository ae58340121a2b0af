"""The jobs that read an uploaded photo or film. They run in a worker."""

import base64
import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from crokistats.camera.film.film import Film, read_film
from crokistats.camera.photo import Photo, read_photo
from crokistats.errors import InputError
from crokistats.fitting.board.fit import fit_board
from crokistats.fitting.player.from_records import fit
from crokistats.game.board import Board
from crokistats.plots.figures import picture_bytes
from crokistats.text import counted, sentence
from crokistats.web import views
from crokistats.web.club.folder import Folder
from crokistats.web.club.skills import FilmedStroke
from crokistats.web.discs import discs_of, laid
from crokistats.words.camera import check_lines, score_words
from crokistats.words.fitting.fits import stroke_words

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Offer:
    """Something measured from a film, which is kept only once the player taps its label.

    The measurement is private so that it stays on the laptop, and out of the page's JSON.
    """

    label: str
    words: str
    _measured: FilmedStroke | Board

    def keep(self, folder: Folder) -> None:
        if isinstance(self._measured, Board):
            folder.set_aside(folder.board_file)
            self._measured.save(folder.board_file)
        else:
            self._measured.save(folder)


@dataclass(frozen=True)
class FilmView:
    """What the page shows of a film: its first shot, some lines, and what it measured."""

    picture: str
    lines: list[str]
    offers: list[Offer]


def photo_view(path: Path, board: Board) -> views.Json:
    """Return a photo's reading as a picture and in words, with its discs for each colour."""
    with _faults_as_sentences():
        photo = read_photo(path)
    choices = [
        {"label": label, "discs": _discs_view(photo, colour, board)}
        for label, colour in _colour_choices(photo).items()
    ]
    return {
        "picture": _as_data_url(photo.plot()),
        "lines": [score_words(photo), *check_lines(photo)],
        "choices": choices,
    }


def _colour_choices(photo: Photo) -> dict[str, str]:
    """Return each colour that may be mine, by its label. It is "" if none of the discs is."""
    colours = photo.discs["colour"].unique().tolist()
    choices = {f"I am {colour}": colour for colour in colours}
    if not colours:
        choices["Use the empty board"] = ""
    elif len(colours) == 1:
        choices[f"I am not {colours[0]}"] = ""
    return choices


def _discs_view(photo: Photo, my_colour: str, board: Board) -> list[views.Json]:
    position = replace(photo, question=photo.question._replace(mine=my_colour)).position
    return views.discs_view(laid(discs_of(position), board), board)


def film_view(folder: Folder, path: Path, slowed: float, name: str | None) -> FilmView:
    """Return a film's reading. It measures the stroke of the member `name`, or else the board."""
    with _faults_as_sentences():
        film = read_film(path, slowed=slowed)
    board = folder.board()
    lines = [f"{counted(len(film.shots), 'shot')} found.", *film.notes]
    offers = []
    if name:
        for colour in film.shots["colour"].unique().tolist():
            with _faults_added_to(lines):
                offers.append(_stroke_offer(film, colour, name, board))
    else:
        with _faults_added_to(lines):
            offers.append(_board_offer(film, board))
    picture = _as_data_url(film.plot(shots=[0] if len(film.shots) else None))
    return FilmView(picture, lines, offers)


def _stroke_offer(film: Film, colour: str, name: str, board: Board) -> Offer:
    found = fit(film, colour, board=board)
    member = FilmedStroke.of(found, name)
    words = "\n".join([stroke_words(found), *found.left_out])
    return Offer(f"I am {colour}: use this for my advice", words, member)


def _board_offer(film: Film, board: Board) -> Offer:
    found = fit_board(film, board=board)
    return Offer("Use this board for the whole club", str(found), found.board)


@contextlib.contextmanager
def _faults_as_sentences() -> Iterator[None]:
    """Give a fault a capital letter, which it lacks if it starts with "the photo" or "the film"."""
    try:
        yield
    except InputError as error:
        raise InputError(*map(sentence, error.faults)) from None


@contextlib.contextmanager
def _faults_added_to(lines: list[str]) -> Iterator[None]:
    """Turn an InputError into a further line."""
    try:
        yield
    except InputError as error:
        lines.append(sentence(error.faults[0]))


def _as_data_url(ax: "Axes") -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(picture_bytes(ax, 'jpg')).decode()}"
