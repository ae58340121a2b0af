"""The requests of practice: a drill's diagram and pass mark, and a player's progress."""

import datetime as dt

from crokistats.analysis.objectives import TagObjective
from crokistats.analysis.search.best_shot import Search
from crokistats.coaching.exercises import EXERCISES, LOWEST_MARK, Exercise, lately, sets_of
from crokistats.coaching.homework import is_suitable, mark_for, sized
from crokistats.coaching.kept import standing_homework
from crokistats.coaching.pupil import Pupil
from crokistats.fitting.player.batches import ShotsLeftOut
from crokistats.fitting.player.trend import TrendQuestion, trend_in
from crokistats.game.board import Board
from crokistats.game.position import Position
from crokistats.game.setting import Setting
from crokistats.game.tags import Tag
from crokistats.players.player import Player
from crokistats.web import views
from crokistats.web.club.folder import Folder
from crokistats.web.club.members import drop_film
from crokistats.web.club.players import player_named
from crokistats.web.club.skills import export_profile, open_twenties_needed, pupil_named, skill_of
from crokistats.web.club.tallies import SOURCE, UnmarkedSet
from crokistats.web.fields import Fields
from crokistats.web.solver import Solver
from crokistats.words.fitting.batches import batches_words
from crokistats.words.fitting.trends import trend_words
from crokistats.words.strategy.plans import ranged_words


def drill(request: Fields, folder: Folder) -> views.Json:
    day = request.date("date") if request.has("date") else None
    return drill_view(folder, request.text("player"), request.word("drill", EXERCISES), day)


def progress(request: Fields, folder: Folder) -> views.Json:
    return progress_view(folder, request.text("player"), request.flag("replaces_film"))


def drill_view(folder: Folder, name: str, key: str, day: dt.date | None = None) -> views.Json:
    """Return the shot that a drill asks for, this player's pass mark, and their homework.

    A drill that is too hard or too easy for them has no mark, and names one to shoot `instead`.
    A set that was started on `day` with no mark gets the one that it would have had at its start.
    """
    pupil = pupil_named(folder, name, before=UnmarkedSet(key, day) if day else None)
    if pupil.page:
        export_profile(folder, skill_of(folder, name))
        player_named(folder, name)  # This caches the fit that was just made, for later advice.
    exercise = EXERCISES[key]
    homework = [_key_of(kept.exercise) for kept in standing_homework(pupil)]
    view = {
        "shot": _diagram(exercise, pupil.straight, pupil.board),
        "homework": [each for each in homework if each],
    }
    if is_suitable(exercise, pupil):
        return view | _mark_view(exercise, pupil)
    (instead,) = sized([exercise], pupil)
    fault = "hard" if mark_for(exercise, pupil).made < LOWEST_MARK else "easy"
    words = f"This is too {fault} for you to have a pass mark. Your tally still counts."
    return view | {"pass_mark": None, "instead": _key_of(instead), "words": words}


def _key_of(exercise: Exercise) -> str | None:
    return next((key for key, each in EXERCISES.items() if each.row == exercise.row), None)


def _mark_view(exercise: Exercise, pupil: Pupil) -> views.Json:
    mark = mark_for(exercise, pupil)
    _, tried = lately(sets_of(exercise, pupil.batches, pupil.board))
    chance = ranged_words(mark.chance, mark.hand_low, mark.hand_high)
    basis = f"the model and your last {tried:,} tries" if tried else "the model"
    return {
        "pass_mark": mark.made,
        "instead": None,
        "words": f"You should make {mark.made} in {chance} of sets, by {basis}.",
    }


def _diagram(exercise: Exercise, player: Player, board: Board) -> views.Json:
    """Return a drill's shot as it is meant, with no cloud of attempts."""
    kind = exercise.kind(board)
    objective = TagObjective.of(kind.goal or Tag.TWENTY)
    search = Search.of(kind.position or Position(), player, objective, Setting(board))
    shot = views.drawn_shot(Solver(search, objective), kind.model(board).meant)
    return shot | {"cloud": {part: [] for part in shot["cloud"]}}


def progress_view(folder: Folder, name: str, replaces_film: bool) -> views.Json:
    """Return a player's trend, and what their advice rests on.

    With `replaces_film`, their tallies first take the place of a stroke that was measured on film.
    """
    if replaces_film:
        drop_film(folder, name)
    skill = skill_of(folder, name)
    export_profile(folder, skill)
    board = skill.pupil.board
    batches = skill.page.batches
    trend = trend_in(batches, TrendQuestion(SOURCE, name, board))
    if batches.by_kind:
        record = batches_words(batches, skill.pupil.shots_words)
        lines = [trend_words(trend), f"So far: {record}."]
    else:
        lines = ["No tallies yet. Pick a drill, and tap each try."]
    unused = [note for note in batches.notes if isinstance(note, ShotsLeftOut)]
    return {
        "member": {"name": skill.member.name, "words": skill.page.basis, "needs": skill.page.needs},
        "lines": lines,
        "days": trend.rows,
        "can_replace_film": bool(skill.member.film) and not open_twenties_needed(batches),
        "notes": [*skill.notes, *unused],
    }
