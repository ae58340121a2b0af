"""A real `crokistats serve` on the loopback address, and a plain client of it. For the tests and the benchmark."""

import contextlib
import http.client
import json
import secrets
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

PATIENCE = 300  # seconds; a first run compiles the simulator
QUESTION = {"twenties": [0, 0], "player": "55%", "opponent": "55%", "rules": "tournament"}


class Server:
    def __init__(self, folder, port=0, program=(sys.executable, "-m", "crokistats"), **options):
        self.folder, self.log = Path(folder), Path(f"{folder}.log")
        command = [*map(str, program), "serve", "--no-browser", "--port", str(port), "--folder", str(folder)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, **options)
        self.address = self.process.stdout.readline().decode().strip()
        assert self.address.startswith("http://127.0.0.1:"), self.log.read_text()
        self.port, (self.key,) = urlsplit(self.address).port, parse_qs(urlsplit(self.address).query)["key"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def send(self, path, body=None, headers=None, key=None):
        """Returns the connection, with the request sent and its answer unread."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        path = f"{path}{'&' if '?' in path else '?'}key={self.key if key is None else key}"
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            connection.request("GET" if body is None else "POST", path, content, headers or {})
        except OSError:
            connection.close()
            raise
        return connection

    def request(self, *arguments, **options):
        """Returns the status and the body."""
        with contextlib.closing(self.send(*arguments, **options)) as connection:
            response = connection.getresponse()
            return response.status, response.read()

    def ask(self, name, body=None):
        status, content = self.request(f"/api/{name}", body)
        assert status == 200, content
        return json.loads(content)

    def redeem(self, name, body):
        ticket = self.ask(name, body)["ticket"]
        while (result := self.ask(f"tickets/{ticket}")) is None:
            pass
        return result | {"ticket": ticket}

    def wait_until(self, is_met):
        deadline = time.monotonic() + PATIENCE
        while not is_met(self.ask("status")):
            assert time.monotonic() < deadline
            time.sleep(0.01)


def new_sheet(**fields):
    return {"id": secrets.token_hex(8), "date": "2026-03-31", "revision": 1} | fields


def tally(player, marks, drill="middle", **fields):
    sets = [{"drill": drill, "marks": marks[start : start + 25]} for start in range(0, len(marks), 25)]
    return new_sheet(player=player, sets=sets, **fields)
