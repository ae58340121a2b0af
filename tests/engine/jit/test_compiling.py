import itertools
import os
import subprocess
import sys
from pathlib import Path

import pytest

import crokistats as cs
from crokistats.engine.jit import compiling

PROGRAM = """
import hashlib, crokistats as cs
import pandas as pd
said = []
with cs.progress(lambda what, done, total: said.append(what)):
    me = cs.Player.level("expert")
    tables = [
        cs.simulate("opp 20,-60; me 5,70", cs.Shot(0, 4, 1.5), me, n=100_000, seed=7),
        cs.sweep("opp 15 @ 2:00", me, "hide", [-20, 0, 20, 40], seed=7).table,
        cs.compare("open", me, "twenty", [0, 40], seed=7),
        cs.play_rounds(me, me, n=40, seed=7),
    ]
hashes = [pd.util.hash_pandas_object(table).to_numpy().tobytes() for table in tables]
print(hashlib.sha256(b"".join(hashes)).hexdigest())
print(any("Compiling" in what for what in said))
"""


IN_ONE_PROCESS = {"NUMBA_NUM_THREADS": "1"}


def run(threads):
    return output_of(PROGRAM, NUMBA_NUM_THREADS=str(threads))


@pytest.mark.slow
def test_one_thread_and_two_give_identical_tables_from_the_cache(me):
    cs.play_rounds(me, me, n=1)
    one, compiled = run(1)
    two, _ = run(2)
    assert one == two
    assert compiled == "False"


def key_after_editing(monkeypatch, is_edited):
    """The cache's key, as it would be with a comment added to some files."""
    read_bytes = Path.read_bytes

    def read_edited(path):
        return read_bytes(path) + b"#" if is_edited(path) else read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", read_edited)
    return compiling.compile_key.__wrapped__()


@pytest.mark.parametrize("name", ["contacts.py", "primitives.py", "proposals.py", "styles.py"])
def test_an_edit_to_any_compiled_source_changes_the_cache_key(monkeypatch, name):
    before = compiling.compile_key.__wrapped__()
    assert key_after_editing(monkeypatch, lambda path: path.name == name) != before


def output_of(program, **environment):
    done = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_a_reworded_sentence_does_not_change_the_cache_key(monkeypatch):
    before = compiling.compile_key.__wrapped__()
    prose = {"words", "plots", "cli", "coaching", "analysis"}
    package = Path(cs.__file__).parent

    def is_prose(path):
        return path.relative_to(package).parts[0] in prose

    assert key_after_editing(monkeypatch, is_prose) == before


FIRST_CALLS = """
import multiprocessing, threading
from concurrent.futures import ThreadPoolExecutor
import pytest

import crokistats as cs
simulate, together = cs.simulate, threading.Barrier(4)
def first_call(_):
    together.wait()
    attempts = simulate("opp 20,-60", cs.Shot(0, 4, 1.0), cs.Player(1, 0.1), n=100_000)
    return attempts["takeout"].sum()
with ThreadPoolExecutor(4) as pool:
    print(*pool.map(first_call, range(4)))
multiprocessing.set_start_method("spawn")
print(multiprocessing.get_start_method())
"""


def test_threads_make_their_first_call_at_once_and_the_start_method_stays_free():
    attempts = cs.simulate("opp 20,-60", cs.Shot(0, 4, 1.0), cs.Player(1, 0.1), n=100_000)
    takeouts = attempts["takeout"].sum()
    assert output_of(FIRST_CALLS) == [str(takeouts)] * 4 + ["spawn"]


SMALL_KERNEL = """
import crokistats as cs
from crokistats.engine.jit.compiling import compile_engine, compiled, entry_point
from crokistats.engine.layout import compiled_type

@compiled
def double(x):
    return 2 * x

@entry_point(compiled_type(int))
def twice(x) -> int:
    return double(x)

@entry_point(compiled_type(int))
def quadruple(x) -> int:
    return double(twice(x))

said = []
with cs.progress(lambda what, done, total: said.append(what)):
    compile_engine()
print(quadruple(3), "compiled" if said else "cached")
"""


@pytest.fixture
def small_kernel(tmp_path):
    """Runs a kernel of two lines, after some other code, with a cache of its own."""
    (tmp_path / "small.py").write_text(SMALL_KERNEL)
    environment = {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    environment |= IN_ONE_PROCESS
    return lambda before="": output_of(f"{before}\nimport small", **environment)


@pytest.mark.slow
def test_a_damaged_cache_is_compiled_again_once(small_kernel, tmp_path):
    assert small_kernel() == ["12", "compiled"]
    for suffix, kept in itertools.product((".nbi", ".nbc"), (0, 0.5)):
        (file,) = tmp_path.glob(f"cache/*/*quadruple*{suffix}")
        file.write_bytes(file.read_bytes()[: int(kept * file.stat().st_size)])
        assert small_kernel() == ["12", "compiled"]
    assert small_kernel() == ["12", "cached"]


@pytest.mark.slow
def test_a_cached_entry_point_still_calls_one_that_was_compiled_again(small_kernel, tmp_path):
    assert small_kernel() == ["12", "compiled"]
    (file,) = tmp_path.glob("cache/*/*twice*.nbi")
    file.unlink()
    (caller,) = tmp_path.glob("cache/*/*quadruple*.nbc")
    written = caller.stat().st_mtime_ns
    # Whatever numba compiles first changes the names that it gives to all that follows.
    assert small_kernel("import numba; numba.njit(lambda: 0)()") == ["12", "compiled"]
    assert caller.stat().st_mtime_ns == written


NUMBAS_OWN_PIPELINE = """
from numba.core.compiler import Compiler
from crokistats.engine.jit import linking
linking.HelperCompiler = linking.EntryCompiler = Compiler
linking.without_specialising = lambda dispatcher: dispatcher
"""


def test_loading_from_the_cache_spares_the_compilers_imports(small_kernel):
    at_exit = "import atexit, sys; atexit.register(lambda: print('numba.np.linalg' in sys.modules))"
    assert small_kernel(at_exit) == ["12", "compiled", "True"]
    assert small_kernel(at_exit) == ["12", "cached", "False"]


@pytest.mark.slow
def test_the_whole_engine_gives_the_same_tables_through_numbas_own_pipeline(tmp_path):
    program = NUMBAS_OWN_PIPELINE + PROGRAM
    digest, compiled = output_of(program, NUMBA_CACHE_DIR=str(tmp_path), **IN_ONE_PROCESS)
    assert compiled == "True"
    assert digest == run(2)[0]


@pytest.mark.slow
def test_a_first_shot_has_self_play_compiled_beside_it(tmp_path):
    fresh = {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_NUM_THREADS": "2"}
    output_of("import crokistats as cs; cs.sweep('open', '55%', 'twenty', [0])", **fresh)
    assert output_of(PROGRAM, **fresh) == [run(2)[0], "False"]
