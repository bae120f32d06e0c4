"""The child process that downloads, estimates and reads photos."""

import os
import threading
from contextlib import closing

import psutil
import pytest

from companion.catalogue.errors import NoCatalogue
from companion.server.worker import JobFailed, Worker, ignore_progress


def chatty(on_progress):
    print("A library's warning", flush=True)
    on_progress(0.5)
    return os.getpid()


def refusing(_on_progress):
    raise NoCatalogue


def endless(_on_progress):
    threading.Event().wait()


def worker(**limits):
    return closing(Worker(preload="companion", unfinished="Cut short.", **limits))


def test_one_child_does_job_after_job_until_it_is_closed():
    steps = []
    with worker(idle_seconds=600) as running:
        child = running.run(chatty, steps.append)
        with pytest.raises(JobFailed, match="no card catalogue"):
            running.run(refusing, steps.append)
        assert (running.run(chatty, steps.append), steps) == (child, [0.5, 0.5])
    assert not psutil.pid_exists(child)
    with pytest.raises(JobFailed, match="Cut short"):
        running.run(chatty, ignore_progress)


def test_a_job_that_outlasts_its_time_is_ended():
    others = psutil.Process().children()
    with worker(job_seconds=0.1) as running:
        with pytest.raises(JobFailed, match="Cut short"):
            running.run(endless, ignore_progress)
        assert psutil.Process().children() == others
