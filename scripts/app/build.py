"""The whole build: the engine's files, and then the page around them."""

import gzip
import json
import shutil
import tempfile
from pathlib import Path

from crokistats.web.scripts import script_of
from scripts.app import browser_compiling, kernels, precompiled, runtime
from scripts.app.modules import Package
from scripts.app.packs import pack_of, run_in_pyodide
from scripts.app.site import Site, add_page
from scripts.app.tools import HERE, BuildError, cached, check_programs

_LICENCES = "licences.txt"


def build(out: Path) -> None:
    """Write the app as the folder `out`, in place of any earlier build there."""
    check_programs()
    if out.exists() and not _is_replaceable(out):
        raise BuildError(f"{out} holds something other than the app. Name a new or empty folder.")
    site = Site()
    site.add_as(_LICENCES, runtime.licences().encode())
    _add_worker(site)
    add_page(site)
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        draft = Path(scratch, "app")
        draft.mkdir()
        for name, content in site.files.items():
            (draft / name).write_bytes(content)
        if out.exists():
            shutil.rmtree(out)
        draft.rename(out)


def _is_replaceable(out: Path) -> bool:
    """Return whether a folder is empty, or is an earlier build with nothing added to it."""
    if not out.is_dir():
        return False
    script = out / "sw.js"
    listed = script.read_text(encoding="utf-8") if script.is_file() else ""
    is_app = _LICENCES in listed
    return all(is_app and (path == script or f'"{path.name}"' in listed) for path in out.iterdir())


def _packs() -> dict[str, bytes]:
    """Return the packs of Python's libraries and of crokistats, which changes more often."""
    package = Package()
    modules = package.shipped()
    files = package.files_of(modules)
    with_entry_points = [name for name in modules if b"\n@entry_point(" in package.source(name)]
    library = kernels.library_of(with_entry_points)
    files[f"crokistats/engine/jit/{browser_compiling.LIBRARY}"] = library
    for name in ("answering.py", "precompiled.py"):
        files[name] = (HERE / name).read_bytes()
    libraries = pack_of(runtime.library_files(), has_docstrings=False)
    # A dataclass with no docstring is slow to define.
    draft = pack_of(files, has_docstrings=True)
    files[precompiled.FILE] = _dataclass_methods(modules, [libraries, draft])
    return {"libraries": libraries, "crokistats": pack_of(files, has_docstrings=True)}


def _dataclass_methods(modules: list[str], packs: list[bytes]) -> bytes:
    """Return what `precompiled` records when Pyodide imports some modules from these packs."""

    def fill(folder: Path) -> None:
        paths = [folder / f"pack-{number}" for number in range(len(packs))]
        for path, pack in zip(paths, packs, strict=True):
            path.write_bytes(gzip.compress(pack, compresslevel=0))
        run_in_pyodide(f"import precompiled; precompiled.record({modules})", folder, paths)
        for path in paths:
            path.unlink()

    return (cached("methods", packs, fill) / precompiled.FILE).read_bytes()


def _add_worker(site: Site) -> None:
    """Add the worker's script, and all that it loads."""
    pyodide = runtime.pyodide_folder()
    site.add("pyodide.js", (pyodide / "pyodide.mjs").read_bytes())
    contents = {
        "interpreter-script": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "interpreter": (pyodide / "pyodide.asm.wasm").read_bytes(),
        **_packs(),
    }
    downloads = []
    for stem, content in contents.items():
        zipped = _gzipped(content)
        # If it were named .gz, some hosts would have the browser unzip it first.
        name = site.add(f"{stem}.bin", zipped)
        downloads.append({"name": name, "bytes": len(zipped), "unzipped": len(content)})
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    script = script_of("app/worker.js").replace('"{{downloads}}"', json.dumps(downloads))
    script = script.replace('"{{lock}}"', json.dumps(lock))
    site.add("worker.js", site.filled(script))


def _gzipped(content: bytes) -> bytes:
    """Return some bytes in gzip's format, since a plain web host may not compress them."""

    def fill(folder: Path) -> None:
        (folder / "content").write_bytes(gzip.compress(content, mtime=0))

    return (cached("gzip", [content], fill) / "content").read_bytes()
