"""Rounds among many different players, for training the value and for checking it."""

import functools
from typing import Any

import numpy as np
import pandas as pd
from scipy.interpolate import PchipInterpolator
from scipy.special import logit

import crokistats as cs
from crokistats.engine.layout import Floats, Hand, dtype_of
from crokistats.engine.scene import hand_of
from crokistats.engine.value.network import Network
from crokistats.engine.value.weights import TRAINED_SKILLS
from crokistats.game.board import DEFAULT_BOARD
from crokistats.game.position import faults
from crokistats.game.primitives import MAX_DISCS
from crokistats.game.setting import Setting
from crokistats.strategy.rounds import rounds_table, set_out
from crokistats.strategy.self_play.playout import Round, play_out

# Chosen to give the mean, variance and correlation of the 20s in the working half of the real tournaments.
FIELD_MEAN, POOL_SD, PLAYER_SD, FIELD_LIMITS = 0.40, 0.135, 0.05, (0.15, 0.78)
_SOLVED_RATES = (0.01, 0.03, 0.08, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.92, 0.96, 0.99)


@functools.cache
def _solved_hands(board: cs.Board) -> Any:
    return np.array([hand_of(cs.Player.from_open_twenty(rate, board=board)) for rate in _SOLVED_RATES], dtype_of(Hand))


def _hands_for(skills: Any, board: cs.Board) -> Any:
    """The typical hand for each open-20 rate. Its spreads are interpolated between those solved for."""
    solved = _solved_hands(board)
    hands = solved[np.zeros(skills.shape, int)]
    for spread in ("aim_sd", "speed_sd", "place_sd"):
        hands[spread] = np.exp(PchipInterpolator(logit(_SOLVED_RATES), np.log(solved[spread]))(logit(skills)))
    return hands


def random_keys(random: np.random.Generator, count: int) -> Any:
    return random.integers(2**63, size=count)


def rounds_among(keys: Any, skills: Any, rules: cs.Rules) -> Any:
    """New `Round`s between typical players: a row of four open-20 rates for each, of which singles takes two."""
    rounds = np.zeros(len(skills), dtype_of(Round))
    rounds["key"], rounds["shots_left"] = keys, 2 * rules.side_discs
    rounds["skills"] = (skills if rules.doubles else skills[:, [0, 1, 0, 1]]).clip(*TRAINED_SKILLS)
    return rounds


def play_among(
    rounds: Any,
    rules: cs.Rules,
    logged: int = 0,
    networks: tuple[Network, Network] | None = None,
    board: cs.Board = DEFAULT_BOARD,
) -> Floats:
    """Play those rounds in place, by default with the shipped value on both sides, and return their log."""
    return play_out(rounds, _hands_for(rounds["skills"], board), Setting(board, rules), logged, networks=networks)


def played_rounds(skills: Any, random: np.random.Generator, rules: cs.Rules | None = None) -> pd.DataFrame:
    """The table of `play_rounds`, with a round for each row of open-20 rates."""
    rules = rules or cs.Rules()
    rounds = rounds_among(random_keys(random, len(skills)), skills, rules)
    play_among(rounds, rules)
    return rounds_table(rounds, rules)


def field(count: int, random: np.random.Generator) -> Any:
    """Rows of four open-20 rates, each from one pool of a tournament. Pools differ, and so do a pool's players."""
    pools = random.normal(FIELD_MEAN, POOL_SD, (count, 1))
    return random.normal(pools, PLAYER_SD, (count, 4)).clip(*FIELD_LIMITS)


def random_position(random: np.random.Generator, mine: Any, theirs: Any) -> cs.Position:
    """Discs lie more often near the middle, as in play."""
    discs: list[tuple[float, float]] = []
    while len(discs) < mine + theirs:
        point = random.uniform(10, 285) * np.exp(2j * np.pi * random.random())
        if not any(faults(cs.Position([*discs, (point.real, point.imag)]), cs.Board())):
            discs.append((point.real, point.imag))
    return cs.Position(discs[:mine], discs[mine:])


def scatter(this: Any, random: np.random.Generator) -> None:
    """Start a `Round` from a random position and score, with up to 12 discs a side."""
    shots_left = int(min(random.integers(2, MAX_DISCS + 1, size=2)))
    mine, theirs = np.minimum(random.geometric(0.42, size=2) - 1, (MAX_DISCS - shots_left) // 2)
    twenties = random.poisson(1.2, size=2)
    set_out(this, random_position(random, mine, theirs), (twenties[0], twenties[1]), shots_left)
