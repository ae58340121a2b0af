"""The review of a recorded game as the page shows it: my costliest shots, each beside a better."""

import functools
from pathlib import Path
from typing import NamedTuple, Self

from crokistats.errors import InputError
from crokistats.game.recorded_round import state_for
from crokistats.game.setting import Setting
from crokistats.messages import as_message
from crokistats.records.shots.reader import shot_record_in
from crokistats.storage import File, read_file
from crokistats.strategy.reviewing.moments import Moment
from crokistats.strategy.reviewing.record import FEW_ROUNDS, ReviewedRecord, review_record
from crokistats.strategy.seating import Seating
from crokistats.web import views
from crokistats.web.club.folder import Folder
from crokistats.web.club.games import MOST_ROUNDS
from crokistats.web.club.players import notation_for
from crokistats.web.club.sheets import named, stamp_of
from crokistats.web.discs import discs_of
from crokistats.web.fields import Fields
from crokistats.web.links import player_in
from crokistats.web.solver import RoundSolver
from crokistats.words.strategy import review as review_words
from crokistats.words.strategy import review_shots as shot_words


class AskedReview(NamedTuple):
    """A game to review, or one round of it. `about` is the stamp of its sheet."""

    path: Path
    round_number: int | None
    about: Fields

    @classmethod
    def of(cls, request: Fields, folder: Folder) -> Self:
        path = named(folder.rounds, request.text("file"))
        number = request.whole_number("round", 1, MOST_ROUNDS) if request.has("round") else None
        if not path.exists():
            raise InputError("That game is not kept here. Choose one from the list.")
        stamp = stamp_of(path)
        if not stamp:
            raise InputError(
                f"The first line of {path.name} has been changed. "
                "Review it with 'crokistats review'."
            )
        return cls(path, number, Fields(stamp))

    def reviewed(self, folder: Folder) -> ReviewedRecord:
        setting = Setting(folder.board(), self.about.rules())
        me, them = (
            notation_for(folder, self.about.text(seat), setting.board) for seat in ("me", "them")
        )
        return _reviewed(read_file(self.path), self.round_number, me, them, setting)


@functools.lru_cache(maxsize=8)
def _reviewed(
    file: File, round_number: int | None, me: str, them: str, setting: Setting
) -> ReviewedRecord:
    """Return the review of a file's rounds, between the players of two notations."""
    read = shot_record_in(file, setting)
    rounds = [played for played in read.rounds if round_number in (None, played.number)]
    if not rounds:
        raise InputError(f"The game has no round {round_number}. Choose another.")
    board = setting.board
    seating = Seating.between([player_in(me, board)], [player_in(them, board)], setting)
    is_thorough = len(rounds) <= FEW_ROUNDS
    return review_record(rounds, seating, is_thorough, list(map(as_message, read.news)))


def costliest(request: Fields, folder: Folder) -> views.Json:
    return review_view(AskedReview.of(request, folder).reviewed(folder))


def review_view(record: ReviewedRecord) -> views.Json:
    """Return a review's opening `lines`, my costliest `shots`, and what it all rests on."""
    return {
        "lines": review_words.opening_lines(record),
        "shots": [_moment_view(record, moment) for moment in record.moments],
        "closing": review_words.no_more_lines(record),
        "basis": [*review_words.basis_paragraphs(record), *record.notes],
    }


def _moment_view(record: ReviewedRecord, moment: Moment) -> views.Json:
    """Return the board before and after one of my shots, and the shot to play next time."""
    board = record.setting.board
    rules = record.setting.rules
    shot = moment.shot.recorded
    shots_left = 2 * rules.side_discs - shot.number + 1
    state = state_for(shot.seat, shot.before, shots_left, board, rules)
    better = moment.lesson.candidate
    return {
        "title": shot_words.moment_title(moment, names_the_round=len(record.rounds) > 1),
        "words": shot_words.why_words(moment),
        "discs": views.discs_view(discs_of(state.position), board),
        "happened": shot_words.happened_words(moment),
        "after": views.discs_view(discs_of(shot.after.position), board),
        "label": shot_words.lesson_label(moment),
        "lesson": shot_words.lesson_words(moment),
        "shot": views.drawn_shot(RoundSolver(state, record.seating), better.shot, better.plan),
    }
