"""A finished study."""

import collections
import functools

import numpy as np
import pandas as pd

from crokistats.analysis.statistics.intervals import wilson
from crokistats.players.profile import Profile
from crokistats.studies.folder import Folder
from crokistats.studies.manifest import maker, maker_words
from crokistats.studies.plan import Plan, RoundsPlan
from crokistats.text import counted

_RESULTS = ("loss", "tie", "win")


class Study:
    """What `study` made. Nothing is read until it is asked for.

    folder: where the results are. rows, parts: how many it holds. reused: the parts that were there already.
    made_by: the version and the model that made the numbers. notes: sentences on how its players were read.
    """

    def __init__(self, folder: Folder, plan: Plan, reused: int) -> None:
        self.folder, self.rows, self.parts, self.reused = folder.path, plan.rows, plan.parts, reused
        self._folder, self._plan, self._manifest = folder, plan, folder.manifest
        self.made_by = maker_words(self._manifest)
        self._rate_count = len(_RESULTS) * plan.rows // plan.rounds if isinstance(plan, RoundsPlan) else plan.rows

    @functools.cached_property
    def table(self) -> pd.DataFrame:
        """`pd.read_parquet(folder)`: one row for each cell, or for each round."""
        return pd.read_parquet(self.folder)

    @functools.cached_property
    def rates(self) -> pd.DataFrame:
        """Rows with `rate`, `low`, `high` and `n`. Of positions, the table itself.

        Of rounds, each pairing's `result` for the side that starts, `win`, `tie` or `loss`, counted part by part.
        """
        plan = self._plan
        if not isinstance(plan, RoundsPlan):
            return self.table
        counts: dict[tuple[str, ...], collections.Counter[int]] = collections.defaultdict(collections.Counter)
        for index in range(plan.parts):
            part, rounds = plan.part(index), pd.read_parquet(self._folder.part_path(index))
            signs = np.sign(rounds["first_total"].to_numpy() - rounds["hammer_total"].to_numpy())
            counts[part.first.name, part.hammer.name, part.board.name].update(signs.tolist())
        rows = [(*names, _RESULTS[sign + 1], seen[sign]) for names, seen in counts.items() for sign in (1, 0, -1)]
        table = pd.DataFrame(rows, columns=["first", "hammer", "board", "result", "hits"])
        hits = table.pop("hits")
        low, high = wilson(hits, plan.rounds)
        return table.assign(rate=hits / plan.rounds, low=low, high=high, n=plan.rounds)

    @property
    def notes(self) -> tuple[str, ...]:
        plan = self._plan
        players = dict(plan.players + (plan.opponents if isinstance(plan, RoundsPlan) else []))
        return tuple(
            skill.moved_words(f"The player {name}")
            for name, skill in players.items()
            if isinstance(skill, Profile) and not all(skill.is_for(board) for _, board in plan.boards)
        )

    def __repr__(self) -> str:
        rows = counted(self.rows, "round" if isinstance(self._plan, RoundsPlan) else "cell")
        reused = "It was finished already." if self.reused == self.parts else f"An earlier run made {self.reused:,}."
        sentences = [f"{self.folder} holds {rows} in {counted(self.parts, 'part')}.", *[reused] * bool(self.reused)]
        if self.made_by != maker_words(maker()):
            then = ", whose default board is now called slow" * (self._manifest["version"] == 1)
            sentences.append(f"It was made by {self.made_by}{then}. For this version's numbers, choose a new folder.")
        return " ".join(sentences)
