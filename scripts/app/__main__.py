"""Write the app: static files that work from any folder of any web host, and then offline."""

import argparse
import sys
from pathlib import Path

from scripts.app.build import build
from scripts.app.tools import APP, BuildError

parser = argparse.ArgumentParser(prog="python -m scripts.app", description=__doc__)
parser.add_argument("--out", type=Path, default=APP, help="the folder to write, or to replace")
out = parser.parse_args().out
try:
    build(out)
except BuildError as error:
    sys.exit(str(error))
size = sum(file.stat().st_size for file in out.iterdir())
print(f"Wrote {out} ({size / 1e6:.1f} MB). Put that folder on any https host, or try it with:")
print(f"  python -m http.server --bind 127.0.0.1 --directory {out}")
