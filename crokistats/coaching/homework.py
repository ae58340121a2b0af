"""A player's homework: three drills, each with a diagram and a pass mark, on a sheet."""

import csv
import io
from collections.abc import Iterable
from typing import NamedTuple

from crokistats.analysis.play import Play, play_in
from crokistats.coaching import drills
from crokistats.coaching.drills import Measurement
from crokistats.coaching.exercises import EXERCISES, Exercise, PassMark, lately, pass_mark, sets_of
from crokistats.coaching.kept import TASK_COUNT, WEEKS, standing_homework
from crokistats.coaching.pupil import Pupil
from crokistats.engine.scene import Scene
from crokistats.fitting.player.batches import Batch, Batches
from crokistats.fitting.player.drills import WAYS
from crokistats.fitting.player.information import next_drill
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.records.practice.wording.headings import TARGET, WEEK
from crokistats.records.sheets.cells import for_spreadsheet
from crokistats.words.game.shots import place_words

COLUMNS = (
    WEEK,
    "date",
    "drill",
    "position",
    "from",
    "context",
    TARGET,
    "attempts",
    "made",
    *WAYS,
)
# Under the no-hiding rule, a diagram would lose a disc that is meant to stop short of the 15.
_DIAGRAM_RULES = Rules(no_hiding=False)


class Task(NamedTuple):
    """One drill, with this player's pass mark, and the shot as it is meant.

    One that `is_for_later` waits until the homework that they have is over.
    """

    exercise: Exercise
    mark: PassMark
    diagram: Play
    is_for_later: bool = False

    @classmethod
    def of(cls, exercise: Exercise, pupil: Pupil) -> "Task":
        """Return the task of an exercise for one pupil."""
        board = pupil.board
        kind = exercise.kind(board)
        scene = Scene(kind.position or Position(), Setting(board, _DIAGRAM_RULES))
        return cls(exercise, mark_for(exercise, pupil), play_in(scene, kind.model(board).meant))

    @property
    def words(self) -> str:
        """Its name, how to shoot it, and how to pass."""
        exercise = self.exercise
        how = exercise.words
        if "position" in exercise.row and "from" not in exercise.row:
            how += f" Shoot from {place_words(self.diagram.shot.place, self.diagram.board)}."
        if self.is_for_later:
            return f"“{exercise.title}”, after your homework. {how}"
        to_pass = f"Make {self.mark.made} in {exercise.tries} to pass."
        return f"“{exercise.title}”. {how} {to_pass}"

    @property
    def cells(self) -> dict[str, str]:
        """Its row of the sheet, as far as that is filled in beforehand."""
        return self.exercise.row_with_mark(self.mark.made)


def mark_for(exercise: Exercise, pupil: Pupil) -> PassMark:
    """Return a pupil's pass mark in an exercise. Homework, or a set under way, keeps its own."""
    sets = sets_of(exercise, pupil.batches, pupil.board)
    made, tried = lately(sets)
    kept = _homework_mark(exercise, pupil)
    if sets and kept is None:
        kept = _mark_under_way(sets[-1], exercise, pupil.batches)
    return pass_mark(exercise, pupil.player, pupil.board, made, tried, kept)


def _homework_mark(exercise: Exercise, pupil: Pupil) -> int | None:
    drills_set = standing_homework(pupil)
    return next((each.mark for each in drills_set if each.exercise.row == exercise.row), None)


def _mark_under_way(latest: Batch, exercise: Exercise, batches: Batches) -> int | None:
    """Return the mark of an exercise's latest set, if it is unfinished and of the last date."""
    target = latest.target
    if target is None or latest.attempts >= target.tries or latest.date is None:
        return None
    dates = [batch.date for alike in batches.by_kind.values() for batch in alike if batch.date]
    is_for_a_usual_set = target.made <= target.tries == exercise.tries
    return target.made if is_for_a_usual_set and latest.date == max(dates) else None


def tasks_for(wanted: list[Exercise], pupil: Pupil) -> list[Task]:
    """Return a task for each wanted drill, sized for the pupil.

    Once their homework has its three drills, any other is for later.
    """
    rows = [each.row for each in _kept_exercises(pupil)]
    tasks = []
    for exercise in sized(wanted, pupil):
        if exercise.row not in rows and len(rows) < TASK_COUNT:
            rows.append(exercise.row)
        tasks.append(Task.of(exercise, pupil)._replace(is_for_later=exercise.row not in rows))
    return tasks


def homework_of(tasks: list[Task], pupil: Pupil) -> list[Task]:
    """Return the homework: the drills that the pupil has already, and then any new tasks."""
    kept = _kept_exercises(pupil)
    rows = [each.row for each in kept]
    new = [task for task in tasks if not task.is_for_later and task.exercise.row not in rows]
    return [*(Task.of(exercise, pupil) for exercise in kept), *new]


def _kept_exercises(pupil: Pupil) -> list[Exercise]:
    return [drill.exercise for drill in standing_homework(pupil)]


def is_suitable(exercise: Exercise, pupil: Pupil) -> bool:
    """Return whether a drill is homework, or has a mark that is neither hopeless nor certain."""
    return _homework_mark(exercise, pupil) is not None or not mark_for(exercise, pupil).excess


def sized(wanted: list[Exercise], pupil: Pupil) -> list[Exercise]:
    """Return the wanted drills, with another in place of each that does not suit the pupil."""
    if pupil.page:
        wanted = [_for_the_page(exercise, pupil) for exercise in wanted]
    chosen: list[Exercise] = []
    for exercise in wanted:
        chosen.append(_sized(exercise, pupil, chosen, wanted))
    return chosen


def _for_the_page(exercise: Exercise, pupil: Pupil) -> Exercise:
    """Return a drill that the phone can tally. It has no matches, and only the usual drills."""
    if any(exercise.practice_row == each.row for each in EXERCISES.values()):
        return exercise._replace(row=exercise.practice_row)
    return drills.alike(exercise, pupil.board)[0]


def _sized(
    exercise: Exercise, pupil: Pupil, chosen: list[Exercise], wanted: list[Exercise]
) -> Exercise:
    """Return the likest drill that suits the pupil, and is neither chosen nor otherwise wanted."""
    taken = [each.row for each in chosen]
    claimed = [each.row for each in (*chosen, *wanted)]

    def free(exercises: Iterable[Exercise]) -> list[Exercise]:
        if exercise.is_for_matches:
            exercises = [each.for_matches() for each in exercises]
        return [each for each in exercises if each.row not in claimed]

    likest = [] if exercise.row in taken else [exercise]
    likest += free(drills.alike(exercise, pupil.board))
    candidates = [*_homework_first(likest, pupil), *free(EXERCISES.values())]
    suitable = next((each for each in candidates if is_suitable(each, pupil)), None)
    return suitable or min(candidates, key=lambda each: mark_for(each, pupil).excess)


def _homework_first(exercises: list[Exercise], pupil: Pupil) -> list[Exercise]:
    kept = [each.row for each in _kept_exercises(pupil)]
    return sorted(exercises, key=lambda each: each.row not in kept)


def measurements_for(pupil: Pupil, wanted: list[Exercise]) -> list[Measurement]:
    """Return the drills to record that make the wanted ones up to three.

    Any homework comes first, then the most informative drills that suit the pupil.
    """
    count = TASK_COUNT - len(wanted)
    if not count:
        return []
    standard = dict(drills.MEASUREMENTS)
    first = [standard.pop(next_drill(pupil.fit.posterior))] if pupil.fit else []
    candidates = [*first, *standard.values(), *map(drills.for_the_record, EXERCISES.values())]
    kept = [each.row for each in _kept_exercises(pupil)]
    candidates.sort(key=lambda each: each.drill.row not in kept)
    taken = [each.row for each in sized(wanted, pupil)]
    chosen: list[Measurement] = []
    for each in candidates:
        if len(chosen) < count and each.drill.row not in taken and is_suitable(each.drill, pupil):
            chosen.append(each)
            taken.append(each.drill.row)
    return chosen


def sheet_rows(tasks: list[Task]) -> list[dict[str, str]]:
    """Return the cells that are filled in beforehand, for each week's set of each task."""
    return [{WEEK: str(week), **task.cells} for week in range(1, WEEKS + 1) for task in tasks]


def sheet_csv(tasks: list[Task], name: str) -> str:
    """Return the homework as a practice sheet for `name`.

    Each row has 0 attempts, so the sheet still reads if one is left unfilled. The byte-order mark
    makes spreadsheets take it as UTF-8.
    """
    text = io.StringIO()
    writer = csv.DictWriter(text, ("player", *COLUMNS))
    writer.writeheader()
    writer.writerows(
        {**row, "player": for_spreadsheet(name), "attempts": 0, "made": 0}
        for row in sheet_rows(tasks)
    )
    return f"\ufeff{text.getvalue()}"
