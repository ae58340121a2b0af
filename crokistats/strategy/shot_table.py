"""The table of shots, which has the same columns for simulated and for recorded rounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from crokistats.engine.layout import Flags, Floats, Ints
from crokistats.game.recorded_round import SEAT_NAMES, seats_of
from crokistats.game.round_state import discs_left_of
from crokistats.game.setting import Setting
from crokistats.game.shot import SHOT_COLUMNS
from crokistats.game.tags import Tag
from crokistats.game.zones import zone_column
from crokistats.rows import Categories, Texts, Truths
from crokistats.strategy.advising.plans import plan_kind_column


@dataclass(frozen=True)
class ShotRows:
    """Shots in their order of play. Each field has an entry, or a row, for each of them.

    All is seen from the shooter's side and seat, unless it says otherwise. A figure that cannot be
    known is NaN.

    Attributes:
        round: The number of the shot's round.
        shot: Its place in that round, from 1.
        seat: The shooter's index in `seats_of`.
        twenties_lead, points_lead, n_mine, n_theirs: The situation before the shot.
        target: x and y of the opposing disc that it was meant for.
        plan: What was meant, as a record of shots writes it.
        plan_kind: The value of its `PlanKind`, or -1.
        played: The place, aim and speed that left the hand.
        tags: Whether it earned each tag. `Truths` allow for not knowing.
        points: The change in the shooter's total less the other side's.
        end: x and y of the shooter, if it stayed on the board.
        before, after, result: The chance of the round with a tie as half, and what that came to.
        twenties, position: The 20s and the discs after the shot, from the seat of `me`, as a record
            of shots has them.
        twenties_before, position_before: The same before it, so that each row stands alone.
    """

    round: Ints
    shot: Ints
    seat: Ints
    twenties_lead: Ints
    points_lead: Ints
    n_mine: Ints
    n_theirs: Ints
    target: Floats
    plan: Sequence[str | None]
    plan_kind: Ints
    played: Floats
    tags: Mapping[Tag, Flags | Truths]
    points: Ints
    end: Floats
    before: Floats
    after: Floats
    result: Floats
    twenties: Ints
    position: Sequence[str]
    twenties_before: Ints
    position_before: Sequence[str]

    def columns(self, setting: Setting) -> dict[str, Any]:
        """Return the table's columns, by name and in order."""
        shots_left = 2 * setting.rules.side_discs + 1 - self.shot
        target_x, target_y = self.target.T
        seat_codes = np.array([SEAT_NAMES.index(seat.name) for seat in seats_of(setting.rules)])
        return {
            "round": self.round,
            "shot": self.shot,
            "by": Categories(seat_codes[self.seat], list(SEAT_NAMES)),
            "has_hammer": shots_left % 2 == 1,
            "discs_left": discs_left_of(shots_left)[0],
            "twenties_lead": self.twenties_lead,
            "points_lead": self.points_lead,
            "n_mine": self.n_mine,
            "n_theirs": self.n_theirs,
            "target_x": target_x,
            "target_y": target_y,
            "target_zone": zone_column(target_x, target_y, setting.board),
            "plan": Texts(self.plan),
            "plan_kind": plan_kind_column(self.plan_kind),
            **dict(zip(SHOT_COLUMNS, self.played.T, strict=True)),
            **{tag.value: self.tags[tag] for tag in Tag},
            "points": self.points,
            "end_x": self.end[:, 0],
            "end_y": self.end[:, 1],
            "before": self.before,
            "after": self.after,
            "result": self.result,
            "my_twenties": self.twenties[:, 0],
            "their_twenties": self.twenties[:, 1],
            "position": self.position,
            "my_twenties_before": self.twenties_before[:, 0],
            "their_twenties_before": self.twenties_before[:, 1],
            "position_before": self.position_before,
        }
