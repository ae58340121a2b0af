"""Match files as DataFrames: tournament scorecards, Crokinole Match Notation or a recorder's export."""

import functools

import pandas as pd

from crokistats.errors import InputError, one_of
from crokistats.records import kinds
from crokistats.records.matches.card_headings import card_column
from crokistats.records.matches.cmn import HAMMER_MEANINGS, read_cmn
from crokistats.records.matches.recorder import read_recorder
from crokistats.records.matches.schema import MatchTables
from crokistats.records.matches.scorecards import read_scorecards
from crokistats.records.practice.rows import holds_practice
from crokistats.records.sheets.documents import Node, json_text, parsed
from crokistats.records.sheets.grids import grids_in
from crokistats.storage import File, FilePath, read_file

_REMEDY = (
    "Give Crokinole Match Notation, a Crokinole-Stats-MUI export, or scorecards under the headings Player, Opponent, "
    "Pts/20s and Total."
)


def read_matches(path: FilePath) -> pd.DataFrame:
    """One row per player and game, from scorecards, Crokinole Match Notation or a Crokinole-Stats-MUI export.

    The columns are `date`, `tournament`, `category`, `stage`, `pool`, `game` (a number that both sides' rows
    share), `doubles`, `player`, `opponent` (a team is "A/B"), `points` and `twenties`. What the file does not
    record is missing, never zero. `.attrs["notes"]` says what was left out or taken on trust.
    """
    records = read_records(path)
    return _noted(records.games, records)


def read_rounds(path: FilePath, *, cmn_hammer: str = "first") -> pd.DataFrame:
    """As `read_matches`, with one row per player and round, and also `round` and `hammer`.

    `hammer` is True for the side that shot last. A game with totals only has no rounds. Crokinole Match Notation
    defines its own `hammer` as the side that shot first: give `cmn_hammer="last"` if your app means the last shot.
    """
    records = read_records(path, cmn_hammer)
    return _noted(records.rounds, records)


def holds_matches(path: FilePath | File) -> bool:
    """Whether this is a match file, even one with faults. Never raises, and a workbook is not opened again."""
    try:
        file = read_file(path)
        if json_text(file) is not None:
            return kinds.json_kind(file) in (kinds.CMN, kinds.RECORDER)
        return kinds.holds_scorecards(file)
    except InputError:
        return False


def read_records(path: FilePath | File, cmn_hammer: str = "first") -> MatchTables:
    """Both tables, which the caller must not change."""
    file, meaning = read_file(path), one_of("cmn_hammer", cmn_hammer, HAMMER_MEANINGS)
    records = _records(file, meaning)
    if meaning != "first" and kinds.json_kind(file) != kinds.CMN:
        unused = f"{file.name} is not Crokinole Match Notation, so --cmn-hammer changes nothing."
        return records._replace(notes=(*records.notes, unused))
    return records


@functools.lru_cache(maxsize=1)  # by content, as games and rounds are often wanted one after the other
def _records(file: File, cmn_hammer: str) -> MatchTables:
    if (text := json_text(file)) is not None:
        return _from_json(file, text, cmn_hammer)
    if kinds.holds_scorecards(file):
        return read_scorecards(file)
    if holds_practice(file):
        raise kinds.mistaken(file.name, kinds.PRACTICE, kinds.MATCHES)
    is_empty = not any(grid.rows for grid in grids_in(file, card_column))
    raise InputError(f"{file.name} is {'empty' if is_empty else 'not a match file'}. {_REMEDY}")


def _from_json(file: File, text: str, cmn_hammer: str) -> MatchTables:
    top, kind = Node(parsed(file.name, text), file.name), kinds.json_kind(file)
    documents = top.each("entry") if isinstance(top.value, list) else [top]
    if kind == kinds.CMN:
        return read_cmn(documents, cmn_hammer)
    if kind == kinds.RECORDER:
        return read_recorder(documents)
    if kind:
        raise kinds.mistaken(file.name, kind, kinds.MATCHES)
    raise InputError(f"{file.name} is JSON, but not a match file. {_REMEDY}")


def _noted(table: pd.DataFrame, records: MatchTables) -> pd.DataFrame:
    table = table.copy()
    table.attrs["notes"] = records.notes
    return table
