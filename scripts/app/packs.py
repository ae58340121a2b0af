"""Packs: many files as one download, with their Python as bytecode.

A pack is a line of JSON that has each file's path and size, followed by the files end to end.
`static/app/packs.js` reads it.
"""

import json
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from scripts.app.runtime import pyodide_folder
from scripts.app.tools import CACHE, HERE, digest_of, run

# Bytecode is of one version of Python, so Pyodide's own compiles it.
_COMPILE = """
import json, py_compile
for path, name in json.load(open("names.json")).items():
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(name, name + ".pyc", path, True, {optimise}, mode)
"""


def run_in_pyodide(program: str, folder: Path, packs: Sequence[Path] = ()) -> str:
    """Run Python in Pyodide under Node.js, in a folder, and return what it prints.

    With `packs`, it has their files and no others, as in the app.
    """
    (folder / "program.py").write_text(program, encoding="utf-8")
    return run("node", HERE / "run_python.js", pyodide_folder(), folder, *packs)


def pack_of(files: Mapping[str, bytes], has_docstrings: bool) -> bytes:
    """Return a pack of files, with each Python file replaced by its bytecode."""
    sources = {path: content for path, content in files.items() if path.endswith(".py")}
    packed = {path: content for path, content in files.items() if path not in sources}
    packed |= _bytecode_of(sources, optimise=0 if has_docstrings else 2)
    paths = sorted(packed)
    index = json.dumps([(path, len(packed[path])) for path in paths])
    return b"".join([index.encode(), b"\n", *(packed[path] for path in paths)])


def _bytecode_of(sources: Mapping[str, bytes], optimise: int) -> dict[str, bytes]:
    """Return each source's bytecode, by the path that Python imports it from. It is cached."""
    kept = CACHE / f"bytecode-{optimise}-{pyodide_folder().parents[1].name}"
    kept.mkdir(exist_ok=True)
    names = {path: digest_of([path.encode(), source]) for path, source in sources.items()}
    new = {path: name for path, name in names.items() if not (kept / name).exists()}
    if new:
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            folder = Path(scratch)
            (folder / "names.json").write_text(json.dumps(new), encoding="utf-8")
            for path, name in new.items():
                (folder / name).write_bytes(sources[path])
            run_in_pyodide(_COMPILE.format(optimise=optimise), folder)
            for name in new.values():
                (folder / f"{name}.pyc").replace(kept / name)
    return {f"{path}c": (kept / name).read_bytes() for path, name in names.items()}
