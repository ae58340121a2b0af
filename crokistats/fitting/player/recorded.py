"""A player who is given by their records: a sheet or a match file."""

import functools
import sys
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from crokistats.analysis.statistics.intervals import wilson
from crokistats.errors import InputError
from crokistats.fitting.player import findings
from crokistats.fitting.player.batches import added, batches_in
from crokistats.fitting.player.fit import Fit, fit
from crokistats.fitting.player.sources import PlayerRecords, as_record
from crokistats.game.board import DEFAULT_BOARD, Board
from crokistats.records.practice.labels import OPEN_TWENTY
from crokistats.records.practice.reader import open_twenty_record
from crokistats.words.numbers import percent_range


@dataclass(frozen=True, eq=False)
class SheetPlayer:
    """Read and checked, and fitted when first wanted."""

    record: PlayerRecords
    name: str

    @classmethod
    def read(cls, path: str, name: str | None) -> "SheetPlayer":
        """A fault in a column that only the fit needs costs the player's shape, and not the answer."""
        try:
            record = as_record(path)
            found = cls(record, record.pick(name))
            found.words  # noqa: B018 - reads the positions and lanes
        except InputError as fault:
            try:
                plain = open_twenty_record(path, name)
            except InputError:
                raise fault from None
            _note(f"{fault} Until then only the open-20 counts are used.")
            rows = pd.DataFrame({"player": [plain.name], "attempts": [plain.attempts], "made": [plain.made]})
            return cls(PlayerRecords(Path(path).name, rows), plain.name)
        return found

    @property
    def label(self) -> str:
        return self.name or f"the player of {self.record.source}"

    @functools.cached_property
    def words(self) -> str:
        if self.record.is_matches:
            return f"{self.label} (fitted to match records)"
        batches = batches_in(self.record.rows_of(self.name), self.record.source, DEFAULT_BOARD)
        attempts, made, *_ = added(batches.of(OPEN_TWENTY))
        if not attempts:
            return f"{self.label} (fitted to drills with no open 20s)"
        interval = percent_range(*map(float, wilson(made, attempts)))
        return f"{self.label} ({made / attempts:.0%} of {attempts:,} open 20s, 95% interval {interval})"

    @functools.cache  # noqa: B019 - a command has a few of these, for as long as it runs
    def fitted(self, board: Board) -> Fit:
        found = fit(self.record, self.name, board=board)
        for line in found.left_out:
            _note(f"Fitting {self.label}: {line}")
        for lean in findings.leans(found._posterior):
            _note(f"On average {self.label} shoots {lean.amount(board)}. Advised shots allow for that.")
        return found


def _note(line: str) -> None:
    sys.stderr.write(f"{line}\n")
