"""The shipped value against an earlier one, at equal skill. Exits 1 if it takes under half of the points.

git show REVISION:crokistats/engine/value/value.npz > earlier.npz
python -m benchmarks.value earlier.npz
"""

import sys

import numpy as np

import crokistats as cs
from crokistats.analysis.statistics.intervals import mean_of
from crokistats.engine.value.weights import network_for, network_in
from crokistats.strategy.rounds import awards
from scripts.self_play_fields import play_among, random_keys, rounds_among

RULES, ROUNDS = cs.Rules(), 20_000
SKILLS = (0.05, 0.95)  # both sides of a round share an open-20 rate, drawn evenly from these


if __name__ == "__main__":
    with np.load(sys.argv[1]) as stored:
        networks = network_for(RULES), network_in(stored, RULES)
    random, shares = np.random.default_rng(7), []
    skills = random.uniform(*SKILLS, (ROUNDS // 2, 1)).repeat(4, axis=1)
    keys = random_keys(random, ROUNDS // 2)
    for side in (0, 1):  # each round is played twice on the same draws, with the sides exchanged
        rounds = rounds_among(keys, skills, RULES)
        play_among(rounds, RULES, networks=(networks[side], networks[1 - side]))
        shares.append(awards(rounds, RULES)[:, side] / 2)
    pairs = np.mean(shares, axis=0)
    for low, high in (SKILLS, (0.05, 0.35), (0.35, 0.75), (0.75, 0.95)):
        share = mean_of(pairs[(low <= skills[:, 0]) & (skills[:, 0] < high)], (0, 1))
        print(
            f"Players of {low:.0%} to {high:.0%}: {share.rate:.1%} of the points ({share.low:.1%} to {share.high:.1%})"
        )
    sys.exit(int(pairs.mean() < 0.5))
