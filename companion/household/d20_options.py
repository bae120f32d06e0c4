"""The options of a D20 game that is about to begin."""

from msgspec import Struct
from msgspec.structs import replace

from companion.games import told_apart
from companion.household.lineup import Pair
from companion.household.people import Person
from companion.rules.core import other
from companion.rules.d20 import gifts, pace
from companion.rules.d20.gifts import Gift
from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.settings import CLASSIC, Player, Settings
from companion.store.decks import Deck


class Side(Struct, frozen=True):
    person: Person
    size: int
    deck: Deck | None = None
    shields: int = 0

    @property
    def saved(self) -> int:
        return self.deck.contents.size if self.deck else 0

    @property
    def is_whole(self) -> bool:
        return self.deck is not None and self.size == self.deck.contents.size


class Options(Struct, frozen=True):
    sides: tuple[Side, ...]
    first: int
    retreat_limit: int | None
    quick_score: bool = False
    plain_size: int = CLASSIC.deck_size  # the pile of someone new, who has no deck

    switches: HouseRules = HouseRules()  # all the rules but the retreat limit
    gift: Gift | None = None  # the part of the sides that a kind rematch added
    is_as_saved: bool = False  # these two piles were chosen for each other

    @property
    def rules(self) -> HouseRules:
        return replace(self.switches, retreat_limit=self.retreat_limit)

    @property
    def people(self) -> Pair:
        return self.sides[0].person, self.sides[1].person

    @property
    def turns(self) -> int:
        near, far = (side.size + side.shields for side in self.sides)
        return pace.expected_turns(near, far, self.rules)

    @property
    def is_even(self) -> bool:
        return not any(side.shields or self.left_out(seat) for seat, side in enumerate(self.sides))

    @property
    def is_plain(self) -> bool:
        has_decks = any(side.deck for side in self.sides)
        return self.is_even and not has_decks and self.rules == HouseRules()

    def left_out(self, seat: int) -> int:
        sizes, saved = zip(*((side.size, side.saved) for side in self.sides), strict=True)
        return pace.left_out(seat, sizes, saved)

    def head_start(self, seat: int) -> float:
        """The share of a game's cards that this player was asked to do without."""
        own, rival = self.sides[seat], self.sides[other(seat)]
        if not (self.is_as_saved and self.left_out(seat)):
            return 0
        return max(0, 1 - own.size / min(rival.size, own.saved or rival.size))

    def cut_to(self, cards: int, rules: HouseRules) -> "Options":
        """A game of another length. A head start keeps its share of it."""
        sides = []
        for seat, side in enumerate(self.sides):
            size = min(cards, side.saved) if side.size <= side.saved else cards
            if share := self.head_start(seat):
                size = max(1, size - max(1, round(size * share)))
            sides.append(replace(side, size=size))
        return replace(self, sides=tuple(sides), retreat_limit=rules.retreat_limit, switches=rules)

    def levelled(self) -> "Options":
        """The timer favours the bigger pile, so only a head start may make them differ."""
        if self.head_start(0) or self.head_start(1):
            return self
        return self.cut_to(min(side.size for side in self.sides), self.rules)

    def giving(self, seat: int, size: int) -> "Options":
        bare = replace(self, sides=tuple(replace(side, deck=None) for side in self.sides))
        settings, gift = gifts.give(bare.settings, seat, size)
        sides = tuple(
            replace(side, size=player.deck_size, shields=player.shields)
            for side, player in zip(self.sides, settings.players, strict=True)
        )
        return replace(self, sides=sides, gift=gift)

    @property
    def settings(self) -> Settings:
        """With a copy of each deck, so that later changes never reach the game."""
        near, far = (
            Player(
                name=person.name,
                colour=person.colour,
                emblem=person.emblem,
                deck_size=side.size,
                deck=tuple(
                    card.to_card(with_weakness=self.switches.weakness)
                    for card in (side.deck.contents.pokemon if side.deck else ())
                ),
                shields=side.shields,
            )
            for side, person in zip(self.sides, told_apart(self.people), strict=True)
        )
        settings = Settings(players=(near, far), first=self.first, quick_score=self.quick_score)
        return settings.under(self.rules)


def for_quick_score(options: Options) -> Options:
    """The players referee themselves, so nothing but the piles and the people matter."""
    bare = tuple(replace(side, deck=None, shields=0) for side in options.sides)
    return replace(options, sides=bare, quick_score=True, switches=HouseRules())
