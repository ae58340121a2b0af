import os
import subprocess
import sys
from pathlib import Path

import crokistats as cs
from crokistats.engine.jit import compiling

PROGRAM = """
import hashlib, crokistats as cs
said = []
with cs.progress(lambda what, done, total: said.append(what)):
    me = cs.Player.level("expert")
    tables = [
        cs.simulate("opp 20,-60; me 5,70", cs.Shot(0, 4, 1.5), me, n=100_000, seed=7),
        cs.sweep("opp 15 @ 2:00", me, "hide", [-20, 0, 20, 40], seed=7).table,
        cs.compare("open", me, "twenty", [0, 40], seed=7),
        cs.play_rounds(me, me, n=40, seed=7),
    ]
import pandas as pd
print(hashlib.sha256(b"".join(pd.util.hash_pandas_object(table).to_numpy().tobytes() for table in tables)).hexdigest())
print(any("Compiling" in what for what in said))
"""


def run(threads):
    environment = os.environ | {"NUMBA_NUM_THREADS": str(threads)}
    done = subprocess.run([sys.executable, "-c", PROGRAM], env=environment, capture_output=True, text=True, check=True)
    return done.stdout.split()


def test_one_thread_and_two_give_identical_tables_from_the_cache(me):
    cs.play_rounds(me, me, n=1)
    (one, compiled), (two, _) = run(1), run(2)
    assert one == two
    assert compiled == "False"


def test_an_edit_to_any_compiled_source_changes_the_cache_key(monkeypatch):
    read_bytes, before = Path.read_bytes, compiling.compile_key.__wrapped__()
    for edited in ("contacts.py", "primitives.py"):
        monkeypatch.setattr(Path, "read_bytes", lambda path, name=edited: read_bytes(path) + b"#" * (path.name == name))
        assert compiling.compile_key.__wrapped__() != before
