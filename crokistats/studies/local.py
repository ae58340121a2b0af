"""Parts on this machine's threads."""

import itertools
import threading
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from crokistats.engine.threads import keep_to_this_thread, thread_count
from crokistats.reporting import silenced
from crokistats.studies.plan import Part
from crokistats.studies.work import Columns, Stopped, Work

Jobs = Iterable[tuple[int, Part]]
Finished = Generator[tuple[int, Columns], None, None]


def on_threads(work: Work, jobs: Jobs, count: int) -> Finished:
    """Each of `count` parts as it is finished. Closing this stops those under way, which `run_jobs` cannot."""
    size, stop, jobs = thread_count(), threading.Event(), iter(jobs)

    def check() -> None:
        if stop.is_set():
            raise Stopped

    if count < size:  # too few to go round, so each part has all the threads in turn
        for index, part in jobs:
            with silenced():
                columns = work(part, check)
            yield index, columns
        return
    pool = ThreadPoolExecutor(size, initializer=keep_to_this_thread)
    pending: dict[Future[Columns], int] = {}
    try:
        while True:
            for index, part in itertools.islice(jobs, 2 * size - len(pending)):
                pending[pool.submit(work, part, check)] = index
            if not pending:
                return
            # On Windows, Ctrl-C does not end a wait without a timeout.
            for future in wait(pending, timeout=0.2, return_when=FIRST_COMPLETED).done:
                yield pending.pop(future), future.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
