"""A practice sheet to fill in."""

from crokistats.records.headings import MISSES

COLUMNS = ("player", "date", "drill", "position", "from", "context", "attempts", "made", *MISSES)

_NOTES = (
    "Add one row for each batch of shots. Only attempts and made are needed. Rows that start with # are not read.",
    "A blank means not recorded. Write 0 if you counted and there were none.",
    "drill: open 20 / takeout (name its position) / stop (slide the disc to rest on the near 15 line).",
    "from: left / middle / right. context: drill / match.",
    "Count each miss once: short / long / left / right by its larger fault or else peg (before the hole) / lip_out.",
    "A stop that runs on past the line is long wherever it ends.",
    "position: a name such as far-takeout or a place such as opp 15 @ 2:00. date: such as 2026-03-03.",
)


def template_text() -> str:
    notes = [f"# {note}{',' * (len(COLUMNS) - 1)}" for note in _NOTES]
    return "\n".join([",".join(COLUMNS), *notes, ""])
