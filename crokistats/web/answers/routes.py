"""The requests that both fronts answer, by their paths.

A file of answers is imported when it is first needed, so that a phone's first look at a position
does not wait for the code that fits and reviews.
"""

import importlib
from http import HTTPStatus

from crokistats.errors import InputError, quoted
from crokistats.web.club.folder import Folder
from crokistats.web.club.sheets import SheetNotKept
from crokistats.web.fields import RELOAD, Fields

# Each function takes the request's `Fields` and the `Folder`, and returns a value for `plain`.
ROUTES = {
    "club": "opening.club",
    "lay": "asking.lay",
    "look": "asking.first_look",
    "advice": "asking.full_advice",
    "line": "asking.goal_line",
    "shot": "asking.one_shot",
    "players": "recording.add_player",
    "game": "recording.keep_game",
    "games": "recording.list_games",
    "tally": "recording.keep_tally",
    "drill": "practising.drill",
    "progress": "practising.progress",
    "costliest": "reviewing.costliest",
    "export": "exchanging.export_records",
    "import": "exchanging.import_records",
}


def answer_to(path: str, request: Fields, folder: Folder) -> object:
    """Return the answer to a request, or raise InputError."""
    if path not in ROUTES:
        raise InputError(f"There is no request {quoted(path)}. {RELOAD}")
    module, function = ROUTES[path].split(".")
    return getattr(importlib.import_module(f"{__package__}.{module}"), function)(request, folder)


def status_of(error: InputError) -> HTTPStatus:
    """Return a refusal's status. A sheet that cannot be kept is no fault of the request."""
    is_storage = isinstance(error, SheetNotKept)
    return HTTPStatus.INSUFFICIENT_STORAGE if is_storage else HTTPStatus.BAD_REQUEST
