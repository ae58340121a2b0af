"""The report's first page, with three things to do, and the practice sheet on which to record those drills."""

import csv
import io
from collections.abc import Iterator

from crokistats.analysis.statistics.intervals import outwards
from crokistats.coaching import drills
from crokistats.coaching.blocks import Action, Paragraph, Section, Sheet
from crokistats.coaching.brief import Brief
from crokistats.coaching.pupil import Pupil
from crokistats.fitting.player.findings import next_drill
from crokistats.records.sheets.cells import for_spreadsheet
from crokistats.records.templates import COLUMNS
from crokistats.words.fits import DRILL_WORDS
from crokistats.words.numbers import amount_words, span_words, unit_words

COUNT = 3


_PRINTED = [column for column in COLUMNS if column not in ("player", "peg", "lip_out")]
_ROWS = 18


def actions_section(brief: Brief) -> Section:
    """Return the page "Three things to do": the changes that gain most, and drills to record if those are too few."""
    rules = brief.setting.rules
    actions = [
        Action(
            number, weakness.title, f"{amount_words(gain.rate, rules)} {unit_words(rules)}",
            f"likely {span_words(gain.low, gain.high, rules)}", weakness.reason, weakness.drill.words,
        )
        for number, (weakness, gain) in enumerate(brief.priced[:COUNT], start=1)
    ]  # fmt: skip
    for number, key in enumerate(to_record(brief), start=len(actions) + 1):
        title, reason, _ = drills.TO_RECORD[key]
        actions.append(Action(number, title, "", "", reason, DRILL_WORDS[key]))
    opening = f"{' '.join(_standing(brief))} Gains are against {brief.rival_words}."
    if rules.game_rounds and not rules.by_difference:
        opening += f" A game has {2 * rules.game_rounds} points to share."
    note = (
        f"A computer played {brief.replays.points.size:,} rounds as you, and then took each shot again with one thing "
        "changed. “Likely” means right 19 times in 20, if the computer's board and hand are like yours. "
        "How much better you can get is a guess, and the drills are suggestions."
    )
    return Section("Three things to do", [Paragraph(opening), *actions, Paragraph(note, small=True)], own_page=True)


def to_record(brief: Brief) -> list[str]:
    """Return the drills to record when fewer than three changes could be priced, the most informative first.

    They are keys of `drills.TO_RECORD`, and just enough to fill the first page.
    """
    fit = brief.pupil.fit
    keys = dict.fromkeys([*([next_drill(fit.posterior)] if fit else []), *DRILL_WORDS])
    return list(keys)[: max(COUNT - len(brief.priced), 0)]


def _standing(brief: Brief) -> Iterator[str]:
    """Yield the report's opening sentences: the open-20 rate, and if need be that the cause of misses is unknown."""
    yield _rate_words(brief.pupil)
    if to_record(brief) and not brief.pupil.knows("aim_sd"):
        yield "Nothing yet shows why you miss, so part of this page is about what to write down next."


def _rate_words(pupil: Pupil) -> str:
    """Return a sentence such as `You make about 58 open 20s in 100 (likely 48 to 68, from 100 shots).`"""
    rate, low, high, n = pupil.open_twenty
    if low == high:
        return f"This is for a player who makes {100 * rate:.0f} open 20s in 100."
    least, most = outwards(100 * low, 100 * high)
    return (
        f"You make about {100 * rate:.0f} open 20s in 100 (likely {least:.0f} to {most:.0f}, "
        f"{f'from {n:,} {pupil.counted}' if n else 'worked out from your other drills'})."
    )


def practice_section(brief: Brief) -> Section:
    """Return the page "Practice sheet": a table to fill in, begun with the first page's drills."""
    begun = [weakness.drill.row for weakness, _ in brief.priced[:COUNT]]
    begun += [drills.TO_RECORD[key][2] for key in to_record(brief)]
    rows = [[row.get(column, "") for column in _PRINTED] for row in [*3 * begun, *[{}] * _ROWS][:_ROWS]]
    opening = (
        f"{f'For {brief.pupil.name}. ' if brief.pupil.name else ''}One row is one batch of shots. "
        "Count each miss once, by its larger fault. Leave a blank for what you did not count, "
        "and write 0 if there were none."
    )
    note = "Type the rows under the same headings, and “crokistats fit” reads them. Write dates as 2026-03-31."
    sheet = Sheet(_PRINTED, rows, _as_csv(begun, brief.pupil.name))
    return Section("Practice sheet", [Paragraph(opening), sheet, Paragraph(note, small=True)], own_page=True)


def _as_csv(begun: list[dict[str, str]], name: str) -> str:
    """Return a CSV practice sheet for `name`, with a row for each drill in `begun`.

    Each row has 0 attempts, so the sheet still reads if one is left unfilled. The byte-order mark makes spreadsheets
    take it as UTF-8.
    """
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    writer.writerows({**row, "player": for_spreadsheet(name), "attempts": 0, "made": 0} for row in begun)
    return f"\ufeff{text.getvalue()}"
