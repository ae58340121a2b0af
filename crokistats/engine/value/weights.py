"""The shipped value networks: one for each way to score, in singles and in doubles."""

import functools
from collections.abc import Mapping
from importlib import resources
from typing import Any

import numpy as np

from crokistats.engine.layout import Floats, Ints, Singles, blank
from crokistats.engine.value.features import CHANCE_CELLS, TAKEOUT_CHANCE
from crokistats.engine.value.network import Network
from crokistats.game.clock import point_at, read_clock
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting

LAYERS = (
    *("weights_1", "biases_1", "weights_2", "biases_2", "weights_3", "biases_3"),
    *("turn_weights_1", "turn_biases_1", "turn_weights_2"),
)
# The networks were trained on these ranges, and a hand outside one is valued as if at its end.
# The first is of open-20 rates. The second is of the errors of firm aim and of weight, as multiples
# of a middling player's.
TRAINED_SKILLS = (0.01, 0.99)
TRAINED_ERRORS = (0.05, 12.0)


def network_name(rules: Rules) -> str:
    """Return the name of the network for these rules in value.npz, such as "points_singles"."""
    return f"{rules.scoring}_{'doubles' if rules.doubles else 'singles'}"


def build_network(rules: Rules, chances: Any, layers: Mapping[str, Any]) -> Network:
    """Return a `Network` for these rules, from its `chances` and its arrays named in `LAYERS`."""
    network: Network = blank(Network)
    network.by_difference = rules.by_difference
    network.doubles = rules.doubles
    network.chances[:] = chances
    for name, values in layers.items():
        getattr(network, name)[:] = values
    return network


def layers_in(stored: Mapping[str, Any], rules: Rules) -> dict[str, Any]:
    """Return the layers of the network for these rules, from the arrays of value.npz."""
    return {name: stored[f"{network_name(rules)}.{name}"] for name in LAYERS}


@functools.lru_cache(maxsize=16)
def network_for(rules: Rules) -> Network:
    """Return the shipped value network for these rules."""
    path = resources.files("crokistats.engine.value").joinpath("value.npz")
    with path.open("rb") as file, np.load(file) as stored:
        return build_network(rules, stored["chances"], layers_in(stored, rules))


def takeout_chances(x: Floats, y: Floats, setting: Setting) -> Floats:
    """Return a competitive next shooter's best chance to take out a lone disc at each point.

    It is NaN where x is NaN.
    """
    seat = complex(*point_at(read_clock(setting.rules.opposing_seats[0]), 1))
    # Dividing by the seat turns the board, so that the real part runs towards the shooter.
    cells = np.nan_to_num(x + 1j * y) / seat * CHANCE_CELLS / setting.board.shooting_radius
    table = network_for(setting.rules).chances[..., TAKEOUT_CHANCE]
    chances = bilinear(table, cells.real + CHANCE_CELLS, np.abs(cells.imag))
    return np.where(np.isnan(x), np.nan, chances.astype(float))


def bilinear(table: Singles, rows: Floats, columns: Floats) -> Singles:
    """Return a table's values at fractional indexes. Beyond an edge, it has that edge's values."""
    top, down = _cell_and_fraction(rows, table.shape[0])
    left, across = _cell_and_fraction(columns, table.shape[1])
    values = table[top, left] * (1 - down) * (1 - across)
    values += table[top, left + 1] * (1 - down) * across
    values += table[top + 1, left] * down * (1 - across)
    values += table[top + 1, left + 1] * down * across
    return np.asarray(values, np.float32)


def _cell_and_fraction(indexes: Floats, size: int) -> tuple[Ints, Floats]:
    """Return the cell that each index is in, on an axis of `size` points, and how far into it."""
    inside = np.clip(indexes, 0, size - 1)
    cells = np.minimum(inside.astype(np.int64), size - 2)
    return cells, inside - cells
