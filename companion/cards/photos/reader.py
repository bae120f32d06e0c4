"""Reading photos behind a running server, one at a time, in a child that comes and goes."""

import subprocess
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.cards import child, photos
from companion.cards.errors import BadPhoto
from companion.cards.photos.results import Reading, Report

MOST_WAITING = 4
_SECONDS_FOR_A_PHOTO = 120
_IDLE_SECONDS = 180  # long enough to lay out the next cards
_UNFINISHED = "That photo could not be read to the end. Try again."
_TOO_BUSY = "Other photos are still being read. Try again in a moment."


class PhotoReader:
    def __init__(self, data_dir: Path, idle_seconds: float = _IDLE_SECONDS) -> None:
        self._data_dir, self._idle_seconds = data_dir, idle_seconds
        self._queue = ThreadPoolExecutor(max_workers=1)
        self._places = threading.Semaphore(MOST_WAITING)
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._alarm: threading.Timer | None = None
        self._is_closed = False

    def is_installed(self) -> bool:
        return photos.is_installed()

    def wake(self) -> None:
        """A photo is about to come, so the child may as well load its models."""
        with self._lock, suppress(OSError):
            if not self._process:
                self._child(self._idle_seconds)

    def read(self, content: bytes, on_progress: Callable[[float], None]) -> Future[Reading]:
        """Returns at once. What a file's header gives away is a BadPhoto now, the rest later."""
        from companion.cards.photos.opening import check

        check(content)
        if not self._places.acquire(blocking=False):
            raise BadPhoto(_TOO_BUSY)
        return self._queue.submit(self._read, content, on_progress)

    def close(self) -> None:
        """Photos that still wait fail at once."""
        self._is_closed = True
        self._end_child()

    def _read(self, content: bytes, on_progress: Callable[[float], None]) -> Reading:
        try:
            last = self._ask(content, on_progress)
        except (OSError, ValueError, msgspec.DecodeError):  # it died, or was ended
            self._end_child()
            raise BadPhoto(_UNFINISHED) from None
        finally:
            self._places.release()
        self._end_child_in(self._idle_seconds)
        if not last.reading:
            raise BadPhoto(last.problem)
        return last.reading

    def _ask(self, content: bytes, on_progress: Callable[[float], None]) -> Report:
        process = self._child(_SECONDS_FOR_A_PHOTO)
        assert process.stdin
        assert process.stdout
        process.stdin.write(b"%d\n%s" % (len(content), content))
        process.stdin.flush()
        while True:
            report = msgspec.json.decode(process.stdout.readline(), type=Report)
            if report.reading or report.problem:
                return report
            on_progress(report.progress)

    def _child(self, seconds: float) -> subprocess.Popen[bytes]:
        """A running one, which is ended after so many seconds unless it is given more."""
        with self._lock:
            if self._is_closed:
                raise BrokenPipeError
            if not self._process or self._process.poll() is not None:
                self._end_child()
                self._process = child.start(f"{__package__}.child", str(self._data_dir))
            self._end_child_in(seconds)
            return self._process

    def _end_child_in(self, seconds: float) -> None:
        with self._lock:
            if self._alarm:
                self._alarm.cancel()
            self._alarm = threading.Timer(seconds, self._ring)
            self._alarm.daemon = True
            self._alarm.start()

    def _ring(self) -> None:
        with self._lock:
            if self._alarm is threading.current_thread():  # or it was cancelled too late
                self._end_child()

    def _end_child(self) -> None:
        with self._lock:
            if self._alarm:
                self._alarm.cancel()
            if process := self._process:
                self._process = None
                with suppress(OSError), process:
                    process.kill()
