"""Where the tests find their files."""

import os
from pathlib import Path

ROOT = Path(__file__).parents[1]
DATA = ROOT / "data"
SAMPLES = ROOT / "tests" / "records" / "samples"
REFERENCE = ROOT / "tests" / "engine" / "reference"
REAL = Path(os.environ.get("CROKISTATS_REAL", ROOT.parent / "shared" / "real"))  # not part of the repository
