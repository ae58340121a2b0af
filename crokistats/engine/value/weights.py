"""The shipped value networks: one for each way to score, in singles and in doubles."""

import functools
from collections.abc import Mapping
from importlib import resources
from typing import Any

import numpy as np

from crokistats.engine.layout import blank
from crokistats.engine.value.network import Network
from crokistats.game.rules import Rules

LAYERS = ("weights_1", "biases_1", "weights_2", "biases_2", "weights_3", "biases_3")
TRAINED_SKILLS = (0.15, 0.9)  # a player outside these open-20 rates is valued as one at the nearer end


def network_name(rules: Rules) -> str:
    """Return the name under which value.npz stores the network for these rules, such as "points_singles"."""
    return f"{rules.scoring}_{'doubles' if rules.doubles else 'singles'}"


def build_network(rules: Rules, chances: Any, layers: Mapping[str, Any]) -> Network:
    """Return a `Network` record for these rules, from its table of `chances` and its arrays, named as in `LAYERS`."""
    network: Network = blank(Network)
    network.by_difference, network.doubles = rules.by_difference, rules.doubles
    network.chances[:] = chances
    for name, values in layers.items():
        getattr(network, name)[:] = values
    return network


@functools.lru_cache(maxsize=16)
def network_for(rules: Rules) -> Network:
    """Return the shipped value network for these rules."""
    with resources.files("crokistats.engine.value").joinpath("value.npz").open("rb") as file, np.load(file) as stored:
        return build_network(
            rules, stored["chances"], {name: stored[f"{network_name(rules)}.{name}"] for name in LAYERS}
        )
