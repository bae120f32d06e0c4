"""The runtimes from npm and the wheels from PyPI: fetched once, and checked at every build."""

import asyncio
import hashlib
import os
from collections.abc import Callable
from contextlib import aclosing
from pathlib import Path

import msgspec
import platformdirs

from companion.catalogue.fetching import BadAddress, Fetcher, FetchFailed
from companion.pocket.builder import BuildFailed

PINS = Path(__file__).with_name("pins.json")

_SILENCE_SECONDS = 30
_DEADLINE_SECONDS = 600
_MOST_BYTES = 60_000_000


class Pin(msgspec.Struct, frozen=True):
    """A file to download, and the hash that it must have."""

    url: str
    hash: str  # such as "sha256:" and hexadecimal digits

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    def fits(self, content: bytes) -> bool:
        """Say whether this is the content that was pinned."""
        algorithm, _, digest = self.hash.partition(":")
        return hashlib.new(algorithm, content).hexdigest() == digest


class ExtraPins(msgspec.Struct, frozen=True):
    """What only a site with cards needs."""

    onnxruntime: Pin
    libheif: Pin
    numpy: Pin
    models: Pin
    wheels: tuple[Pin, ...]  # for search and lists


class Pins(msgspec.Struct, frozen=True):
    """All that a build downloads, as pins.json lists it."""

    pyodide: Pin
    wheels: tuple[Pin, ...]
    extras: ExtraPins

    @property
    def every(self) -> tuple[Pin, ...]:
        more = self.extras
        for_reading = more.onnxruntime, more.libheif, more.numpy, more.models
        return self.pyodide, *self.wheels, *for_reading, *more.wheels


def pinned() -> Pins:
    """Read pins.json."""
    return msgspec.json.decode(PINS.read_bytes(), type=Pins)


def cache_folder() -> Path:
    """Return the folder in which downloads are kept between builds."""
    chosen = os.environ.get("COMPANION_CACHE_DIR")
    return Path(chosen or platformdirs.user_cache_path("d20-companion", appauthor=False))


def obtain(pin: Pin, say: Callable[[str], object]) -> bytes:
    """Return a pinned file, from the cache or else downloaded. Raises BuildFailed or OSError."""
    kept = cache_folder() / pin.name
    if kept.is_file() and pin.fits(content := kept.read_bytes()):
        return content
    say(f"Downloading {pin.name}")
    content = asyncio.run(_download(pin))
    if not pin.fits(content):
        raise BuildFailed(f"The download of {pin.name} is not the file that was pinned.")
    kept.parent.mkdir(parents=True, exist_ok=True)
    kept.write_bytes(content)
    return content


async def _download(pin: Pin) -> bytes:
    folder = pin.url.removesuffix(pin.name)
    failure = f"{pin.name} could not be downloaded: {folder.split('/')[2]}"
    try:
        fetcher = Fetcher(
            folder, silence=_SILENCE_SECONDS, deadline=_DEADLINE_SECONDS, max_bytes=_MOST_BYTES
        )
        async with aclosing(fetcher):
            reply = await fetcher.request(f"/{pin.name}")
    except BadAddress as error:
        raise BuildFailed(str(error)) from error
    except FetchFailed as error:
        raise BuildFailed(f"{failure} {error}. Check the connection.") from error
    if reply.status != 200:
        raise BuildFailed(f"{failure} answered with status {reply.status}.")
    return reply.body
