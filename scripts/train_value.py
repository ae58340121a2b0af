"""Train the value networks by self-play, and write crokistats/engine/value/value.npz.

    pip install ".[train]"
    python -m scripts.train_value                  # tune the shipped networks
    python -m scripts.train_value points_doubles   # tune only those that are named
    python -m scripts.train_value --afresh         # learn from nothing first, as new features need
    python -m scripts.train_value --outputs-only   # train nothing

Tuning takes an hour on two cores, and learning from nothing takes half an hour more. Run it after
any change to the physics, the population or the policy. docs/rounds.md has the method.

Every run also stores some outputs of the PyTorch model beside the tests, which hold the compiled
network to them without needing PyTorch.
"""

import argparse
import io
import time
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy.interpolate import griddata

import crokistats as cs
from crokistats.engine.layout import Floats, Singles
from crokistats.engine.value.features import CHANCE_CELLS, LEAD_PER_ROOT, NEARNESS_OF_END
from crokistats.engine.value.network import MARGIN, OUTCOME_FIELDS, Network
from crokistats.engine.value.weights import build_network, layers_in, network_for, network_name
from crokistats.game.primitives import TWENTY_POINTS
from crokistats.game.setting import Setting
from crokistats.players.population import Traits, central_population
from crokistats.strategy.played_out import theirs_as_mine
from crokistats.strategy.self_play.playout import AFTER, DESCRIBED, EXPECTED, WHOLE_LOG
from scripts import stamps
from scripts.self_play_fields import Field, scatter
from scripts.value_model import Layers, ValueModel

SEED = 0
BOARD = cs.Board()
# The boards, and the share of the rounds that is played on each.
BOARDS = {
    BOARD: 0.5,
    cs.Board(hole_forgiveness=0.35): 0.06,
    cs.Board(hole_forgiveness=0.55): 0.08,
    cs.Board(hole_forgiveness=1.0): 0.04,
    cs.Board(friction=0.015): 0.06,
    cs.Board(friction=0.055): 0.06,
    cs.Board(friction=0.1): 0.04,
    cs.Board.named("slow"): 0.12,
    cs.Board.named("slow", friction=0.15): 0.04,
}
# The first network learns from nothing, in generations of so many rounds.
FIRST = cs.Rules.named("tournament")
FIRST_GENERATIONS = (3_000, 6_000, 12_000, 40_000, 70_000)
# Then each network is tuned from the first, at a lower rate, on rounds that also have hands far
# from the usual.
TUNING = {
    FIRST: (180_000, 135_000),
    cs.Rules.named("classic"): (5_000, 16_000),
    cs.Rules.named("tournament", doubles=True): (6_000, 24_000),
    cs.Rules.named("classic", doubles=True): (4_000, 9_000),
}
RATE = 5e-3
TUNING_RATE = 2e-3
# This share of the rounds starts from a random position, to show what self-play seldom meets.
SCATTERED = 0.3
# In this share of the rounds, the players may be of any skill at all.
UNUSUAL = 0.25
# The widest spreads of a trait within a round, in the population's standard deviations.
BALANCE_REACH = 2.5
FIRM_REACH = 2.5
TUNING_FIRM_REACH = 5.5
# A count of takeouts may show a far worse firm aim still. This share of the players has such an
# aim, between so many standard deviations.
SHAKY = 0.3
SHAKY_SCORES = (3.0, 10.0)
# The position after a round's first shot counts so many times. It is at the edge of the data, and
# would otherwise fit worst.
OPENING_WEIGHT = 5
LEAST_STEPS = 4_000
STEPS_PER_ROUND = 0.45
# For the tests, each network's outputs are stored for so many positions, out of so many rounds.
CHECKED_POSITIONS = 128
CHECKED_ROUNDS = 40


class Examples(NamedTuple):
    """Positions to learn from, a row for each: the network's inputs, and what it should give."""

    features: Singles
    targets: Singles


def chance_table() -> Any:
    """Return a competitive player's best takeout and best 20 against a lone disc, on a grid."""
    cells = CHANCE_CELLS
    spacing = BOARD.shooting_radius / cells
    towards, aside = spacing * np.mgrid[-cells : cells + 1, : cells + 1]
    player = cs.Player.level("competitive")

    def chances(goal: str) -> Any:
        table = cs.board_map(player, goal, spacing=spacing, seed=SEED).table
        return griddata(table[["x", "y"]], table["rate"], (aside, -towards), "nearest")

    return np.dstack([chances("takeout"), chances("twenty")])


def random_traits(count: int, firm_reach: float, random: np.random.Generator) -> Traits:
    """Return the traits of four players for each of `count` rounds.

    Most are club players who are fairly matched, but every pairing is seen. Their firm aim and
    their balance are spread more widely than the population's, so that the value knows its edges.
    """
    by_round = (count, 1)
    is_unusual = random.random(by_round) < UNUSUAL
    any_level = random.uniform(-4.6, 4.6, by_round)
    club_level = random.uniform(-1.1, 1.4, by_round)
    level = np.where(is_unusual, any_level, club_level)
    mismatch = random.uniform(0, 1, by_round) ** 2 * np.where(is_unusual, 2.5, 1.2)
    touch = (level + mismatch * random.normal(0, 1, (count, 4))).clip(-4.6, 4.6)
    spread = random.uniform(0, 1, by_round)
    firm_score, balance_score = spread * random.standard_normal((2, count, 4))
    is_shaky = random.random((count, 4)) < SHAKY
    shaky_score = random.uniform(*SHAKY_SCORES, (count, 4))
    firm_score = np.where(is_shaky, shaky_score, firm_reach * firm_score)
    return central_population().traits(touch, firm_score, BALANCE_REACH * balance_score)


def play_examples(
    setting: Setting, network: Network, count: int, firm_reach: float, random: np.random.Generator
) -> Examples:
    """Play `count` rounds, and return an example for every shot but each round's last."""
    field = Field.of(random_traits(count, firm_reach, random), setting, random)
    scattered = round(SCATTERED * count)
    for this in field.rounds[:scattered]:
        scatter(this, random)
    log = field.play(WHOLE_LOG, (network, network))

    has_next = np.arange(log.shape[1]) < field.rounds["shots_left"][:, None] - 1
    copies = has_next.astype(int)
    copies[scattered:, 0] = OPENING_WEIGHT
    features = log[..., DESCRIBED:][has_next].repeat(copies[has_next], axis=0)
    targets = targets_of(log, has_next)[has_next].repeat(copies[has_next], axis=0)

    # The network gives the change in the lead, and counts it in 20s.
    lead = features[:, LEAD_PER_ROOT] / features[:, NEARNESS_OF_END]
    targets[:, MARGIN] = targets[:, MARGIN] / TWENTY_POINTS - lead
    return Examples(features.astype(np.float32), targets.astype(np.float32))


def targets_of(log: Floats, has_next: Any) -> Floats:
    """Return the outcome probabilities to learn for the position after each turn of a log.

    They are the round's result, less the luck of each later shot. A shot's luck is the value after
    it, less what was expected of it. That control variate takes out most of the noise, and leaves
    no bias of the network's.
    """
    after = log[..., AFTER : AFTER + len(OUTCOME_FIELDS)]
    expected = log[..., EXPECTED : EXPECTED + len(OUTCOME_FIELDS)]
    targets = after.copy()
    for turn in reversed(range(log.shape[1] - 1)):
        theirs = expected[:, turn + 1] + targets[:, turn + 1] - after[:, turn + 1]
        goes_on = has_next[:, turn]
        targets[goes_on, turn] = theirs_as_mine(theirs)[goes_on]
    return targets


def train(
    rules: cs.Rules, generations: tuple[int, ...], chances: Any, layers: Layers | None
) -> dict[str, Any]:
    """Return a network's arrays, named as they are stored, after some generations of training.

    It starts from `layers`, or afresh if there are none. Each generation plays with the latest
    network, which is then fitted to its rounds and to those of the generation before.
    """
    torch.manual_seed(SEED)
    model = ValueModel(layers)
    random = np.random.default_rng([SEED, list(TUNING).index(rules)])
    firm_reach = TUNING_FIRM_REACH if layers else FIRM_REACH
    rate = TUNING_RATE if layers else RATE
    margin_weight = 1 if rules.by_difference else 0.2
    earlier: list[Examples] = []
    for count in generations:
        start = time.perf_counter()
        before = model.layers()
        network = build_network(rules, chances, before)
        fresh = [
            play_examples(Setting(board, rules), network, round(share * count), firm_reach, random)
            for board, share in BOARDS.items()
        ]
        on_default_board = fresh[0]
        misses = model.predict(on_default_board.features) - on_default_board.targets
        rms_miss = np.sqrt(np.mean(misses**2, axis=0)).round(3)

        features = np.concatenate([examples.features for examples in earlier + fresh])
        targets = np.concatenate([examples.targets for examples in earlier + fresh])
        steps = LEAST_STEPS + round(STEPS_PER_ROUND * count)
        model.fit(features, targets, steps, margin_weight, rate)
        earlier = fresh
        seconds = time.perf_counter() - start
        report = f"{network_name(rules)}: {count} rounds, off by {rms_miss}, {seconds:.0f} s"
        print(report, flush=True)
    trained = model.layers()
    if layers and rules == FIRST:
        # Each fit leaves its own errors of half a point, which the mean of two partly cancels.
        trained = {name: (before[name] + values) / 2 for name, values in trained.items()}
    return {f"{network_name(rules)}.{name}": values for name, values in trained.items()}


def trained_outputs(stored: dict[str, Any]) -> dict[str, Any]:
    """Return the features of some positions for each network, and what PyTorch makes of them."""
    random = np.random.default_rng(SEED)
    arrays = {}
    for rules in TUNING:
        layers = layers_in(stored, rules)
        network = build_network(rules, stored["chances"], layers)
        examples = play_examples(Setting(rules=rules), network, CHECKED_ROUNDS, FIRM_REACH, random)
        features = random.choice(examples.features, CHECKED_POSITIONS, replace=False)
        arrays[f"{network_name(rules)}.features"] = features
        arrays[f"{network_name(rules)}.outputs"] = ValueModel(layers).predict(features)
    return arrays


def as_npz(arrays: dict[str, Any]) -> bytes:
    """Return the content of a compressed NumPy file with these arrays."""
    content = io.BytesIO()
    np.savez_compressed(content, **arrays)
    return content.getvalue()


def retrain(stored: dict[str, Any], names: list[str], afresh: bool) -> None:
    """Train the networks of these names, or all, in `stored`. The others keep their weights."""
    if afresh:
        stored["chances"] = chance_table().astype(np.float32)
        stored |= train(FIRST, FIRST_GENERATIONS, stored["chances"], None)
    for rules, generations in TUNING.items():
        if not names or network_name(rules) in names:
            stored |= train(rules, generations, stored["chances"], layers_in(stored, FIRST))


def main(names: list[str], afresh: bool, outputs_only: bool) -> None:
    """Train and write the networks, and then write the outputs that the tests check them by."""
    with np.load(stamps.VALUE) as shipped:
        stored = dict(shipped)
    if not outputs_only:
        retrain(stored, names, afresh)
        network_for.cache_clear()  # The stamp must be made with the new networks.
        stamps.write_table(stamps.VALUE, as_npz(stored))
    stamps.write_table(stamps.TRAINED_OUTPUTS, as_npz(trained_outputs(stored)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NETWORK")
    parser.add_argument("--afresh", action="store_true")
    parser.add_argument("--outputs-only", action="store_true")
    main(**vars(parser.parse_args()))
