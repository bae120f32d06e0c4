"""Heavy work in a low-priority process, so that it takes no memory or GIL from running games.

The parent sends one line of JSON, and the child answers with lines of JSON.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

import msgspec

T = TypeVar("T")
_NICENESS = 10


class Runner:
    """The parent's end. It runs one module, for one thread at a time."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def run(self, request: object, answer_type: type[T], timeout: float) -> Iterator[T]:
        """The child's answers. They just stop if it dies, overruns or cannot be started."""
        with suppress(OSError, msgspec.DecodeError):
            with self._lock:
                if self._closed:
                    return
                process = self._process = _spawn(self._module)
            watchdog = threading.Timer(timeout, process.kill)
            watchdog.daemon = True
            watchdog.start()
            with process:
                try:
                    assert process.stdin
                    assert process.stdout
                    process.stdin.write(msgspec.json.encode(request) + b"\n")
                    process.stdin.flush()
                    for line in process.stdout:
                        yield msgspec.json.decode(line, type=answer_type)
                finally:
                    watchdog.cancel()
                    process.kill()

    def close(self) -> None:
        """End the child, and start no other."""
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()
                self._process.wait()


def _spawn(module: str) -> subprocess.Popen[bytes]:
    # In a group of its own, the child does not answer the terminal's Ctrl-C with a traceback.
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=flags,
        process_group=None if sys.platform == "win32" else 0,
    )


def receive(request_type: type[T]) -> T:
    """The child's first call. From here on it ends when its parent does, however that happens."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(_NICENESS)
    line = sys.stdin.buffer.readline()
    if not line.endswith(b"\n"):
        raise SystemExit(1)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    return msgspec.json.decode(line, type=request_type)


def answer(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)
