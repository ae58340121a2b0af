"""A player who is given by their records, such as a sheet or a match file."""

from dataclasses import dataclass, field

from crokistats.fitting.player.batches import Batches
from crokistats.fitting.player.findings import Lean, leans
from crokistats.fitting.player.fit import Fit, left_out_of
from crokistats.fitting.player.from_records import fit
from crokistats.fitting.player.sources import PlayerRecords, as_record
from crokistats.game.board import DEFAULT_BOARD, Board
from crokistats.messages import Located
from crokistats.presentation import describe
from crokistats.records.practice.choices import ColumnChoices
from crokistats.reporting import note
from crokistats.storage import File


@dataclass(frozen=True)
class LeanAllowedFor:
    """A lean of a recorded player, for which the advised shots allow."""

    label: str
    lean: Lean
    board: Board


@dataclass(frozen=True, eq=False)
class RecordedPlayer:
    """One player's records, read and checked. They are fitted when a board is first given."""

    records: PlayerRecords
    name: str
    batches: Batches | None  # None for a match file
    _fits: dict[Board, Fit] = field(default_factory=dict)

    @classmethod
    def read(
        cls, file: File, name: str | None, columns: ColumnChoices | None = None
    ) -> "RecordedPlayer":
        """Return the named player of a file, and note whatever is news in how it was read."""
        records = as_record(file, columns)
        if records.shots and name is None:
            note(
                f"Took the shots by 'me' from {records.source}. "
                "For another seat's, give its name, such as 'them'."
            )
        name = records.pick(name)
        for line in records.news:
            note(line)
        batches = None if records.is_matches else records.batches_of(name, DEFAULT_BOARD)
        return cls(records, name, batches)

    @property
    def label(self) -> str:
        """Their name, or else that of their file."""
        return self.name or f"the player of {self.records.source}"

    def fitted(self, board: Board) -> Fit:
        """Return their fit on a board, and note what it left out and any lean that it found.

        It has seed 0, so that no other seed changes the player.
        """
        if board not in self._fits:
            found = fit(self.records, self.name, board=board)
            self._fits[board] = found
            for message in left_out_of(found):
                note(Located(f"Fitting {self.label}", message))
            for lean in leans(found.posterior):
                note(describe(LeanAllowedFor(self.label, lean, board)))
        return self._fits[board]
