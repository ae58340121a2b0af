"""The rules that a phone's record names in its first line, which is a comment that holds JSON."""

import json
from dataclasses import dataclass

from crokistats.errors import InputError
from crokistats.game.rules import Rules
from crokistats.messages import Message, Terms
from crokistats.records.sheets.cells import STAMP_PREFIX, text
from crokistats.records.sheets.grids import Grid


@dataclass(frozen=True)
class PlayedByOtherRules(Message):
    """A record says that it was played by `rules` which score a round in another way."""

    source: str
    rules: str

    def words(self, terms: Terms) -> str:
        return (
            f"{terms.file(self.source)} was played by the {self.rules} rules, "
            f"which score a round differently. Add {terms.argument('rules', self.rules)}."
        )


def check_stamped_rules(grid: Grid, rules: Rules) -> None:
    """Raise InputError if a grid's stamp names rules that score a round otherwise than these."""
    try:
        name = json.loads(text(grid.rows[0].at(0)).removeprefix(STAMP_PREFIX))["rules"]
        stamped = Rules.named(name)
    except (ValueError, KeyError, TypeError, RecursionError):
        return  # It has no stamp, as a record that was typed has none.
    if stamped.scoring != rules.scoring:
        raise InputError(PlayedByOtherRules(grid.source, name))
