"""A finished study as a player reads it."""

from pathlib import Path
from typing import Any

import pandas as pd

from crokistats.analysis.objectives import as_objective
from crokistats.analysis.statistics.intervals import Estimate, estimate_in
from crokistats.studies.manifest import Manifest
from crokistats.studies.plan import RoundsPlan, RowsAre, StudyPlan
from crokistats.studies.provenance import provenance, provenance_words
from crokistats.text import counted
from crokistats.words.game.shots import exact_words
from crokistats.words.numbers import estimate_words

_MOST_RATES_SHOWN = 36


def folder_words(folder: Path, plan: StudyPlan, manifest: Manifest, reused: int) -> str:
    """Return what a folder holds, what was there already, and what made it if not this model."""
    sentences = [f"{folder} holds {_rows_words(plan)} in {counted(plan.parts, 'part')}."]
    if reused == plan.parts:
        sentences.append("It was finished already.")
    elif reused:
        sentences.append(f"An earlier run made {reused:,}.")
    if manifest.made_by != provenance():
        maker = provenance_words(manifest.made_by)
        if manifest.version == 1:
            maker += ", whose default board is now called slow"
        sentences.append(
            f"It was made by {maker}. For this version's numbers, choose a new folder."
        )
    return " ".join(sentences)


def _rows_words(plan: StudyPlan) -> str:
    if not isinstance(plan, RoundsPlan):
        return counted(plan.rows, "cell")
    rounds = counted(plan.pairings * plan.rounds, "round")
    return f"the {plan.rows:,} shots of {rounds}" if plan.table is RowsAre.SHOTS else rounds


def is_small(plan: StudyPlan) -> bool:
    """Return whether a study has few enough rates to print them all."""
    if isinstance(plan, RoundsPlan):
        return 3 * plan.pairings <= _MOST_RATES_SHOWN  # each has a win, a tie and a loss
    return plan.rows <= _MOST_RATES_SHOWN


def rate_lines(plan: StudyPlan, rates: pd.DataFrame) -> list[str]:
    """Return a line for each row of `Study.rates`, under headings for what the rows share."""
    of_rounds = isinstance(plan, RoundsPlan)
    lines = []
    last_heading = None
    for label, row in rates.iterrows():
        estimate = estimate_in(rates, label)
        if of_rounds:
            heading = f"{row['first']} starts, and {row['hammer']} has the hammer"
            line = f"{row['result']}: {estimate_words(estimate, of='rounds')}"
        else:
            heading = f"{row['position']}, for {row['player']}"
            line = f"{row['goal']}: {_cell_words(row, estimate)}"
        if len(plan.boards) > 1:
            heading += f", on the board {row['board']}"
        if heading != last_heading:
            lines.append(heading)
        lines.append(f"  {line}")
        last_heading = heading
    return [*lines, ""]


def _cell_words(row: "pd.Series[Any]", estimate: Estimate) -> str:
    """Return a cell's rate and its best shot."""
    if not estimate.n:
        return "discs block every place"
    objective = as_objective(row["goal"])
    rate = estimate_words(estimate, objective.scale)
    if not objective.was_met(estimate.rate):
        return f"{rate}; no shot found"
    return f"{rate}; {exact_words(row['place'], row['aim'], row['speed'])}"
