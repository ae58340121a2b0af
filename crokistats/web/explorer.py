"""The widget: it keeps the question, takes the page's edits, and has each new question answered on a thread."""

import itertools
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import resources
from typing import Any, NamedTuple

import anywidget
import traitlets

from crokistats.engine.threads import run_jobs
from crokistats.errors import InputError, number
from crokistats.game.clock import point_at
from crokistats.game.position import Position, as_position
from crokistats.game.primitives import Point
from crokistats.game.shot import Shot
from crokistats.game.snapping import nearest_legal
from crokistats.plots.board import plot_position
from crokistats.plots.figures import notebook_png
from crokistats.text import sentence
from crokistats.web import views
from crokistats.web.menus import Menus
from crokistats.web.solver import WIN_THE_ROUND, Answer, BoardQuestion, Solver, solver_for
from crokistats.words.shots import disc_words, position_words

_SCRIPTS = ("drawing.js", "discs.js", "arc.js", "shot.js", "panel.js", "main.js")  # joined into one module


def _source(*names: str) -> str:
    """Return the text of these files in `static`, joined."""
    return "\n".join(
        (resources.files("crokistats.web") / "static" / name).read_text(encoding="utf-8") for name in names
    )


class _Disc(NamedTuple):
    mine: bool
    centre: Point


class _Overtaken(Exception):
    """Raised to stop a search when a newer question has been asked."""


class Explorer(anywidget.AnyWidget):
    """The interactive board that `explore` makes.

    position: the discs as they lie now. Set it to move them.
    shot: the best shot from the chosen place, or from anywhere if none is chosen. None if there is no such shot.
    """

    _esm = _source(*_SCRIPTS)
    _css = _source("explore.css")
    _board = traitlets.Dict().tag(sync=True)
    # All that changes is one value, so that the page never has the discs of one question and the arc of another.
    _view = traitlets.Dict().tag(sync=True)

    def __init__(self, question: BoardQuestion, menus: Menus) -> None:
        self._lock = threading.RLock()  # edits, cells and the search each come on their own thread
        self._menus, self._ids, self._edit = menus, itertools.count(), ""
        self._solver: Solver | None = None
        self._place: float | None = None  # chosen on the page
        self._best: Answer | None = None
        super().__init__(_board=views.board_view(question.setting))
        self._set_up(question)
        self.on_msg(lambda _, edit, buffers: self._take(edit))

    @property
    def position(self) -> Position:
        """The discs as they lie now. Set it to move them."""
        return self._question.position

    @position.setter
    def position(self, position: Position | str) -> None:
        with self._lock:
            self._set_up(replace(self._question, position=as_position(position, self._question.setting.board)))

    @property
    def shot(self) -> Shot | None:
        """The best shot from the chosen place, or from anywhere if none is chosen.

        It is None if there is no such shot. Reading it waits for the fine search, so that its value does not depend on
        when it is read.
        """
        with self._lock:
            solver, place, worker = self._solver, self._place, self._worker
        if not solver:
            return None
        if place is None:
            worker.join()
        answer = solver.best() if place is None else solver.finely(place)
        return answer.shot if solver.is_found(answer) else None

    def close(self) -> None:
        """Stop any search that is under way, and close the widget."""
        self._solver = None
        super().close()

    def __repr__(self) -> str:
        words = position_words(self.position, self._question.setting.board)
        return f"An interactive board ({words}). Run this cell in JupyterLab to play with it."

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Return the widget's display data with a still picture, for whoever reads the notebook without running it."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        picture = notebook_png(lambda: plot_position(self.position, self._question.setting.board))
        return data | {"image/png": picture}, metadata

    def _take(self, edit: dict[str, Any]) -> None:
        """Apply an edit that the page sent, or show why it is refused.

        Either way the reply carries the edit's name, because the page ignores older views until it sees that name.
        """
        with self._lock:
            self._edit = edit["name"]
            try:
                self._apply(edit)
            except InputError as error:
                self._show(message=str(error))

    def _apply(self, edit: dict[str, Any]) -> None:
        """Do what an edit asks: add, move or remove a disc, clear the board, choose from a menu, or pick a place."""
        match edit:
            case {"do": "add", "mine": mine}:
                centre = point_at(10 if mine else 2, self._question.setting.board.fifteen_radius / 2)
                self._put(next(self._ids), bool(mine), centre)
            case {"do": "move", "disc": disc, "x": x, "y": y} if disc in self._discs:
                self._put(disc, self._discs[disc].mine, (number("x", x), number("y", y)))
            case {"do": "remove", "disc": disc}:
                self._lay({key: other for key, other in self._discs.items() if key != disc})
            case {"do": "clear"}:
                self._lay({})
            case {"do": "choose", "menu": menu, "index": index}:
                question = self._menus.choose(menu, index, self._question)
                (self._set_up if menu == "position" else self._ask)(question)
            case {"do": "pick", "place": place} if self._solver:
                self._place = None if place is None else self._solver.scene.playable(place)
                self._show(shot=self._shot_view(self._solver), message="")
            case _:
                self._show()

    def _put(self, key: int, mine: bool, wanted: Point) -> None:
        """Add or move the disc whose id is `key`, to the legal point nearest `wanted`."""
        others = [disc.centre for other, disc in self._discs.items() if other != key]
        self._lay(self._discs | {key: _Disc(mine, nearest_legal(wanted, others, self._question.setting.board))})

    def _lay(self, discs: dict[int, _Disc]) -> None:
        """Replace the discs with these, which are keyed by id, and ask about the new position."""
        sides = ([disc.centre for disc in discs.values() if disc.mine == mine] for mine in (True, False))
        position, self._discs = Position(*sides), discs
        self._ask(replace(self._question, position=position))

    def _set_up(self, question: BoardQuestion) -> None:
        """Give new ids to the discs of a question's position, and ask it."""
        mine, discs = len(question.position.mine), question.position.discs
        self._discs = {next(self._ids): _Disc(index < mine, centre) for index, centre in enumerate(discs)}
        self._ask(question)

    def _ask(self, question: BoardQuestion) -> None:
        """Make this the current question, show its discs and menus at once, and start its search on a thread."""
        self._question, message = question, ""
        self._solver = self._place = self._best = None
        try:
            solver = solver_for(question)
        except InputError as error:
            solver, message = None, str(error)
        self._solver, self._worker = solver, threading.Thread(target=self._search, args=[solver], daemon=True)
        self._show(
            discs=[self._disc_view(key, disc) for key, disc in self._discs.items()],
            menus=self._menus.view(question),
            is_round=question.goal == WIN_THE_ROUND,
            standing=views.standing_words(question, solver),
            is_possible=bool(solver),
            message=message,
            arc=None,
            shot=None,
        )
        if solver:
            self._worker.start()

    def _disc_view(self, key: int, disc: _Disc) -> views.Json:
        """Return what the page needs of one disc: its id, its owner, its centre in mm and its description."""
        words = sentence(disc_words(disc.centre, disc.mine, self._question.setting.board))
        return {"id": key, "mine": disc.mine, "x": disc.centre[0], "y": disc.centre[1], "words": words}

    def _shot_view(self, solver: Solver) -> views.Json | None:
        """Return the view of the best shot from the chosen place, or with none chosen of the best of all.

        In that case it is None until the search ends.
        """
        if self._best and self._place in (None, self._best.shot.place):
            return views.shot_view(solver, self._best, True)
        return None if self._place is None else views.shot_view(solver, solver.finely(self._place), False)

    def _show(self, **changes: Any) -> None:
        """Send the page its view with these entries changed, marked with the name of the latest edit."""
        self._view = self._view | changes | {"edit": self._edit}

    def _search(self, solver: Solver) -> None:
        """Show a rough arc, and then the fine arc with the best shot, unless a newer question is asked meanwhile."""
        try:
            rough = views.arc_view(solver, self._each(solver, solver.roughly, solver.places[::2]))
            with self._lock:
                self._check_current(solver)
                self._show(arc=rough)
            answers, best = self._each(solver, solver.finely, solver.places), solver.best()
            fine = views.arc_view(solver, answers, best)
            with self._lock:
                self._check_current(solver)
                self._best = best
                self._show(arc=fine, shot=self._shot_view(solver))
        except _Overtaken:
            pass
        except Exception as error:  # on this thread nobody would see it, and the page would wait for ever
            with self._lock:
                if solver is self._solver:
                    self._show(is_possible=False, message=f"The search failed: {error!r}. Change something to retry.")

    def _each(self, solver: Solver, answer: Callable[[float], Answer], places: Sequence[float]) -> list[Answer]:
        """Return `answer` for each place, worked out in parallel. It raises `_Overtaken` if the question changes."""

        def unless_overtaken(place: float) -> Answer:
            self._check_current(solver)
            return answer(place)

        return run_jobs(unless_overtaken, places)

    def _check_current(self, solver: Solver) -> None:
        """Raise `_Overtaken` if `solver` is not that of the current question, or if the program is exiting."""
        if solver is not self._solver or not threading.main_thread().is_alive():
            raise _Overtaken
