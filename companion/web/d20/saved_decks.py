"""Which saved deck each player uses. Only the choice is remembered, never the cards."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.d20.settings import Player
from companion.store import decks, preferences
from companion.store.decks import Deck
from companion.web.cards import shelf
from companion.web.services import services

_PREFERENCE = "d20 decks"


class _Choice(Struct, frozen=True):
    deck_id: int
    is_whole: bool  # the pile was the whole deck, and so grows and shrinks with it


class _Choices(Struct, frozen=True):
    seats: tuple[_Choice | None, _Choice | None] = (None, None)


class Seated(Struct, frozen=True):
    player: Player
    deck: Deck | None = None

    @property
    def is_whole(self) -> bool:
        return self.deck is not None and self.player.deck_size == self.deck.contents.size

    @property
    def with_cards(self) -> Player:
        """The player with a copy of the deck, so that later changes never reach the game."""
        cards = self.deck.contents.pokemon if self.deck else ()
        return replace(self.player, deck=tuple(card.to_card() for card in cards))


def playable() -> dict[str, Deck]:
    return {value: deck for value, deck in shelf.by_form_value().items() if deck.contents.cards}


def seat(players: Iterable[Player]) -> list[Seated]:
    """The players with their decks as they are now. A deleted or emptied deck is dropped."""
    seated = []
    with services().database.reading() as db:
        choices = preferences.recall(db, _PREFERENCE, _Choices()).seats
        for player, choice in zip(players, choices, strict=True):
            deck = decks.find(db, choice.deck_id) if choice else None
            if choice and deck and deck.contents.cards:
                size = deck.contents.size if choice.is_whole else player.deck_size
                seated.append(Seated(replace(player, deck_size=size), deck))
            else:
                seated.append(Seated(player))
    return seated


def remember(seated: Iterable[Seated]) -> None:
    near, far = (_Choice(each.deck.id, each.is_whole) if each.deck else None for each in seated)
    with services().database.writing() as db:
        preferences.remember(db, _PREFERENCE, _Choices((near, far)))
