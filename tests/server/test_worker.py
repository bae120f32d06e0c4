"""The child process that downloads, estimates and reads photos."""

import os
import threading
import time
from contextlib import closing

import psutil
import pytest

from companion.catalogue.errors import DownloadFailed, NoCatalogue
from companion.server.worker import Worker


def chatty(job):
    print("A library's warning", flush=True)
    job.on_progress(0.5)
    return os.getpid()


def refusing(_job):
    raise NoCatalogue


def endless(_job):
    threading.Event().wait()


def times(job):
    return job.began, time.time()


def worker(**limits):
    return closing(
        Worker(preload="companion", error=DownloadFailed, unfinished="Cut short.", **limits)
    )


def test_one_child_does_job_after_job_until_it_is_closed():
    steps = []
    with worker(idle_seconds=600) as running:
        child = running.submit(chatty, steps.append).result()
        with pytest.raises(DownloadFailed, match="no card catalogue"):
            running.submit(refusing, steps.append).result()
        assert (running.submit(chatty, steps.append).result(), steps) == (child, [0.5, 0.5])
    assert not psutil.pid_exists(child)
    with pytest.raises(DownloadFailed, match="Cut short"):
        running.submit(chatty).result()


def test_a_job_that_outlasts_its_time_is_ended():
    others = psutil.Process().children()
    with worker(job_seconds=0.1) as running:
        with pytest.raises(DownloadFailed, match="Cut short"):
            running.submit(endless).result()
        assert psutil.Process().children() == others


def test_a_queued_job_s_time_begins_when_the_one_before_it_is_done():
    with worker() as running:
        first, second = running.submit(times), running.submit(times)
        assert second.result()[0] >= first.result()[1]
