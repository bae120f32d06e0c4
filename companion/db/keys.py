"""The household key and two secrets. They stay out of the database, and so of backups."""

import hmac
import os
import secrets
from pathlib import Path

from companion.db import files
from companion.db.errors import explained

_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike
_CODE_LENGTH = 6


class Keys:
    """A data folder's key files, each of which is made when it is first wanted."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: dict[str, str] = {}
        self.cookie_secret = self._read("cookie.key", 32)
        self._read("guest.key", 32)  # now, since the disk may be full when it is first wanted

    @property
    def household(self) -> str:
        """The key in the QR code. It is read each time, so a renewed one counts at once."""
        return self._read("household.key", 16)

    @property
    def guest_secret(self) -> str:
        """The secret that signs the passes in shared links."""
        return self._read("guest.key", 32)

    @property
    def sign_in_token(self) -> str:
        """What a cookie holds in the key's place."""
        return self._derive("badge")[:16].hex()  # another word would sign every device out

    @property
    def short_code(self) -> str:
        """What someone with no camera types in the key's place."""
        digest = self._derive("short code")[:_CODE_LENGTH]
        return "".join(_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in digest)

    def renew(self) -> None:
        """Replace the household key, which signs everyone out, and close the guests' links."""
        self.close_links()
        self._known["household.key"] = self._write("household.key", 16)

    def close_links(self) -> None:
        """Replace the guests' secret, so that no shared link works any more."""
        self._known["guest.key"] = self._write("guest.key", 32)

    def _derive(self, purpose: str) -> bytes:
        return hmac.digest(self.household.encode(), purpose.encode(), "sha256")

    def _read(self, name: str, size: int) -> str:
        with explained():
            try:
                key = (self._folder / name).read_bytes().decode("ascii", "ignore").strip()
            except FileNotFoundError:
                # A folder that is being replaced must sign nobody out, nor be made again.
                key = self._known.get(name, "")
        self._known[name] = key or self._write(name, size)
        return self._known[name]

    def _write(self, name: str, size: int) -> str:
        key = secrets.token_urlsafe(size)
        with explained():
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            with files.draft_of(self._folder / name) as draft, draft.open("w") as file:
                file.write(key)
                file.flush()
                os.fsync(file.fileno())
        return key
