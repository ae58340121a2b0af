"""Install into a new environment outside the checkout, and use it there as a stranger would. Exits 1 on a failure.

python -m scripts.check_install {wheel,sdist,git} [--python PYTHON] [--lowest]
"""

import argparse
import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
import tomllib
import urllib.request
from pathlib import Path

from tests.web.serving import QUESTION, Server, tally

ROOT = Path(__file__).parents[1]
_LAB_SECONDS = 120
_EXTRAS = "[lab,camera,serve]"
# A console that knows only ASCII, and no way back to the checkout.
_CONSOLE = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": ""}
_SHEET = "player;attempts;made\nŻółć;50;27\n"
_USES = {
    "maps.png": ["heatmap", "opp 15 @ 2:00", "--player", "60%"],
    "advice.png": ["advise", "opp 15 @ 2:00", "--player", "sheet.csv"],
    "check.png": ["photo", str(ROOT / "data" / "position.jpg")],
    "report.pdf": ["report", "--player", "sheet.csv"],
    "report.html": ["report", "--player", "sheet.csv"],
}


def run(*command: object, folder: Path) -> str:
    done = subprocess.run(list(map(str, command)), cwd=folder, env=_CONSOLE, capture_output=True, check=False)
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{(done.stdout + done.stderr).decode()[-4000:]}")
    return done.stdout.decode().strip()


def requirement(kind: str, folder: Path) -> str:
    """From git, the last commit is installed. The wheel is made from the sdist, as a release's is."""
    if kind == "git":
        return f"crokistats{_EXTRAS} @ git+{ROOT.as_uri().replace('://', '://localhost')}"  # older pips need a host
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, folder=folder)
    return f"{next(folder.glob('*.whl' if kind == 'wheel' else '*.tar.gz'))}{_EXTRAS}"


def lowest_versions() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = project["dependencies"] + extras["lab"] + extras["camera"] + extras["serve"]
    return [each.replace(">=", "==") for each in wanted]


def check_files(package: Path) -> None:
    sources = (path for path in (ROOT / "crokistats").rglob("*.*") if "__pycache__" not in path.parts)
    names = (path.relative_to(ROOT / "crokistats") for path in sources)
    if missing := [str(name) for name in names if not (package / name).exists()]:
        raise SystemExit(f"The installed package lacks {', '.join(missing)}.")


def notebooks_in_lab(program: Path, folder: Path) -> set[str]:
    """Start JupyterLab on this machine, and ask it for the notebooks' names."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port, token = probe.getsockname()[1], secrets.token_hex()
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    log, deadline = folder / "lab.log", time.monotonic() + _LAB_SECONDS
    command = [str(program), "lab", "--folder", "lab", *options]
    with log.open("wb") as out, subprocess.Popen(command, cwd=folder, env=_CONSOLE, stdout=out, stderr=out) as lab:
        try:
            while lab.poll() is None and time.monotonic() < deadline:
                try:
                    with direct.open(f"http://127.0.0.1:{port}/api/contents/notebooks?token={token}", None, 30) as page:
                        return {entry["name"] for entry in json.load(page)["content"]}
                except OSError:
                    time.sleep(0.5)
        finally:
            lab.terminate()
    raise SystemExit(f"JupyterLab did not answer:\n{log.read_text(encoding='utf-8')[-4000:]}")


def check_the_page(program: Path, folder: Path) -> None:
    with Server(folder / "club", program=[program], cwd=folder, env=_CONSOLE) as server:
        status, page = server.request("/")
        if status != 200 or b"class AskScreen" not in page:
            raise SystemExit(f"serve gave no page:\n{server.log.read_text()}")
        server.ask("tally", tally("Żółć", ["made"]))
        print(f"serve advises: {server.ask('advice', QUESTION | {'position': 'opp 15 @ 2:00'})['plans'][0]['plan']}")


def check(kind: str, python: str, pins: list[str], folder: Path) -> None:
    run(python, "-m", "venv", "venv", folder=folder)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "python", "-m", "pip", "install", "--quiet", requirement(kind, folder), *pins, folder=folder)
    check_files(Path(run(programs / "python", "-c", "import crokistats; print(*crokistats.__path__)", folder=folder)))
    (folder / "sheet.csv").write_text(_SHEET, encoding="utf-8")
    for name, arguments in _USES.items():
        run(programs / "crokistats", *arguments, "--out", name, folder=folder)
        print(f"{arguments[0]} wrote {name}: {(folder / name).stat().st_size // 1000} kB", flush=True)
    check_the_page(programs / "crokistats", folder)
    wanted = {path.name for path in ROOT.glob("notebooks/*.ipynb")}
    if missing := wanted - notebooks_in_lab(programs / "crokistats", folder):
        raise SystemExit(f"The lab lacks {', '.join(sorted(missing))}.")
    print(f"lab serves {len(wanted)} notebooks, from the {kind} on {run(python, '--version', folder=folder)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["wheel", "sdist", "git"])
    parser.add_argument("--python", default=sys.executable, help="the interpreter to install for")
    parser.add_argument("--lowest", action="store_true", help="with the lowest versions that pyproject.toml allows")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        check(arguments.kind, arguments.python, lowest_versions() if arguments.lowest else [], Path(folder))


if __name__ == "__main__":
    main()
