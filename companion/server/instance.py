"""A note in the data folder of where its server runs, or last ran."""

from pathlib import Path

import msgspec

from companion.network import Reach
from companion.store.errors import explained


def note_reach(folder: Path, reach: Reach) -> None:
    with explained():
        (folder / "server.json").write_bytes(msgspec.json.encode(reach))


def last_reach(folder: Path) -> Reach | None:
    try:
        return msgspec.json.decode((folder / "server.json").read_bytes(), type=Reach)
    except (OSError, msgspec.DecodeError):
        return None
