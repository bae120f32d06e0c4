"""The options of a D20 game that is about to begin."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.catalogue.conversion import to_d20
from companion.decks.store import Deck
from companion.games.play import Plan
from companion.people.seats import told_apart
from companion.people.store import Pair, Person
from companion.rules.d20 import D20, kind_rematch, pace
from companion.rules.d20.handicap import Handicap
from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.kind_rematch import ExtraHelp
from companion.rules.d20.settings import CLASSIC, QUICK, DeckSize, Player, Settings


class Choices(HouseRules, frozen=True):
    """What the household chose in Options, whoever plays."""

    cards: DeckSize = CLASSIC.deck_size
    fills_up: bool = False  # a saved deck that is too small gets other cards

    @property
    def quick(self) -> "Choices":
        return replace(self, cards=QUICK.deck_size, retreat_limit=QUICK.retreat_limit)


class Side(Struct, frozen=True):
    person: Person
    size: int
    deck: Deck | None = None
    shields: int = 0


class Options(Struct, frozen=True):
    sides: tuple[Side, ...]
    youngest: int | None  # their seat, where the household has said
    rules: HouseRules
    quick_score: bool = False
    extra_help: ExtraHelp | None = None  # the part of the sides that a kind rematch added

    @classmethod
    def of(
        cls,
        pair: Pair,
        decks: Sequence[Deck | None],
        youngest: int | None,
        choices: Choices,
        handicap: Handicap,
    ) -> "Options":
        """A small deck makes both piles smaller, so that only a handicap makes them differ."""
        limits = [deck.contents.size for deck in decks if deck and not choices.fills_up]
        sizes = handicap.sizes(min([choices.cards, *limits]))
        return cls(tuple(map(Side, pair, sizes, decks, handicap.shields)), youngest, choices.rules)

    @property
    def people(self) -> Pair:
        return self.sides[0].person, self.sides[1].person

    @property
    def first(self) -> int:
        return self.youngest or 0

    @property
    def cards(self) -> int:
        """The length of the game, before any head start."""
        return max(side.size for side in self.sides)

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
        return pace.left_out(seat, [side.size for side in self.sides])

    def giving(self, seat: int, size: int, meant_for: int) -> "Options":
        """With a gift that has this size in a game of `meant_for` cards."""
        bare = replace(self, sides=tuple(replace(side, deck=None) for side in self.sides))
        settings, extra_help = kind_rematch.give(
            bare.settings, seat, kind_rematch.scaled(size, meant_for, self.cards)
        )
        if extra_help and meant_for != self.cards:
            extra_help = replace(extra_help, scaled_from=(size, meant_for))
        sides = tuple(
            replace(side, size=player.deck_size, shields=player.shields)
            for side, player in zip(self.sides, settings.players, strict=True)
        )
        return replace(self, sides=sides, extra_help=extra_help)

    @property
    def plan(self) -> Plan:
        return Plan(D20, self.settings, self.people, self.extra_help)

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
                    to_d20(card, with_weakness=self.rules.weakness)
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
    rules = HouseRules(retreat_limit=options.rules.retreat_limit)
    return replace(options, sides=bare, quick_score=True, rules=rules)
