"""Makes the table of 20s a round by the two players' open-20 rates, from self-play: about 20,000 rounds.

python -m scripts.make_twenties_table
"""

import itertools

import numpy as np
import pandas as pd

import crokistats as cs
from scripts import stamps

PERCENTS = range(10, 91, 10)
ROUNDS = 250  # for each pair, with each of the two starting


def twenties(first: int, hammer: int) -> pd.DataFrame:
    players = cs.Player.from_open_twenty(first / 100), cs.Player.from_open_twenty(hammer / 100)
    return cs.play_rounds(*players, n=ROUNDS, seed=100 * first + hammer)[["first_twenties", "hammer_twenties"]]


def main() -> None:
    played = {pair: twenties(*pair).to_numpy() for pair in itertools.product(PERCENTS, PERCENTS)}
    rows = []
    for mine, theirs in played:
        rounds = np.vstack([played[mine, theirs], played[theirs, mine][:, ::-1]])
        variance, covariance = np.cov(rounds.T)[0]
        count = ROUNDS if mine == theirs else 2 * ROUNDS  # between equals, each round is seen from both seats
        rows.append((mine / 100, theirs / 100, count, rounds[:, 0].mean(), variance, covariance))
    table = pd.DataFrame(rows, columns=["rate", "opponent_rate", "rounds", "mean", "variance", "covariance"])
    heading = "# Format 1. 20s in a singles round of 8 discs each, made by scripts/make_twenties_table.py\n"
    stamps.write_table(stamps.TWENTIES, (heading + table.round(4).to_csv(index=False, lineterminator="\n")).encode())


if __name__ == "__main__":
    main()
