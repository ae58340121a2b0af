"""The app's files by name, and the page that lists them.

A file is named after its content, so that an update never mixes old files with new. Only the few
that a browser must find by itself keep their names.
"""

import base64
import hashlib
import json
import re
from pathlib import PurePosixPath

from crokistats.web import device
from crokistats.web.scripts import script_of, static_text, style_of
from scripts.app.tools import ROOT, digest_of

_SOURCES = ROOT / "crokistats" / "web" / "static" / "app"
_PICTURES = {".png", ".svg"}
_PLACEHOLDER = re.compile(r"\{\{([\w-]+\.\w+)\}\}")


class Site:
    """The files of the app so far."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._hashed_names: dict[str, str] = {}

    def add(self, name: str, content: bytes) -> str:
        """Add a file with a hash of its content in its name, and return that name."""
        path = PurePosixPath(name)
        hashed = f"{path.stem}.{digest_of([content])}{path.suffix}"
        self._hashed_names[name] = hashed
        self.add_as(hashed, content)
        return hashed

    def add_as(self, name: str, content: bytes) -> None:
        """Add a file under just this name."""
        self.files[name] = content

    def filled(self, text: str) -> bytes:
        """Return a text with each `{{name.ext}}` replaced by the hashed name of that file."""
        return _PLACEHOLDER.sub(lambda match: self._hashed_names[match[1]], text).encode()

    def listing(self) -> str:
        """Return the JSON that lists every file so far, with a version that stands for them all."""
        files = [
            {
                "name": name,
                "bytes": len(content),
                "sha256": base64.b64encode(hashlib.sha256(content).digest()).decode(),
            }
            for name, content in sorted(self.files.items())
        ]
        return json.dumps({"version": digest_of([json.dumps(files).encode()]), "files": files})


def add_page(site: Site) -> None:
    """Add the page, and last of all the service worker, which has the list of the files."""
    for path in sorted(_SOURCES.iterdir()):
        if path.suffix in _PICTURES:
            site.add(path.name, path.read_bytes())
    site.add("page.css", site.filled(style_of("phone/page.css")))
    main = script_of("app/main.js").replace('"{{opening}}"', device.opening())
    site.add("main.js", site.filled(main))
    for name in ("manifest.webmanifest", "index.html"):
        site.add_as(name, site.filled(static_text(f"app/{name}")))
    site.add_as("sw.js", script_of("app/sw.js").replace('"{{files}}"', site.listing()).encode())
