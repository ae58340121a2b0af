"""The report's second page: the homework sheet, on which to record the first page's drills."""

from itertools import zip_longest

from crokistats.coaching import homework
from crokistats.coaching.assessment import Assessment
from crokistats.coaching.blocks import Block, Paragraph, Section, Sheet, Table
from crokistats.coaching.exercises import PassMark
from crokistats.coaching.kept import WEEKS, KeptDrill, last_homework
from crokistats.coaching.prices import shots_per_game
from crokistats.text import counted
from crokistats.words.numbers import percent, percent_range, price_words, unit_words

_MOST_RANKED = 6  # changes
_ABOUT_MARKS = "Marks and chances go mostly by your latest tries, where you have some."
_HOW_TO_RECORD = (
    "Add these rows to your practice sheet, under the same headings, "
    "and with your name if others share it. "
    "“crokistats fit” reads them, and the next report says what you passed. "
    "Write dates as 2026-03-31."
)
_HOW_TO_RECORD_ON_THE_PAGE = (
    "Tally each set under Practise, which keeps these drills and marks for four weeks. "
    "The next report says what you passed."
)


def practice_section(assessment: Assessment) -> Section:
    """Return the page "Homework": four weeks of drills to fill in, and how the changes rank."""
    name = assessment.pupil.name
    tasks = assessment.homework
    last = last_homework(assessment.pupil)
    opening = "Shoot one set of each drill a week. Count each missed 20 once, by its larger fault."
    if name:
        opening = f"For {name}. {opening}"
    note = _HOW_TO_RECORD_ON_THE_PAGE if assessment.pupil.page else _HOW_TO_RECORD
    rows = [
        [row.get(column, "") for column in homework.COLUMNS] for row in homework.sheet_rows(tasks)
    ]
    blocks: list[Block] = [
        Paragraph(opening),
        _drills_table(tasks, [] if last.is_over else last.drills),
        Sheet(homework.COLUMNS, rows, homework.sheet_csv(tasks, name)),
        Paragraph(f"{_ABOUT_MARKS} {note}", small=True),
    ]
    if last.is_over and last.drills:
        results = [f"“{drill.exercise.title}”: {_result_words(drill)}." for drill in last.drills]
        blocks.insert(0, Paragraph(" ".join(["Your last homework is over.", *results])))
    if assessment.priced:
        blocks.append(_ranking(assessment))
    return Section(f"Homework for {WEEKS} weeks", blocks, own_page=True)


def _drills_table(tasks: list[homework.Task], kept: list[KeptDrill]) -> Table:
    """Return the table of the drills by name, with how any that were set before have gone."""
    header = ["Drill", "To pass", "Your chance today"]
    rows = [
        [
            task.exercise.title,
            f"{task.mark.made} of {task.exercise.tries}",
            _chance_words(task.mark),
        ]
        for task in tasks
    ]
    if not kept:
        return Table("Your drills", header, rows)
    # The drills that are kept come first.
    for row, drill in zip_longest(rows, kept):
        row.append(_result_words(drill) if drill else "new")
    return Table("Your drills, as set before", [*header, "So far"], rows, widths=(32, 12, 22, 34))


def _result_words(drill: KeptDrill) -> str:
    """Return words such as `passed 1 of 2 sets (made 12, 15)`."""
    if not drill.sets:
        return "no full set"
    passed = sum(batch.is_passed for batch in drill.sets)
    counts = ", ".join(str(batch.made) for batch in drill.sets[-WEEKS:])
    return f"passed {passed} of {counted(len(drill.sets), 'set')} (made {counts})"


def _chance_words(mark: PassMark) -> str:
    """Return the chance to pass: its range over the player's hands, if they may have several."""
    if mark.hand_low < mark.hand_high:
        return percent_range(mark.hand_low, mark.hand_high)
    return percent(mark.chance)


def _ranking(assessment: Assessment) -> Table:
    """Return the table of the changes that gain most, each with how often its shots come up."""
    rules = assessment.setting.rules
    period = "game" if rules.game_rounds else "round"
    header = ["", f"Shots a {period}", f"Gain, in {unit_words(rules)}"]
    rows = []
    for weakness, gain in assessment.priced[:_MOST_RANKED]:
        shots = shots_per_game(assessment.rounds, weakness.turns)
        rows.append([weakness.title, f"{shots:.0f}", price_words(gain, rules)])
    return Table("Why these drills", header, rows, widths=(48, 18, 34))
