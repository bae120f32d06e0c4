"""Setting up a D20 game. The options are remembered by person, and never hold a deck's cards."""

from sqlite3 import Connection
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from companion.games import Game, Games, Plan, told_apart
from companion.household import lineup, standing_gift
from companion.household.lineup import NEW, Pair
from companion.household.pace import GAMES_TO_LEARN_FROM, Pace, learnt_from
from companion.household.people import Person
from companion.rules.core import SEATS, Seat, other
from companion.rules.d20 import D20, gifts, pace
from companion.rules.d20.gifts import Gift
from companion.rules.d20.house_rules import HouseRules, Shields
from companion.rules.d20.settings import CLASSIC, MAX_DECK_SIZE, QUICK, Player, Settings
from companion.rules.d20.timer import USUAL_MINUTES
from companion.store import decks, games, preferences
from companion.store.decks import Deck

_PREFERENCE = "d20"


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

    def left_out(self, seat: int) -> int:
        sizes, saved = zip(*((side.size, side.saved) for side in self.sides), strict=True)
        return pace.left_out(seat, sizes, saved)

    def cut_to(self, cards: int, rules: HouseRules) -> "Options":
        """A game of another length. A head start keeps its share of it."""
        sides = []
        for seat, side in enumerate(self.sides):
            size = min(cards, side.saved) if side.is_whole else cards
            if left_out := self.left_out(seat):
                size = min(size, side.saved or size)
                size = max(1, size - max(1, round(size * left_out / (side.size + left_out))))
            sides.append(replace(side, size=size))
        return replace(self, sides=tuple(sides), retreat_limit=rules.retreat_limit, switches=rules)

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


class _Pile(Struct, frozen=True):
    person_id: int = NEW
    size: Annotated[int, Meta(ge=1, le=MAX_DECK_SIZE)] = CLASSIC.deck_size
    deck_id: int | None = None  # the deck that the size was chosen for
    is_whole: bool = False  # it was that whole deck, and so grows and shrinks with it


class _Remembered(HouseRules, frozen=True):
    piles: tuple[_Pile, _Pile] = (_Pile(), _Pile())
    first: Seat = 0
    shields: dict[int, Shields] = field(default_factory=dict)  # by person
    by_age: tuple[int, int] | None = None  # ids, youngest first, if said since the piles were

    @property
    def plain_size(self) -> int:
        """As many cards as the others play with, before any handicap."""
        sizes = (pile.size for pile in self.piles if not pile.is_whole)
        return max(sizes, default=CLASSIC.deck_size)

    def youngest_among(self, pair: Pair) -> int:
        ids = [person.id for person in pair]
        saved = (self.piles[seat].person_id for seat in (self.first, other(self.first)))
        youngest, eldest = self.by_age or saved
        if youngest != NEW and youngest in ids:
            return ids.index(youngest)
        return other(ids.index(eldest)) if eldest != NEW and eldest in ids else self.first


def size_for(deck: Deck, size: int | None, retreat_limit: int | None) -> int:
    """A newly picked deck sets the size of the pile. A quick game stays quick."""
    is_quick = (size, retreat_limit) == QUICK
    return min(deck.contents.size, QUICK.deck_size if is_quick else MAX_DECK_SIZE)


def youngest(db: Connection, pair: Pair) -> int:
    """Their seat."""
    return _recall(db).youngest_among(pair)


def remember_youngest(db: Connection, pair: Pair, seat: int) -> None:
    by_age = pair[seat].id, pair[other(seat)].id
    preferences.remember(db, _PREFERENCE, replace(_recall(db), first=seat, by_age=by_age))


class D20Setup:
    def __init__(self, all_games: Games) -> None:
        self._games, self._database = all_games, all_games.database

    def pace(self) -> Pace:
        with self._database.reading() as db:
            return learnt_from(games.timings(db, D20.name, most=GAMES_TO_LEARN_FROM))

    def options(self, pair: Pair | None = None) -> Options:
        """The usual options, for the line-up or for two others."""
        return self._with_gift(self.without_gift(pair))

    def without_gift(self, pair: Pair | None = None) -> Options:
        with self._database.reading() as db:
            usual, pair = _recall(db), pair or lineup.current(db)
            sides = tuple(
                replace(_side(db, person, usual), shields=usual.shields.get(person.id, 0))
                for person in pair
            )
        first, plain_size = usual.youngest_among(pair), usual.plain_size
        return Options(sides, first, usual.retreat_limit, False, plain_size, usual.rules)

    def shields(self) -> dict[int, int]:
        with self._database.reading() as db:
            return _recall(db).shields

    def options_at(self, pair: Pair, cards: int, rules: HouseRules) -> Options:
        """Two people with their own decks and handicaps, in a game of a given kind."""
        return self._with_gift(self.without_gift(pair).cut_to(cards, rules))

    def offers(self) -> dict[str, Options]:
        """What Start game, Quick game and Quick score would start."""
        usual = self.without_gift()
        quick = replace(usual.rules, retreat_limit=QUICK.retreat_limit)
        return {
            "usual": self._with_gift(usual),
            "quick": self._with_gift(usual.cut_to(QUICK.deck_size, quick)),
            "score": for_quick_score(usual),
        }

    def start_offer(self, name: str) -> Game:
        """It leaves the options as they are. "bedtime" is the usual game, with the timer."""
        with self._database.reading():
            offers = self.offers()
            game = self._games.begin(self.seat(offers.get(name, offers["usual"])))
            return self._games.set_timer(game.id, USUAL_MINUTES) if name == "bedtime" else game

    def seat(self, options: Options) -> Plan:
        """Make its two people the line-up."""
        with self._database.writing() as db:
            pair = lineup.keep(db, options.people)
        return Plan(D20, options.settings, [person.id for person in pair], options.gift)

    def save(self, options: Options) -> Pair:
        return self._save(options)[0]

    def save_and_start(self, options: Options) -> Game:
        with self._database.reading():
            pair, gift = self._save(options)
            return self._games.begin(Plan(D20, options.settings, [each.id for each in pair], gift))

    def _save(self, options: Options) -> tuple[Pair, Gift | None]:
        """A gift that was left as it was shown goes on easing off. Any change to it ends it."""
        with self._games.changing_people() as db:
            pair = lineup.keep(db, options.people, with_decks=True)
            shown, sides = self.options(pair), list(options.sides)
            if (gift := shown.gift) and _holds(options, shown, gift):
                own, rival = sides[gift.seat], sides[other(gift.seat)]
                sides[gift.seat] = replace(own, shields=own.shields - gift.shields)
                sides[other(gift.seat)] = replace(rival, size=rival.size + gift.cards)
            elif gift:
                standing_gift.end(self._games, db, pair)
                gift = None
            near, far = (
                _Pile(person.id, side.size, person.deck_id, side.is_whole)
                for person, side in zip(pair, sides, strict=True)
            )
            shields = _recall(db).shields | {pair[seat].id: sides[seat].shields for seat in SEATS}
            remembered = _Remembered((near, far), options.first, shields).under(options.rules)
            preferences.remember(db, _PREFERENCE, remembered)
        return pair, gift

    def _with_gift(self, plain: Options) -> Options:
        cards = max(side.size for side in plain.sides)
        due = standing_gift.due(self._games, plain.people, cards)
        return plain.giving(*due) if due else plain


def for_quick_score(options: Options) -> Options:
    """The players referee themselves, so nothing but the piles and the people matter."""
    bare = tuple(replace(side, deck=None, shields=0) for side in options.sides)
    return replace(options, sides=bare, quick_score=True, switches=HouseRules())


def _holds(chosen: Options, shown: Options, gift: Gift) -> bool:
    own, rival = gift.seat, other(gift.seat)
    return chosen.sides[own].shields == shown.sides[own].shields and (
        not gift.cards or chosen.sides[rival].size == shown.sides[rival].size
    )


def _recall(db: Connection) -> _Remembered:
    return preferences.recall(db, _PREFERENCE, _Remembered())


def _side(db: Connection, person: Person, usual: _Remembered) -> Side:
    """With the deck as it is now. One that was deleted or emptied is dropped."""
    own = (pile for pile in usual.piles if pile.person_id == person.id)
    pile = next(own, _Pile(size=usual.plain_size))
    deck = decks.find(db, person.deck_id) if person.deck_id else None
    if not (deck and deck.contents.cards):
        return Side(person, pile.size)
    if pile.deck_id != deck.id:
        return Side(person, size_for(deck, pile.size, usual.retreat_limit), deck)
    return Side(person, deck.contents.size if pile.is_whole else pile.size, deck)
