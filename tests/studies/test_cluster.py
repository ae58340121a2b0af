import os
import signal
import socket
import sys

import pytest

import crokistats as cs
from crokistats.studies import cluster

distributed = pytest.importorskip("distributed")
LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
}


@pytest.mark.slow
def test_two_worker_processes(small, finished, contents, tmp_path, monkeypatch):
    """One test, because starting the workers is most of its time."""
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as workers,
        workers.get_client() as client,
    ):
        cs.study(small, tmp_path / "address", scheduler=workers.scheduler_address)
        assert contents(tmp_path / "address") == contents(finished)

        least = 1
        shots = {"rounds": 20, "table": "shots"}
        shots["styles"] = [lambda state: "peel" if state.twenties[0] > least else "best", "usual"]
        there = cs.study(shots, tmp_path / "shots there", scheduler=client)
        assert contents(there.folder) == contents(cs.study(shots, tmp_path / "shots here").folder)
        faulty = {"rounds": 1, "styles": [lambda state: 1 / 0, "best"]}
        with pytest.raises(cs.InputError, match=r"^In RoundState.* raised ZeroDivisionError"):
            cs.study(faulty, tmp_path / "faulty", scheduler=client)

        with (
            monkeypatch.context() as patch,
            pytest.raises(cs.InputError, match=r"worker .* runs crokistats 9\.9"),
        ):
            patch.setattr(cs, "__version__", "9.9")
            cs.study(small, tmp_path / "mixed", scheduler=client)
        assert not list((tmp_path / "mixed").glob("*.parquet"))

        lost = min(client.run(os.getpid).values())

        def lose_a_worker(what, done, total):
            if done == 1:
                os.kill(lost, getattr(signal, "SIGKILL", signal.SIGTERM))

        with cs.progress(lose_a_worker):
            cs.study(small, tmp_path / "client", scheduler=client)
        assert contents(tmp_path / "client") == contents(finished)
        assert client.status == "running"


def test_a_cluster_without_workers_is_given_up(small, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "IDLE_SECONDS", 0.1)
    with (
        distributed.LocalCluster(n_workers=0, **LOOPBACK) as empty,
        pytest.raises(cs.InputError, match="no worker"),
    ):
        cs.study(small, tmp_path, scheduler=empty.scheduler_address)


def test_a_scheduler_that_does_not_answer_leaves_no_folder(small, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(cs.InputError, match="No Dask scheduler answers"):
            cs.study(small, tmp_path / "out", scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    with pytest.raises(cs.InputError, match="Give an address"):
        cs.study(small, tmp_path / "out", scheduler=" ")
    assert not (tmp_path / "out").exists()


def test_without_dask_the_message_says_how_to_install_it(small, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(cs.InputError, match=r'pip install "\.\[cluster\]"'):
        cs.study(small, tmp_path, scheduler="never contacted")
    assert cs.study(small | {"positions": "open", "boards": "default"}, tmp_path).rows == 4


class SlowLink:
    """A client whose results take so many seconds to fetch. No time really passes."""

    def __init__(self, seconds):
        self.seconds = seconds
        self.waits = []

    def nthreads(self):
        return {"worker": 1}

    def submit(self, *_, **__):
        return self

    def add_done_callback(self, callback):
        callback(self)

    def result(self, timeout):
        self.waits.append(timeout)
        assert len(self.waits) < 100, "it retries for ever"
        if timeout < self.seconds:
            raise TimeoutError
        return "columns"

    def release(self):
        pass


def test_a_slow_fetch_is_waited_for_and_an_endless_one_is_told():
    assert list(cluster.on_cluster(SlowLink(30), [(7, "part")], patient=True)) == [(7, "columns")]
    with pytest.raises(cs.InputError, match=r"took over 600 s to fetch.*resume"):
        list(cluster.on_cluster(SlowLink(10**6), [(7, "part")], patient=True))
