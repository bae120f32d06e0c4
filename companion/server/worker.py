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
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, Concatenate, ParamSpec, TypeVar, cast

from companion.catalogue.errors import CardError

P = ParamSpec("P")
T = TypeVar("T")
OnProgress = Callable[[float], None]

_NICENESS = 10


class JobFailed(Exception):
    """The message is for a parent to read."""


class Worker:
    """One child, which comes when there is a job and goes when there is none."""

    def __init__(
        self,
        *,
        preload: str,
        unfinished: str,
        job_seconds: float | None = None,
        idle_seconds: float = 0,
    ) -> None:
        """The child imports `preload` first. `unfinished` is what to say if it ends mid-job."""
        self._preload, self._unfinished = preload, unfinished
        self._job_seconds, self._idle_seconds = job_seconds, idle_seconds
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._timer: threading.Timer | None = None
        self._is_closed = False

    def wake(self) -> bool:
        """Start the child ahead of its first job. False if it runs already, or cannot start."""
        with self._lock, suppress(OSError):
            if not self._process:
                self._start()
                self._stop_in(self._idle_seconds)
                return True
        return False

    def run(
        self,
        job: Callable[Concatenate[OnProgress, P], T],
        on_progress: OnProgress,
        /,
        *arguments: P.args,
        **options: P.kwargs,
    ) -> T:
        """Call a module's function in the child, and wait for its result. Raises JobFailed.

        Only one job may run at a time.
        """
        try:
            with self._lock:
                jobs, answers = self._start()
                self._stop_in(self._job_seconds)
            _send(jobs, (job, arguments, options))
            kind, value = pickle.load(answers)
            while kind == "progress":
                on_progress(value)
                kind, value = pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):  # it died, or was stopped
            self._stop()
            raise JobFailed(self._unfinished) from None
        self._stop_in(self._idle_seconds)
        if kind == "problem":
            raise JobFailed(value)
        return cast(T, value)

    def close(self) -> None:
        """End the child. Its job fails at once, and so does every later one."""
        self._is_closed = True
        self._stop()

    def _start(self) -> tuple[IO[bytes], IO[bytes]]:
        """Give the pipes to and from a running child."""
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
        with self._lock:
            self._cancel_timer()
            if seconds == 0:
                self._stop()
            elif seconds is not None:
                self._timer = threading.Timer(seconds, self._time_is_up)
                self._timer.daemon = True
                self._timer.start()

    def _time_is_up(self) -> None:
        with self._lock:
            if self._timer is threading.current_thread():  # or it was cancelled too late
                self._stop()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _stop(self) -> None:
        with self._lock:
            self._cancel_timer()
            process, self._process = self._process, None
            if process:
                with suppress(OSError), process:
                    process.kill()


def ignore_progress(_done: float) -> None:
    """Stand in for `on_progress` where nobody is watching."""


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

    def do(job: Callable[..., object], arguments: Any, options: Any) -> None:
        try:
            answer("result", job(lambda done: answer("progress", done), *arguments, **options))
        except CardError as error:
            answer("problem", str(error))

    importlib.import_module(preload)  # at full priority, or a busy computer would never start it
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(_NICENESS)
    threading.Thread(target=listen, daemon=True).start()
    while True:
        do(*jobs.get())


if __name__ == "__main__":
    _do_jobs(sys.argv[1])
