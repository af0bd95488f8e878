import sys
import threading

import pytest

from psn_widgets.widgets.worker import Worker


def test_the_latest_request_cancels_the_running_one_and_replaces_the_waiting_ones():
    done, started, release = [], threading.Event(), threading.Event()
    worker = Worker(done.append)

    def slow():
        started.set()
        release.wait()
        worker.checkpoint()
        done.append("slow")

    worker.submit(slow)
    started.wait()
    for number in range(5):
        worker.submit(lambda number=number: done.append(number))
    with pytest.raises(TimeoutError):
        worker.wait(0)
    release.set()
    worker.wait()
    assert done == [4]


def test_an_error_is_reported_and_the_worker_carries_on():
    seen = []
    worker = Worker(seen.append)
    for job in (lambda: 1 / 0, lambda: seen.append("next")):
        worker.submit(job)
        worker.wait()
    assert isinstance(seen[0], ZeroDivisionError)
    assert seen[1:] == ["next"]


@pytest.mark.parametrize("job", [lambda: 1 / 0, sys.exit])
def test_an_error_that_cannot_be_reported_is_logged_and_the_worker_carries_on(job, caplog):
    seen = []
    worker = Worker(lambda error: error.no_such_attribute)
    for each in (job, lambda: seen.append("next")):
        worker.submit(each)
        worker.wait(60)
    assert seen == ["next"] and "could not show" in caplog.text


def test_a_closed_worker_takes_no_work():
    seen = []
    worker = Worker(seen.append)
    worker.close()
    worker.submit(lambda: seen.append("late"))
    worker.wait()
    assert not seen
