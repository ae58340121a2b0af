"""A player from their records."""

import functools
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from crokistats.analysis.compare import compare
from crokistats.analysis.objectives import as_goal
from crokistats.engine.scene import Scene
from crokistats.errors import InputError, one_of, quoted, whole_number
from crokistats.fitting.player import doubt
from crokistats.fitting.player.batches import DRILL, MATCH, Batches, batches_in
from crokistats.fitting.player.findings import DRILLS, checks_of, next_drill
from crokistats.fitting.player.posterior import Posterior
from crokistats.fitting.player.sampler import POINTS
from crokistats.fitting.player.sources import PlayerRecords, RecordSource, as_record
from crokistats.fitting.ratings.match_skill import match_skill
from crokistats.game.board import DEFAULT_BOARD, Board, as_board
from crokistats.game.position import Position
from crokistats.game.rules import Rules, as_rules
from crokistats.game.shot import Shot, as_shot
from crokistats.players.player import Player
from crokistats.players.profile import save_profile
from crokistats.words.fits import fit_words

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Fit:
    """What `fit` found. Print it for the same in a player's words.

    name: as the record spells it. player: the `Player` who stands for the record.
    table: a row for each parameter: its `estimate`, the 95% interval `low` to `high`, whether it was `decided_by`
        "data" or the "prior", and the `n` shots (or rounds) behind it. `open_twenty` is the rate as played. Where the
        sheet has several lanes or contexts, rows such as `open_twenty_left` and `open_twenty_match` follow.
    """

    def __init__(self, name: str, posterior: Posterior, source: str, seed: int) -> None:
        self.name, self.player, self.table = name, posterior.player, posterior.table()
        self._posterior, self._source, self._seed = posterior, source, seed

    @functools.cached_property
    def checks(self) -> pd.DataFrame:
        """Each count on the sheet: what was `seen` and `expected` in `n`, `low`, `high`, and whether it `agrees`."""
        return checks_of(self._posterior)

    @functools.cached_property
    def next_drill(self) -> str:
        """The drill that would teach the fit most, in words."""
        return DRILLS[next_drill(self._posterior)]

    @property
    def left_out(self) -> tuple[str, ...]:
        """Sentences on what the fit could not use, and why."""
        skill = self._posterior.skill
        return skill.left_out if skill else self._posterior.batches.left_out

    def draws(self, n: int = doubt.PLAYERS) -> list[Player]:
        """Players who could each have made this record, all equally likely."""
        return [self._posterior.hands.player(index) for index in range(whole_number("n", n, 1, POINTS))]

    def rates(self, position: Position | str, shot: Shot, *, rules: Rules | str = "tournament") -> pd.DataFrame:
        """As `rates(simulate(...))`, with intervals that allow for doubt about the player too."""
        return doubt.tag_rates(Scene(position, self._posterior.board, rules), as_shot(shot), self.draws(), self._seed)

    def compare(
        self, position: Position | str, goal: str, options: Iterable[float | Shot], *, rules: Rules | str = "tournament"
    ) -> pd.DataFrame:
        """As `compare`, with intervals and verdicts that allow for doubt about the player too."""
        board = self._posterior.board
        table = compare(position, self.player, goal, options, board=board, rules=rules, seed=self._seed)
        return doubt.compared(table, Scene(position, board, rules), as_goal(goal), self.draws(), self._seed)

    def save(self, path: str | Path) -> None:
        """Write the profile: a file that `Player.load` and `--player` read, with the intervals for a later report."""
        dates = [batch.date for part in self._posterior.evidence for batch in part.batches if batch.date is not None]
        summary = {
            "name": self.name,
            "context": self._posterior.context,
            "last_date": f"{max(dates):%Y-%m-%d}" if dates else None,
            "parameters": self.table.round(5).to_dict("index"),
        }
        save_profile(path, self.player, self._posterior.board, summary)

    def __repr__(self) -> str:
        return fit_words(self)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the mixes of aim and weight error that fit the record, beside the five levels."""
        from crokistats.plots.fit import plot_fit

        return plot_fit(self, ax)


def fit(
    path_or_frame: RecordSource | PlayerRecords,
    name: str | None = None,
    *,
    context: str | None = None,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Fit:
    """Fit a player to a practice sheet or a match file, or to a DataFrame of either.

    `name` picks the player, if there are several. `context` is "drill" or "match": by default the player in
    matches if the sheet has such rows. `board` is the one that the record was made on.
    """
    board, _ = as_board(board), as_rules(rules)  # the drills are the same under all rules
    record = as_record(path_or_frame)
    player = record.pick(name)
    if record.is_matches:
        skill, batches, contexts = match_skill(record.rows, record.rounds, player), Batches({}, "middle", ()), [MATCH]
    else:
        skill, batches = None, batches_in(record.rows_of(player), record.source, board)
        contexts = batches.contexts
    whose = f" by {quoted(player)}" if player else ""
    if not contexts:
        why = batches.left_out[0] if batches.left_out else "Add a row of open 20s."
        raise InputError(f"{record.source} has no shots{whose} to fit. {why}")
    chosen = contexts[-1] if context is None else one_of("context", context, (DRILL, MATCH))
    if chosen not in contexts:
        raise InputError(f"{record.source} has no shots{whose} whose context is {chosen!r}. Leave out the context.")
    return Fit(player, Posterior.of(batches, skill, chosen, board, seed), record.source, seed)
