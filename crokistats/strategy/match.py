"""How often one side beats another, and what a better open 20 would add."""

import numpy as np
import pandas as pd

from crokistats.analysis.intervals import Estimate, mean_of, shares_of, within
from crokistats.game.board import Board
from crokistats.players.player import HIGHEST_RATE, Player
from crokistats.players.scaling import open_twenty_rate, scaled_to

PRACTICE = 0.05  # of open-20 rate
RESULTS = {"win": 1, "tie": 0, "loss": -1}


def practised(player: Player, board: Board) -> Player | None:
    """The same player with all their error shrunk until they make five more open 20s in a hundred, if they can."""
    rate = open_twenty_rate(player, board) + PRACTICE
    return scaled_to(player, rate, board) if rate <= HIGHEST_RATE else None


def results(games: pd.DataFrame) -> dict[str, Estimate]:
    """For side a of `play_games`."""
    signs = np.sign(games["a_points"] - games["b_points"]).to_numpy()
    return dict(zip(RESULTS, shares_of(np.array([signs == sign for sign in RESULTS.values()])), strict=True))


def gain(games: pd.DataFrame, better: pd.DataFrame) -> Estimate:
    """In the share of games that side a wins, between two runs on the same draws."""
    before, after = ((table["a_points"] > table["b_points"]).to_numpy(float) for table in (games, better))
    return within(mean_of(after - before, (-1, 1)), -1, 1)
