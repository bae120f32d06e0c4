"""Each player's colour and emblem, which tell a child whose turn it is."""

from typing import NamedTuple, Protocol, get_args

from companion.rules.core import Colour, Emblem

COLOURS: tuple[Colour, ...] = get_args(Colour)
EMBLEMS: dict[Emblem, str] = {
    "fire": "🔥",
    "water": "💧",
    "bolt": "⚡\ufe0f",
    "leaf": "🍀",
    "star": "⭐",
    "moon": "🌙",
    "dragon": "🐲",
    "cat": "🐱",
}


class Chooser(Protocol):
    @property
    def colour(self) -> Colour | None: ...
    @property
    def emblem(self) -> Emblem | None: ...


class Look(NamedTuple):
    colour: Colour
    emblem: Emblem

    @property
    def picture(self) -> str:
        return EMBLEMS[self.emblem]


_BY_SEAT = Look("red", "fire"), Look("blue", "water")


def look(player: Chooser, seat: int) -> Look:
    """What the player chose, or else what goes with the seat."""
    return Look(player.colour or _BY_SEAT[seat].colour, player.emblem or _BY_SEAT[seat].emblem)
