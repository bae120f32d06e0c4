"""The real `companion` command, serving on loopback."""

import multiprocessing
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from companion.__main__ import main

COMMAND = (sys.executable, "-m", "companion")
SHARED = Path(__file__).parent.parent.parent / "shared"
# Left alone, these would reach the real card service and the computer's power settings.
QUIET_ENVIRONMENT = {
    "COMPANION_CARD_SOURCE": "http://127.0.0.1:0/v2",
    "COMPANION_PICTURE_HOST": "http://127.0.0.1:0",
    "WAKEPY_FAKE_SUCCESS": "1",
}
# A fork loads the program that started the tests too, which is pytest.
_PRELOADED = ["companion.cli", "companion.commands.serve", "pytest", "wakepy", __name__]


def wait_for(condition, seconds=20):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if value := condition():
            return value
        time.sleep(0.01)
    raise AssertionError("the condition never came true")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def run(*arguments, **options):
    """Run a `companion` command to its end."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        env=os.environ | QUIET_ENVIRONMENT | options.pop("env", {}),
        **options,
    )


class Server:
    """The command, started as a family starts it."""

    def __init__(
        self, folder, *arguments, command=COMMAND, env=None, opens_browser=False, **options
    ):
        self.data_dir = Path(folder, "data")
        self.port = 0
        self._log = Path(folder, "server.log")
        self._command = command
        self._arguments = ["--host", "127.0.0.1", "--data-dir", str(self.data_dir), *arguments]
        self._arguments += [] if opens_browser else ["--no-browser"]
        self._options = {"env": os.environ | QUIET_ENVIRONMENT | (env or {}), **options}
        Path(folder).mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """Start it, on the same port as last time if there was one."""
        self._log.write_text("")
        self.process = self._launch([*self._arguments, "--port", str(self.port)])
        wait_for(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.link = re.search(r"https?://\S+", self.output)[0]
        self.key = self.link.partition("key=")[2]
        self.port = int(re.search(r'"port":(\d+)', (self.data_dir / "server.json").read_text())[1])
        self.origin = f"http://127.0.0.1:{self.port}"
        return self

    @property
    def output(self):
        return self._log.read_text("utf-8", "replace")

    def stop(self, how=signal.SIGTERM if sys.platform == "win32" else signal.SIGINT):
        """Press Ctrl-C, and give the exit code."""
        self.process.send_signal(how)
        try:
            return self.process.wait(15)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _launch(self, arguments):
        with self._log.open("a") as log:
            return subprocess.Popen(
                [*self._command, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self._options,
            )


class WarmServer(Server):
    """The command, forked from one Python that each test worker keeps with the app loaded.

    It can be killed and started again like any other. Where there is no fork, it is a `Server`.
    """

    def share_templates(self, folder):
        """Keep compiled templates in that folder, where the next server will find them."""
        self.data_dir.mkdir(mode=0o700, exist_ok=True)
        with suppress(OSError):  # Windows lets few users make links
            (self.data_dir / "compiled").symlink_to(folder)
        return self

    def _launch(self, arguments):
        if "forkserver" not in multiprocessing.get_all_start_methods():
            return super()._launch(arguments)
        return _Fork(arguments, self._options["env"], self._log)


class _Fork:
    """What `Server` needs of a `Popen`."""

    def __init__(self, *given):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_PRELOADED)
        self._process = context.Process(target=_serve, args=given)
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def poll(self):
        return self._process.exitcode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def wait(self, seconds=None):
        self._process.join(seconds)
        assert self.poll() is not None, "the server did not stop"
        return self.poll()


def _serve(arguments, environment, log):
    with log.open("a") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["companion", *arguments]
    main()
