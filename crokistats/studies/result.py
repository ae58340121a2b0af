"""A finished study."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from crokistats.analysis.results import Result
from crokistats.analysis.statistics.intervals import Estimate, share_from_count
from crokistats.players.profile import Profile
from crokistats.players.resizing import ProfileResized, holds_on
from crokistats.presentation import frame
from crokistats.rows import spread
from crokistats.studies.folder import StudyFolder
from crokistats.studies.plan import FORMAT_VERSION, RoundsPlan, RowsAre, StudyPlan
from crokistats.studies.provenance import provenance_words
from crokistats.studies.words import folder_words

_SIGN_OF_LEAD = {"win": 1, "tie": 0, "loss": -1}


@dataclass(frozen=True)
class _ResultRate:
    """How often the side that starts has one result, in one pairing."""

    first: str
    hammer: str
    board: str
    result: str
    estimate: Estimate = spread()


class Study(Result):
    """A finished study, as `study` returns it. Its tables are not read until they are asked for.

    Attributes:
        question: The study's plan, with its `players`, `boards` and `setting`, and what was to be
            played.
        folder: The path of the folder that holds the results.
        rows, parts: How many rows it holds, and in how many Parquet files.
        reused: How many of the parts were there already.
        made_by: The version and the model that made the numbers.
        notes: Sentences on how its file and its players were read.

    Example:
        A second run on the same folder has nothing left to do.

        >>> plan = {"positions": ["open"], "goals": ["twenty", "valid"], "places": [0], "n": 500}
        >>> first, again = cs.study(plan, "results"), cs.study(plan, "results")
        >>> first.rows, first.reused, again.reused == again.parts
        (2, 0, True)
    """

    _PARTS = "folder rows parts reused made_by rates"

    def __init__(self, plan: StudyPlan, folder: StudyFolder, reused: int) -> None:
        self._folder = folder
        self._manifest = folder.manifest()
        self.question = plan
        self.folder = folder.path
        self.rows = plan.rows
        self.parts = plan.parts
        self.reused = reused
        self.made_by = provenance_words(self._manifest.made_by)
        self.notes = plan.notes
        # The numbers of an older format did not come from today's reading of a profile.
        if self._manifest.version == FORMAT_VERSION:
            self.notes += tuple(map(str, _resized_profiles(plan)))

    @functools.cached_property
    def table(self) -> pd.DataFrame:
        """One row for each cell, round or shot, as `pd.read_parquet(folder)` gives."""
        # Arrow would take a relative path such as `run-10:30` for an address.
        return pd.read_parquet(self.folder.absolute())

    @functools.cached_property
    def rates(self) -> pd.DataFrame:
        """Rows with `rate`, `low`, `high` and `n`.

        For a study of positions, this is `table` itself. That also has `hand_low` and `hand_high`,
        unless its folder is of format version 1 or 2.

        For a study of rounds, each pairing (`first`, `hammer`, `board`) has a row for each `result`
        of the side that starts: "win", "tie" or "loss". They are counted part by part, so the whole
        table is never in memory.
        """
        if isinstance(self.question, RoundsPlan):
            return frame(_result_rates(self.question, self._folder))
        return self.table

    def __str__(self) -> str:
        return folder_words(self.folder, self.question, self._manifest, self.reused)


def _resized_profiles(plan: StudyPlan) -> Iterator[ProfileResized]:
    """Yield a note on each of a plan's profiles that had to be resized for one of its boards."""
    players = dict(plan.players)
    if isinstance(plan, RoundsPlan):
        players.update(plan.opponents)
    for name, skill in players.items():
        if not isinstance(skill, Profile):
            continue
        if not all(holds_on(skill, board) for _, board in plan.boards):
            yield ProfileResized(f"The player {name}", skill)


def _starters_leads(path: Path, table: RowsAre) -> "pd.Series[float]":
    """Return a figure for each round of a part, whose sign is that of the starter's final lead."""
    if table is RowsAre.SHOTS:
        shots = pd.read_parquet(path, columns=["shot", "result"])
        return shots["result"][shots["shot"] == 1] - 0.5
    rounds = pd.read_parquet(path)
    return rounds["first_total"] - rounds["hammer_total"]


def _result_rates(plan: RoundsPlan, folder: StudyFolder) -> list[_ResultRate]:
    signs_by_pairing: defaultdict[tuple[str, str, str], Counter[int]] = defaultdict(Counter)
    for index in range(plan.parts):
        part = plan.part(index)
        leads = _starters_leads(folder.part_path(index), plan.table)
        pairing = (part.first.name, part.hammer.name, part.board.name)
        signs_by_pairing[pairing].update(np.sign(leads).tolist())
    return [
        _ResultRate(*pairing, result, share_from_count(signs[sign], plan.rounds))
        for pairing, signs in signs_by_pairing.items()
        for result, sign in _SIGN_OF_LEAD.items()
    ]
