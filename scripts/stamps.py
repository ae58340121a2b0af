"""Which model made each shipped table.

The script that makes a table stamps it, and a test compares the stamp.

The hole's table is stamped with the code of the 3D model. The others come from self-play, and are
stamped with the shots chosen in some seeded rounds, so that a change which leaves the play as it
was does not call for them to be made again. Only a round's first shots count, since over a whole
round a change in the last digit grows into another game.

One table is for the tests alone. It has outputs of the PyTorch model, and is stamped with the
weights and with that model's code.
"""

import functools
import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

import crokistats as cs
from crokistats.api.seating import as_seating
from crokistats.engine.value.network import Network
from crokistats.engine.value.weights import build_network
from crokistats.game.setting import Setting
from crokistats.players.population import central_population
from crokistats.storage import write_atomically
from crokistats.strategy.rounds import new_rounds
from crokistats.strategy.self_play.playout import AFTER, MEANT, play_out
from crokistats.strategy.styles import BOTH_BEST, BOTH_USUAL, Styles
from crokistats.studies.provenance import code_without_prose

_SCRIPTS = Path(__file__).parent
_PACKAGE = Path(cs.__file__).parent
STAMPS = _SCRIPTS / "stamps.json"
HOLE = _PACKAGE / "engine" / "physics" / "hole.csv"
VALUE = _PACKAGE / "engine" / "value" / "value.npz"
POPULATION = _PACKAGE / "players" / "population.csv"
TWENTIES = _PACKAGE / "fitting" / "ratings" / "twenties.csv"
TRAINED_OUTPUTS = _SCRIPTS.parent / "tests" / "engine" / "reference" / "trained-outputs.npz"

# A stamp of self-play has the first few shots of so many rounds, under each set of rules. Each of
# those shots is chosen from hundreds of tries.
_ROUNDS = 100
_SHOTS = 4
# The value and the population are made over many holes and hands, so neither depends on the fitted
# ones.
_BOARD = cs.Board(hole_forgiveness=0.7)
_PLAYERS = (
    cs.Player(2.2, 0.16, place_sd=0.6, aim_growth=0.2, flub_rate=0.05),
    cs.Player(0.9, 0.07, place_sd=0.2, aim_growth=0.2, flub_rate=0.05),
)


class Recipe(NamedTuple):
    """How a table is made: the `script` to run, and a function that gives what it depends on."""

    script: str
    model: Callable[[], bytes]


def _code_of(*scripts: str) -> bytes:
    return b"".join(code_without_prose((_SCRIPTS / name).read_bytes()) for name in scripts)


def _hole_model() -> bytes:
    sizes = {
        name: size
        for name, size in asdict(cs.Board()).items()
        if name.startswith(("hole_", "disc_"))
    }
    del sizes["disc_restitution"], sizes["disc_friction"]  # The 3D model has only one disc.
    del sizes["hole_forgiveness"]  # The engine applies this to the table.
    return _code_of("hole_model.py", "make_hole_table.py") + json.dumps(sizes).encode()


def _trained_model() -> bytes:
    return VALUE.read_bytes() + _code_of("value_model.py")


def _self_play(*rule_sets: cs.Rules) -> bytes:
    return json.dumps([first_shots(Setting(_BOARD, rules)) for rules in rule_sets]).encode()


def _usual_play(network: Network | None = None) -> bytes:
    shots = first_shots(Setting(_BOARD), BOTH_USUAL, lapse_rate=0.3, network=network)
    return json.dumps(shots).encode()


def _usual_play_untrained() -> bytes:
    """Return the usual style's play with a network of zeros.

    The value is tuned on the population, so the population's stamp must not depend on the value.
    """
    return _usual_play(build_network(cs.Rules(), 0.0, {}))


def _usual_play_of_the_population() -> bytes:
    return _usual_play() + json.dumps([central_population(), asdict(cs.Board())]).encode()


def first_shots(
    setting: Setting,
    styles: Styles = BOTH_BEST,
    lapse_rate: float = 0.0,
    network: Network | None = None,
) -> list[int]:
    """Return the place, aim and speed meant in the first shots of some rounds, in hundredths."""
    seating = as_seating(*_PLAYERS, styles, setting)
    starters = np.zeros(_ROUNDS, int)
    rounds = new_rounds(seating, starters, range(_ROUNDS))
    rounds["stops_early"] = rounds["shots_left"] - _SHOTS
    rounds["lapse_rates"] = lapse_rate
    networks = None if network is None else (network, network)
    log = play_out(rounds, seating.hands(starters), setting, AFTER, networks=networks)
    return list((100 * log[:, :_SHOTS, MEANT:]).round().astype(int).ravel().tolist())


_EVERY_NETWORK = [
    cs.Rules.named(name, doubles=four)
    for name in ("tournament", "classic")
    for four in (False, True)
]

TABLES = {
    HOLE: Recipe("make_hole_table", _hole_model),
    VALUE: Recipe("train_value", functools.partial(_self_play, *_EVERY_NETWORK)),
    TRAINED_OUTPUTS: Recipe("train_value --outputs-only", _trained_model),
    POPULATION: Recipe("fit_population", _usual_play_untrained),
    TWENTIES: Recipe("make_twenties_table", _usual_play_of_the_population),
}


def present_stamp(table: Path) -> dict[str, str]:
    """Return digests of the table as it is, and of the model as it is."""
    contents = {"table": table.read_bytes().replace(b"\r\n", b"\n"), "model": TABLES[table].model()}
    return {name: hashlib.sha256(content).hexdigest()[:12] for name, content in contents.items()}


def stored_stamps() -> dict[str, dict[str, str]]:
    """Return the stamp that each table got when it was made, by its file's name."""
    return dict(json.loads(STAMPS.read_bytes()))


def write_table(table: Path, content: bytes) -> None:
    """Write a table that the present model has just made, and stamp it."""
    write_atomically(table, content)
    stamps = stored_stamps() | {table.name: present_stamp(table)}
    write_atomically(STAMPS, (json.dumps(stamps, indent=2) + "\n").encode())
