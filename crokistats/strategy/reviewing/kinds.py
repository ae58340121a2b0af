"""Kinds of shot, and how a player's recorded shots of each kind compare with what their skill should give."""

import math
import re

import numpy as np
import pandas as pd

from crokistats.analysis.statistics.intervals import mean_of
from crokistats.engine.layout import Floats
from crokistats.game.board import hanger_radius
from crokistats.game.recorded_round import ME, PARTNER
from crokistats.strategy.pricing import CENTRE, FAR, NEAR, situations_at
from crokistats.strategy.reviewing.weighing import Option

OPEN_TWENTIES, HANGERS, HIDES, OTHERS = "open 20s", "hangers", "hides", "other shots"
TAKEOUTS = {NEAR: "near takeouts", FAR: "far takeouts", CENTRE: "takeouts in the 15"}
# Each kind, and the tag that counts as making it.
KINDS = {
    OPEN_TWENTIES: "twenty", **dict.fromkeys(TAKEOUTS.values(), "takeout"), HANGERS: "twenty", HIDES: "hide",
    OTHERS: "",
}  # fmt: skip
WEAKER, STRONGER, AS_EXPECTED = "weaker", "stronger", "as expected"
_ASKS_A_TAKEOUT = re.compile(r"takeout|stay|stick|roll|peel|double|triple|out\(")
RARE = 0.01  # a count that luck gives less often than this, on either side, gets a verdict
_SWING = 0.3  # of a round: a stroke's gain or cost that a few shots may have failed to show
COLUMNS = ["by", "kind", "shots", "made", "expected", "gain", "low", "high", "choice", "verdict"]


def kind_of(option: Option, is_meant: bool) -> str:
    """Return the kind of a shot, from the plan that was meant or else the best one, and never from its outcome."""
    play, words = option.play, re.sub(r"not \w+", "", option.goal)
    position, board = play.start, play.board
    struck = [play.start.discs[event.disc - 1] for event in play.events if event.disc > len(position.mine)]
    nearest = min(position.theirs, key=lambda disc: math.hypot(*disc), default=None)
    target = struck[0] if struck else nearest
    if target is None:
        return OPEN_TWENTIES if "twenty" in words else HIDES if "hide" in words and is_meant else OTHERS
    situation = situations_at(*target, board).item()
    if math.hypot(*target) < hanger_radius(board):
        return HANGERS
    if "hide" in words and is_meant and situation != FAR:
        return HIDES
    return TAKEOUTS[situation] if "takeout" in play.tags or _ASKS_A_TAKEOUT.search(words) else OTHERS


def kinds_table(shots: pd.DataFrame) -> pd.DataFrame:
    """Return `Review.kinds` from `Review.table`."""
    rows, rounds = [], shots["round"].nunique()
    for by, own in shots.groupby("by", sort=False):
        side = 1 if by in (ME, PARTNER) else -1
        for kind in (kind for kind in KINDS if (own["kind"] == kind).any()):
            alike = own[own["kind"] == kind]
            counted = alike.dropna(subset="made")
            made, chances = int(counted["made"].sum()), counted["expected"].to_numpy(float)
            gains = side * alike["stroke"].fillna(alike["change"]).to_numpy(float)
            gain = np.array(mean_of(gains, (-_SWING, _SWING))[:3]) * len(alike) / rounds
            choice = side * alike["choice"].sum(min_count=1) / rounds
            counts = (made, chances.sum()) if len(counted) == len(alike) else (math.nan, math.nan)
            rows.append((by, kind, len(alike), *counts, *gain, choice, _verdict(made, chances)))
    return pd.DataFrame(rows, columns=COLUMNS).astype({"made": "Int64"})


def _verdict(made: int, chances: Floats) -> str:
    """Return whether a count is rare for shots that each had their own chance (the Poisson binomial distribution)."""
    shares = np.ones(1)
    for chance in chances.clip(0.01, 0.99):  # no model of a hand is surer than that
        shares = np.convolve(shares, (1 - chance, chance))
    return WEAKER if shares[: made + 1].sum() < RARE else STRONGER if shares[made:].sum() < RARE else AS_EXPECTED
