"""Heavy work runs in a low-priority process, so that it takes no memory or GIL from games."""

import os
import subprocess
import sys
from contextlib import suppress

_NICENESS = 10


def start(module: str, *arguments: str) -> subprocess.Popen[bytes]:
    """Run one of our modules, with pipes to and from it."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=flags,
        # In a group of its own, it does not answer the terminal's Ctrl-C with a traceback.
        process_group=None if sys.platform == "win32" else 0,
    )


def step_back() -> None:
    """The child calls this once it has loaded, or a busy computer would never let it start."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(_NICENESS)
