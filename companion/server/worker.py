"""Runs heavy jobs in a low-priority child process, so that they take no memory or GIL from games.

Run as a module, this is the child. Jobs and answers travel over its pipes as pickles.
`multiprocessing` would import the caller's script again, and leave a helper process running.
"""

import importlib
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, NamedTuple, TypeVar, cast

from companion.catalogue.errors import CardError
from companion.language import Words

T = TypeVar("T")
OnProgress = Callable[[Any], None]  # is told whatever a job has to tell meanwhile

_NICENESS = 10


class Job(NamedTuple):
    """What a function is given when it runs in the child."""

    began: float  # when it left the queue, which may be before the child was started
    on_progress: OnProgress


class Worker:
    """A queue of jobs, and one child that comes when there is a job and goes when there is none."""

    def __init__(
        self,
        *,
        preload: str,
        error: type[CardError],
        unfinished: Words,
        job_seconds: float | None = None,
        idle_seconds: float = 0,
    ) -> None:
        """Make a worker whose child imports `preload` first.

        A job fails with `error`, which says `unfinished` if the child ended in the middle of it.
        """
        self._preload, self._error, self._unfinished = preload, error, unfinished
        self._job_seconds, self._idle_seconds = job_seconds, idle_seconds
        self._queue = ThreadPoolExecutor(max_workers=1)
        self._child_lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._timer: threading.Timer | None = None
        self._is_closed = False

    def submit(self, work: Callable[[Job], T], on_progress: OnProgress | None = None) -> Future[T]:
        """Queue a call in the child, and return at once.

        `work` is pickled, so it must be a module's function or a `partial` of one.
        """
        return self._queue.submit(self._run, work, on_progress)

    def warm_up(self, work: Callable[[Job], object]) -> None:
        """Start the child now and give it this job, unless it is running already."""
        with self._child_lock, suppress(OSError):
            if not self._process:
                self._start()
                self.submit(work)

    def close(self) -> None:
        """End the child. Its job fails at once, and so does every waiting or later one."""
        self._is_closed = True
        self._stop()

    def _run(self, work: Callable[[Job], T], on_progress: OnProgress | None) -> T:
        began = time.time()
        try:
            with self._child_lock:
                jobs, answers = self._start()
                self._stop_in(self._job_seconds)
            _send(jobs, (work, began))
            kind, value = pickle.load(answers)
            while kind == "progress":
                if on_progress:
                    on_progress(value)
                kind, value = pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):  # it died, or was stopped
            self._stop()
            raise self._error(self._unfinished) from None
        self._stop_in(self._idle_seconds)
        if kind == "problem":
            raise self._error(value)
        return cast(T, value)

    def _start(self) -> tuple[IO[bytes], IO[bytes]]:
        """Start the child unless it is running, and return the pipes to and from it."""
        if self._is_closed:
            raise BrokenPipeError
        if not self._process or self._process.poll() is not None:
            self._stop()
            self._process = _start_child(self._preload)
        assert self._process.stdin
        assert self._process.stdout
        return self._process.stdin, self._process.stdout

    def _stop_in(self, seconds: float | None) -> None:
        """Replace the child's time limit. None is no limit."""
        with self._child_lock:
            self._cancel_timer()
            if seconds == 0:
                self._stop()
            elif seconds is not None:
                self._timer = threading.Timer(seconds, self._time_is_up)
                self._timer.daemon = True
                self._timer.start()

    def _time_is_up(self) -> None:
        with self._child_lock:
            if self._timer is threading.current_thread():  # or it was cancelled too late
                self._stop()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _stop(self) -> None:
        with self._child_lock:
            self._cancel_timer()
            process, self._process = self._process, None
            if process:
                with suppress(OSError), process:
                    process.kill()


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _start_child(preload: str) -> subprocess.Popen[bytes]:
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, preload],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=flags,
        # In a group of its own, it does not answer the terminal's Ctrl-C with a traceback.
        process_group=None if sys.platform == "win32" else 0,
    )


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes off stdin and stdout, so that no library reads from them or prints to them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return pipes


def _do_jobs(preload: str) -> None:
    from_server, to_server = _take_pipes()
    jobs: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(from_server))
        finally:  # the server is gone, perhaps in the middle of a job
            os._exit(1)

    def answer(kind: str, value: object) -> None:
        try:
            _send(to_server, (kind, value))
        except OSError:  # the server is gone
            os._exit(1)

    def do(work: Callable[[Job], object], began: float) -> None:
        try:
            answer("result", work(Job(began, lambda done: answer("progress", done))))
        except CardError as error:
            answer("problem", error.args[0])  # a phrase, since only the server knows the language

    importlib.import_module(preload)  # at full priority, or a busy computer would never start it
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(_NICENESS)
    threading.Thread(target=listen, daemon=True).start()
    while True:
        do(*jobs.get())


if __name__ == "__main__":
    _do_jobs(sys.argv[1])
