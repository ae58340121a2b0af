"""The programs that the build runs, and the cache of what they made."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
APP = ROOT / "build" / "app"
CACHE = ROOT / "build" / "app-cache"

_NODE = "Install Node.js 20 or later, which has it."
_REMEDIES = {
    "node": _NODE,
    "npm": _NODE,
    "wasm-ld": "Install LLVM's linker, as in: apt-get install lld, or brew install lld",
}


class BuildError(Exception):
    """The app cannot be built. The message has the cause and the remedy."""


def check_programs() -> None:
    """Raise BuildError if a program that the build needs is missing."""
    for name, remedy in _REMEDIES.items():
        if not shutil.which(name):
            raise BuildError(f"Building the app needs {name}, which is not on the PATH. {remedy}")


def run(program: str, *arguments: str | Path, folder: Path = ROOT, **variables: str) -> str:
    """Run a program in a folder, with some more environment variables, and return its output."""
    command = [shutil.which(program) or program, *map(str, arguments)]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | variables, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise BuildError(f"{Path(program).name} failed, and said:\n{done.stdout}{done.stderr}")
    return done.stdout


def digest_of(parts: Iterable[bytes]) -> str:
    """Return a short name that changes whenever any of the parts does."""
    hashes = b"".join(hashlib.sha256(part).digest() for part in parts)
    return hashlib.sha256(hashes).hexdigest()[:12]


def cached(name: str, inputs: Iterable[bytes], fill: Callable[[Path], object]) -> Path:
    """Return a folder that `fill` has filled, now or in an earlier build with the same inputs."""
    folder = CACHE / f"{name}-{digest_of(inputs)}"
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            fill(draft)
            draft.rename(folder)
    return folder
