"""Train the value networks by self-play, and write crokistats/engine/value/value.npz.

    pip install ".[train]"
    python -m scripts.train_value    # about half an hour on two cores

Run it again after any change to the physics, the player's error or the policy, and then measure the excess of ties in
weights.py again. docs/rounds.md has the method.
"""

import io
import time
from typing import Any

import numpy as np
import torch
from scipy.interpolate import griddata
from scipy.special import expit

import crokistats as cs
from crokistats.engine.value.features import CHANCE_CELLS, LEAD_PER_ROOT, NEARNESS_OF_END
from crokistats.engine.value.network import MARGIN, OUTLOOK, Network
from crokistats.engine.value.weights import build_network, network_for, network_name
from crokistats.game.primitives import TWENTY_POINTS
from crokistats.strategy.played_out import theirs_as_mine
from crokistats.strategy.self_play.playout import AFTER, DESCRIBED, EXPECTED, WHOLE_LOG
from scripts import stamps
from scripts.self_play_fields import play_among, random_keys, rounds_among, scatter
from scripts.value_model import Layers, ValueModel

SEED = 0
BOARD = cs.Board()
# The boards, and the share of the rounds that is played on each.
BOARDS = {
    BOARD: 0.6,
    cs.Board(friction=0.015): 0.08,
    cs.Board(friction=0.055): 0.08,
    cs.Board.named("slow"): 0.18,
    cs.Board.named("slow", friction=0.15): 0.06,
}
# The rules, and the rounds in each generation. Each network starts from the first, which gets the most.
PLAN = [
    (cs.Rules.named("tournament"), (3_000, 7_000, 15_000, 35_000, 60_000)),
    (cs.Rules.named("classic"), (3_000, 12_000)),
    (cs.Rules.named("tournament", doubles=True), (5_000, 15_000)),
    (cs.Rules.named("classic", doubles=True), (3_000, 8_000)),
]
SCATTERED = 0.35  # the share of rounds that start from a random position, for what self-play seldom meets
UNUSUAL = 0.3  # the share of rounds whose players may be of any skill at all
CARRY = 0.8  # the lambda of TD(lambda)
LEAST_STEPS, STEPS_PER_ROUND = 5_000, 0.4


def chance_table() -> Any:
    """A competitive player's best takeout and best 20 against a lone disc, on the network's grid."""
    spacing, cells = BOARD.shooting_radius / CHANCE_CELLS, CHANCE_CELLS
    towards, aside = spacing * np.mgrid[-cells : cells + 1, : cells + 1]
    maps = [
        cs.board_map(cs.Player.level("competitive"), goal, spacing=spacing, seed=SEED).table
        for goal in ("takeout", "twenty")
    ]
    return np.dstack([griddata(table[["x", "y"]], table["rate"], (aside, -towards), "nearest") for table in maps])


def random_skills(count: int, random: np.random.Generator) -> Any:
    """Rows of four open-20 rates. Most are of club players who are fairly matched, and every pairing is seen."""
    is_unusual = random.random((count, 1)) < UNUSUAL
    middles = np.where(is_unusual, random.uniform(-4.6, 4.6, (count, 1)), random.uniform(-1.1, 1.4, (count, 1)))
    gaps = random.uniform(0, 1, (count, 1)) ** 2 * np.where(is_unusual, 2.5, 1.2)
    return expit(middles + gaps * random.normal(0, 1, (count, 4)))


def played(
    rules: cs.Rules, board: cs.Board, network: Network, count: int, random: np.random.Generator
) -> tuple[Any, Any]:
    """The features after every shot but each round's last, and the outlook that each turned out to have."""
    rounds = rounds_among(random_keys(random, count), random_skills(count, random), rules)
    for this in rounds[: round(SCATTERED * count)]:
        scatter(this, random)
    log = play_among(rounds, rules, WHOLE_LOG, (network, network), board)

    # A position's target is what the next shot was expected to lead to, corrected by how the outlook after it
    # fared in turn. So the luck of each single shot cancels, and far fewer rounds are needed.
    after, expected = (log[..., column : column + len(OUTLOOK)] for column in (AFTER, EXPECTED))
    targets = after.copy()
    has_next = np.arange(log.shape[1]) < rounds["shots_left"][:, None] - 1
    for turn in range(log.shape[1] - 2, -1, -1):
        theirs = expected[:, turn + 1] + CARRY * (targets[:, turn + 1] - after[:, turn + 1])
        mine = theirs_as_mine(theirs)
        targets[has_next[:, turn], turn] = mine[has_next[:, turn]]
    features, targets = log[has_next][:, DESCRIBED:], targets[has_next]
    lead = features[:, LEAD_PER_ROOT] / features[:, NEARNESS_OF_END]
    targets[:, MARGIN] = targets[:, MARGIN] / TWENTY_POINTS - lead
    return features.astype(np.float32), targets.astype(np.float32)


def train(
    rules: cs.Rules, generations: tuple[int, ...], chances: Any, layers: Layers | None, random: np.random.Generator
) -> Layers:
    """Each generation plays with the latest network, which is then fitted to its rounds and the previous one's."""
    model = ValueModel(layers)
    earlier: list[tuple[Any, Any]] = []
    for count in generations:
        start, network = time.perf_counter(), build_network(rules, chances, model.layers())
        fresh = [played(rules, board, network, round(share * count), random) for board, share in BOARDS.items()]
        miss = np.sqrt(np.mean((model.outlooks(fresh[0][0]) - fresh[0][1]) ** 2, axis=0))
        features, targets = map(np.concatenate, zip(*earlier, *fresh, strict=True))
        model.fit(features, targets, LEAST_STEPS + round(STEPS_PER_ROUND * count), 1 if rules.by_difference else 0.2)
        earlier, seconds = fresh, time.perf_counter() - start
        print(f"{network_name(rules)}: {count} rounds, off by {miss.round(3)}, {seconds:.0f} s", flush=True)
    return model.layers()


if __name__ == "__main__":
    torch.manual_seed(SEED)
    random, stored = np.random.default_rng(SEED), {"chances": chance_table().astype(np.float32)}
    first = None
    for rules, generations in PLAN:
        trained = train(rules, generations, stored["chances"], first, random)
        stored |= {f"{network_name(rules)}.{name}": values for name, values in trained.items()}
        first = first or trained
    content = io.BytesIO()
    np.savez_compressed(content, **stored)
    network_for.cache_clear()  # the stamp is made with the new networks
    stamps.write_table(stamps.VALUE, content.getvalue())
