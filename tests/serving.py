"""The real `companion` command, serving on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

COMMAND = (sys.executable, "-m", "companion")
SHARED = Path(__file__).parent.parent.parent / "shared"
# Left alone, these would reach the real card service and the computer's power settings.
QUIET_ENVIRONMENT = {
    "COMPANION_CARD_SOURCE": "http://127.0.0.1:0/v2",
    "COMPANION_PICTURE_HOST": "http://127.0.0.1:0",
    "WAKEPY_FAKE_SUCCESS": "1",
}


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
    def __init__(
        self, folder, *arguments, command=COMMAND, env=None, opens_browser=False, **options
    ):
        self.data_dir = Path(folder, "data")
        self.port = 0
        self._log = Path(folder, "server.log")
        self._command = [*command, "--host", "127.0.0.1", *arguments]
        self._command += [] if opens_browser else ["--no-browser"]
        self._options = {"env": os.environ | QUIET_ENVIRONMENT | (env or {}), **options}
        Path(folder).mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """Start it, on the same port as last time if there was one."""
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port), "--data-dir", self.data_dir],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self._options,
            )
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
