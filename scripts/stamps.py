"""Which model made each shipped table. The script that makes a table stamps it, and a test compares the stamp.

The hole's table is stamped with the code of the 3D model. The others come from self-play, and are stamped with how
some seeded rounds end, so that a change which leaves the play as it was does not call for them to be made again.
"""

import functools
import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import crokistats as cs
from crokistats.storage import write_atomically
from crokistats.studies.manifest import code_without_prose

_SCRIPTS, _PACKAGE = Path(__file__).parent, Path(cs.__file__).parent
STAMPS = _SCRIPTS / "stamps.json"
HOLE = _PACKAGE / "engine" / "physics" / "hole.csv"
VALUE = _PACKAGE / "engine" / "value" / "value.npz"
TWENTIES = _PACKAGE / "fitting" / "ratings" / "twenties.csv"
_ROUNDS = 24  # under each set of rules: 400 shots or more, each chosen from over a thousand tries


def _hole_model() -> bytes:
    code = [code_without_prose((_SCRIPTS / name).read_bytes()) for name in ("hole_model.py", "make_hole_table.py")]
    sizes = {name: size for name, size in asdict(cs.Board()).items() if name.startswith(("hole_", "disc_"))}
    del sizes["disc_restitution"], sizes["disc_friction"]  # the 3D model has one disc
    return b"".join(code) + json.dumps(sizes).encode()


def _self_play(*rule_sets: cs.Rules) -> bytes:
    tables = [cs.play_rounds("novice", "expert", _ROUNDS, rules=rules) for rules in rule_sets]
    return json.dumps([table.select_dtypes("integer").to_numpy().tolist() for table in tables]).encode()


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
