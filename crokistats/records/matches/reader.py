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
    """Return a match file as a table with a row for each player and game.

    Args:
        path: A file of scorecards (a workbook or CSV), Crokinole Match Notation or a Crokinole-Stats-MUI export. Its
            content tells which.

    Returns:
        A table with `date`, `tournament`, `category`, `stage`, `pool`, `game` (a number that both sides' rows share),
        `doubles`, `player`, `opponent` (a team is "A/B"), `points` and `twenties`. What the file does not record is
        missing, never zero. `.attrs["notes"]` says what was left out or taken on trust.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("cards.csv").write_text('''Player,Opponent,Pts/20s,Total
        ... A,B,Pts,5
        ... A,B,20s,9
        ... B,A,Pts,3''')
        >>> cs.read_matches("cards.csv")[["game", "player", "points", "twenties"]]
           game player  points  twenties
        0     0    A       5         9
        1     0    B       3      <NA>
    """
    records = read_match_tables(path)
    return _noted(records.games, records)


def read_rounds(path: FilePath, *, cmn_hammer: str = "first") -> pd.DataFrame:
    """Return a match file as a table with a row for each player and round.

    A game with totals only has no rounds.

    Args:
        path: A file of scorecards (a workbook or CSV), Crokinole Match Notation or a Crokinole-Stats-MUI export. Its
            content tells which.
        cmn_hammer: Which shot the side in the `hammer` field of Crokinole Match Notation had: "first", as that notation
            defines it, or "last" if your app means the last shot.

    Returns:
        A table with the columns and notes of `read_matches`, and also `round`, counted from 1, and `hammer`, which is
        True for the side that shot last.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("cards.csv").write_text('''Player,Opponent,First/Hammer,Pts/20s,Round1,Round2,Total
        ... A,B,Hammer,Pts,2,1,3''')
        >>> cs.read_rounds("cards.csv")[["player", "round", "hammer", "points"]]
          player  round  hammer  points
        0    A      1    True       2
        1    A      2   False       1
    """
    records = read_match_tables(path, cmn_hammer)
    return _noted(records.rounds, records)


def holds_matches(path: FilePath | File) -> bool:
    """Return whether this is a match file, even one with faults. It never raises, and does not reopen a workbook."""
    try:
        file = read_file(path)
        if json_text(file) is not None:
            return kinds.json_kind(file) in (kinds.CMN, kinds.RECORDER)
        return kinds.holds_scorecards(file)
    except InputError:
        return False


def read_match_tables(path: FilePath | File, cmn_hammer: str = "first") -> MatchTables:
    """Return a match file's games, rounds and notes. The tables are cached, so the caller must not change them."""
    file, meaning = read_file(path), one_of("cmn_hammer", cmn_hammer, HAMMER_MEANINGS)
    records = _records(file, meaning)
    if meaning != "first" and kinds.json_kind(file) != kinds.CMN:
        unused = f"{file.name} is not Crokinole Match Notation, so --cmn-hammer changes nothing."
        return records._replace(notes=(*records.notes, unused))
    return records


@functools.lru_cache(maxsize=1)  # by content, as games and rounds are often wanted one after the other
def _records(file: File, cmn_hammer: str) -> MatchTables:
    """Return the tables of a match file of any kind, or raise InputError saying what the file is instead."""
    if (text := json_text(file)) is not None:
        return _from_json(file, text, cmn_hammer)
    if kinds.holds_scorecards(file):
        return read_scorecards(file)
    if holds_practice(file):
        raise kinds.mistaken(file.name, kinds.PRACTICE, kinds.MATCHES)
    is_empty = not any(grid.rows for grid in grids_in(file, card_column))
    raise InputError(f"{file.name} is {'empty' if is_empty else 'not a match file'}. {_REMEDY}")


def _from_json(file: File, text: str, cmn_hammer: str) -> MatchTables:
    """Return the tables of a JSON match file: Crokinole Match Notation or a recorder's export."""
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
    """Return a copy of the table, with the records' notes in its `attrs`."""
    table = table.copy()
    table.attrs["notes"] = records.notes
    return table
