"""Where the tests find their files."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
DATA = ROOT / "data"
SAMPLES = ROOT / "tests" / "records" / "samples"
REFERENCE = ROOT / "tests" / "engine" / "reference"
REAL = ROOT.parent / "shared" / "real"  # not part of the repository
