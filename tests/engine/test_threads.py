"""Jobs on a pool of threads."""

import threading

import pytest
from threadpoolctl import ThreadpoolController

import crokistats as cs
from crokistats import reporting
from crokistats.engine.matrices import one_blas_thread
from crokistats.engine.threads import run_jobs
from crokistats.messages import Terms, current_terms, in_terms


def test_results_come_in_the_order_of_the_jobs():
    assert run_jobs(lambda job: job * job, range(50)) == [job * job for job in range(50)]


def test_blas_gets_its_threads_back_though_two_callers_overlap():
    blas = ThreadpoolController().select(user_api="blas")
    if not blas.info():
        pytest.skip("This BLAS has no threads that can be limited.")

    def fewest_threads():
        return min(library["num_threads"] for library in blas.info())

    with blas.limit(limits=2):
        first, second = one_blas_thread(), one_blas_thread()
        first.__enter__()
        second.__enter__()
        assert fewest_threads() == 1
        first.__exit__(None, None, None)
        second.__exit__(None, None, None)
        assert fewest_threads() == 2


def test_the_fault_of_a_job_is_raised_to_the_caller():
    with pytest.raises(ZeroDivisionError):
        run_jobs(lambda job: 1 / job, [1, 0, 2])


def test_jobs_that_a_job_starts_stay_on_its_thread():
    def is_on_one_thread(_):
        threads = run_jobs(lambda _: threading.get_ident(), range(3))
        return set(threads) == {threading.get_ident()}

    assert all(run_jobs(is_on_one_thread, range(4)))


def test_a_job_has_the_terms_of_its_caller():
    terms = Terms()
    with in_terms(terms):
        assert run_jobs(lambda _: current_terms(), range(3)) == [terms] * 3


def test_a_job_can_be_cancelled():
    with reporting.cancelled_when(lambda: True), pytest.raises(reporting.Cancelled):
        run_jobs(lambda _: reporting.stop_if_cancelled(), range(3))


def test_only_the_caller_reports_progress():
    reports = []
    with cs.progress(lambda what, done, total: reports.append((what, done))):
        run_jobs(lambda _: reporting.reporter("Inner", 1)(1), range(2), "Outer")
    assert reports == [("Outer", 0), ("Outer", 1), ("Outer", 2)]
