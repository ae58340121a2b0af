"""What the app takes from others: Pyodide, Python's standard library, and the wheels.

npm and pip fetch them, and check them against the hashes in package-lock.json and wheels.txt.
"""

import fnmatch
import shutil
import sys
import zipfile
from pathlib import Path

from scripts.app.tools import HERE, ROOT, cached, run

_PYTHON = "3.14"
_PLATFORM = "pyemscripten_2026_0_wasm32"

# Patterns of the files that only programmers, servers and terminals use.
_UNUSED_IN_PYTHON = """
    _pydatetime.py _pyio.py _pyrepl/* argparse.py bdb.py configparser.py doctest.py
    email/* ftplib.py http/c* http/server.py imaplib.py mailbox.py multiprocessing/*
    optparse.py pdb.py pickletools.py plistlib.py poplib.py pydoc.py smtplib.py sqlite3/*
    tarfile.py unittest/* wsgiref/* xml/* xmlrpc/*
"""
_UNUSED_IN_WHEELS = """
    *.pyi *.pxd *.yaml *.a *.dist-info/* */tests/* *_tests.* */examples/* */_examples/* */include/*
    numpy/f2py/* numpy/testing/* numpy/_pyinstaller/* numpy/linalg/lapack_lite.*
"""
# These are imported, slowly, and only give NumPy's functions their help.
_ONLY_DOCSTRINGS = ("numpy/_core/_add_newdocs.py", "numpy/_core/_add_newdocs_scalars.py")


def pyodide_folder() -> Path:
    """Return the folder of Pyodide's npm package."""
    pins = [ROOT / name for name in ("package.json", "package-lock.json")]

    def fill(folder: Path) -> None:
        for pin in pins:
            shutil.copy(pin, folder)
        run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", folder=folder)

    return cached("npm", [pin.read_bytes() for pin in pins], fill) / "node_modules" / "pyodide"


def _wheels() -> list[Path]:
    pins = HERE / "wheels.txt"

    def fill(folder: Path) -> None:
        target = ["--only-binary=:all:", f"--python-version={_PYTHON}", f"--platform={_PLATFORM}"]
        options = ["--no-deps", "--require-hashes", f"--requirement={pins}", f"--dest={folder}"]
        run(sys.executable, "-m", "pip", "download", *target, *options)

    return sorted(cached("wheels", [pins.read_bytes()], fill).glob("*.whl"))


def library_files() -> dict[str, bytes]:
    """Return the files of the standard library and the wheels, by their paths."""
    files = _unzipped(pyodide_folder() / "python_stdlib.zip", _UNUSED_IN_PYTHON)
    for wheel in _wheels():
        files |= _unzipped(wheel, _UNUSED_IN_WHEELS)
    return files | dict.fromkeys(_ONLY_DOCSTRINGS, b"")


def _unzipped(path: Path, unused: str) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {
            name: archive.read(name)
            for name in sorted(archive.namelist())
            if not any(fnmatch.fnmatchcase(name, pattern) for pattern in ["*/", *unused.split()])
        }


def licences() -> str:
    """Return the licences of all that the app ships, each under a heading."""
    texts = {"crokistats": (ROOT / "LICENSE").read_bytes()}
    texts |= {path.stem: path.read_bytes() for path in sorted(HERE.glob("licences/*.txt"))}
    for wheel in _wheels():
        with zipfile.ZipFile(wheel) as archive:
            names = fnmatch.filter(archive.namelist(), "*.dist-info/licenses/*[!/]")
            texts |= {name: archive.read(name) for name in names}
    return "\n\n".join(f"======== {name}\n\n{text.decode()}" for name, text in texts.items())
