"""Spreading jobs over threads.

The kernel releases the interpreter's lock, so plain threads will do.
"""

import contextvars
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from crokistats.engine.jit.compiling import thread_count
from crokistats.engine.matrices import one_blas_thread
from crokistats.reporting import reporter, silenced

__all__ = ["keep_to_this_thread", "run_jobs", "thread_count"]

Job = TypeVar("Job")
Output = TypeVar("Output")

_this_thread = threading.local()


def keep_to_this_thread(keep: bool = True) -> None:
    """Make `run_jobs`, when called from this thread, run its jobs here and start no threads.

    False undoes that.
    """
    _this_thread.starts_no_threads = keep


def run_jobs(
    work: Callable[[Job], Output], jobs: Sequence[Job], what: str | None = None
) -> list[Output]:
    """Return `work(job)` for each job, in order, computed on a pool of threads.

    `what` labels the report of progress, which only the calling thread makes. Each job has a copy
    of the caller's context, so it can be cancelled, and it words its messages in the caller's
    terms. Jobs that a job starts run on its own thread.
    """
    if getattr(_this_thread, "starts_no_threads", False) or len(jobs) < 2:
        return [work(job) for job in jobs]

    report = reporter(what, len(jobs)) if what else lambda done: None
    with silenced():
        context = contextvars.copy_context()

    def work_in_context(job: Job) -> Output:
        # A context can be entered by only one thread at a time.
        return context.copy().run(work, job)

    def gathered(outputs: Iterable[Output]) -> list[Output]:
        results = []
        for result in outputs:
            results.append(result)
            report(len(results))
        return results

    report(0)
    if thread_count() == 1:  # A browser cannot start a thread.
        return gathered(map(work_in_context, jobs))
    pool = ThreadPoolExecutor(thread_count(), initializer=keep_to_this_thread)
    try:
        with one_blas_thread():
            return gathered(pool.map(work_in_context, jobs))
    finally:
        # After Ctrl-C or a fault, only the jobs under way are waited for.
        pool.shutdown(cancel_futures=True)
