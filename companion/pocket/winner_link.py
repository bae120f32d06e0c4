"""A finished game as the fragment of a link, which browser/winner-link.js reads.

A fragment is its format's number, a dot, and zlib-compressed JSON in base 32, which a QR code
holds far more tightly than base 64. Links that were sent must always open, so a change to what
the JSON means needs a new number.
"""

import zlib
from base64 import b32encode
from bisect import bisect_left
from collections.abc import Collection

import msgspec

from companion.games.presenter import AwardIcon, Grave, heading_of, presenter_of
from companion.games.replay import Game
from companion.rules.core import SEATS
from companion.web import art

FORMAT = 1
# The page refuses whatever passes these.
LIMITS = {"letters": 8_000, "bytes": 50_000, "stones": 100, "text": 500}
# Any forty real names fit, and the code is still small enough for the winner screen.
LETTERS_IN_CODE = 1_340


class _Side(msgspec.Struct, array_like=True):
    name: str
    colour: str | None
    emblem: str | None
    award: tuple[str, str, AwardIcon]  # its title and reason
    fallen: int
    stones: list[str | int]  # a card's name, which gives its creature, or else the creature
    golds: str  # for each stone, "1" if a killshot made it and "0" if not


class _Shown(msgspec.Struct, array_like=True):
    heading: str
    detail: str
    graveyards_title: str
    winner: int | None
    is_whole: bool
    sides: list[_Side]


class WinnerLink:
    """What another phone is shown of a finished game."""

    def __init__(self, game: Game) -> None:
        self._game, self._presenter = game, presenter_of(game)
        self._ending = self._presenter.ending(game)
        self._graves = [self._presenter.graves(game, seat) for seat in SEATS]

    def fragment(self, most_letters: int = LIMITS["letters"]) -> str:
        """Write the fragment. If it is too long, the cards that did least lose their names."""
        if len(whole := self._written(left_out=())) <= most_letters:
            return whole
        named = [grave for graves in self._graves for grave in graves if _name(grave)]
        named.sort(key=lambda grave: (grave.knockouts, -len(_name(grave))))
        # A name goes from all its stones at once, since a repeat takes almost no room.
        names = list(dict.fromkeys(map(_name, reversed(named))))[::-1]

        def fits(count: int) -> bool:
            return len(self._written(names[:count])) <= most_letters

        return self._written(names[: bisect_left(range(len(names)), True, key=fits)])

    def _written(self, left_out: Collection[str]) -> str:
        sides = [self._side(seat, left_out) for seat in SEATS]
        shown = _Shown(
            heading=heading_of(self._game, self._ending),
            detail=self._ending.detail,
            graveyards_title=str(self._presenter.graveyards_title),
            winner=self._game.history.standing.winner,
            is_whole=not left_out and all(side.fallen == len(side.stones) for side in sides),
            sides=sides,
        )
        # A name may hold a "<". Escaping it lets the page refuse any link that has bare markup.
        packed = zlib.compress(msgspec.json.encode(shown).replace(b"<", rb"\u003c"), 9)
        return f"{FORMAT}.{b32encode(packed).decode().rstrip('=')}"

    def _side(self, seat: int, left_out: Collection[str]) -> _Side:
        player, graves = self._game.players[seat], self._graves[seat][: LIMITS["stones"]]
        award = self._ending.awards[seat]
        return _Side(
            name=player.name,
            colour=player.colour,
            emblem=player.emblem,
            award=(award.title, award.reason, award.icon),
            fallen=len(self._graves[seat]),
            stones=[_stone(grave, left_out) for grave in graves],
            golds="".join(str(int(grave.killshot)) for grave in graves),
        )


def _name(grave: Grave) -> str:
    return grave.card.name if grave.card else ""


def _stone(grave: Grave, left_out: Collection[str]) -> str | int:
    name = _name(grave)
    return name if name and name not in left_out else grave.creature % art.CREATURES
