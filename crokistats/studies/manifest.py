"""A study's manifest: what its folder holds, and what made it."""

import functools
import hashlib
import json
from pathlib import Path
from typing import Any

import crokistats
from crokistats.errors import InputError
from crokistats.storage import check_not_newer
from crokistats.studies.plan import FORMAT_VERSION

FORMAT = "crokistats study"
MANIFEST = "_manifest.json"
ELSEWHERE = "Choose a new or empty folder."
_KEYS = {"crokistats", "model", "seed", "rows", "parts", "inputs"}
_LARGEST = 200_000_000  # bytes


# The files that decide a row.
_MODEL = ("game/*", "engine/*", "players/*", "analysis/*", "strategy/*", "studies/shots.py", "studies/rounds.py")


def read_manifest(folder: Path) -> dict[str, Any] | None:
    """Return the folder's manifest, or None if it has none. A folder that cannot be read raises OSError."""
    path = folder / MANIFEST
    stored: Any
    try:
        stored = json.loads(path.read_bytes()) if path.stat().st_size <= _LARGEST else None
    except FileNotFoundError:
        return None
    except (ValueError, RecursionError):
        stored = None
    version = stored.get("version") if isinstance(stored, dict) and stored.get("format") == FORMAT else None
    check_not_newer(path, version, FORMAT_VERSION)
    if version not in range(1, FORMAT_VERSION + 1) or _KEYS - stored.keys() or not isinstance(stored["inputs"], dict):
        raise InputError(f"{path} is damaged, or is not a study's manifest. {ELSEWHERE}")
    return dict(stored)


@functools.cache
def _model_digest() -> str:
    package, digest = Path(crokistats.__file__).parent, hashlib.sha256()
    for pattern in _MODEL:
        for path in sorted(package.glob(pattern), key=lambda path: path.name):
            if path.suffix in (".py", ".csv", ".toml", ".npz") and not path.name.startswith("."):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))  # as checked out on any system
    return digest.hexdigest()[:12]


def maker() -> dict[str, str]:
    """The version, and a digest that tells apart two copies with one version number."""
    return {"crokistats": crokistats.__version__, "model": _model_digest()}


def maker_words(made: dict[str, Any]) -> str:
    return f"crokistats {made['crokistats']} (model {made['model']})"
