"""A guest's pass: a game's id and the time, signed. Nothing about it is stored here."""

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from itsdangerous import Signer

from companion import limits
from companion.web.host import Host


class Pass(NamedTuple):
    game_id: str
    text: str  # as a link holds it: the time and the signature

    @classmethod
    def signed(cls, secret: str, game_id: str, issued: int) -> "Pass":
        whole = Signer(secret, salt="pass").sign(f"{game_id}.{issued}").decode()
        return cls(game_id, whole.removeprefix(f"{game_id}."))

    @property
    def issued(self) -> int:
        return int(self.text.partition(".")[0])

    def is_good(self, secret: str) -> bool:
        is_signed = Signer(secret, salt="pass").validate(f"{self.game_id}.{self.text}")
        return is_signed and 0 <= time.time() - self.issued < limits.PASS_SECONDS


def good_ones(held: Iterable[Sequence[str]], secret: str) -> list[Pass]:
    """The newest first."""
    good = (each for each in {Pass(*each) for each in held} if each.is_good(secret))
    return sorted(good, key=lambda each: each.issued, reverse=True)


def opening(game_id: str, held: Iterable[Sequence[str]], services: Host) -> Pass | None:
    for each in good_ones(held, services.keys.guest_secret):
        if each.game_id == game_id or services.games.follows(game_id, each.game_id):
            return each
    return None
