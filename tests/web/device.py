"""A client of `web/device.py` that keeps the files as the page does."""

import base64
import json
from pathlib import Path
from typing import Any

from crokistats.web import device
from tests.web.serving import new_sheet

NAME = "Sample Zoë"


class DeviceClient:
    def __init__(self, root: Path, files: dict[str, str] | None = None) -> None:
        self.root = root
        self.files = dict(files or {})
        self._unsent = dict(self.files)

    def request(self, path: str, body: object = None) -> tuple[int, Any]:
        """Return the status and the body."""
        request = json.dumps({"path": path, "body": body, "files": self._unsent})
        reply = json.loads(device.answer(request, self.root))
        self._unsent = {}
        self.files |= reply["files"]
        return reply["status"], reply["body"]

    def ask(self, path: str, body: object = None) -> Any:
        status, answer = self.request(path, body)
        assert status == 200, answer
        return answer

    def restarted(self) -> "DeviceClient":
        """Return a new engine, which has only what the page has stored."""
        return DeviceClient(self.root.with_name(f"{self.root.name}-again"), self.files)

    def sheet(self, part: str) -> tuple[str, bytes]:
        """Return the name and the content of the one file in a part of the folder."""
        (path,) = (path for path in self.files if path.startswith(f"{part}/"))
        return Path(path).name, self.files[path].encode()

    def bring_in(self, *files: tuple[str, bytes]) -> list[str]:
        sheets = [{"name": name, "data": base64.b64encode(data).decode()} for name, data in files]
        return list(self.ask("import", {"sheets": sheets})["lines"])


def short_game(**fields: object) -> dict[str, object]:
    """Return a game in which they make a 20, I leave a disc, they take it out and I miss."""
    left = [{"id": 0, "mine": True, "x": 150, "y": 30.5}]
    stays = [{"id": 1, "mine": False, "x": -60, "y": 20}]
    shots = [{"discs": discs, "twenties": [0, 1]} for discs in ([], left, stays, stays)]
    rounds = [{"starter": 1, "shots": shots}]
    return new_sheet(rules="tournament", me=NAME, them="55%", rounds=rounds) | fields
