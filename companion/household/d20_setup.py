"""Setting up a D20 game. The options are remembered by person, and never hold a deck's cards."""

from sqlite3 import Connection
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from companion.games import Game, Games, Plan
from companion.household import lineup, standing_gift
from companion.household.d20_options import Options as Options
from companion.household.d20_options import Side as Side
from companion.household.d20_options import for_quick_score
from companion.household.lineup import NEW, Pair
from companion.household.pace import GAMES_TO_LEARN_FROM, Pace, learnt_from
from companion.household.people import Person
from companion.rules.core import SEATS, Seat, other
from companion.rules.d20 import D20
from companion.rules.d20.gifts import Gift
from companion.rules.d20.house_rules import HouseRules, Shields
from companion.rules.d20.settings import CLASSIC, MAX_DECK_SIZE, QUICK
from companion.rules.d20.timer import USUAL_MINUTES
from companion.store import decks, games, preferences
from companion.store.decks import Deck

_PREFERENCE = "d20"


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
        piles = {(side.person.id, side.size) for side in sides}
        return Options(
            sides,
            first,
            usual.retreat_limit,
            plain_size=plain_size,
            switches=usual.rules,
            is_as_saved=piles == {(pile.person_id, pile.size) for pile in usual.piles},
        )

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
            if name == "bedtime":
                game = self._games.begin(self.seat(self._with_gift(self.without_gift().levelled())))
                return self._games.set_timer(game.id, USUAL_MINUTES)
            offers = self.offers()
            return self._games.begin(self.seat(offers.get(name, offers["usual"])))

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
