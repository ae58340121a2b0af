"""How strong the policy is, how true the value is, and whether advice pays in played rounds.

Exits 1 on a miss. An argument picks one part: styles, value or advice.
"""

import sys
from dataclasses import astuple

import numpy as np
import pandas as pd

import crokistats as cs
from benchmarks.manual import listed, summarise
from crokistats.analysis.statistics.intervals import mean_of
from crokistats.engine.value.features import FEATURES, TWENTY_LEAD
from crokistats.engine.value.network import LOSS, TIE, WIN
from crokistats.game.setting import Setting
from crokistats.strategy.rounds import awards, set_out
from crokistats.strategy.self_play.playout import AFTER, DESCRIBED
from crokistats.strategy.styles import Style
from scripts.self_play_fields import Field, drawn_traits, random_position, typical_traits

RULES = cs.Rules()
STYLE_ROUNDS = 4_000
VALUE_ROUNDS = 16_000
POSITIONS = 50
PLAYOUTS = 300
HABITS = (Style.TWENTY, Style.TAKEOUT, Style.PEEL, Style.HIDE)


def styles() -> bool:
    """Return whether the best style beats each habit, between equals who share the hammer."""
    me = cs.Player.level("competitive")
    least = 1.0
    shares = []
    half = STYLE_ROUNDS // 2
    for seed, style in enumerate(HABITS):
        starting = cs.play_rounds(me, me, half, styles=("best", style), seed=2 * seed)
        ending = cs.play_rounds(me, me, half, styles=(style, "best"), seed=2 * seed + 1)
        points = np.concatenate([starting["first_points"], ending["hammer_points"]])
        share = mean_of(points / 2, (0, 1))
        interval = f"{100 * share.low:.0f}–{share.high:.0%}"
        shares.append(f"{share.rate:.0%} ({interval}) against `{style}`")
        least = min(least, share.rate)
    summarise(
        "styles",
        f"Over {STYLE_ROUNDS:,} rounds between 55% players, the share of the points that the style"
        f" `best` takes is {listed(shares)}.",
    )
    return least >= 0.55


def value() -> bool:
    """Return whether the value is calibrated, and predicts better than a table of scores.

    It is read after every shot but the last of fresh rounds, among players of 35 to 75%.
    """
    random = np.random.default_rng(12345)
    field = Field.of(
        drawn_traits(random.uniform(0.35, 0.75, (VALUE_ROUNDS, 2)), random), Setting(), random
    )
    log = field.play(DESCRIBED + FEATURES)[:, :-1]
    number, turn = np.indices(log.shape[:2])
    points = awards(field.rounds, RULES)[number, turn % 2]
    seen = pd.DataFrame(
        {
            "round": number.ravel(),
            "turn": turn.ravel(),  # which says who has the hammer, and how many discs are left
            "lead": log[..., DESCRIBED + TWENTY_LEAD].ravel(),
            "predicted": log[..., AFTER + WIN].ravel(),
            "won": (points == 2).ravel(),
        }
    )
    tenth = (10 * seen["predicted"]).clip(upper=9).astype(int).rename("tenth")
    tenths = seen.groupby(tenth).agg(
        predicted=("predicted", "mean"), won=("won", "mean"), rounds=("round", "nunique")
    )
    print(tenths.round(3).to_string())

    # The table is fitted to the very rounds that it is scored on, which can only help it.
    results = pd.DataFrame(
        np.column_stack([(points == result).ravel() for result in (2, 1, 0)]).astype(float)
    )
    tabled = results.groupby([seen["turn"], seen["lead"]]).transform("mean")
    learned = log[..., AFTER + np.array([WIN, TIE, LOSS])].reshape(-1, 3)
    briers = [
        float(np.square(np.asarray(guess) - results.to_numpy()).sum(axis=1).mean())
        for guess in (learned, tabled)
    ]
    worst_error = (tenths["predicted"] - tenths["won"]).abs().max()
    summarise(
        "calibration",
        f"Over {VALUE_ROUNDS:,} fresh rounds, each tenth of the predicted chance to win is within"
        f" {100 * worst_error:.1f} points of the real share of wins. The Brier score is"
        f" {briers[0]:.3f}, against {briers[1]:.3f} for a table of the 20s, the hammer and the"
        " discs left.",
    )
    is_calibrated = worst_error <= 0.03 and tenths["rounds"].min() >= 2000
    return bool(is_calibrated and briers[0] < briers[1])


def advice() -> bool:
    """Return whether the advised shot beats the best takeout and the best 20.

    Positions and scores are random, and each first shot is followed by the same draws.
    """
    me = cs.Player.level("competitive")
    random = np.random.default_rng(0)
    rows = []
    for _ in range(POSITIONS):
        position = random_position(random, random.integers(3), random.integers(1, 3))
        twenties = (int(random.integers(3)), int(random.integers(3)))
        mine = int(random.integers(1, 5))
        left = mine, mine - int(random.integers(2))
        shots = [cs.advise(position, me, me, twenties, left).best]
        shots += [cs.sweep(position, me, goal, n=2000).best for goal in ("takeout", "twenty")]
        field = Field.of(typical_traits(np.full((PLAYOUTS, 2), 0.55)), Setting(), random)
        set_out(field.rounds, position, twenties, sum(left))
        shares = []
        for shot in shots:
            played = field.rounds.copy()
            played["next_shot"] = astuple(shot)
            field._replace(rounds=played).play()
            shares.append(awards(played, RULES)[:, 0] / 2)
        rows.append(np.array(shares))
    met = True
    findings = []
    for rival, name in ((1, "takeout"), (2, "20")):
        gaps = [shares[0] - shares[rival] for shares in rows]
        overall = mean_of(np.concatenate(gaps), (-1, 1))
        worse = sum(mean_of(gap, (-1, 1)).high < 0 for gap in gaps)
        print(f"Against the best {name}, the worst gap is {min(gap.mean() for gap in gaps):+.1%}.")
        findings.append(
            f"{100 * overall.rate:.1f} ({100 * overall.low:.1f} to {100 * overall.high:.1f}) over"
            f" the best {name}, which is surely better in {worse} of them"
        )
        met &= overall.low > 0 and worse <= 0.05 * POSITIONS
    summarise(
        "advised",
        f"In {POSITIONS} random positions, the advised shot adds to the share of the points, in"
        f" percentage points: {'; and '.join(findings)}.",
    )
    return met


if __name__ == "__main__":
    parts = [part for part in (styles, value, advice) if sys.argv[1:] in ([], [part.__name__])]
    passed = [part() for part in parts]
    sys.exit(int(not all(passed)))
