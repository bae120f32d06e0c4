"""Setting up a D20 game from the household's choices, two people, and what is between them."""

from sqlite3 import Connection

from msgspec.structs import replace

from companion.folded import Game
from companion.games import Games, Plan
from companion.household import ages, lineup, standing_gift
from companion.household.d20_options import Choices, Options, for_quick_score
from companion.household.pace import GAMES_TO_LEARN_FROM, Pace, learnt_from
from companion.rules.d20 import D20
from companion.rules.d20.handicap import Handicap
from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.timer import USUAL_MINUTES
from companion.store import decks, games, handicaps, preferences
from companion.store.decks import Deck
from companion.store.people import NEW, Pair, Person

_PREFERENCE = "d20"


class D20Setup:
    def __init__(self, all_games: Games) -> None:
        self._games, self._database = all_games, all_games.database

    def pace(self) -> Pace:
        with self._database.reading() as db:
            return learnt_from(games.timings(db, D20.name, most=GAMES_TO_LEARN_FROM))

    def choices(self) -> Choices:
        with self._database.reading() as db:
            return preferences.recall(db, _PREFERENCE, Choices())

    def handicap(self, pair: Pair) -> Handicap:
        with self._database.reading() as db:
            return handicaps.between(db, pair[0].id, pair[1].id) or Handicap()

    def choices_at(self, cards: int, rules: HouseRules) -> Choices:
        """For a game like one that was played, or like the others in its cup."""
        return replace(self.choices(), cards=cards).under(rules)

    def options(self, pair: Pair | None = None, choices: Choices | None = None) -> Options:
        """The game that would begin. By default it is the line-up's usual one."""
        return self.with_gift(self.without_gift(pair, choices))

    def without_gift(
        self,
        pair: Pair | None = None,
        choices: Choices | None = None,
        handicap: Handicap | None = None,
    ) -> Options:
        with self._database.reading() as db:
            pair = pair or lineup.current(db)
            return Options.of(
                pair,
                [_deck_of(db, person) for person in pair],
                ages.younger_seat(db, pair[0].id, pair[1].id),
                choices or self.choices(),
                handicap or self.handicap(pair),
            )

    def with_gift(self, plain: Options) -> Options:
        due = standing_gift.due(self._games, plain.people)
        return plain.giving(*due) if due else plain

    def offers(self) -> dict[str, Options]:
        """What Start game, Quick game and Quick score would start."""
        choices = self.choices()
        usual = self.without_gift(choices=choices)
        return {
            "usual": self.with_gift(usual),
            "quick": self.options(usual.people, choices.quick),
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

    def save(self, pair: Pair, choices: Choices, handicap: Handicap, *, ends_gift: bool) -> Pair:
        """Remember the choices for everyone, and the handicap for these two."""
        with self._database.writing() as db:
            preferences.remember(db, _PREFERENCE, choices)
            if handicap == self.handicap(pair) and not ends_gift:
                return pair
            if NEW in (pair[0].id, pair[1].id):
                pair = lineup.keep(db, pair)  # a stand-in needs an id to have one
            # Even an empty one is kept, so that a rematch drops what the last game had.
            handicaps.agree(db, pair[0].id, pair[1].id, handicap)
            if ends_gift:
                standing_gift.end(self._games, db, pair)
        self._games.refresh()  # a winner screen tells what a rematch would have
        return pair

    def start(self, pair: Pair) -> Game:
        with self._database.reading():
            return self._games.begin(self.seat(self.options(pair)))


def _deck_of(db: Connection, person: Person) -> Deck | None:
    """As it is now. One that was deleted or emptied is dropped."""
    deck = decks.find(db, person.deck_id) if person.deck_id else None
    return deck if deck and deck.contents.cards else None
