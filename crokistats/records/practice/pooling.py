"""Settles whose shots each batch holds, and of which drill, so that none are pooled in silence.

A batch's own cell comes first, then the heading of its group of columns, its title, and its tab's
name.
"""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.statistics.special import chi_squared_tail
from crokistats.records.names import identity
from crokistats.records.practice.batches import SheetBatch
from crokistats.records.practice.choices import IGNORE, Choices, LabelSource
from crokistats.records.practice.questions import DividedRows
from crokistats.records.practice.summary_tables import without_summary_tables
from crokistats.records.practice.wording.labels import OPEN_TWENTY, Label, is_drill, is_name
from crokistats.records.practice.wording.values import is_number
from crokistats.records.sheets.cells import folded, is_blank, text
from crokistats.records.sheets.dates import is_date
from crokistats.records.sheets.import_report import ImportReport
from crokistats.records.vocabulary import is_word_for

# Rates are not of one player's one drill if they differ both this surely and by this much.
_SIGNIFICANCE = 1e-3
_WIDE_GAP = 0.2


def with_labels(
    batches: list[SheetBatch], choices: Choices, report: ImportReport
) -> list[SheetBatch]:
    """Return the batches with what their titles, tabs and headings say, less tables of totals."""
    roles_given = {}
    for source in LabelSource:
        roles_given[source] = _fill_from(source, batches, choices.role_of(source))
        _report_use(source, roles_given[source], report)
    unexplained = []
    for source in LabelSource:
        if choices.role_of(source):
            continue
        if _take_as_players(source, batches):
            _report_use(source, ["player", *roles_given[source]], report)
        else:
            unexplained.append(source)
    for source in unexplained:
        _take_as_drills(source, batches)

    batches = without_summary_tables(batches, report)
    for source in unexplained:
        words = [_unexplained_words(batch, source) for batch in batches]
        _question_divider(source, words, batches, report)
    for heading in _unused_headings(batches):
        _question_divider(heading, _words_under(heading, batches), batches, report)
    return batches


def _label(batch: SheetBatch, source: LabelSource) -> Label:
    if source is LabelSource.HEADINGS:
        return batch.origin.label
    return batch.section.title if source is LabelSource.TITLES else batch.section.tab


def _unexplained_words(batch: SheetBatch, source: LabelSource) -> str:
    """Return a label's unknown words, but not a file's name where its row says who shot what."""
    is_of_a_file = source is LabelSource.TABS and bool(batch.section.grid.file)
    says_who_and_what = batch.cell("player") != "" and batch.cell("drill") != ""
    return "" if is_of_a_file and says_who_and_what else _label(batch, source).rest


def _report_use(source: LabelSource, roles: list[str], report: ImportReport) -> None:
    if roles:
        names = ["lane" if role == "from" else role for role in roles]
        report.column_uses[f"the {source}"] = f"as the {' and '.join(names)}"


def _fill_from(source: LabelSource, batches: list[SheetBatch], chosen: str | None) -> list[str]:
    """Fill each batch's blank cells from its label, and return the roles of those filled."""
    if chosen == IGNORE:
        return []
    labels = [_label(batch, source) for batch in batches]
    values_of = {label: _values_by_role(label, chosen) for label in set(labels)}
    filled = []
    for batch, label in zip(batches, labels, strict=True):
        for role, value in values_of[label].items():
            if batch.cell(role) == "":
                batch.cells[role] = value
                filled.append(role)
    return list(dict.fromkeys(filled))


def _values_by_role(label: Label, chosen: str | None) -> dict[str, str]:
    """Return what a label says. The role that the caller has `chosen` takes its other words."""
    said = {
        "player": label.player,
        "date": label.date,
        "drill": label.drill,
        "from": label.lane,
        "context": label.context,
    }
    values = {role: value for role, value in said.items() if value}
    if chosen and label.text:
        values[chosen] = label.rest or label.text
    return values


def _take_as_players(source: LabelSource, batches: list[SheetBatch]) -> bool:
    """Take labels as names if they tell apart batches that have none. Return whether they do."""
    ordinary = [batch for batch in batches if not batch.section.is_summary]
    nameless = [batch for batch in ordinary if batch.cell("player") == ""]
    labels = {_label(batch, source) for batch in nameless}
    if not any(label.rest for label in labels):
        return False
    names = {label: _name_in(label) for label in labels}
    tells_apart = len(set(names.values())) > 1 or len(nameless) < len(ordinary)
    if not tells_apart or not all(map(is_name, names.values())):
        return False
    # A label that also stands over other people's rows is the club's, or the occasion's.
    for batch in ordinary:
        name = names.get(_label(batch, source))
        if name and identity(text(batch.cell("player")) or name) != identity(name):
            return False
    for batch in nameless:
        batch.cells["player"] = names[_label(batch, source)]
    return True


def _name_in(label: Label) -> str:
    """Return the name in a label that stands among names, where `May` and `June` are names too."""
    if label.rest:
        return label.rest
    return label.text if label.text.isalpha() and not label.drill else ""


def _take_as_drills(source: LabelSource, batches: list[SheetBatch]) -> None:
    """Take a label's unknown words as a drill of the club's own, if another says `Open 20s`."""
    labels = [_label(batch, source) for batch in batches]
    if any(label.drill == OPEN_TWENTY for label in labels):
        for batch, label in zip(batches, labels, strict=True):
            if label.rest and batch.cell("drill") == "":
                batch.cells["drill"] = label.rest


def _unused_headings(batches: list[SheetBatch]) -> list[str]:
    """Return the headings of the unused columns that the caller has not said to ignore."""
    headings = (
        heading
        for batch in batches
        for heading, role in batch.origin.unused.items()
        if role != IGNORE
    )
    return list(dict.fromkeys(headings))


def _words_under(heading: str, batches: list[SheetBatch]) -> list[str]:
    """Return each batch's text in an unused column, with "" for a blank, a number or a date."""
    cells = [batch.others.get(heading, "") for batch in batches]
    wordless = {cell for cell in set(cells) if is_blank(cell) or is_number(cell) or is_date(cell)}
    return ["" if cell in wordless else text(cell) for cell in cells]


def _question_divider(
    divider: LabelSource | str, values: list[str], batches: list[SheetBatch], report: ImportReport
) -> None:
    """Ask about labels, or an unused column, that divide one player's batches of one drill.

    It is a fault if the parts are surely unlike, or if it may be the only sign of who shot, and
    else a note. For a column such as `Notes` or `Venue`, the fault becomes a note, and the note
    is dropped unless the column seems to hold drills or email addresses.
    """
    said = [value for value in values if value]
    pools = _divided_pools(values, batches) if said else []
    if not pools:
        return
    is_nameless = all(batch.cell("player") == "" for batch in batches)
    is_grave = (is_nameless and _could_be_names(said, len(values))) or _are_unlike(pools)
    is_column = not isinstance(divider, LabelSource)
    is_aside = is_column and is_word_for(divider, "aside")
    question = DividedRows(
        str(divider),
        is_column,
        values=tuple(dict.fromkeys(said)),
        role="player" if is_nameless else "drill",
        tolerated=is_aside or not is_grave,
    )
    has_addresses = is_nameless and "@" in said[0]
    if not question.tolerated:
        report.faults.add(batches[values.index(said[0])].row, question)
    elif not is_aside or is_grave or has_addresses or any(map(is_drill, question.values)):
        report.note(question)


def _could_be_names(said: list[str], rows: int) -> bool:
    """Return whether some texts vary, fill most of so many rows, and mostly look like names."""
    are_mostly_names = 2 * sum(map(is_name, said)) > len(said)
    return len(set(said)) > 1 and are_mostly_names and 2 * len(said) > rows


def _divided_pools(values: list[str], batches: list[SheetBatch]) -> list[NDArray[np.int64]]:
    """Return an array for each player's drill that the values divide into parts.

    It has a row for each part, with its attempts and its shots made.
    """
    pools: dict[tuple[str, str], dict[str, tuple[int, int]]] = defaultdict(dict)
    for value, batch in zip(values, batches, strict=True):
        parts = pools[folded(batch.cell("player")), folded(batch.cell("drill"))]
        attempts, made = parts.get(value.casefold(), (0, 0))
        parts[value.casefold()] = (attempts + batch.shots.attempts, made + batch.shots.made)
    return [np.array(list(parts.values())) for parts in pools.values() if len(parts) > 1]


def _are_unlike(pools: Iterable[NDArray[np.int64]]) -> bool:
    """Return whether the parts' rates differ widely, and fail a chi-squared test of homogeneity."""
    chi_squared = 0.0
    degrees_of_freedom = 0
    widest_gap = 0.0
    for parts in pools:
        attempts, made = parts[parts[:, 0] > 0].T
        if len(attempts) < 2:
            continue
        rate = made.sum() / attempts.sum()
        if 0 < rate < 1:
            variance = attempts * rate * (1 - rate)
            chi_squared += float(((made - rate * attempts) ** 2 / variance).sum())
            degrees_of_freedom += len(attempts) - 1
            widest_gap = max(widest_gap, float(np.ptp(made / attempts)))
    is_sure = chi_squared_tail(degrees_of_freedom, chi_squared) < _SIGNIFICANCE
    return is_sure and widest_gap > _WIDE_GAP
