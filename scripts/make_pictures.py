"""Draw the pictures of the manual, each with the code that docs/pictures.md shows beside it.

python -m scripts.make_pictures
"""

import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).parent.parent / "docs"


def drawings(page: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the name of each picture that a page makes, and Python's arguments to make it."""
    for program in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        for name in re.findall(r'savefig\("(.+?)"', program):
            yield name, ["-c", program]
    for command in re.findall(r"^crokistats .*", page, re.MULTILINE):
        arguments = [
            str(DOCS.parent / each) if each.startswith("data/") else each
            for each in shlex.split(command)
        ]
        yield arguments[-1], ["-m", *arguments]


if __name__ == "__main__":
    for name, arguments in drawings((DOCS / "pictures.md").read_text(encoding="utf-8")):
        path = DOCS / "pictures" / name
        path.unlink(missing_ok=True)  # it has been shrunk, so it no longer counts as an output
        subprocess.run([sys.executable, *arguments], cwd=DOCS / "pictures", check=True)
        with Image.open(path) as picture:
            # a third of the size
            small = picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
        small.save(path, optimize=True)
