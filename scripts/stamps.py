"""Which model made each shipped table. The script that makes a table stamps it, and a test compares the stamp.

The hole's table is stamped with the code of the 3D model. The others come from self-play, and are stamped with the
shots chosen in some seeded rounds, so that a change which leaves the play as it was does not call for them to be made
again. Only a round's first shots count, since over a whole round a change in the last digit grows into another game.
"""

import functools
import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import crokistats as cs
from crokistats.game.round_state import state_in
from crokistats.game.setting import Setting
from crokistats.storage import write_atomically
from crokistats.strategy.rounds import play_on
from crokistats.strategy.seating import Seating
from crokistats.strategy.self_play.playout import AFTER, MEANT
from crokistats.strategy.styles import BOTH_BEST
from crokistats.studies.manifest import code_without_prose

_SCRIPTS, _PACKAGE = Path(__file__).parent, Path(cs.__file__).parent
STAMPS = _SCRIPTS / "stamps.json"
HOLE = _PACKAGE / "engine" / "physics" / "hole.csv"
VALUE = _PACKAGE / "engine" / "value" / "value.npz"
TWENTIES = _PACKAGE / "fitting" / "ratings" / "twenties.csv"
_ROUNDS, _SHOTS = 100, 4  # under each set of rules: 400 shots, each chosen from over a thousand tries
_PLAYERS = (
    cs.Player(2.2, 0.16, place_sd=0.6, aim_growth=0.2, flub_rate=0.05),
    cs.Player(0.9, 0.07, place_sd=0.2, aim_growth=0.2, flub_rate=0.05),
)


def _hole_model() -> bytes:
    code = [code_without_prose((_SCRIPTS / name).read_bytes()) for name in ("hole_model.py", "make_hole_table.py")]
    sizes = {name: size for name, size in asdict(cs.Board()).items() if name.startswith(("hole_", "disc_"))}
    del sizes["disc_restitution"], sizes["disc_friction"]  # the 3D model has one disc
    return b"".join(code) + json.dumps(sizes).encode()


def _self_play(*rule_sets: cs.Rules) -> bytes:
    return json.dumps([first_shots(Setting(rules=rules)) for rules in rule_sets]).encode()


def first_shots(setting: Setting) -> list[int]:
    """Return the place, aim and speed that are meant in the first shots of some rounds, in hundredths."""
    seating, state = Seating.of(*_PLAYERS, BOTH_BEST, setting), state_in("open", (0, 0), None, setting)
    _, log = play_on(seating, state, None, range(_ROUNDS), AFTER, sum(state.discs_left) - _SHOTS)
    return list((100 * log[:, :_SHOTS, MEANT:]).round().astype(int).ravel().tolist())


_EVERY_NETWORK = [cs.Rules.named(name, doubles=four) for name in ("tournament", "classic") for four in (False, True)]

# Each table: the script that makes it, and what it depends on.
TABLES: dict[Path, tuple[str, Callable[[], bytes]]] = {
    HOLE: ("make_hole_table", _hole_model),
    VALUE: ("train_value", functools.partial(_self_play, *_EVERY_NETWORK)),
    TWENTIES: ("make_twenties_table", functools.partial(_self_play, cs.Rules())),
}


def present_stamp(table: Path) -> dict[str, str]:
    """Return digests of the table as it is, and of the model as it is."""
    contents = {"table": table.read_bytes().replace(b"\r\n", b"\n"), "model": TABLES[table][1]()}
    return {name: hashlib.sha256(content).hexdigest()[:12] for name, content in contents.items()}


def stored_stamps() -> dict[str, dict[str, str]]:
    """Return the stamp that each table got when it was made, by its file's name."""
    return dict(json.loads(STAMPS.read_bytes()))


def write_table(table: Path, content: bytes) -> None:
    """Write a table that the present model has just made, and stamp it."""
    write_atomically(table, content)
    stamps = stored_stamps() | {table.name: present_stamp(table)}
    write_atomically(STAMPS, (json.dumps(stamps, indent=2) + "\n").encode())
