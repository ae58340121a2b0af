"""The value at the start of a round, beside self-play.

Exits 1 if it is anywhere over 0.7 points off.

The value is the network's own, as it expects the first shot to leave the round. Self-play's result
has a control variate, which leaves its mean as it was. It takes about five minutes on two cores.
"""

import sys

import numpy as np

import crokistats as cs
from benchmarks import manual
from crokistats.analysis.statistics.intervals import Z
from crokistats.api.seating import as_seating
from crokistats.engine.value.network import TIE
from crokistats.game.round_state import RoundState
from crokistats.game.setting import Setting
from crokistats.strategy.played_out import chance_of, rollouts
from crokistats.strategy.styles import BOTH_BEST

ROUNDS = 8_000
MOST_ERROR = 0.007
SINGLES = cs.Rules()
DOUBLES = cs.Rules(doubles=True)
CLASSIC = cs.Rules.named("classic")
FINE_TOUCH = "75%, takeouts 60%"
FIRM_HAND = "35%, takeouts 90%"
# The starter, the hammer and the rules.
CASES = [
    ("35%", "35%", SINGLES),
    ("55%", "55%", SINGLES),
    ("75%", "75%", SINGLES),
    ("45%", "65%", SINGLES),
    (FINE_TOUCH, "60%", SINGLES),
    ("60%", FINE_TOUCH, SINGLES),
    (FIRM_HAND, "50%", SINGLES),
    ("50%", FIRM_HAND, SINGLES),
    ("55%", "55%", DOUBLES),
    ("55%", "55%", CLASSIC),
]


def compared(first: str, hammer: str, rules: cs.Rules) -> tuple[list[str], float]:
    """Return one case's row of the table, and the value's error in the hammer's share."""
    seating = as_seating(first, hammer, BOTH_BEST, Setting(rules=rules))
    state = RoundState("open", rules=rules)
    keys = [seating.setting.key(first, hammer, k) for k in range(ROUNDS)]
    played, valued = rollouts(seating, state, None, keys, sum(state.discs_left))
    shares = 1 - chance_of(played.T)
    value = 1 - chance_of(valued.mean(axis=0))
    game = {SINGLES: "singles", DOUBLES: "doubles", CLASSIC: "classic"}[rules]
    cells = [f"{value:.1%}", f"{shares.mean():.1%} ± {100 * Z * shares.std() / ROUNDS**0.5:.1f}"]
    ties = [f"{probabilities[:, TIE].mean():.1%}" for probabilities in (valued, played)]
    return [first, hammer, game, *cells, *ties], float(value - shares.mean())


if __name__ == "__main__":
    rows, errors = zip(*(compared(*case) for case in CASES), strict=True)
    header = [
        "Starter",
        "Hammer",
        "Game",
        "The hammer's share: value",
        "Self-play",
        "Ties: value",
        "Self-play",
    ]
    print(manual.table(header, rows))
    first, hammer, game, valued, played, *_ = rows[np.abs(errors).argmax()]
    manual.summarise(
        "value",
        f"Of {len(CASES)} pairings with {ROUNDS:,} rounds each, it is furthest out for “{first}”"
        f" against “{hammer}” in {game}. It gives the hammer {valued} of the points, and self-play"
        f" gives {played}.",
    )
    sys.exit(int(np.abs(errors).max() > MOST_ERROR))
