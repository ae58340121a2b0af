"""All that the page is told as it starts: `Club` in `static/phone/views.d.ts`."""

from crokistats.coaching.exercises import EXERCISES, Exercise
from crokistats.game.board import Board
from crokistats.game.position import Position
from crokistats.game.recorded_round import DOUBLES, SINGLES
from crokistats.players.rates import LEVELS
from crokistats.web import views
from crokistats.web.club.folder import Folder
from crokistats.web.club.games import PLANS
from crokistats.web.club.members import members_in
from crokistats.web.discs import discs_of
from crokistats.web.fields import Fields


def club(request: Fields, folder: Folder) -> views.Json:
    """Return the club as a phone has it alone. A server adds what only a laptop can do."""
    board = folder.board()
    members, unreadable = members_in(folder)
    return {
        "members": members,
        "notes": unreadable,
        "levels": {f"{rate:.0%}": level for level, rate in LEVELS.items()},
        "rules": views.rules_views(board),
        "seats": [[seat.name for seat in seats] for seats in (SINGLES, DOUBLES)],
        "plans": PLANS,
        "drills": {key: _drill_view(exercise, board) for key, exercise in EXERCISES.items()},
        "is_device": True,
        "limits": None,
        "phones_address": None,
        "invitation": None,
    }


def _drill_view(exercise: Exercise, board: Board) -> views.Json:
    position = Position.parse(exercise.row.get("position", "open"), board)
    return {
        "title": exercise.title,
        "words": exercise.words,
        "ways": exercise.ways,
        "tries": exercise.tries,
        "discs": views.discs_view(discs_of(position), board),
    }
