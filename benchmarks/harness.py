"""Starting the two servers, and reporting a figure."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.serving import Server, free_port, is_listening, wait_for
from tests.visitor import Visitor


class Figure(NamedTuple):
    what: str
    measured: str
    target: str = ""
    is_met: bool = True


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[min(len(samples) - 1, int(share * len(samples)))]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


def ratio(what: str, ours: Sequence[float], base: Sequence[float], most: float) -> Figure:
    """Two medians side by side."""
    high, low = percentile(ours, 0.5), percentile(base, 0.5)
    measured = f"{ms(high)} against {ms(low)}: {high / low:.2f}×"
    return Figure(what, measured, f"at most {most:g}×", high <= most * low)


@contextmanager
def scratch() -> Iterator[Path]:
    # In the working folder, because /tmp is often memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        yield Path(folder).absolute()


@contextmanager
def companion(folder: Path) -> Iterator[tuple[Server, Visitor]]:
    with Server(folder) as server, closing(Visitor.of_server(server)) as parent:
        yield server, parent


@contextmanager
def process(*arguments: object) -> Iterator[None]:
    command = [sys.executable, "-m", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as running:
        try:
            yield
        finally:
            running.kill()


@contextmanager
def floor(folder: Path) -> Iterator[int]:
    port = free_port()
    with process("benchmarks.floor", folder / "floor.db", port):
        wait_for(lambda: is_listening(port))
        yield port
