import os
import sys
import time

import pytest

from crokistats.engine.jit.second_process import SecondProcess

WORK = """
import os, time
from pathlib import Path

def finish():
    time.sleep(0.2)
    Path(__file__).with_name("done").touch()

def hang():
    Path(__file__).with_name(f"{os.getpid()}.pid").touch()
    time.sleep(600)

def fail():
    raise RuntimeError("Nobody should see this.")
"""


@pytest.fixture
def work(tmp_path, monkeypatch):
    """A module that only this process's path can find."""
    (tmp_path / "second_work.py").write_text(WORK)
    monkeypatch.syspath_prepend(tmp_path)
    yield __import__("second_work")
    del sys.modules["second_work"]


def test_the_block_waits_for_the_work(work, tmp_path):
    with SecondProcess(work.finish) as second:
        second.start()
    assert (tmp_path / "done").exists()


@pytest.mark.skipif(os.name != "posix", reason="Signal 0 is a test of life only on POSIX.")
def test_ctrl_c_ends_the_process(work, tmp_path):
    def interrupt_once_it_runs():
        with SecondProcess(work.hang) as second:
            second.start()
            while not any(tmp_path.glob("*.pid")):
                time.sleep(0.01)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupt_once_it_runs()
    (file,) = tmp_path.glob("*.pid")
    with pytest.raises(ProcessLookupError):
        os.kill(int(file.stem), 0)


@pytest.mark.parametrize("python", [sys.executable, "no-such-python"], ids=["work", "start"])
def test_a_failure_is_silent(work, capfd, monkeypatch, python):
    monkeypatch.setattr(sys, "executable", python)
    with SecondProcess(work.fail) as second:
        second.start()
    assert capfd.readouterr() == ("", "")
