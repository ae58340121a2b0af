"""Runs a study's parts on a Dask cluster.

Parts travel as values and come back as columns, so workers need no shared disk.
"""

import contextlib
import itertools
import math
import pickle
import queue
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from crokistats.engine.threads import keep_to_this_thread
from crokistats.errors import InputError, quoted
from crokistats.reporting import cancelled_when
from crokistats.studies.plan import Part, PartColumns
from crokistats.studies.provenance import Provenance, provenance, provenance_words
from crokistats.studies.work import POLL_SECONDS, FinishedParts, NumberedParts, work_for

CONNECT_SECONDS = 5
IDLE_SECONDS = 60  # how long a cluster that was given by its address may have no worker
FIRST_FETCH_SECONDS = 2
LONGEST_FETCH_SECONDS = 600  # the wait for a result doubles each time that it runs out, up to this
_PENDING_FOR_A_THREAD = 4
_FEWEST_PENDING = 64  # so that a cluster that grows with its work has some to see
_RESUME = "Finished parts are kept: run the study again to resume."


@contextlib.contextmanager
def connected(scheduler: object) -> Iterator[Any]:
    """Yield a Dask client. One for an address is closed afterwards, and the caller's own is not."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            "A cluster needs Dask, which is not installed. "
            'In the clone, run: pip install ".[cluster]"'
        ) from None
    client_class: Any = distributed.Client
    if isinstance(scheduler, client_class):
        if scheduler.status != "running" or scheduler.asynchronous:
            raise InputError(
                "The Dask Client is closed or asynchronous. Give an open, ordinary one."
            )
        yield scheduler
        return
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise InputError(
            f"scheduler is {quoted(scheduler)}. "
            "Give an address such as tcp://HOST:8786, or a Dask Client."
        )
    try:
        client = client_class(scheduler.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception:  # each transport raises errors of its own
        raise InputError(
            f"No Dask scheduler answers at {quoted(scheduler)}. "
            "Check that it runs, and give tcp://HOST:PORT."
        ) from None
    try:
        yield client
    finally:
        with contextlib.suppress(OSError):
            client.close(timeout=1)


def on_cluster(client: Any, parts: NumberedParts, patient: bool) -> FinishedParts:
    """Run the parts on a cluster, and yield each one as it is finished.

    Dask places the parts, and runs again those of a worker that it loses. Unless `patient`, a
    cluster that has no worker for `IDLE_SECONDS` is refused.
    """
    waiting = iter(parts)
    dispatcher = _Dispatcher(client, patient)
    try:
        while True:
            with _failures_as_input_errors():
                for index, part in itertools.islice(waiting, dispatcher.room()):
                    dispatcher.submit(index, part)
                if not dispatcher.pending:
                    return
                finished = dispatcher.next_finished()
            if finished:
                yield finished
    finally:
        for future in dispatcher.pending:
            future.release()


class _Dispatcher:
    """Sends parts to a cluster, and fetches their columns."""

    def __init__(self, client: Any, patient: bool) -> None:
        self.pending: dict[Any, int] = {}  # each part's index, by its future
        self._client = client
        self._patient = patient
        self._done = queue.SimpleQueue[Any]()
        self._threads = 0
        self._counted_at = -math.inf
        self._had_workers_at = time.monotonic()
        self._fetch_seconds = FIRST_FETCH_SECONDS

    def room(self) -> int:
        """Return how many more parts to submit now. The cluster is asked at most once a second."""
        now = time.monotonic()
        if now > self._counted_at + 1:
            self._counted_at = now
            self._threads = sum(self._client.nthreads().values())
            if self._threads:
                self._had_workers_at = now
        if not self._patient and now > self._had_workers_at + IDLE_SECONDS:
            raise InputError(
                f"The cluster has had no worker for {IDLE_SECONDS} s. Start one. {_RESUME}"
            )
        wanted = max(_PENDING_FOR_A_THREAD * self._threads, _FEWEST_PENDING)
        return max(wanted - len(self.pending), 0)

    def submit(self, index: int, part: Part) -> None:
        import cloudpickle  # type: ignore[import-untyped]  # It comes with Dask.

        # Unlike pickle, it can send a lambda, or a function of a notebook.
        task = pickle.dumps(_Task(provenance(), cloudpickle.dumps(part)))
        future = self._client.submit(pickle.loads, task, pure=False)
        self.pending[future] = index
        future.add_done_callback(self._done.put)

    def next_finished(self) -> tuple[int, PartColumns] | None:
        """Return a finished part, or None if none can be had just now."""
        try:
            future = self._done.get(timeout=POLL_SECONDS)
        except queue.Empty:
            return None
        try:
            columns = future.result(timeout=self._fetch_seconds)
        except TimeoutError:
            # Either the link is slow, or the worker was lost before its result was fetched.
            self._fetch_seconds *= 2
            if self._fetch_seconds > LONGEST_FETCH_SECONDS:
                raise InputError(
                    f"A result took over {LONGEST_FETCH_SECONDS} s to fetch. "
                    f"Check the network. {_RESUME}"
                ) from None
            future.add_done_callback(self._done.put)
            return None
        return self.pending.pop(future), columns


@contextlib.contextmanager
def _failures_as_input_errors() -> Iterator[None]:
    """Turn any failure of the cluster within this block into an InputError of one line."""
    try:
        yield
    except InputError:
        raise
    except ImportError as error:
        raise InputError(
            f"A worker cannot load the study: {error}. "
            f"Install {provenance_words(provenance())} on each, and any module of your strategies."
        ) from None
    except Exception as error:
        first_line = str(error).partition("\n")[0]
        cause = f"{type(error).__name__}: {first_line[:200].rstrip('.')}"
        raise InputError(f"The cluster failed or went away ({cause}). {_RESUME}") from error


@dataclass(frozen=True)
class _Task:
    """A pickled part, and the provenance that a worker must have to run it.

    Unpickling the task does the work. So Dask itself handles only bytes: the scheduler needs no
    crokistats, and a worker without it fails the one task instead of losing its connection.
    """

    made_by: Provenance
    part: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        """Have pickle call `_on_worker` on loading, so that it loads as the part's columns."""
        return _on_worker, (self.made_by, self.part)


def _on_worker(made_by: Provenance, pickled_part: bytes) -> PartColumns:
    """Run a part on a Dask worker, and return its columns.

    Every task checks the worker's provenance, because a worker can join at any time.
    """
    from distributed import get_worker

    worker = get_worker()
    if made_by != provenance():
        raise InputError(
            f"The worker {worker.address} has {provenance_words(provenance())}, "
            f"but the study runs {provenance_words(made_by)}. "
            "Install the same on every worker, and restart them."
        )
    task = worker.state.tasks.get(worker.get_current_task())
    part = pickle.loads(pickled_part)
    keep_to_this_thread()
    try:
        with cancelled_when(lambda: task is None or task.state == "cancelled"):
            return work_for(part)(part)
    finally:
        keep_to_this_thread(False)  # the thread is Dask's, and goes on to other work
