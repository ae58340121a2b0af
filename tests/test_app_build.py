"""What `make app` ships, and how it refuses. tests/app has the tests that need a whole build."""

import fnmatch
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.app import build, modules, runtime
from scripts.app.tools import BuildError
from tests.paths import ROOT


@pytest.fixture
def package(tmp_path, monkeypatch):
    """Return a function that writes a small package, and gives it as the build sees it."""
    monkeypatch.setattr(modules, "ROOT", tmp_path)

    def written(files):
        for name, text in files.items():
            path = tmp_path / "crokistats" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            (path.parent / "__init__.py").touch()
            path.write_text(text)
        return modules.Package()

    return written


def test_the_app_ships_what_its_back_end_can_import_and_the_data_that_is_read(package):
    back_end = """
from typing import TYPE_CHECKING
from crokistats.game import board
if TYPE_CHECKING:
    import crokistats.typed
def later():
    import crokistats.late, crokistats.frames
"""
    small = package(
        {
            "web/device.py": back_end,
            "web/answers/named.py": "",
            "game/board.py": "from importlib import resources\nresources.files().open('sizes.csv')",
            "game/sizes.csv": "",
            "game/unread.csv": "",
            "words/game/boards.py": "",
            "words/camera.py": "",
            "frames.py": "import pandas",
            **dict.fromkeys(["late.py", "typed.py", "unused.py"], "import numpy"),
        }
    )
    files = {Path(path).name for path in small.files_of(small.shipped())}
    wanted = "__init__.py device.py named.py board.py sizes.csv boards.py late.py"
    assert files == set(wanted.split())


def test_a_back_end_that_needs_a_missing_library_is_refused_with_the_way_there(package):
    small = package({"web/device.py": "import crokistats.frames", "frames.py": "import pandas"})
    with pytest.raises(BuildError, match=r"web\.device > crokistats\.frames > pandas$"):
        small.shipped()


@pytest.mark.slow
def test_nothing_that_is_shipped_imports_a_standard_module_that_is_left_out():
    whole = modules.Package()
    imported = {each.module for name in whole.shipped() for each in whole._imports(name)}
    paths = [form.format(name) for name in imported for form in ("{}.py", "{}/__init__.py")]
    assert "zipfile/__init__.py" in paths
    patterns = runtime._UNUSED_IN_PYTHON.split()
    assert [path for pattern in patterns for path in fnmatch.filter(paths, pattern)] == []


@pytest.mark.parametrize("missing", ["node", "npm", "wasm-ld"])
def test_a_missing_program_is_named_in_one_line(missing, monkeypatch, tmp_path):
    monkeypatch.setattr("shutil.which", lambda name: None if name == missing else name)
    with pytest.raises(BuildError, match=f"^Building the app needs {missing}, .*Install .*$"):
        build.build(tmp_path / "app")


def test_a_folder_with_other_files_is_not_replaced(monkeypatch, tmp_path):
    monkeypatch.setattr(build, "check_programs", lambda: None)
    (tmp_path / "sw.js").write_text('["licences.txt"]')
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(BuildError, match="Name a new or empty folder"):
        build.build(tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.slow
def test_a_first_heatmap_needs_no_other_program(tmp_path):
    """With an empty cache and nothing on the PATH, there is no node, linker or C compiler."""
    heatmap = ["heatmap", "open", "--goal", "twenty", "--out", tmp_path / "map.png"]
    environment = {"PATH": "", "HOME": str(Path.home()), "NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-m", "crokistats", *heatmap]
    subprocess.run(command, cwd=ROOT, env=environment, check=True)
    assert (tmp_path / "map.png").stat().st_size
    assert list(tmp_path.glob("*/kernel.play_batch*.nbc"))
