"""The playbook: a table of plans by zone, its map, and rules of thumb on one page."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from crokistats.analysis.results import DrawnResult
from crokistats.analysis.statistics.intervals import Estimate
from crokistats.api.seating import Side, as_seating
from crokistats.errors import InputError, instance, one_of, whole_number
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.zones import ZONES
from crokistats.players.player import Player
from crokistats.players.rates import DEFAULT_LEVEL
from crokistats.presentation import describe, draw
from crokistats.rows import columns_of
from crokistats.storage import FilePath, write_atomically
from crokistats.strategy.playbook.findings import (
    LEAST_SPOTS,
    USUAL_SPOTS,
    PlaybookFindings,
    Score,
    work_out_playbook,
)
from crokistats.strategy.playbook.rules import RulesOfThumb
from crokistats.strategy.playbook.zone_costs import LEADS
from crokistats.strategy.styles import BOTH_BEST
from crokistats.words.strategy.playbook import rule_sentences, tactic_name

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_SPOTS = 2_000


class PlaybookQuestion(NamedTuple):
    """The checked arguments of `playbook`.

    `players` are those of the four seats, clockwise from mine. In singles each player has two.
    """

    players: tuple[Player, ...]
    n: int
    setting: Setting


@dataclass(frozen=True, eq=False, repr=False)
class Playbook(DrawnResult):
    """One player's plans against one opponent, as `playbook` returns them.

    Attributes:
        question: What was asked: the four seats' `players`, `n` and `setting`.
        table: A row for each `zone` of their only disc, `twenties_lead` from -3 to 3, `has_hammer`
            and `plan`. `goal` is the plan as `advise` and `sweep` take it. `cost` (from `low` to
            `high`) is what it loses against the best plan there, on average over `n` spots and the
            shots before the round's last. That is in the chance of the round with a tie as half, or
            under the classic rules in points. `hand_low` and `hand_high` are its range over the
            hands that the players may have, and the `verdict` is as in `compare`. The plan that
            `is_advised` comes first: the simplest that can come off and costs next to nothing.
        rules: The rules of thumb, as at most eight sentences. The first that fits is played.
        strategy: Those rules as a strategy, which may stand wherever a style does.
        behind_best: An Estimate of how far that strategy trails the style `best`, in points a game,
            or a round if games have no set length.

    Example:
        >>> book = cs.playbook("60%", "60%", n=2)
        >>> book.strategy(cs.RoundState("open"))
        ('twenty',)
    """

    question: PlaybookQuestion
    _found: PlaybookFindings
    _PARTS = "table rules behind_best"

    @cached_property
    def table(self) -> pd.DataFrame:
        rows = [
            situation._asdict()
            | {"plan": tactic_name(each.tactic), "goal": each.tactic.goal}
            | columns_of(each)
            for situation, costs in self._found.costs.items()
            for each in costs
        ]
        table = pd.DataFrame(rows).drop(columns="tactic")
        zones = pd.CategoricalDtype([zone.value for zone in ZONES], ordered=True)
        return table.astype({"zone": zones})

    @property
    def rules(self) -> list[str]:
        return rule_sentences(self._found.rules)

    @property
    def strategy(self) -> RulesOfThumb:
        return self._found.rules

    @property
    def behind_best(self) -> Estimate:
        return self._found.behind_best

    def __str__(self) -> str:
        return describe(self._found)

    def plot(
        self, ax: "Axes | None" = None, *, twenties_lead: int = 0, has_hammer: bool = False
    ) -> "Axes":
        """Draw the advised plan in each zone, and return the axes of the first board.

        Args:
            ax: The matplotlib axes on which to draw one board. By default a new figure, with a
                board for each lead from -2 to 2 and either hammer.
            twenties_lead, has_hammer: The score that the one board on `ax` shows.
        """
        lead = whole_number("twenties_lead", twenties_lead, min(LEADS), max(LEADS))
        score = Score(lead, bool(has_hammer))
        if ax is not None and not self._found.advised(score):
            raise InputError("No round has that score under these rules. Choose a smaller lead.")
        return draw(self._found, ax, score)

    def save(self, path: FilePath, *, paper: str = "a4", title: str = "Your playbook") -> None:
        """Write the rules and the map as one page: a web page or a PDF.

        Args:
            path: The file to write, ending in .html or .pdf.
            paper: The size of a PDF's page: "a4" or "letter".
            title: The page's title, such as the players' names.
        """
        # These load matplotlib, which a playbook that is only printed does not need.
        from crokistats.coaching.forms import PAPERS, render
        from crokistats.coaching.playbook_page import playbook_page
        from crokistats.coaching.report import as_report_path

        paper = one_of("paper", paper, PAPERS)
        title = instance("title", title, str, "Give it as text.")
        target = as_report_path(path)
        write_atomically(target, render(target, playbook_page(self._found, title), paper))


def playbook(
    player: Side,
    opponent: Side | None = None,
    *,
    n: int = USUAL_SPOTS,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Playbook:
    """Return the best plan against one disc in every zone, and rules of thumb for a whole round.

    It takes under a minute on two cores. Every player keeps any lean that they have.

    Args:
        player: Whose playbook it is: a Player, a Fit, a level such as "expert", a rate such as
            "64%", or the path of a profile, sheet or match file. A list of two makes it doubles,
            and the playbook is then the first one's.
        opponent: The other side, in any of the forms of `player`, with the next to shoot first. By
            default, "competitive".
        n: The number of spots that are tried in each zone. All other work is in proportion, so 2
            makes a rough playbook in a few seconds.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
        seed: The seed of the random draws. The same seed gives the same result.

    Example:
        >>> table = cs.playbook("expert", "competitive", n=2).table
        >>> advised = table[table["is_advised"]]
        >>> score = ["twenties_lead", "has_hammer"]
        >>> advised.pivot(index="zone", columns=score, values="plan").shape
        (13, 14)
    """
    spots = whole_number("n, the number of spots in a zone,", n, LEAST_SPOTS, _MOST_SPOTS)
    opponent = DEFAULT_LEVEL if opponent is None else opponent
    seating = as_seating(player, opponent, BOTH_BEST, Setting.of(board, rules, seed))
    question = PlaybookQuestion(seating.players, spots, seating.setting)
    return Playbook(question, work_out_playbook(seating, spots))
