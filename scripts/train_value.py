"""Train the value networks by self-play, and write crokistats/engine/value/value.npz.

    python -m scripts.train_value    # about 20 minutes on two cores

Run it again after any change to the physics, the player's error or the policy. docs/rounds.md has the method.
"""

import io
import itertools
import time
from typing import Any

import numpy as np
from scipy.interpolate import griddata

import crokistats as cs
from crokistats.engine.value.network import (
    CHANCE_CELLS,
    FEATURES,
    LEAD_PER_ROOT,
    LOSS,
    MARGIN,
    NARROW,
    NEARNESS_OF_END,
    OUTLOOK,
    TIE,
    WIDE,
    WIN,
    Network,
)
from crokistats.engine.value.weights import LAYERS, build_network, network_for, network_name
from crokistats.game.primitives import TWENTY_POINTS
from crokistats.strategy.self_play.playout import AFTER, DESCRIBED, EXPECTED, WHOLE_LOG
from scripts import stamps
from scripts.self_play_fields import play_among, random_keys, rounds_among, scatter

Layers = dict[str, Any]

SEED = 0
BOARD = cs.Board()
# The rules, and the rounds in each generation. Each network starts from the first, which gets the most.
PLAN = [
    (cs.Rules.named("tournament"), (3_000, 6_000, 10_000, 16_000, 24_000)),
    (cs.Rules.named("classic"), (3_000, 7_000)),
    (cs.Rules.named("tournament", doubles=True), (4_000, 9_000)),
    (cs.Rules.named("classic", doubles=True), (3_000, 6_000)),
]
SCATTERED = 0.3  # the share of rounds that start from a random position, for what self-play seldom meets
CARRY = 0.9  # the lambda of TD(lambda)
STEPS_PER_ROUND, BATCH, RATE, DECAY = 1.2, 512, 3e-3, 0.02


def chance_table() -> Any:
    """A competitive player's best takeout and best 20 against a lone disc, on the network's grid."""
    spacing, cells = BOARD.shooting_radius / CHANCE_CELLS, CHANCE_CELLS
    towards, aside = spacing * np.mgrid[-cells : cells + 1, : cells + 1]
    maps = [
        cs.board_map(cs.Player.level("competitive"), goal, spacing=spacing, seed=SEED).table
        for goal in ("takeout", "twenty")
    ]
    return np.dstack([griddata(table[["x", "y"]], table["rate"], (aside, -towards), "nearest") for table in maps])


def played(rules: cs.Rules, network: Network, count: int, random: np.random.Generator) -> tuple[Any, Any]:
    """The features after every shot but each round's last, and the outlook that each turned out to have."""
    # Most opponents are fairly matched, and every pairing is seen.
    keys, skills = random_keys(random, count), random.uniform(0.25, 0.8, (count, 1))
    skills = skills + random.normal(0, 1, (count, 4)) * random.uniform(0, 0.22, (count, 1))
    rounds = rounds_among(keys, skills, rules)
    for this in rounds[: round(SCATTERED * count)]:
        scatter(this, random)
    log = play_among(rounds, rules, WHOLE_LOG, network)

    # A position's target is what the next shot was expected to lead to, corrected by how the outlook after it
    # fared in turn. So the luck of each single shot cancels, and far fewer rounds are needed.
    after, expected = (log[..., column : column + len(OUTLOOK)] for column in (AFTER, EXPECTED))
    targets = after.copy()
    has_next = np.arange(log.shape[1]) < rounds["shots_left"][:, None] - 1
    for turn in range(log.shape[1] - 2, -1, -1):
        theirs = expected[:, turn + 1] + CARRY * (targets[:, turn + 1] - after[:, turn + 1])
        mine = theirs[:, [LOSS, TIE, WIN, MARGIN]] * (1, 1, 1, -1)
        targets[has_next[:, turn], turn] = mine[has_next[:, turn]]
    features, targets = log[has_next][:, DESCRIBED:], targets[has_next]
    lead = features[:, LEAD_PER_ROOT] / features[:, NEARNESS_OF_END]
    targets[:, MARGIN] = targets[:, MARGIN] / TWENTY_POINTS - lead
    return features.astype(np.float32), targets.astype(np.float32)


def first_layers(random: np.random.Generator) -> Layers:
    """The last layer is zero, so that the first generation plays for points."""
    layers = {}
    sizes = itertools.pairwise((FEATURES, WIDE, NARROW, len(OUTLOOK)))
    for depth, (before, after) in enumerate(sizes, start=1):
        layers[f"weights_{depth}"] = np.float32(depth < 3) * random.normal(0, before**-0.5, (before, after)).astype(
            np.float32
        )
        layers[f"biases_{depth}"] = np.zeros(after, np.float32)
    return layers


def forward(layers: Layers, features: Any) -> list[Any]:
    """Each layer's levels. The last holds the three chances, and the change in the lead in 20s."""
    levels = [features]
    for depth in (1, 2):
        levels.append(np.maximum(levels[-1] @ layers[f"weights_{depth}"] + layers[f"biases_{depth}"], 0))
    out = levels[-1] @ layers["weights_3"] + layers["biases_3"]
    logits = out[:, :3] + features[:, [LEAD_PER_ROOT]] * np.array([1, 0, -1], np.float32)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    out[:, :3] = odds / odds.sum(axis=1, keepdims=True)
    return [*levels, out]


def fit(
    layers: Layers, features: Any, targets: Any, steps: int, margin_weight: float, random: np.random.Generator
) -> None:
    """AdamW on the cross-entropy of the chances and the squared error of the margin."""
    means, squares = ({name: np.zeros_like(layers[name]) for name in LAYERS} for _ in range(2))
    for step in range(1, steps + 1):
        batch = random.integers(len(features), size=BATCH)
        *levels, out = forward(layers, features[batch])
        error = (out - targets[batch]) * np.array([1, 1, 1, margin_weight], np.float32) / BATCH
        rate = RATE * min(step / 200, 1 - step / steps)
        for depth in (3, 2, 1):
            gradients = {f"weights_{depth}": levels[depth - 1].T @ error, f"biases_{depth}": error.sum(axis=0)}
            error = (error @ layers[f"weights_{depth}"].T) * (levels[depth - 1] > 0)
            for name, gradient in gradients.items():
                means[name] += 0.1 * (gradient - means[name])
                squares[name] += 0.01 * (gradient**2 - squares[name])
                layers[name] -= rate * (means[name] / (np.sqrt(squares[name]) + 1e-8) + DECAY * layers[name])


def train(
    rules: cs.Rules, generations: tuple[int, ...], chances: Any, layers: Layers, random: np.random.Generator
) -> Layers:
    layers, recent = {name: values.copy() for name, values in layers.items()}, []
    for count in generations:
        start = time.perf_counter()
        recent.append(played(rules, build_network(rules, chances, layers), count, random))
        fresh, its_targets = recent[-1]
        miss = np.sqrt(((forward(layers, fresh)[-1] - its_targets) ** 2).mean(axis=0))
        features, targets = map(np.concatenate, zip(*recent[-2:], strict=True))
        fit(
            layers,
            features,
            targets,
            10_000 + round(STEPS_PER_ROUND * count),
            1 if rules.by_difference else 0.2,
            random,
        )
        print(
            f"{network_name(rules)}: {count} rounds, off by {miss.round(3)}, {time.perf_counter() - start:.0f} s",
            flush=True,
        )
    return layers


if __name__ == "__main__":
    random, stored = np.random.default_rng(SEED), {"chances": chance_table().astype(np.float32)}
    start = first_layers(random)
    for index, (rules, generations) in enumerate(PLAN):
        trained = train(rules, generations, stored["chances"], start, random)
        stored |= {f"{network_name(rules)}.{name}": trained[name] for name in LAYERS}
        start = start if index else trained
    content = io.BytesIO()
    np.savez_compressed(content, **stored)
    network_for.cache_clear()  # the stamp is made with the new networks
    stamps.write_table(stamps.VALUE, content.getvalue())
